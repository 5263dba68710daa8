"""What the buttons that change a rig share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bpy.types import Context

from ..addon.inspection import inspect
from ..addon.vehicles import Vehicle, active_vehicle
from .base import Button


@contextmanager
def busy(context: Context) -> Iterator[Callable[[float], None]]:
    """The cursor shows progress, from 0 to 1, for as long as the work takes."""
    manager = context.window_manager
    manager.progress_begin(0, 1)
    try:
        manager.progress_update(0.1)
        yield manager.progress_update
    finally:
        manager.progress_end()


class Tool(Button):
    """Subclasses give `work`. The Parts and Check panels are brought up to date after it."""

    needs = ""  # what to select first, if anything

    @classmethod
    def obstacle(cls, context: Context) -> str | None:
        if context.mode != "OBJECT":
            return "Switch to Object Mode first"
        if active_vehicle(context).collection.library:
            return "The vehicle is linked from another file. Change it there"
        return f"Select {cls.needs} first" if cls.needs and not context.selected_objects else None

    def work(self, context: Context, vehicle: Vehicle) -> None:
        raise NotImplementedError

    def run(self, context: Context) -> None:
        with busy(context) as progress:
            self.work(context, active_vehicle(context))
            progress(0.5)
            inspect(active_vehicle(context))
