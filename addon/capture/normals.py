"""The old exporter's NORMALS property on a mesh, which scenery for plants relies on."""

from dataclasses import replace

import numpy as np

from ...rig.arrays import Floats, Mask, unit
from ...rig.mesh import Mesh

LINESIDE_SOURCE = np.array([4.0, 0.0, -12.0])  # OUTX normals point away from this line


def filleted(mesh: Mesh, is_flat: Mask) -> Floats:
    """Smooth corners borrow the normal of a flat face at their point."""
    flat = np.zeros(len(mesh.normals), bool)
    flat[mesh.triangles[is_flat]] = True
    lenders = np.full(len(mesh.points), -1)
    lenders[mesh.corner_points[flat]] = np.flatnonzero(flat)
    lender = lenders[mesh.corner_points]
    return np.where((flat | (lender < 0))[:, None], mesh.normals, mesh.normals[lender])


def overridden(mesh: Mesh, style: object, origin: Floats) -> Mesh:
    """For a mesh that is in its part's space, where its object's origin is `origin`."""
    if style == "UP":
        directions = np.array([0.0, 0.0, 1.0])
    elif style == "OUT":
        directions = mesh.points[mesh.corner_points] - origin
    elif style == "OUTX":
        directions = (origin - LINESIDE_SOURCE) * (1, 0, 1)
    else:
        return mesh
    normals = np.broadcast_to(unit(directions), mesh.normals.shape)
    return replace(mesh, normals=np.ascontiguousarray(normals, np.float32))
