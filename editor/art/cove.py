"""Sculpts the ground of the cove into cove.glb. It needs numpy, and not Blender.

The island is laid out as the first view sees it: u runs to the right and v away from the camera.
Vertex colours are blend weights: red is sand, green is turf and blue is rock.
"""

import math
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from random import Random

import numpy as np

from cove_mesh import (
    Array,
    Block,
    along,
    blend,
    contour,
    ease,
    noise,
    outline,
    rounded,
    sample,
    save,
    union,
    upness,
)

HALF, CELL, MAP_CELL, DEEP = 65.0, 0.49, 0.25, -5.6
ROOT = math.sqrt(0.5)
# The heights at which beds of rock part, and how far each stands out. Hard beds overhang soft ones.
BEDS = (-7.0, -1.2, 0.7, 2.2, 3.3, 5.3, 6.4, 8.1, 9.3, 11.0, 12.4, 14.0)
JUTS = (0.6, 0.55, -0.25, 0.45, 0.1, -0.45, 0.05, -0.4, -0.3, -0.5, -0.6)
# The direction of the joints, off the view's so that every block shows a lit and a shaded face.
JOINTS = 0.4

# fmt: off
COAST = np.array([
    (-29, -21), (-28.5, -14), (-25, -10), (-13.5, -9.5), (-13, -3), (-10, 3), (-5, 6.5), (-5.5, 12),
    (-5.5, 17), (-1.5, 17.5), (2, 16), (2.5, 12), (5.5, 8.5), (11, 6.5), (17, 2.5), (24, 1),
    (28, -6), (29, -13), (28.5, -18), (34, -21), (40, -16), (41, -7), (47, -3), (49, 8), (43, 14),
    (44, 23), (35, 27), (30, 37), (19, 39), (12, 48), (1, 50), (-7, 43), (-18, 44), (-25, 35),
    (-35, 31), (-38, 21), (-47, 15), (-48, 4), (-41, 0), (-40, -10), (-37, -14), (-35, -21),
], float)
WATERLINE = rounded([
    (-19, 12), (-18.5, -6), (-18.5, -13), (-15, -16.5), (-9, -14), (-6, -6.5), (0, -3), (8, -3.5),
    (14, -7.5), (17.5, -13), (17, -20), (16, -22), (12, -24), (12, -27), (19, -26.5), (23, -23),
    (28, -23), (32, -19), (34, 0), (10, 26), (-10, 26),
], 2)
# Each point is u, v and the trail's height, or half the width of the cave or its inlet.
TRAIL = rounded([
    (0.5, 2, 0.8), (1, 6, 1.35), (-2.3, 10.5, 3.3), (-2, 16, 5.3), (0.5, 21.5, 7.3), (6.5, 22, 8.6),
    (9, 17, 9.4), (14.5, 16, 9.6), (17.5, 10.5, 9.6),
], 3)
CAVE = rounded([
    (-18, -13, 3), (-18, -7, 2.9), (-18, -2, 2.8), (-21, 2.5, 2.6), (-26, 5.5, 3.2),
], 2)
INLET = rounded([
    (-19.5, -19, 2.4), (-20.6, -12, 1.3), (-20.2, -7, 1), (-20.4, -3, 0.9), (-22.5, 0.2, 0.9),
    (-26, 2.3, 1.2), (-27.5, 3, 1.5),
], 2)
# The u, v, radius and height of each. A fall has the size of its largest boulder for a height.
STACKS = ((-8, -28, 2.1, 9.3), (-14, -31, 1.5, 5.3), (33, -32, 2.1, 8.1))
SKERRIES = (
    (-1, -17, 1.6, 0.7), (3, -33, 2.6, 0.9), (-30, -28, 3, 0.8), (26, -35, 2, 0.6),
    (44, -23, 2.5, 1.2), (-42, -20, 2.5, 1), (-6, -39, 2, -0.7), (9, -16, 1.6, -0.5),
)
CRAGS = (
    (-14, 17, 3.4, 2.4), (-31, 15, 3, 1.9), (7, 32, 4.2, 2.8), (27, 20, 3.2, 2.2),
    (-15, 33, 3.6, 2.2), (35, 3, 2.4, 1.5), (-33, -4, 2, 1.3), (21, 31, 2, 1.4),
    (-22, -3, 1.6, 1.0), (-27, 26, 2.4, 1.6), (-3, 39, 2.4, 1.6), (38, 13, 2, 1.4),
)
FALLS = (
    (-8.5, 1, 1.8, 1.3), (9, 4.5, 1.6, 1.1), (21, -2.5, 2, 1.4), (-25.5, -18, 1.6, 1.3),
    (28, -23, 2, 1.4), (13, -20, 1.5, 1), (-4, -10, 1.2, 0.9), (-11, -32, 2.5, 1.1),
)
# fmt: on
CHAMBER, ARCH, MAST, WRECK = (-26.0, 5.5), (22.0, -17.0), (17.5, 10.5), (4.0, -3.4)
MAST_HEIGHT = 9.6


