"""Fixes that change a vehicle's OpenTTD settings."""

from ...rig.openttd import OpenTTD
from ..fixes import Fix, SetValue


def setting(settings: OpenTTD, label: str, name: str, value: bool | float | str) -> Fix | None:
    edit = SetValue("collections", settings.collection, f"stockrig_openttd.{name}", value)
    return Fix(label, (edit,)) if settings.collection else None
