"""One export at a time in a folder. The system frees the lock if its holder dies."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

if sys.platform == "win32":
    import msvcrt
    import tempfile

    from .folder import digest

    @contextmanager
    def locked(folder: Path) -> Iterator[None]:
        name = f"stockrig-{digest(os.fsencode(folder).lower())[:16]}.lock"
        with Path(tempfile.gettempdir(), name).open("ab") as file:
            msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)  # gives up after ten seconds
            yield

else:
    import fcntl

    @contextmanager
    def locked(folder: Path) -> Iterator[None]:
        handle = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(handle, fcntl.LOCK_EX)
            yield
        finally:
            os.close(handle)