def to_view(x: Array, z: Array) -> tuple[Array, Array]:
    return (x - z) * ROOT, -(x + z) * ROOT


def to_world(u: float, y: float, v: float) -> Array:
    return np.array([(u - v) * ROOT, y, -(u + v) * ROOT])


def dip(u: float, v: float) -> float:
    """How far the beds lie above their listed heights."""
    return -0.035 * u + 0.01 * v


def survey() -> dict[str, Array]:
    """Everything that depends only on the place on the map."""
    ticks = np.arange(-HALF - 1, HALF + 2, MAP_CELL)
    x, z = np.meshgrid(ticks, ticks, indexing="ij")
    u, v = to_view(x, z)
    coast = outline(COAST, u, v)
    trail, tread = along(TRAIL, u, v)
    # The nearest tread's height jumps inside a bend, so the banks take a mean of all of them.
    pulls = [(1 + (u - a) ** 2 + (v - b) ** 2) ** -2 for a, b, _ in TRAIL[::2]]
    mean = np.average([np.full(u.shape, y) for y in TRAIL[::2, 2]], 0, pulls)
    tread = blend(tread, mean, ease(1.6, 4, trail))
    cave, width = along(CAVE, u, v)
    cave = np.minimum(cave - width, np.hypot(u - CHAMBER[0], v - CHAMBER[1]) - 4.4)
    inlet, width = along(INLET, u, v)
    inlet = inlet - width + 0.15 * noise(u, v, 2, 1)
    mast = np.hypot(u - MAST[0], v - MAST[1])

    shore = outline(WATERLINE, u, v) + 0.7 * noise(u, v, 6, 2)
    out = np.maximum(shore, 0)
    floor = 1.6 * (1 - np.exp(np.minimum(shore, 0) / 7)) - 0.17 * out - 0.002 * out**2
    floor += 0.4 * np.sin(out * 0.85 + 2.5 * noise(u, v, 11, 3)) * ease(2, 8, out)
    floor = np.maximum(floor, -1 - 0.36 * np.maximum(coast, 0) + 0.9 * noise(u, v, 8, 4))
    for a, b, radius, _ in STACKS + SKERRIES:
        shoal = -1.2 - 0.45 * np.maximum(np.hypot(u - a, v - b) - radius, 0)
        floor = np.maximum(floor, shoal + 0.7 * noise(u, v, 4, 5))
    floor = np.maximum(floor, DEEP + 0.3 * noise(u, v, 9, 6))
    floor = blend(floor, DEEP, ease(HALF - 9, HALF - 1, np.maximum(np.abs(x), np.abs(z))))
    berth = np.hypot(np.maximum(np.abs(u - WRECK[0]) - 4.5, 0), v - WRECK[1])
    floor = blend(
        floor, 0.08 + 0.05 * (v - WRECK[1] + 0.035 * (u - WRECK[0]) ** 2), ease(4.5, 2, berth)
    )
    dry = ease(2.5, 0.8, cave) * ease(-14.5, -11, v)
    floor = blend(floor, 0.52 + 0.14 * noise(u, v, 4, 7), dry)
    floor = blend(floor, np.minimum(floor, -0.7), ease(0.7, -0.7, inlet))

    top = 9.2 + 2.1 * noise(u, v, 14, 8) + 0.5 * noise(u, v, 5, 9)
    top -= 2.6 * ease(30, 52, np.hypot(u, v - 5)) + 2.4 * ease(-11, -22, v) * (u < 0)
    top = blend(top, np.clip(top, 6.8, 10.5), ease(-9, -2, coast))
    for a, b, radius, height in CRAGS:
        top += 0.6 * height * ease(radius * 2.8, 0, np.hypot(u - a, v - b - radius))
    top = blend(top, np.maximum(top, 9.1), ease(6, 1, cave))
    top -= 0.7 * ease(-4, 1, coast)
    top = blend(top, tread, ease(6.5, 1.6, trail) * ease(13, 19, v + 0.6 * np.maximum(u, 0)))
    top = blend(top, MAST_HEIGHT, ease(10, 5.8, mast))
    banks = np.maximum(trail - 1.6, 0)
    ramp = (
        tread + np.minimum(0.3 * banks, 0.8) * ease(1, 3, tread) - ease(2, 9, banks) * (2 + tread)
    )
    floor = blend(
        floor,
        np.maximum(floor, np.minimum(ramp, np.maximum(top, tread))),
        ease(3, 7, v) * ease(8, 4, trail),
    )
    cut = tread - 0.3 * ease(8.5, 7.5, tread) + 3 * np.maximum(trail - 1.9, 0) ** 2
    return {
        "coast": coast,
        "trail": trail,
        "cave": cave,
        "mast": mast,
        "floor": floor,
        "top": top,
        "cut": cut,
    }


