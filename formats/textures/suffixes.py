"""The texture formats, by a file's suffix in lower case."""

from . import ace, dds, png

DECODERS = {".ace": ace.decode, ".dds": dds.decode, ".png": png.decode}
ENCODERS = {".ace": ace.encode, ".dds": dds.encode, ".png": png.encode}
HEADERS = {".dds": dds.header, ".ace": ace.header}  # in the order in which Open Rails tries them
