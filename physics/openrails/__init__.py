from .lights import Lighting

SYSTEMS = (Lighting,)
