"""Start, pause, reset and stop the live preview."""

from bpy.types import Context, SpaceView3D

from ..addon.preview import session
from ..addon.vehicles import active_vehicle
from .base import Button


class STOCKRIG_OT_preview_start(Button):
    """Run a stand-in beside the vehicle, as the game will play it. Your own objects never move"""

    bl_idname = "stockrig.preview_start"
    bl_label = "Start"
    bl_options = set()

    def run(self, context: Context) -> None:
        preview = session.start(active_vehicle(context))
        if isinstance(context.space_data, SpaceView3D):
            from ..addon.preview.camera import bring_into_view, subject

            session.show_materials(context.space_data.shading)
            if preview.stage:
                bring_into_view(context.space_data, subject(preview.stage, preview.driver.state))


class WhileRunning(Button):
    bl_options = set()

    @classmethod
    def obstacle(cls, context: Context) -> str | None:
        return None if session.current() else "The preview is not running"


class STOCKRIG_OT_preview_pause(WhileRunning):
    """Stop the clock, or let it run on"""

    bl_idname = "stockrig.preview_pause"
    bl_label = "Pause"

    def run(self, context: Context) -> None:
        if preview := session.current():
            preview.is_paused = not preview.is_paused


class STOCKRIG_OT_preview_reset(WhileRunning):
    """Put every control and every part back at rest"""

    bl_idname = "stockrig.preview_reset"
    bl_label = "Reset"

    def run(self, context: Context) -> None:
        if preview := session.current():
            preview.reset()


class STOCKRIG_OT_preview_stop(WhileRunning):
    """End the preview and take its stand-ins away"""

    bl_idname = "stockrig.preview_stop"
    bl_label = "Stop"

    def run(self, context: Context) -> None:
        session.stop()


REGISTERED = (
    STOCKRIG_OT_preview_start,
    STOCKRIG_OT_preview_pause,
    STOCKRIG_OT_preview_reset,
    STOCKRIG_OT_preview_stop,
)
