"""A vehicle as Open Rails will play it, mistakes included."""

from .brakes import Braking
from .containers import Stowing
from .cranes import Crane
from .equipment import EQUIPMENT
from .groups import Groups
from .lights import Lighting
from .loads import Loading
from .posing import Posing
from .sounds import Sounding
from .track import Running

SYSTEMS = (
    Running,
    Braking,
    Groups,
    Crane,
    Posing,
    Loading,
    Stowing,
    *EQUIPMENT,
    Lighting,
    Sounding,
)
