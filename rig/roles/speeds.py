"""How fast Open Rails plays keys, at a frame rate of 30. Gear and loops scale with the rate."""

from .role import Role

GEAR_KEYS_A_TURN = 8
WIPER_RATE = 1.5
BELL_RATE = 8.0  # unless the .sd says otherwise; continuous items share it


def loop_rate(role: Role, bell_rate: float) -> float:
    """Keys a second."""
    return WIPER_RATE if role.id == "wiper" else bell_rate
