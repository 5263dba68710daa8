"""A vehicle with its attachments as one model, for targets that have no shapes of their own."""

from collections.abc import Iterable

from .loads import VIEWS, Kind, Loads
from .mesh import Mesh
from .vehicle import Rig


def cargo(rig: Rig) -> set[int]:
    """The children that are gone once the vehicle is unloaded."""
    loads = rig.component(Loads)
    return {
        one.child for one in (*loads.of(Kind.CONTINUOUS), *loads.cargo) if one.child is not None
    }


def unseen(rig: Rig) -> set[int]:
    """The children that do not show from outside, while it runs loaded in a train."""
    inside = (load.child for load in rig.component(Loads).loads if VIEWS[0] not in load.views)
    return {child for child in inside if child is not None}


def meshes(rig: Rig, without: Iterable[int] = ()) -> list[Mesh]:
    """The nearest level at rest in the vehicle's frame, and the children that show."""
    left_out = unseen(rig).union(without)
    carried = (child for index, child in enumerate(rig.children) if index not in left_out)
    own = (m.transformed(rig.rest_pose[m.part]) for level in rig.levels[:1] for m in level.meshes)
    return [*own, *(mesh for child in carried for mesh in meshes_in_parent(child))]


def meshes_in_parent(child: Rig) -> list[Mesh]:
    return [mesh.transformed(child.placement) for mesh in meshes(child)]
