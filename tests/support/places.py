"""Where the tests find the checkout, other people's files and outside programs."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
CORPUS = Path(os.environ.get("STOCKRIG_CORPUS") or ROOT.parent / "shared" / "corpus")

needs_corpus = pytest.mark.skipif(not CORPUS.is_dir(), reason="no corpus of real files here")


def program(name):
    """Its path. Without it the test is skipped, or fails under `dev.py test --all`."""
    found = shutil.which(name)
    if not found:
        (pytest.fail if os.environ.get("STOCKRIG_TEST_ALL") else pytest.skip)(f"needs {name}")
    return found
