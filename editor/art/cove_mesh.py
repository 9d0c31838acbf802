"""Distance fields, negative inside, and the mesh of their surface. Points are rows of x, y, z."""

import json
import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Field = Callable[[Array], Array]
# A block's distance matters only as far out as a cell's corners can lie.
MARGIN = 0.7


def ease(low: float, high: float, value: Array) -> Array:
    t = np.clip((value - low) / (high - low), 0, 1)
    return np.asarray(t * t * (3 - 2 * t))


def blend(first: Array, second: Array | float, amount: Array) -> Array:
    return np.asarray(first + (second - first) * amount)


def sample(table: Array, a: Array, b: Array, *, smooth: bool = False) -> Array:
    """Reads between the entries of a square table, which repeats."""
    i, j, size = np.floor(a).astype(int), np.floor(b).astype(int), len(table)
    s, t = (ease(0, 1, a - i), ease(0, 1, b - j)) if smooth else (a - i, b - j)
    near, far = (
        blend(table[row % size, j % size], table[row % size, (j + 1) % size], t)
        for row in (i, i + 1)
    )
    return blend(near, far, s)


def noise(a: Array, b: Array, size: float, seed: int) -> Array:
    """From -1 to 1, in two octaves that are turned so that their lattices do not show."""
    table = np.random.RandomState(seed).uniform(-1, 1, (64, 64))
    broad = sample(table, (0.9 * a + 0.4 * b) / size, (0.9 * b - 0.4 * a) / size, smooth=True)
    fine = sample(table, (a - 1.9 * b) / size + 31, (b + 1.9 * a) / size + 17, smooth=True)
    return np.asarray(0.72 * broad + 0.28 * fine)


def rounded(points: Sequence[Sequence[float]], passes: int) -> Array:
    """A line with its corners cut, and its ends left in place."""
    path = np.array(points, float)
    for _ in range(passes):
        cuts = np.stack([3 * path[:-1] + path[1:], path[:-1] + 3 * path[1:]], 1) / 4
        path = np.vstack([path[:1], cuts.reshape(-1, path.shape[1]), path[-1:]])
    return path


def along(path: Array, a: Array, b: Array) -> tuple[Array, Array]:
    """The distance to a line on the map, and its last column's value at the nearest place."""
    gap, value = np.full(a.shape, np.inf), np.zeros(a.shape)
    for start, end in pairwise(path):
        da, db = (end - start)[:2]
        t = np.clip(((a - start[0]) * da + (b - start[1]) * db) / (da * da + db * db), 0, 1)
        here = np.hypot(a - start[0] - t * da, b - start[1] - t * db)
        value = np.where(here < gap, start[-1] + t * (end[-1] - start[-1]), value)
        gap = np.minimum(gap, here)
    return gap, value


def outline(corners: Array, a: Array, b: Array) -> Array:
    """The distance to a polygon on the map."""
    ring = np.vstack([corners, corners[:1]])
    inside = np.zeros(a.shape, bool)
    for (a0, b0), (a1, b1) in pairwise(ring):
        if b0 != b1:
            inside ^= ((b0 > b) != (b1 > b)) & (a < a0 + (b - b0) * (a1 - a0) / (b1 - b0))
    return np.asarray(np.where(inside, -1, 1) * along(ring, a, b)[0])


@dataclass(frozen=True)
class Block:
    """A convex solid: each face has a normal and a distance from the centre."""

    centre: Array
    normals: Array
    distances: Array
    reach: float


def union(blocks: Sequence[Block], points: Array) -> Array:
    """The distance to the nearest block. The points must be in order of x."""
    result = np.full(len(points), 9.0)
    xs, zs = points[:, 0].copy(), points[:, 2].copy()
    for block in blocks:
        reach = block.reach + MARGIN
        first, last = np.searchsorted(xs, block.centre[0] + np.array([-reach, reach]))
        near = first + np.flatnonzero(np.abs(zs[first:last] - block.centre[2]) < reach)
        faces = block.normals @ (points[near] - block.centre).T - block.distances[:, None]
        result[near] = np.minimum(result[near], faces.max(0))
    return result


def crossings(field: Field, inside: Array, outside: Array) -> tuple[Array, Array]:
    """Where the surface cuts each edge, and its normal there."""
    for _ in range(5):
        middle = (inside + outside) / 2
        solid = (field(middle) < 0)[:, None]
        inside, outside = np.where(solid, middle, inside), np.where(solid, outside, middle)
    low, high = field(inside), field(outside)
    places = blend(inside, outside, (low / (low - high))[:, None])
    level = field(places)
    slopes = np.stack([field(places + step) - level for step in np.eye(3) * 0.01], 1)
    return places, slopes / (np.linalg.norm(slopes, axis=1, keepdims=True) + 1e-12)


