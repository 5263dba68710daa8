"""The readers of a rig's components. Each returns one, or None where the vehicle has no need."""

from . import brakes, emitters, lights, omsi, openttd, roblox, shape_settings, stock, track

READERS = (
    shape_settings.read,
    brakes.read,
    track.read,
    stock.read,
    lights.read,
    emitters.read,
    roblox.read,
    omsi.read,
    openttd.read,
)
