"""Couplers, hoses, interiors, viewpoints, scripts, and the figures that go with them."""
