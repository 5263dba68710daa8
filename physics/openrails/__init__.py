"""A vehicle as Open Rails will play it, mistakes included."""

from .brakes import Braking
from .cranes import Crane
from .groups import Groups
from .lights import Lighting
from .posing import Posing
from .track import Running

SYSTEMS = (Running, Braking, Groups, Crane, Posing, Lighting)
