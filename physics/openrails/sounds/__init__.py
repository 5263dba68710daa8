"""Which sounds play, and how loud and how fast, as the preview's controls change."""

from .system import Sounding

__all__ = ["Sounding"]
