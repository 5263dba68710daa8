"""A coaster train on its track."""

from .running import Running

SYSTEMS = (Running,)
