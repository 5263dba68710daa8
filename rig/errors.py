class StockrigError(Exception):
    """Bad input or a failed write, in words meant for the artist."""


class UsageError(StockrigError):
    """A command was given wrongly."""
