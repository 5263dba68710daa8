"""Bytes to documents and back. Nothing here knows what a rig is."""
