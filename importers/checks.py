"""The check for each kind of file that `stockrig validate` takes besides .blend.

A check gets the file and the folder that is being validated, and yields that file's findings.
"""

from collections.abc import Callable, Iterable
from pathlib import Path

from ..rules.findings import Finding
from .omsi import checks as omsi
from .openrails import checks as openrails
from .openrails import container_checks as openrails_containers
from .openrails import sound_checks as openrails_sounds
from .openrails import text_checks as openrails_text
from .roblox import checks as roblox

FILE_CHECKS: dict[str, Callable[[Path, Path], Iterable[Finding]]] = {
    **openrails.FILE_CHECKS,
    **openrails_text.FILE_CHECKS,
    **openrails_containers.FILE_CHECKS,
    **openrails_sounds.FILE_CHECKS,
    **roblox.FILE_CHECKS,
    **omsi.FILE_CHECKS,
}
