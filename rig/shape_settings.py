"""How a vehicle's Open Rails shape is written."""

import re
from dataclasses import dataclass

from .names import safe_file_name
from .vehicle import Rig


@dataclass(frozen=True)
class ShapeSettings:
    name: str = ""  # the file's; empty for the vehicle's name
    text: bool = False
    texture_suffix: str = "dds"
    msts_limits: bool = False
    frame_count: int = 0  # 0 for the last key, or a crane's usual speed
    bell_rate: float = 0.0  # keys a second for the bell and continuous items; 0 leaves it unsaid
    old_export_name: str = ""  # the file that the old exporter last wrote


def shape_name(rig: Rig) -> str:
    chosen = re.sub(r"\.s$", "", rig.component(ShapeSettings).name.strip(), flags=re.IGNORECASE)
    return f"{safe_file_name(chosen or rig.name)}.s"