MAPS = survey()


def read(name: str, points: Array) -> Array:
    x, z = ((points[..., axis] + HALF + 1) / MAP_CELL for axis in (0, 2))
    return sample(MAPS[name], x, z)


def at(name: str, u: float, v: float) -> float:
    return float(read(name, to_world(u, 0, v)))


def block(
    rng: Random, centre: Array, size: tuple[float, float, float], turn: float, tilt: float
) -> Block:
    """A box of these half sizes with skewed sides and broken corners."""
    faces = [((0.0, 1.0, 0.0), 1.0), ((0.0, -1.0, 0.0), 1.0)]
    for side in range(8):
        angle = side * math.tau / 8 + rng.uniform(-0.2, 0.2)
        lean = rng.uniform(-0.1, 0.25) if side % 2 else rng.uniform(-0.04, 0.08)
        lean += 1.5 * tilt * (side % 2)
        faces.append(
            ((math.cos(angle), lean, math.sin(angle)), rng.uniform(1.12, 1.5) if side % 2 else 1)
        )
    normals = np.array([normal for normal, _ in faces]) / size
    lengths = np.linalg.norm(normals, axis=1)
    yaw = turn + math.pi / 4
    for a, b, angle in ((0, 2, yaw), (0, 1, rng.gauss(0, tilt)), (2, 1, rng.gauss(0, tilt))):
        cos, sin = math.cos(angle), math.sin(angle)
        normals[:, [a, b]] = normals[:, [a, b]] @ np.array([[cos, -sin], [sin, cos]])
    distances = np.array([distance for _, distance in faces]) / lengths
    reach = 1.15 * math.hypot(size[0], size[2]) + 2 * tilt * size[1]
    return Block(centre, normals / lengths[:, None], distances, reach)


