"""Inside Blender's real window: what a script for `support.ui.run_in_window` can do.

A script is a generator function. Whatever it yields, the window gets that long to redraw.
"""

import os
import sys
import traceback
from importlib import import_module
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
    """Blender draws between two steps. The second time lays out what the first has measured."""
    area().tag_redraw()
    yield 0.1
    region("UI").tag_redraw()
    yield 0.1


def open_sidebar():
    area().spaces.active.show_region_ui = True
    yield from redrawn()
    region("UI").active_panel_category = "Stockrig"
    yield from redrawn()


def sidebar_panels():
    """Every panel of the Stockrig tab, parents first."""
    from stockrig.registration import MODULES

    entries = (e for name in MODULES for e in import_module(f"stockrig.{name}").REGISTERED)
    return [entry for entry in entries if getattr(entry, "bl_category", "") == "Stockrig"]


def top_of(panel):
    parent = getattr(panel, "bl_parent_id", "")
    return top_of(next(p for p in sidebar_panels() if p.__name__ == parent)) if parent else panel


def show_panels(*labels, folded=()):
    """Leave only these top-level Stockrig panels, with all below them unfolded but `folded`."""
    panels = sidebar_panels()
    for cls in reversed(panels):
        if cls.is_registered:
            bpy.utils.unregister_class(cls)
    yield from redrawn()
    for cls in panels:
        if top_of(cls).bl_label in labels:
            cls.bl_options = getattr(cls, "bl_options", set()) - {"DEFAULT_CLOSED"}
            cls.bl_options |= {"DEFAULT_CLOSED"} if cls.bl_label in folded else set()
            bpy.utils.register_class(cls)
    yield from open_sidebar()


def widen_sidebar(pixels):
    """By dragging its edge."""
    window, side = bpy.context.window_manager.windows[0], region("UI")
    x, y = side.x, side.y + side.height - 40
    for kind, value, at in (
        ("MOUSEMOVE", "NOTHING", x),
        ("LEFTMOUSE", "PRESS", x),
        ("MOUSEMOVE", "NOTHING", x - pixels),
        ("LEFTMOUSE", "RELEASE", x - pixels),
    ):
        window.event_simulate(kind, value, x=at, y=y)
        yield 0.1


def _command_under_mouse():
    manager = bpy.context.window_manager
    with bpy.context.temp_override(window=manager.windows[0], area=area(), region=region("UI")):
        if not bpy.ops.ui.copy_python_command_button.poll():
            return ""
        bpy.ops.ui.copy_python_command_button()
    return manager.clipboard


def click(command, across=0.3):
    """The sidebar's first button whose Python command holds that text. Returns where it is."""
    yield 0.1
    window, side = bpy.context.window_manager.windows[0], region("UI")
    x = side.x + int(side.width * across)
    for y in range(side.y + side.height - 10, side.y, -18):
        window.event_simulate("MOUSEMOVE", "NOTHING", x=x, y=y)
        yield 0.01
        if command in _command_under_mouse():
            yield from press("LEFTMOUSE", x, y)
            return x, y
    raise AssertionError(f"the sidebar has no button for {command}")


def type_text(text):
    """Into whatever has the keyboard, and then Enter."""
    window = bpy.context.window_manager.windows[0]
    for letter in text:
        window.event_simulate("A", "PRESS", unicode=letter)
        window.event_simulate("A", "RELEASE")
    yield 0.2
    for value in ("PRESS", "RELEASE"):
        window.event_simulate("RET", value)
        yield 0.2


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
    with in_view():
        bpy.ops.wm.redraw_timer(type="DRAW_WIN_SWAP", iterations=1)
    yield 0.2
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
    bpy.context.preferences.view.smooth_view = 0
    bpy.context.preferences.system.viewport_aa = "FXAA"  # software GL is slow with more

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
