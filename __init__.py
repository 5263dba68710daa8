"""Stockrig: rig, preview, check and export vehicles for simulators.

The package imports without Blender, so bpy is first touched in register().
"""


def register() -> None:
    from . import registration

    registration.register()


def unregister() -> None:
    from . import registration

    registration.unregister()
