"""Inside Blender's real window: what a script for `support.ui.run_in_window` can do.

A script is a generator function. Whatever it yields, the window gets that long to redraw.
"""

import os
import sys
import traceback
from pathlib import Path

import bpy
from PIL import ImageGrab


def area(kind="VIEW_3D"):
    return next(a for a in bpy.context.window_manager.windows[0].screen.areas if a.type == kind)


def region(kind="WINDOW"):
    return next(found for found in area().regions if found.type == kind)


def in_view():
    """The context of the 3D view, for calling operators."""
    window = bpy.context.window_manager.windows[0]
    return bpy.context.temp_override(window=window, area=area(), region=region())


def redrawn():
    with in_view():
        bpy.ops.wm.redraw_timer(type="DRAW_WIN_SWAP", iterations=2)
    yield 0.2


def open_sidebar():
    area().spaces.active.show_region_ui = True
    yield from redrawn()
    region("UI").active_panel_category = "Stockrig"
    yield from redrawn()


def show_panels(*labels):
    """Leave only these top-level Stockrig panels, with them and all below them unfolded."""
    from stockrig.panels.base import SidebarPanel

    def family(cls):
        return [found for sub in cls.__subclasses__() for found in (sub, *family(sub))]

    def top(cls):
        parent = getattr(cls, "bl_parent_id", "")
        return top(next(p for p in panels if p.__name__ == parent)) if parent else cls

    panels = [cls for cls in family(SidebarPanel) if hasattr(cls, "bl_label")]
    panels.sort(key=lambda cls: top(cls) is not cls)
    for cls in reversed(panels):
        if cls.is_registered:
            bpy.utils.unregister_class(cls)
    yield from redrawn()
    for cls in panels:
        if top(cls).bl_label in labels:
            cls.bl_options = getattr(cls, "bl_options", set()) - {"DEFAULT_CLOSED"}
            bpy.utils.register_class(cls)
    yield from open_sidebar()


def press(key, x=None, y=None, **modifiers):
    """A key or a mouse button, at a place counted from the window's bottom left."""
    window, view = bpy.context.window_manager.windows[-1], region()
    place = {"x": x or view.x + view.width // 3, "y": y or view.y + view.height // 2}
    window.event_simulate("MOUSEMOVE", "NOTHING", **place)
    yield 0.2
    for value in ("PRESS", "RELEASE"):
        window.event_simulate(key, value, **place, **modifiers)
        yield 0.2


def screenshot(name, of=None):
    """Of an area or a region, or else the whole window. Blender's own operator gives black."""
    yield from redrawn()
    picture = ImageGrab.grab()
    if of:
        top = picture.height - of.y - of.height
        picture = picture.crop((of.x, top, of.x + of.width, top + of.height))
    assert len(picture.getcolors(1 << 24)) > 20, "the screenshot is blank"
    picture.save(Path(os.environ["STOCKRIG_SHOTS"], f"{name}.png"))


def play(script):
    steps = script()
    bpy.context.preferences.view.show_splash = False
    bpy.context.preferences.use_preferences_save = False

    def advance():
        try:
            return next(steps) or 0.1
        except StopIteration:
            code = 0
        except BaseException:
            traceback.print_exc()
            code = 1
        sys.stdout.flush()
        os._exit(code)

    bpy.app.timers.register(advance, first_interval=0.5, persistent=True)
