"""Things other than classes that are switched on and off with the add-on."""

from collections.abc import Callable
from typing import Any

import bpy


class MenuEntry:
    def __init__(self, menu: Any, draw: Callable[..., None]) -> None:
        self.menu, self.draw = menu, draw

    def register(self) -> None:
        self.menu.append(self.draw)

    def unregister(self) -> None:
        self.menu.remove(self.draw)


class Handler:
    """A function in one of the lists in bpy.app.handlers. It outlives loading a file."""

    def __init__(self, event: str, function: Callable[..., None]) -> None:
        self.functions: list[Any] = getattr(bpy.app.handlers, event)
        self.function = bpy.app.handlers.persistent(function)

    def register(self) -> None:
        self.functions.append(self.function)

    def unregister(self) -> None:
        self.functions.remove(self.function)