def column(
    rng: Random, u: float, v: float, radius: float, top: float, foot: float = -7
) -> Iterator[Block]:
    """A pile of blocks, one for each bed."""
    turn, stretch, lift = JOINTS + rng.gauss(0, 0.14), rng.uniform(0.9, 1.3), dip(u, v)
    for (low, high), jut in zip(pairwise(BEDS), JUTS, strict=True):
        low, high = max(low + lift, foot), high + lift
        if high <= low or low > top - 0.5:
            continue
        high = top if high > top - 0.5 else high
        half = radius + (jut + rng.uniform(-0.3, 0.3)) * min(0.4 * radius, 0.9)
        centre = to_world(u + rng.gauss(0, 0.15), (low + high) / 2 - 0.15, v + rng.gauss(0, 0.15))
        yield block(
            rng, centre, (half * stretch, (high - low) / 2 + 0.15, half / stretch), turn, 0.02
        )


def boulder(rng: Random, u: float, v: float, size: float, on: str = "floor") -> Block:
    centre = to_world(u, at(on, u, v) + 0.3 * size, v)
    return block(rng, centre, (size * 1.15, size * 0.75, size * 0.85), rng.uniform(0, 3), 0.3)


def is_clear(u: float, v: float, radius: float) -> bool:
    """Whether a rock here would leave the ways open, and the arch and the cave in sight."""
    arch = math.hypot(u - ARCH[0], max(abs(v - ARCH[1]) - 7, 0)) - 3
    cave = min(math.hypot(u + 19, v + 12) - 4.5, math.hypot(u + 9.5, v + 10) - 2.5)
    return min(at("trail", u, v) - 1.5, at("cave", u, v), arch, cave) > radius * 1.2


def cliffs() -> tuple[list[Block], list[Block]]:
    """The blocks of the coast, and the boulders that have fallen from it."""
    faces: list[Block] = []
    fallen: list[Block] = []
    for index, (start, end) in enumerate(pairwise(np.vstack([COAST, COAST[:1]]))):
        rng, length = Random(f"cliff {index}"), math.dist(start, end)
        outward = np.array([end[1] - start[1], start[0] - end[0]]) / length
        for t in np.linspace(0, 1, math.ceil(length / 3.6), endpoint=False):
            place = start + t * (end - start)
            u, v = place - outward * rng.uniform(1.1, 2.5)
            top, floor = at("top", u, v), at("floor", *place)
            drop = rng.choice((-0.5, -0.5, 0.7, 1.6)) * (at("cave", u, v) > 1)
            faces += column(rng, u, v, rng.uniform(2, 2.6), top - drop)
            # A second row hides the smooth core behind the first.
            for step in (0, 1.8 / length):
                u, v = place + step * (end - start) - outward * rng.uniform(3.5, 4.2)
                faces += column(rng, u, v, 2.3, at("top", u, v) + 0.8, 2)
            for reach, share, chance in ((0.7, 0.8, 0.45), (2.0, 0.25, 0.3)):
                u, v = place + outward * reach * rng.uniform(0.6, 1.2)
                radius, height = rng.uniform(1.3, 2), (top - floor) * share * rng.uniform(0.5, 1.1)
                if rng.random() < chance and is_clear(u, v, radius):
                    faces += column(rng, u, v, radius, floor + height)
            u, v = place + outward * rng.uniform(2, 4.5)
            size = rng.uniform(0.55, 1) * (1.6 if floor < 0 else 1)
            if rng.random() < 0.4 and is_clear(u, v, size):
                fallen.append(boulder(rng, u, v, size))
    # The brow of the cave is whole beds, so that its mouth is a clear shape in a wall.
    rng = Random("brow")
    for u, v in ((-23.0, -8.5), (-19.5, -8.5), (-16.5, -8.5), (-14.0, -8.2)):
        faces += column(rng, u, v, 2.2, 8.7)
    for y, v, half in ((5.6, -10.3, 4.6), (7.2, -9.6, 3.8)):
        faces.append(block(rng, to_world(-18.3, y, v), (half, 0.85, 1.7), 0.08, 0.02))
    return faces, fallen


