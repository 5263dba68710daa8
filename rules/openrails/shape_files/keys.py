"""Mistakes in a shape's animation block, and in the matrices and names that it meets."""

from collections.abc import Iterator

import numpy as np

from ....formats.shape.contents import Animation, Contents, Controller, Matrix
from ....rig.names import safe_label, without_copy_number
from ....rig.roles.catalogue import role_of
from ....rig.roles.openrails import BOGIE, CRANE_AXES, PANTOGRAPH, PICKUP, WHEELS
from ....rig.roles.role import Motion
from ...findings import error, warning
from .loading import EXPORT_AGAIN
from .places import Fault

CLOSE = 1e-3  # between entries of a matrix

CRASHES = error(
    "shape-controller-crashes", "A controller makes the game crash when it plays.", EXPORT_AGAIN
)
UNSORTED = warning(
    "shape-keys-unsorted",
    "A controller's keys do not ascend, so the part jumps or skips some.",
    "Sort the keys by frame.",
)
FEW_NODES = warning(
    "shape-anim-nodes-short",
    "There are fewer anim_nodes than matrices, so the last matrices never move.",
    "Write one anim_node for each matrix, in the same order.",
)
NODE_ORDER = warning(
    "shape-anim-node-order",
    "An anim_node is not in its matrix's place, so its keys move another part.",
    FEW_NODES.remedy,
)
UNNAMED_NODE = warning(
    "shape-anim-node-unnamed",
    "An anim_node has no name, so the shape fails to load if it is placed as static scenery.",
    "Give it the name of its matrix.",
)
ROOT_KEYS = warning(
    "shape-root-keys",
    "The root matrix has keys that move it, but a vehicle's root never plays its keys.",
    "Put the keys on a part below the root.",
)
LOST_SCALE = warning(
    "shape-scale-lost",
    "A matrix with rotation keys is scaled or mirrored. The game drops that when it plays them.",
    "Apply the scale to the mesh, and export it again.",
)
TURNED_BOGIE = warning(
    "shape-bogie-turned",
    "A bogie's matrix is turned or scaled. The game keeps only its position.",
    "Apply its rotation and scale to the mesh, and export it again.",
)
COPY_NUMBER = warning(
    "shape-copy-number",
    "A name ends in Blender's copy number, which changes what the game takes it for.",
    "Rename the matrix.",
)
CRANE_CONTROLLER = error(
    "shape-crane-controller",
    "A crane's axis or arm has a rotation as its first controller, so the crane fails to load.",
    "Import the shape and export it again, which puts the position first.",
)
CRANE_STILL = warning(
    "shape-crane-frame-count",
    "The crane's frame count is 0, which is its speed, so it never moves.",
    "Set the frame count to 2, and tune the speed in the world file.",
)
PICKUP_LABEL = warning(
    "shape-pickup-label",
    "No anim_node is called exactly ANIMATED_PARTS, so the pickup stops at key 1.",
    "Give one anim_node that name, in capitals.",
)


def _controller(controller: Controller) -> Iterator[Fault]:
    if not len(controller.frames):
        yield Fault(CRASHES, controller.line, "It has no keys, so the game crashes on playing it.")
    elif controller.is_mixed:
        message = "It mixes slerp_rot with tcb_key, so the game crashes on playing it."
        yield Fault(CRASHES, controller.line, message)
    elif (np.diff(controller.frames) < 0).any():
        yield Fault(UNSORTED, controller.line)


def _nodes(matrices: list[Matrix], animation: Animation) -> Iterator[Fault]:
    labels = {matrix.label.upper() for matrix in matrices}
    if len(animation.nodes) < len(matrices) and any(n.controllers for n in animation.nodes):
        yield Fault(FEW_NODES, animation.line)
    for matrix, node in zip(matrices, animation.nodes, strict=False):
        yield from (fault for one in node.controllers for fault in _controller(one))
        if not node.label:
            yield Fault(UNNAMED_NODE, node.line)
        elif node.controllers and matrix.label.upper() != node.label.upper() in labels:
            message = f"The keys of {node.label} are in the place of {matrix.label}, and move that."
            yield Fault(NODE_ORDER, node.line, message)
        axes = matrix.axes_and_origin[:3]
        is_rigid = abs(axes @ axes.T - np.eye(3)).max() < 2 * CLOSE and np.linalg.det(axes) > 0
        if not is_rigid and any(one.is_rotation for one in node.controllers):
            message = f"{matrix.label} is scaled or mirrored, which its rotation keys undo in play."
            yield Fault(LOST_SCALE, matrix.line, message)


def _fixed_plant(matrices: list[Matrix], animation: Animation) -> Iterator[Fault]:
    """Cranes and pickups."""
    roles = [role_of(safe_label(matrix.label)) for matrix in matrices]
    if any(role in CRANE_AXES for role in roles):
        if animation.frame_count == 0:
            yield Fault(CRANE_STILL, animation.line)
        for role, node in zip(roles, animation.nodes, strict=False):
            is_required = role and role.motion is Motion.CRANE and role.accepted == role.name
            if is_required and node.controllers and node.controllers[0].is_rotation:
                yield Fault(CRANE_CONTROLLER, node.line)
    elif PICKUP in roles and all(node.label != "ANIMATED_PARTS" for node in animation.nodes):
        controllers = (one for node in animation.nodes for one in node.controllers)
        if any((one.frames > 1).any() for one in controllers):
            yield Fault(PICKUP_LABEL, animation.line)


def _pantograph_number(label: str) -> str | None:
    return next((digit for digit in "1234" if digit in label), None)


def _names(matrix: Matrix) -> Iterator[Fault]:
    label, plain = matrix.label, without_copy_number(matrix.label)
    meant, taken = role_of(plain), role_of(safe_label(label))
    if meant and meant in (WHEELS, BOGIE) and taken is not meant:
        yield Fault(COPY_NUMBER, matrix.line, f"The game does not take {label} for {plain}.")
    elif meant is PANTOGRAPH and _pantograph_number(plain) != (number := _pantograph_number(label)):
        yield Fault(COPY_NUMBER, matrix.line, f"The game gives {label} to pantograph {number}.")
    if taken is BOGIE and abs(matrix.axes_and_origin[:3] - np.eye(3)).max() > CLOSE:
        yield Fault(TURNED_BOGIE, matrix.line, TURNED_BOGIE.summary.replace("A bogie", label))


def check(shape: Contents, is_vehicle: bool) -> Iterator[Fault]:
    yield from (fault for matrix in shape.matrices[1:] for fault in _names(matrix))
    if (animation := shape.animation) is None:
        return
    yield from _nodes(shape.matrices, animation)
    yield from _fixed_plant(shape.matrices, animation)
    for root in animation.nodes[:1] if is_vehicle else ():
        if any(
            len(one.frames) and np.ptp(one.values, axis=0).max() > CLOSE for one in root.controllers
        ):
            yield Fault(ROOT_KEYS, root.line)
