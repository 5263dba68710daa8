"""Vehicles built by code: templates for artists, fixtures for tests, pictures for docs."""
