"""Plays a shape by Open Rails' rules. simisa reads the file; nothing here comes from Stockrig."""

from dataclasses import astuple

import numpy as np
from simisa import s


def _rotation(x, y, z, w):
    """Rows for row vectors, from a key, which is the conjugate of the mirrored rotation."""
    return np.array(
        [
            [1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)],
            [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)],
            [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)],
        ]
    )


def _slerp(first, second, share):
    cosine = first @ second
    second, angle = (second if cosine >= 0 else -second), np.arccos(min(abs(cosine), 1))
    if angle < 1e-4:
        return first + share * (second - first)
    return (np.sin((1 - share) * angle) * first + np.sin(share * angle) * second) / np.sin(angle)


def _value(keys, frame):
    before = ([key for key in keys if key.frame <= frame] or keys[:1])[-1]
    after = ([key for key in keys if key.frame > frame] or keys[-1:])[0]
    share = (frame - before.frame) / (after.frame - before.frame) if after is not before else 0
    first, second = (np.array(astuple(key)[1:5], float) for key in (before, after))
    if len(first) == 3:
        return first + share * (second - first)
    return _slerp(first / np.linalg.norm(first), second / np.linalg.norm(second), share)


class Shape:
    """Positions are given in Blender's axes. A `frame` is one number, or one for each label."""

    def __init__(self, path):
        self.file = s.load(str(path))
        self.labels = [matrix.name for matrix in self.file.matrices]
        self.levels = self.file.lod_controls[0].distance_levels
        self.distances = [level.distance_level_header.dlevel_selection for level in self.levels]
        self.parents = list(self.levels[0].distance_level_header.hierarchy)
        self.animation = self.file.animations[0] if self.file.animations else None
        self.radius = self.file.volumes[0].radius
        self.rolled = {}  # by matrix: the radians that the game has spun it forwards
        self.images = list(self.file.images)
        self._points = np.array([astuple(point) for point in self.file.points])
        self._normals = np.array([astuple(normal) for normal in self.file.normals])
        self._uvs = np.array([astuple(uv) for uv in self.file.uv_points])

    def parent(self, label):
        return self.labels[self.parents[self.labels.index(label)]]

    def controllers(self, label_or_index):
        index = label_or_index
        index = index if isinstance(index, int) else self.labels.index(index)
        return self.animation.animation_nodes[index].controllers if self.animation else []

    def key_frames(self, label):
        return sorted({key.frame for one in self.controllers(label) for key in one.keyframes})

    def _local(self, index, frame):
        rows = np.eye(4)
        rows[:, :3] = np.reshape(astuple(self.file.matrices[index])[1:], (4, 3))
        frame = frame.get(self.labels[index]) if isinstance(frame, dict) else frame
        for controller in self.controllers(index) if frame is not None else ():
            value = _value(controller.keyframes, frame)
            if len(value) == 3:
                rows[3, :3] = value
            else:
                rows[:3, :3] = _rotation(*value)
        half = self.rolled.get(index, 0) / 2
        rows[:3, :3] = _rotation(-np.sin(half), 0, 0, np.cos(half)) @ rows[:3, :3]
        return rows

    def matrices(self, frame=None):
        """In the vehicle, for column vectors. With no frame, the rest pose."""
        placed = []
        for index, parent in enumerate(self.parents):
            local = self._local(index, frame)
            placed.append(local @ placed[parent] if parent >= 0 else local)
        swap = np.eye(4)[[0, 2, 1, 3]]
        return [swap @ rows.T @ swap for rows in placed]

    def draw_calls(self, level=0):
        """The state, and for each triangle's corners their point, normal and UV indices."""
        for sub_object in self.levels[level].sub_objects:
            vertices = [
                (v.point_index, v.normal_index, v.vertex_uvs[0]) for v in sub_object.vertices
            ]
            for primitive in sub_object.primitives:
                indices = np.array(
                    [astuple(three) for three in primitive.indexed_trilist.vertex_idxs]
                )
                corners = np.array(vertices)[indices[:, [0, 2, 1]] & 0xFFFF]
                yield self.file.prim_states[primitive.prim_state_index], corners

    def matrix_of(self, state):
        return self.file.vtx_states[state.vtx_state_index].matrix_index

    def image_of(self, state):
        return self.images[self.file.textures[state.texture_indices[0]].image_index]

    def corners(self, frame=None, level=0):
        """Points, normals and UVs, by triangle and corner, anticlockwise."""
        matrices, found = self.matrices(frame), []
        for state, corners in self.draw_calls(level):
            matrix = matrices[self.matrix_of(state)]
            points = (
                self._points[corners[..., 0]][..., [0, 2, 1]] @ matrix[:3, :3].T + matrix[:3, 3]
            )
            normals = self._normals[corners[..., 1]][..., [0, 2, 1]] @ matrix[:3, :3].T
            found.append((points, normals, self._uvs[corners[..., 2]] * (1, -1) + (0, 1)))
        return [np.concatenate(arrays) for arrays in zip(*found, strict=True)]

    def triangles(self, frame=None, level=0):
        return self.corners(frame, level)[0]


def gap(first, second):
    """The worst distance between matching triangles of two sets, whose winding must agree."""
    assert first.shape == second.shape
    worst = 0.0
    for ours, theirs in ((first, second), (second, first)):
        turns = np.concatenate([np.roll(theirs, shift, axis=1) for shift in range(3)])
        turns = turns.reshape(len(turns), -1)
        for chunk in np.array_split(ours.reshape(len(ours), -1), len(ours) // 500 + 1):
            nearest = turns[np.argmin((turns**2).sum(axis=1) - 2 * chunk @ turns.T, axis=1)]
            misses = (chunk - nearest).reshape(len(chunk), 3, -1)
            worst = max(worst, np.linalg.norm(misses, axis=2).max())
    return worst
