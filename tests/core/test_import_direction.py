import runpy

import pytest

from support.places import ROOT

violations = runpy.run_path(str(ROOT / "tools" / "imports.py"))["violations"]


@pytest.mark.parametrize(
    ("source", "count"),
    [
        ("from ..rig import mesh\nfrom . import other\nimport numpy", 0),
        ("def late():\n    import bpy", 1),
        ("from .. import addon\nfrom ..rules.check import check", 2),
        ("from stockrig.rig import mesh", 1),
    ],
)
def test_the_check_finds_imports_that_point_the_wrong_way(tmp_path, source, count):
    (tmp_path / "physics").mkdir()
    (tmp_path / "physics" / "one.py").write_text(source)
    assert len(list(violations(tmp_path))) == count