def around(rng: Random, u: float, v: float, radius: float, count: int) -> list[tuple[float, float]]:
    start = rng.uniform(0, math.tau)
    turns = [(start + 2.4 * index, radius * rng.uniform(0.7, 1.2)) for index in range(count)]
    return [(u + gap * math.cos(turn), v + gap * math.sin(turn)) for turn, gap in turns]


def outliers() -> Iterator[Block]:
    """Stacks, skerries, crags, and rock falls in the chamber and on the shore."""
    rng = Random("outliers")
    u: float
    v: float
    for u, v, radius, height in STACKS:
        yield from column(rng, u, v, radius * 0.8, height + dip(u, v))
        for (a, b), share in zip(
            around(rng, u, v, radius * 0.75, 4), (0.8, 0.6, 0.35, 0.15), strict=True
        ):
            yield from column(rng, a, b, radius * 0.6, height * share)
    for u, v, radius, height in SKERRIES:
        for index, (a, b) in enumerate([(u, v), *around(rng, u, v, radius * 1.1, 4)]):
            half = radius * rng.uniform(0.45, 0.75)
            centre = to_world(a, height - 0.4 * index - 2, b)
            yield block(rng, centre, (half * 1.4, 2, half * 0.8), JOINTS + rng.gauss(0, 0.2), 0.12)
    for u, v, radius, height in CRAGS:
        ground = at("top", u, v)
        for t in np.linspace(-1, 1, round(radius * 1.4)):
            rise = height * (1 - 0.6 * t * t) * rng.uniform(0.6, 1)
            a, b = u + t * radius, v + t * t + rng.uniform(-0.7, 0.7)
            yield from column(rng, a, b, rng.uniform(1.3, 1.9), ground + rise - 0.3, ground - 2.5)
        for a, b in around(rng, u, v - 1, radius * 1.5, 4):
            if is_clear(a, b, 1) and at("mast", a, b) > 6 and at("coast", a, b) < -2:
                yield boulder(rng, a, b, rng.uniform(0.5, 0.9), "top")
    for a, b, size in ((-29.3, 7.5, 1.0), (-28, 8.9, 0.6), (-22.8, 8.2, 0.7), (-28.6, 2.6, 0.9)):
        yield boulder(rng, a, b, size)
    # These face the bank of the gully, which would be smooth.
    for a, b, height in ((-5.9, 14.5, 7.6), (-5.6, 17.8, 8.4), (-7.6, 18.5, 10.2), (-4.3, 21, 9.6)):
        yield from column(Random(b), a, b, 1.5, height, 4)
    for u, v, radius, size in FALLS:
        for index, (a, b) in enumerate([(u, v), *around(rng, u, v, radius, 3)]):
            if is_clear(a, b, size * 0.8**index):
                yield boulder(rng, a, b, size * 0.8**index)


def arch() -> Iterator[Block]:
    """A thin span, as the camera looks down too steeply to see through a thick one."""
    rng, (u, v) = Random("arch"), ARCH
    for offset, back, radius, height in (
        (-4.7, 0, 1.25, 6.6), (-6, 0.4, 1.1, 4.2), (-7, -0.6, 1.2, 1.2), (5, 0.5, 1.5, 8.0),
    ):  # fmt: skip
        yield from column(rng, u + offset, v + back, radius, height)
    for offset, y, size in (
        (-3.6, 4.7, (1.2, 0.6, 1.1)), (3.7, 4.5, (1.2, 0.7, 1.2)), (-2.9, 5.8, (1.7, 0.65, 1.2)),
        (2.9, 5.8, (1.6, 0.7, 1.1)), (-1.5, 6.9, (2.4, 0.7, 1.1)), (2.2, 7.0, (2.2, 0.75, 1.3)),
        (-0.6, 7.8, (1.9, 0.5, 1.0)), (3.4, 8.1, (2.8, 0.6, 1.3)),
    ):  # fmt: skip
        yield block(
            rng, to_world(u + offset, y, v + rng.uniform(-0.2, 0.2)), size, rng.gauss(0, 0.12), 0.04
        )


