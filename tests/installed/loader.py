"""blender-addon-tester starts Blender with this: it installs the zip, then runs the tests here."""

import os
import sys
import traceback

import bpy

code = 1  # the tester takes an exception in its loader for success
try:
    sys.path.append(os.environ["STOCKRIG_TEST_PACKAGES"])
    import pytest

    bpy.ops.extensions.package_install_files(
        filepath=os.environ["BLENDER_ADDON_TO_TEST"], repo="user_default", enable_on_install=True
    )
    tests = os.environ["BLENDER_ADDON_TESTS_PATH"]
    code = pytest.main(["-q", "--noconftest", tests])
except Exception:
    traceback.print_exc()
sys.exit(int(code))
