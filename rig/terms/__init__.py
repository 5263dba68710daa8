"""The words and numbers that settings and panels need, and so load at Blender's start.

They stand apart from the dataclasses that use them, which are slow to define. The enums' numbers
are stored in .blend files.
"""
