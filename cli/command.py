"""`blender -c stockrig`."""

import bpy


def _run(arguments: list[str]) -> int:
    from .main import main

    return main(arguments)


class Command:
    def register(self) -> None:
        self._handle = bpy.utils.register_cli_command("stockrig", _run)

    def unregister(self) -> None:
        bpy.utils.unregister_cli_command(self._handle)


REGISTERED = (Command(),)
