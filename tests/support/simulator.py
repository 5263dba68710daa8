"""Reads equipment back by Open Rails' rules, in Blender's axes. Nothing here is Stockrig's."""

import re

import numpy as np

from .stf import entries


def vector(values):
    x, y, z = (float(value.removesuffix("m")) for value in values)
    return np.array([x, z, y])


def end_shapes(path):
    """By token: the file, and where the game holds its origin."""
    said = dict(entries(path))
    half, found = vector(said["wagon/size"])[1] / 2, {}
    for end, sign in (("front", 1), ("rear", -1)):
        coupler = said.get(f"wagon/coupling/{end}coupleranim", ["", "0", "0", "0"])
        for thing, state in (("coupler", "open"), ("airhose", "diconnected")):
            for token in (f"{end}{thing}anim", f"{end}{thing}{state}anim"):
                if values := said.get(f"wagon/coupling/{token}"):
                    x, _, z = vector(said[f"wagon/coupling/{end}{thing}anim"][1:])
                    found[token] = values[0], (x, sign * (half + vector(coupler[1:])[1]), z)
    return found


def views(path, head="passengercabinheadpos"):
    """Each position, with the direction that the camera starts in."""
    said, found = entries(path), []
    for index, (name, values) in enumerate(said):
        if name.endswith(f"/{head}"):
            angles = next(v for n, v in said[index:] if n.endswith("/startdirection"))
            pitch, yaw = np.radians(np.array(angles[:2], float))
            y, z = -np.sin(pitch), np.cos(pitch)  # +Z, turned about X and then about Y
            found.append((vector(values), vector(map(str, (z * np.sin(yaw), y, z * np.cos(yaw))))))
    return found


def emitters(path):
    """Each as its path, position, direction and width."""
    listed = ((name, v) for name, v in entries(path) if re.fullmatch(r"\w+/effects/\w+/\w+", name))
    return [(name, vector(v[:3]), vector(v[3:6]), float(v[6])) for name, v in listed]
