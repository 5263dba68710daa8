from pathlib import PureWindowsPath

from ...rig.roles.speeds import BELL_RATE
from ...rig.shape_settings import ShapeSettings
from ..legacy import is_legacy, legacy_settings
from ..vehicles import MAIN
from .reading import Reading


def read(reading: Reading) -> ShapeSettings:
    vehicle, settings = reading.vehicle, reading.vehicle.settings
    is_old = vehicle.collection.name == MAIN and is_legacy(vehicle.scene)
    old = legacy_settings(vehicle.scene) if is_old else {}
    automatic = "ace" if is_old and not old.get("UseDDS") else "dds"
    return ShapeSettings(
        name=settings.shape_name,
        text=settings.as_text,
        texture_suffix=automatic if settings.textures == "AUTO" else settings.textures.lower(),
        msts_limits=settings.msts_limits,
        frame_count=settings.frame_count or (vehicle.scene.frame_end if is_old else 0),
        bell_rate=settings.bell_rate or (BELL_RATE if reading.timing.needs_bell_rate else 0),
        old_export_name=PureWindowsPath(old.get("SFilepath", "").removeprefix("//")).name,
    )
