"""Build a sample vehicle, to look at or to start from."""

import argparse
from functools import partial

from ..samples.catalogue import SAMPLES
from .arguments import ending_in
from .reports import save_and_tell
from .workers import in_blender


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", choices=list(SAMPLES), help=", ".join(SAMPLES))
    parser.add_argument("--out", metavar="FILE.blend", type=ending_in(".blend"), required=True)


def build_file(name: str) -> bytes:
    from ..addon.files import blend_bytes, start_empty
    from ..samples.catalogue import build

    build(name, start_empty())
    return blend_bytes()


def run(options: argparse.Namespace) -> int:
    save_and_tell(options.out, in_blender(partial(build_file, options.name)))
    return 0
