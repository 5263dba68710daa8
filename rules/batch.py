"""What can go wrong with one file of a batch."""

from .findings import error

FILE_FAILED = error(
    "file-failed",
    "A file could not be opened, worked on or written.",
    "Deal with the cause that the message names, and run the command again.",
)
PATH_CLASH = error(
    "path-clash",
    "Two vehicles would write different files to one path.",
    "Rename one of the shapes or textures, or export the vehicles into different folders.",
)
