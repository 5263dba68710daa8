"""A vehicle as OpenTTD draws and moves it, with its smoke."""

from .running import Running
from .smoke import Smoke

SYSTEMS = (Running, Smoke)
