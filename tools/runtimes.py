"""Real Blenders and Pythons to test on, taken from Debian and PyPI where the machine has none."""

import os
import platform
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from .machine import (
    ROOT,
    as_root,
    cached,
    foreign_packages,
    install_system_packages,
    pinned,
    python,
    run,
)

TEST_PACKAGES = pinned("pytest", "pillow", "simisa")
BLENDER_PACKAGES = "blender,python3-numpy,libgl1-mesa-dri,libglx-mesa0,libegl1"
BPY_LIBRARIES = (
    "python3,libstdc++6,libgomp1,libx11-6,libxrender1,libxxf86vm1,libxfixes3,libxi6,"
    "libxkbcommon0,libsm6,libgl1,libegl1,libncursesw6"
)
SUITES = {"3.11": ("bookworm", "libxt6"), "3.13": ("trixie", "libxt6t64")}
PROCESSORS = {
    "x86_64": ("amd64", "ld-linux-x86-64.so.2"),
    "aarch64": ("arm64", "ld-linux-aarch64.so.1"),
}

# Debian 13's system folders over this machine's own files.
LAUNCHER = """#!/bin/sh
set -- --setenv PATH "/usr/bin:$PATH" /usr/bin/blender "$@"
for folder in /*/; do
    case $folder in
        /bin/|/etc/|/lib*/|/sbin/|/usr/) ;;
        *) set -- --dev-bind "$folder" "$folder" "$@" ;;
    esac
done
exec bwrap --die-with-parent --bind {root} / "$@"
"""


def _bootstrap(*arguments: str | Path) -> None:
    install_system_packages("mmdebstrap", "debian-archive-keyring")
    run(*as_root(), "mmdebstrap", "--quiet", *arguments)


def blender() -> Path:
    """The whole program: the one that `stockrig` would find, or else Debian 13's."""
    finder = [python(), ROOT / "tools" / "checkout.py", "--find-blender"]
    found = subprocess.run(finder, stdout=subprocess.PIPE, text=True, check=True).stdout.strip()
    if found:
        return Path(found)
    if not shutil.which("apt-get"):
        raise SystemExit("Install Blender 4.2 or later, or set BLENDER to its program file.")

    def make(folder: Path) -> None:
        mounts = '--customize-hook=ln -s ../proc/self/mounts "$1/etc/mtab"'  # Blender reads it
        _bootstrap(
            "--variant=apt", f"--include={BLENDER_PACKAGES}", mounts, "trixie", folder / "root"
        )
        run(*as_root(), "chown", f"{os.getuid()}", folder / "root")
        launcher = folder / "blender"
        launcher.write_text(LAUNCHER.format(root=shlex.quote(str(folder / "root"))))
        launcher.chmod(0o755)

    install_system_packages("bubblewrap")
    return cached("blender", (BLENDER_PACKAGES, LAUNCHER), make) / "blender"


def blender_test_packages(program: Path) -> Path:
    """pytest and the outside readers, for the Python inside that Blender."""
    ask = "import sys; print('python=%d.%d' % sys.version_info[:2])"
    command = [program, "--background", "--factory-startup", "--python-expr", ask]

    def make(folder: Path) -> None:
        answer = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        (folder / "version").write_text(answer.split("python=")[1].split()[0])

    known = cached("blender-python", (program, program.stat().st_mtime), make)
    return foreign_packages((known / "version").read_text(), TEST_PACKAGES)


def debian_python(version: str, packages: Sequence[str], processor: str) -> list[str]:
    """The command for Debian's build of a Python, emulated if it is for another processor."""
    suite, toolkit = SUITES[version]
    architecture, loader = PROCESSORS[processor]
    recipe = ["--variant=extract", f"--arch={architecture}", "--skip=check/qemu"]
    recipe += [f"--include={BPY_LIBRARIES},{toolkit}", suite]
    root = cached(f"python{version}", recipe, lambda to: _bootstrap(*recipe, to / "root")) / "root"
    site = foreign_packages(version, [*packages, *TEST_PACKAGES], processor)
    libraries = [root / lib / f"{processor}-linux-gnu" for lib in ("lib", "usr/lib")]
    emulator = []
    if processor != platform.machine():
        install_system_packages("qemu-user-static")
        emulator = [f"qemu-{processor}-static", "-cpu", "Nehalem"]
    return [
        *("env", f"PYTHONHOME={root / 'usr'}", f"PYTHONPATH={site}", *emulator),
        str(next(folder / loader for folder in libraries if (folder / loader).exists())),
        *("--library-path", ":".join(map(str, libraries))),
        str(root / "usr" / "bin" / f"python{version}"),
    ]


def oldest_python() -> list[str]:
    """What official Blender 4.2 ships."""
    return debian_python("3.11", ["numpy==1.26.*"], platform.machine())


def bpy_pythons() -> dict[str, list[str]]:
    """Both LTS releases as modules. PyPI has them for x86-64 alone."""
    return {
        "4.2": debian_python("3.11", ["bpy==4.2.*", "numpy==1.26.*"], "x86_64"),
        "5.2": debian_python("3.13", ["bpy==5.2.*"], "x86_64"),
    }
