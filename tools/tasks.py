"""What dev.py's commands do."""

import os
import sys
from pathlib import Path

from . import imports, runtimes
from .machine import ROOT, install_system_packages, python, run

IN_BLENDER = ROOT / "tools" / "in_blender.py"
OUTSIDE_TOOLS = ("xvfb", "xauth", "git", "procps", "openttd", "openttd-opengfx")


def _environment() -> dict[str, str]:
    program = runtimes.blender()
    return {
        "BLENDER": str(program),
        "STOCKRIG_TEST_PACKAGES": str(runtimes.blender_test_packages(program)),
        "PATH": os.pathsep.join([str(python().parent), os.environ["PATH"], "/usr/games"]),
    }


def script(arguments: list[str]) -> None:
    environment = _environment()
    flags = ["--background", "--factory-startup", "-noaudio", "--python-exit-code", "1"]
    run(environment["BLENDER"], *flags, "--python", IN_BLENDER, "--", *arguments, **environment)


def stockrig(arguments: list[str]) -> None:
    run(python(), ROOT / "tools" / "checkout.py", *arguments, **_environment())


def pytest(arguments: list[str]) -> None:
    if any("tests/blender" in Path(argument).as_posix() for argument in arguments):
        script(["pytest", *arguments])
    else:
        run(python(), "-m", "pytest", *arguments, **_environment())


def lint() -> None:
    os.chdir(ROOT)
    run(python(), "-m", "ruff", "check", ".")
    run(python(), "-m", "ruff", "format", "--check", ".")
    run(python(), "-m", "pyright", "--pythonpath", python(), PYRIGHT_PYTHON_IGNORE_WARNINGS="1")
    if violations := list(imports.violations(ROOT)):
        sys.exit("\n".join(violations))


def test(everything: bool) -> None:
    lint()
    if everything:
        install_system_packages(*OUTSIDE_TOOLS)
        os.environ["PATH"] += f"{os.pathsep}{runtimes.lune().parent}"
        os.environ["STOCKRIG_TEST_ALL"] = "1"  # a missing tool then fails a test, not skips it
    for folder in ("core", "blender", "system"):
        pytest(["-q", f"tests/{folder}"])
    if everything:
        run(
            *runtimes.oldest_python(),
            "-m",
            "pytest",
            "-q",
            "tests/core",
            STOCKRIG_PYTHON=str(python()),
        )
        for command in runtimes.bpy_pythons().values():
            run(*command, IN_BLENDER, "--", "pytest", "-q", "-m", "versions", "tests/blender")


def demo() -> None:
    folder = ROOT / "build" / "demo"
    stockrig(["sample", "diesel", "--out", str(folder / "diesel.blend")])
    stockrig(["export", str(folder / "diesel.blend"), "--out", str(folder / "Diesel")])
    print(f"The .blend and its Open Rails folder are in {folder}")


def build() -> None:
    (ROOT / "dist").mkdir(exist_ok=True)
    folders = ["--source-dir", ROOT, "--output-dir", ROOT / "dist"]
    run(runtimes.blender(), "--factory-startup", "--command", "extension", "build", *folders)


def docs() -> None:
    run(python(), ROOT / "tools" / "reference.py")


def bench(names: list[str]) -> None:
    known = {path.stem: path for path in sorted((ROOT / "tools" / "bench").glob("[!_]*.py"))}
    if not known.keys() >= set(names):
        sys.exit(f"The benchmarks are: {', '.join(known)}")
    for name in names or known:
        script([str(known[name])])
