from ...rig.track import DrawnTrack
from ..properties.preview import preview_settings
from .curves import polylines
from .reading import Reading


def read(reading: Reading) -> DrawnTrack | None:
    lines = polylines(preview_settings(reading.vehicle.collection).track)
    return DrawnTrack(max(lines, key=lambda line: line.length)) if lines else None
