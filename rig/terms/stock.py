"""The kinds of rolling stock that have an engine."""

LOCOMOTIVES = ("diesel", "electric", "steam")
