"""The .s file as a tree of blocks, in its text and binary forms."""
