"""Where Open Rails shows a vehicle's loads, from its files and with none of Stockrig's code."""

import json
import re

import numpy as np

from .player import Shape

SIZES = {"C20ft": (6.095, 2.59), "C40ft": (12.19, 2.59), "C40ftHC": (12.19, 2.9)}


class Node(list):
    """A block: its words, and its inner blocks as (name, Node)."""

    def all(self, name):
        return [item[1] for item in self if isinstance(item, tuple) and item[0] == name.lower()]

    def __getitem__(self, key):
        return self.all(key)[-1] if isinstance(key, str) else super().__getitem__(key)

    def numbers(self, name, *default):
        found = self.all(name)
        return [float(word.rstrip(",")) for word in found[-1]] if found else list(default)


def read(path):
    text = path.read_text("utf-16").split("\n", 1)[1]
    stack = [Node()]
    for word in re.findall(r'"[^"]*"|[()]|[^\s()]+', text):
        if word == "(":
            name = stack[-1].pop().lower()
            stack[-1].append((name, inner := Node()))
            stack.append(inner)
        elif word == ")":
            stack.pop()
        else:
            stack[-1].append(word.strip('"'))
    (root,) = stack
    return root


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
