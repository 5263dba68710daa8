"""The readers of a rig's components. Each returns one, or None where the vehicle has no need."""

from . import shape_settings

READERS = (shape_settings.read,)
