"""A vehicle's Sound folder, and the entries in its .eng or .wag that name the files there."""

from collections.abc import Iterator

from ...formats import wav
from ...formats.stf.entries import Text
from ...rig.names import safe_file_name, unused
from ...rig.roles.scan import is_crane
from ...rig.sounds import CAB_ENTRY, OUTSIDE_ENTRY, SALOON_ENTRY, Clip, Sounds
from ...rig.stock import Stock, file_stem
from ...rig.vehicle import Rig
from ...rules.findings import Finding, warning
from ..outputs import Output, Request
from .sms import Script
from .vehicle_file import VehicleFile

FOLDER = "Sound"
ALLOW_IT = "To use the list, tick Replace Existing under Sound > Files. A backup is kept."

ENTRY_KEPT = warning(
    "sound-entry-kept",
    "The vehicle's file already names another .sms, so the list is not heard there.",
    ALLOW_IT,
)
FILE_KEPT = warning(
    "sound-file-kept",
    "An .sms was edited by hand, or written by another program, so it was left as it is.",
    ALLOW_IT,
)
NO_INSIDE = warning(
    "sound-no-inside",
    "A wagon or a coach has inside sounds, but no viewpoint from which to hear them.",
    "Give it a passenger viewpoint, or give the sounds an Outside volume.",
)


def sms_name(rig: Rig, is_inside: bool = False) -> str:
    """That of the file which the list becomes; empty if it has nothing for that place."""
    if not rig.component(Sounds).heard(is_inside) or (is_inside and is_crane(rig)):
        return ""
    place = "" if is_crane(rig) else "_inside" if is_inside else "_outside"
    return f"{file_stem(rig)}{place}.sms"


def _name_in(file: VehicleFile, path: str, own: str, sounds: Sounds, ready_made: str) -> None:
    old = file.entry(path)
    is_taken = old and old.text() and not Text(own).matches(old.text_token())
    if own and old and is_taken and not sounds.may_replace:
        message = f"{path} already names {old.text()}, and was left so. {own} is not heard."
        file.findings.append(ENTRY_KEPT.found(old.place, message))
    elif own or ready_made:
        file.set(path, Text(own or ready_made.replace("\\", "/")))


def contribute(rig: Rig, file: VehicleFile) -> None:
    sounds = rig.component(Sounds)
    if is_crane(rig):
        return
    _name_in(file, OUTSIDE_ENTRY, sms_name(rig), sounds, sounds.outside_file)
    if file.is_engine or file.entry("Wagon/Inside"):
        path = CAB_ENTRY if file.is_engine else SALOON_ENTRY
        _name_in(file, path, sms_name(rig, is_inside=True), sounds, sounds.inside_file)
    elif unheard := [sound.name for sound in sounds.heard(True) if not sound.outside]:
        message = f"Without a viewpoint inside, nobody hears {', '.join(unheard)}."
        file.findings.append(NO_INSIDE.found(rig.name, message))


def _clip_file(clip: Clip, is_inside: bool) -> bytes:
    """Outside, the simulator would drop a stereo file's second channel and halve its cue points."""
    is_kept = is_inside and clip.samples.shape[1] == 2
    samples = clip.samples if is_kept else clip.samples.mean(axis=1, keepdims=True)
    return wav.encode(samples, clip.rate, clip.marks)


def _clip_names(
    rig: Rig, clips: list[Clip], names: dict[bytes, str], is_inside: bool
) -> dict[Clip, str]:
    """They start with the vehicle's, since several vehicles may share a folder."""
    found = {}
    for clip in clips:
        content = _clip_file(clip, is_inside)
        if content not in names:
            taken = {name.lower() for name in names.values()}
            names[content] = unused(safe_file_name(f"{file_stem(rig)}_{clip.name}"), taken)
        found[clip] = f"{names[content]}.wav"
    return found


def files(rig: Rig, request: Request) -> Iterator[Output | Finding]:
    sounds, folder = rig.component(Sounds), request.folder
    stems: dict[bytes, str] = {}
    for is_inside in (False, True):
        if not (name := sms_name(rig, is_inside)):
            continue
        clips = [clip for sound in sounds.heard(is_inside) for clip in sound.clips]
        clip_names = _clip_names(rig, clips, stems, is_inside)
        content = Script(sounds, rig.component(Stock).kind, is_inside, clip_names).encoded()
        path = f"{FOLDER}/{name}"
        old = folder.read(path)
        if old and old != content and not folder.is_ours(path, old) and not sounds.may_replace:
            yield FILE_KEPT.found(name)
            yield Output(path, old, is_edit=True)
        else:
            yield Output(path, content)
    for content, stem in stems.items():
        yield Output(f"{FOLDER}/{stem}.wav", content)
