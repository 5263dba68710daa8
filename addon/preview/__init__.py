"""Shows a driver's state on throw-away stand-ins, never on the artist's own objects."""
