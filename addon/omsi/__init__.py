"""The tools for OMSI buses."""
