from ...rig.names import safe_file_name, without_place
from ...rig.trial import Trial
from ..properties.trial import trial_settings
from .reading import Reading


def read(reading: Reading) -> Trial | None:
    if not trial_settings.is_used(reading.vehicle.collection):
        return None
    settings = trial_settings(reading.vehicle.collection)
    return Trial(
        settings.folder_name.strip() and safe_file_name(without_place(settings.folder_name)),
        settings.locomotive,
        settings.copies,
        settings.is_tilting,
        settings.is_exported,
    )
