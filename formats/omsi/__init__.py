"""OMSI's files: meshes, keyword files (.cfg, .bus, .sli), settings files and scripts."""
