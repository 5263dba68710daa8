import bpy
import pytest

from support.scenes import Yard


@pytest.fixture(autouse=True)
def empty_file():
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)


@pytest.fixture
def yard(tmp_path):
    return Yard(tmp_path / "out")
