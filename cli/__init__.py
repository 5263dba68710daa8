"""Arguments, batches, reports, and finding Blender."""
