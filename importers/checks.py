"""The check for each kind of file that `stockrig validate` takes besides .blend.

A check gets the file and the folder that is being validated, and yields that file's findings.
"""

from collections.abc import Callable, Iterable
from pathlib import Path

from ..rules.findings import Finding

FILE_CHECKS: dict[str, Callable[[Path, Path], Iterable[Finding]]] = {}
