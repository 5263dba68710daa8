"""Maps the repository root, which Blender needs to be the extension, onto the package."""

import tomllib
from pathlib import Path

from setuptools import find_packages, setup
from setuptools.command.build_py import build_py

MANIFEST = "blender_manifest.toml"
UNSHIPPED = {"dev.py", "setup.py"}


class BuildShipped(build_py):
    def find_package_modules(self, package: str, package_dir: str) -> list[tuple[str, str, str]]:
        modules = super().find_package_modules(package, package_dir)
        return [module for module in modules if str(Path(module[2])) not in UNSHIPPED]


layers = find_packages(exclude=["tests*", "tools*", "build*"])
setup(
    version=tomllib.loads(Path(MANIFEST).read_text("utf-8"))["version"],
    package_dir={"stockrig": "."},
    packages=["stockrig", *(f"stockrig.{layer}" for layer in layers)],
    package_data={"stockrig": [MANIFEST], "": ["*.luau", "*.css"]},
    cmdclass={"build_py": BuildShipped},
)
