"""Where Open Rails shows a vehicle's loads, from its files and with none of Stockrig's code."""

import json

import numpy as np

from .player import Shape
from .stf import read as read

SIZES = {"C20ft": (6.095, 2.59), "C40ft": (12.19, 2.59), "C40ftHC": (12.19, 2.9)}


def _shape(folder, block):
    return Shape(next(p for p in folder.iterdir() if p.name.lower() == block["Shape"][0].lower()))


def static_triangles(folder, block):
    x, y, z = block.numbers("Offset", 0, 0, 0)
    turn = (-1, -1, 1) if block.numbers("Flip", 0) != [0] else 1
    return _shape(folder, block).triangles() * turn + (x, -z, y)


def continuous_triangles(folder, block, share, root=None):
    """`root` is the wagon's second matrix, for a gondola."""
    (low,), (high,) = block.numbers("MinHeight", 0), block.numbers("MaxHeight", 0)
    matrix = np.eye(4) if root is None else root.copy()
    matrix[2, 3] = low + share * (high - low)
    return _shape(folder, block).triangles() @ matrix[:3, :3].T + matrix[:3, 3]


def container(trainset, folder, name):
    """Its triangles about the middle of its underside, its length and its height."""
    entries = json.loads((trainset / folder / f"{name}.load-or").read_text())["Container"]
    x, y, z = entries["IntrinsicShapeOffset"]
    triangles = Shape(trainset / entries["Shape"].replace("\\", "/")).triangles()
    return triangles - (x, z, y), *SIZES[entries["ContainerType"]]


def wagon_containers(trainset, block):
    """By name."""
    (x, y, z), (area,), found, below = (
        block.numbers("Offset"),
        block.numbers("LoadingAreaLength"),
        {},
        0,
    )
    for name, folder, position, _ in block.all("LoadData"):
        triangles, length, height = container(trainset, folder, name)
        along = {
            "Front": area - length,
            "Rear": length - area,
            "CenterFront": length,
            "CenterRear": -length,
        }
        found[name] = triangles + np.array(
            [x, z + along.get(position, 0) / 2, y + below * (position == "Above")]
        )
        below = height
    return found


def in_preview(driver, child, **values):
    """The triangles of each copy of a child rig that the preview shows."""
    driver.settle(values)
    rig = driver.rig.children[child]
    own = [m.transformed(rig.rest_pose[m.part]) for m in rig.levels[0].meshes]
    triangles = np.concatenate([mesh.points[mesh.triangle_points] for mesh in own])
    return [triangles @ place[:3, :3].T + place[:3, 3] for place in driver.shown().children[child]]
