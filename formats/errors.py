class FormatError(ValueError):
    """A file that cannot be read, or a value that a format cannot hold, in words for the artist."""
