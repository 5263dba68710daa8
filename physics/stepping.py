def towards(value: float, goal: float, most: float) -> float:
    """`most` may be infinite."""
    return min(max(goal, value - most), value + most)
