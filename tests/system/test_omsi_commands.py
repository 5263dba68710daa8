from support.command import report_of, stockrig
from support.omsi_rigs import edit
from support.ui import run_in_window


def test_from_the_sample_to_a_checked_folder(tmp_path):
    blend, game = tmp_path / "bus.blend", tmp_path / "game"
    (game / "plugins").mkdir(parents=True)
    stockrig("sample", "trolleybus", "--out", blend)
    stockrig("export", blend, "--target", "omsi", "--out", game)
    assert "[vehicle:trolleybus]" in (game / "plugins/TrolleyWireVehicles.ini").read_text()
    stockrig("validate", game, "--strict")
    edit(game / "Vehicles/Trolleybus/model/model.cfg", "lev_rot\n1", "lev_rot\n-1", count=-1)
    files = report_of("validate", game / "Vehicles/Trolleybus", into=tmp_path, code=1)
    assert {f["code"] for file in files for f in file["findings"]} == {"omsi-shoe-misses-wire"}


def test_the_panel_and_the_live_preview_draw(tmp_path):
    assert (run_in_window("omsi.py", tmp_path) / "omsi_preview.png").is_file()
