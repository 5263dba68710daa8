from .reading import Reading


def read(reading: Reading) -> None:
    return None
