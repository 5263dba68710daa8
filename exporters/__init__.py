"""A rig gives files. Each target is a package whose export() yields outputs and findings."""
