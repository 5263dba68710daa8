"""Mistakes that only a hand-written .eng, .wag, .inc, .sd, .con, .load-or or .w can hold."""
