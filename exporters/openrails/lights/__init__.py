"""What a vehicle's lights add to its .eng or .wag, and the textures of their glows."""

from ....formats import light_blocks
from ....formats.light_blocks import PATH
from ....formats.stf.entries import Number, Verbatim
from ....formats.stf.units import TIME
from ....rig.lights import Lights
from ....rig.vehicle import Rig
from ....rules.findings import note, warning
from ....rules.openrails.light_files import check_part
from ....rules.openrails.lights import check_wagon
from ..vehicle_file import VehicleFile
from .block import BlockEditor, new_block
from .graphics import files

__all__ = ["contribute", "files"]

REMOVED = note(
    "light-removed",
    "A light that the vehicle does not have was taken out of its file.",
    "Nothing, if you deleted it. Otherwise import it from the copy that was kept.",
)
DISPLACED = warning(
    "lights-displaced",
    "The file had lights of its own, and the vehicle's have taken their place.",
    "To have both, import the lights from the copy that was kept, and export again.",
)


def _editor(rig: Rig, file: VehicleFile) -> BlockEditor:
    if block := file.entry(PATH):
        return BlockEditor(block, rig)
    raise file.document.refusal(f"Open Rails would not read the lights in {file.path.name}.")


def _report_removals(editor: BlockEditor, file: VehicleFile) -> None:
    if editor.surplus and not any(editor.blocks):
        message = f"The vehicle's lights have replaced all {len(editor.surplus)} that it had."
        file.findings.append(DISPLACED.found(file.path.name, message))
    else:
        file.findings += [REMOVED.found(block.place) for block in editor.surplus]


def _write_block(rig: Rig, file: VehicleFile) -> None:
    if not file.entry(PATH):
        file.add("Wagon", Verbatim(new_block(rig)))
    editor = _editor(rig, file)
    if any(editor.edits()):
        if not file.is_ours:
            _report_removals(editor, file)
        if not file.owns(editor.block):
            file.take_over(PATH, editor.block)
        file.apply(_editor(rig, file).edits())
        editor = _editor(rig, file)
    for light, block in zip(editor.lights, editor.blocks, strict=True):
        if not block:
            raise file.document.refusal(f"Open Rails would not read the light {light.name}.")
        file.findings += check_part(block, editor.labels, light.name)


def contribute(rig: Rig, file: VehicleFile) -> None:
    lights = rig.component(Lights)
    if not lights.lights:
        file.keep(PATH)
        return
    _write_block(rig, file)
    if file.is_engine:
        for name, token in light_blocks.TIMERS.items():
            if (seconds := getattr(lights, name)) is not None:
                file.set(f"Engine/{token}", Number(seconds, TIME, "s", places=4))
        return
    if lights.has_power_supply and not light_blocks.has_power_supply(file.document):
        file.set("Wagon/ORTSPowerOnDelay", Number(0, TIME, "s"))  # any such entry makes one
    file.findings += check_wagon(lights.lights, light_blocks.has_power_supply(file.document))
