"""Pictures as (height, width, RGBA) bytes, top row first, to the files that games load."""
