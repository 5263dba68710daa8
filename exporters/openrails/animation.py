"""A shape's `animations` block."""

import numpy as np

from ...formats.shape.blocks import Block, block, listing, table
from ...rig.keys import Keys
from ...rig.roles.role import Motion
from ...rig.shape_settings import frame_count
from ...rig.shape_space import swap_vectors
from ...rig.vehicle import Part, Rig


def _controller(token: str, key_token: str, keys: Keys, values: np.ndarray) -> Block:
    pattern = block(key_token, keys.frames.astype(np.int32), values.astype(np.float32))
    return table(token, len(keys.frames), pattern)


def _node(part: Part) -> Block:
    controllers = []
    if keys := part.keys:
        # A crane reads its travel from the first controller, which must be the position's.
        if keys.slides or not keys.turns or (part.role and part.role.motion is Motion.CRANE):
            positions = swap_vectors(keys.positions)
            controllers.append(_controller("linear_pos", "linear_key", keys, positions))
        if keys.turns:
            rotations = keys.rotations[:, [1, 3, 2, 0]]
            controllers.append(_controller("tcb_rot", "slerp_rot", keys, rotations))
    return block("anim_node", listing("controllers", controllers), label=part.label)


def animations(rig: Rig) -> Block:
    if not any(part.keys for part in rig.parts):
        return listing("animations", [])
    nodes = listing("anim_nodes", [_node(part) for part in rig.parts])
    return listing("animations", [block("animation", frame_count(rig), rig.frame_rate, nodes)])