def contour(field: Field, low: Array, high: Array, cell: float) -> tuple[Array, Array]:
    """Vertices and triangles by dual contouring, which keeps the edges of blocks sharp."""
    nx, ny, nz = np.ceil((high - low) / cell).astype(int) + 1
    shape = (nx, ny, nz)
    solid = (field(low + cell * np.indices(shape).reshape(3, -1).T) < 0).reshape(shape)
    steps, strides = np.eye(3, dtype=int), np.array([ny * nz, nz, 1])
    insides, outsides, rings = [], [], []
    for axis in range(3):
        others = [(axis + 1) % 3, (axis + 2) % 3]
        starts = np.argwhere(np.diff(solid, axis=axis))
        starts = starts[((starts > 0) & (starts < np.array(shape) - 1))[:, others].all(1)]
        leaves = solid[tuple(starts.T)][:, None]
        insides.append(starts + steps[axis] * ~leaves)
        outsides.append(starts + steps[axis] * leaves)
        a, b = strides[others]
        ring = (starts @ strides)[:, None] - np.array([a + b, b, 0, a])
        rings.append(np.where(leaves, ring, ring[:, ::-1]))
    places, normals = crossings(
        field, low + cell * np.vstack(insides), low + cell * np.vstack(outsides)
    )
    cells, inverse = np.unique(np.vstack(rings), return_inverse=True)
    quads = inverse.reshape(-1, 4)

    def total(values: Array) -> Array:
        sums = np.zeros((len(cells), *values.shape[1:]))
        np.add.at(sums, quads, values[:, None])
        return sums

    means = total(places) / total(np.ones((len(places), 1)))
    planes = normals[:, :, None] * normals[:, None, :]
    system = total(planes)
    error = total(planes @ places[:, :, None]) - system @ means[:, :, None]
    # The pull towards the mean holds a vertex still where its planes are nearly parallel.
    vertices = means + np.linalg.solve(system + 0.06 * np.eye(3), error)[:, :, 0]
    corners = low + cell * np.stack(np.unravel_index(cells, shape), 1)
    vertices = np.clip(vertices, corners - 0.1 * cell, corners + 1.1 * cell)

    # A quad that is split across an edge of the rock would notch it.
    misses = [np.abs(field(vertices[quads[:, pair]].mean(1))) for pair in ([0, 2], [1, 3])]
    quads = np.where((misses[1] < misses[0])[:, None], np.roll(quads, 1, 1), quads)
    return main_piece(vertices, quads[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3))


def main_piece(vertices: Array, triangles: Array) -> tuple[Array, Array]:
    """The mesh without floating chips and sealed pockets."""
    labels = np.arange(len(vertices))
    while np.ptp(labels[triangles], axis=1).any():
        np.minimum.at(labels, labels[triangles], labels[triangles].min(1, keepdims=True))
        for _ in range(8):
            labels = labels[labels]
    kept = labels == np.bincount(labels).argmax()
    return vertices[kept], (np.cumsum(kept) - 1)[triangles[kept[triangles[:, 0]]]]


def upness(vertices: Array, triangles: Array) -> Array:
    """The y of each vertex's normal."""
    a, b, c = vertices[triangles.T]
    normals = np.zeros(vertices.shape)
    np.add.at(normals, triangles, np.cross(b - a, c - a)[:, None])
    return np.asarray(normals[:, 1] / (np.linalg.norm(normals, axis=1) + 1e-12))


def save(path: Path, vertices: Array, colours: Array, triangles: Array) -> None:
    """Writes a binary glTF file of one mesh."""
    places = vertices.astype("<f4")
    parts = [places.tobytes(), colours.astype("<f4").tobytes(), triangles.astype("<u4").tobytes()]
    vectors = {"componentType": 5126, "count": len(places), "type": "VEC3"}
    bounds = {"min": places.min(0).tolist(), "max": places.max(0).tolist()}
    body = b"".join(parts)
    document = {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": path.stem, "mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "COLOR_0": 1}, "indices": 2}]}],
        "accessors": [
            {"bufferView": 0, **vectors, **bounds},
            {"bufferView": 1, **vectors},
            {"bufferView": 2, "componentType": 5125, "count": triangles.size, "type": "SCALAR"},
        ],
        "bufferViews": [
            {"buffer": 0, "byteOffset": index * places.nbytes, "byteLength": len(part)}
            for index, part in enumerate(parts)
        ],
        "buffers": [{"byteLength": len(body)}],
    }
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    head = struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(body), len(text), b"JSON")
    path.write_bytes(head + text + struct.pack("<I4s", len(body), b"BIN\0") + body)