def hollows() -> Iterator[Block]:
    """The blocks that the sea has taken out of the cave."""
    rng = Random("cave")
    places = [(-18.2, -12.0, 3.7), (-18.2, -10.0, 3.4), *CAVE[2:-1]]
    places += [(u, v, 2.4) for u, v in around(rng, *CHAMBER, 2.3, 7)]
    for u, v, half in places:
        for y, height, share in ((0.6, 1.9, 1.0), (3.0, 1.0, 0.9), (4.3, 0.8, 0.65)):
            size = (half * share * rng.uniform(0.85, 1.05), height, 2.0)
            yield block(rng, to_world(u, y, v), size, rng.gauss(0, 0.35), 0.04)


FACES, FALLEN = cliffs()
LOOSE, HOLLOWS = [*FALLEN, *outliers(), *arch()], list(hollows())


def rock(unsorted: Array) -> Array:
    order = np.argsort(unsorted[:, 0], kind="stable")
    points = unsorted[order]
    y = points[:, 1]
    land = np.minimum(read("coast", points) + 3.4, union(FACES, points))
    land = np.maximum(land, y - read("top", points))
    land = np.maximum(land, y - read("cut", points))
    # The blocks roughen the cave, and this vault keeps its headroom whatever they leave.
    vault = np.maximum(read("cave", points) + 0.5 + 0.7 * np.maximum(y - 3.4, 0), y - 4.4)
    land = np.maximum(land, -np.minimum(vault, union(HOLLOWS, points)))
    result = np.empty(len(points))
    result[order] = np.minimum(land, union(LOOSE, points))
    return result


def ground(points: Array) -> Array:
    return np.asarray(np.minimum(rock(points), points[:, 1] - read("floor", points)))


def weights(points: Array, up: Array) -> Array:
    x, y, z = points.T
    ragged, broad = noise(x, z, 1.5, 10), noise(x + y, z - y, 5, 11)
    indoors = (read("cave", points) < 1.5) & (y < 6)
    soil = ease(0.16, 0.04, np.abs(y - read("floor", points)))
    summit = ease(0.25, 0.05, np.abs(y - read("top", points)))
    # Wind strips the turf from the brinks, and spray from the low ledges.
    brink = ease(-1.2, -0.2, read("coast", points) + 2.4 * broad + 0.7 * ragged - 0.5)
    ledge = ease(2.8, 4, y + broad) * ease(-0.15, 0.1, 0.25 - broad + 0.35 * ragged)
    turf = blend(ledge, 1 - brink, summit)
    turf = blend(turf, ease(1.2, 1.5, y + 0.3 * broad + 0.2 * ragged), soil)
    turf *= ease(0.66, 0.84, up) * ~indoors
    reef = ease(0.15, 0.35, noise(x, z, 7, 12) + 0.2 * ragged) * ease(-1.1, -1.9, y)
    sand = soil * (1 - reef) * ease(0.55, 0.8, up) * (1 - turf) * ease(2.4, 1.8, y)
    worn = np.minimum(read("trail", points), read("mast", points) - 1.1 + 1.8 * broad + ragged)
    path = ease(1.55, 0.95, worn + 0.35 * ragged) * ease(0.6, 0.8, up)
    sand, turf = blend(sand, 1, path), turf * (1 - path)
    return np.asarray(np.clip(np.stack([sand, turf, 1 - sand - turf], 1), 0, 1))


def main() -> None:
    low, high = np.array([-HALF, -6.5, -HALF]), np.array([HALF, 15.5, HALF])
    vertices, triangles = contour(ground, low, high, CELL)
    colours = weights(vertices, upness(vertices, triangles))
    save(Path(__file__).with_suffix(".glb"), vertices, colours, triangles)


if __name__ == "__main__":
    main()
