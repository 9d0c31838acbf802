"""The places that animals keep to: a wolves' den, a hare's burrow and a deer lick."""

import math
import sys
from functools import partial
from itertools import pairwise
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))

from mathutils import Matrix

from coast_wreck import blotch, move
from finishes import (
    FIRE,
    GRASS,
    LINEN,
    NIGHT,
    PINE,
    STONE,
    WOOD,
    bark,
    end_grain,
    picture,
    shaded,
    sided,
)
from modelling import Model, Point, Texel, chance, export, rectangle
from palette import Colour, mix
from props import circle

MOSS = (PINE[3], mix(GRASS[0], GRASS[1], 0.4), mix(GRASS[1], GRASS[2], 0.5))
ROOT = mix(WOOD[4], WOOD[5], 0.6)

# Each boulder of the den: the middle of its foot, and its width, depth and height.
BOULDERS: tuple[tuple[Point, Point], ...] = (
    ((-1.1, -0.35, -0.1), (1.3, 1.5, 1.4)),
    ((1.1, -0.3, -0.1), (1.25, 1.4, 1.25)),
    ((-0.5, 0.75, -0.1), (1.8, 1.5, 1.75)),
    ((0.8, 0.75, -0.1), (1.5, 1.4, 1.45)),
    ((0.0, -0.05, 1.08), (2.1, 1.3, 0.62)),
    ((0.15, 0.5, 1.45), (1.15, 1.0, 0.62)),
    ((-1.4, -1.05, -0.05), (0.7, 0.65, 0.5)),
    ((1.5, -0.95, -0.05), (0.55, 0.5, 0.38)),
    ((-1.4, 0.7, -0.05), (0.75, 0.85, 0.7)),
)


def mossy(stone: int, texel: Texel) -> Colour:
    """Moss grows on what faces the sky."""
    growth = blotch(texel.at, 0.55) + 0.45 * texel.normal.z
    if growth > 0.86:
        return MOSS[(growth > 0.93) + (growth > 1.12)]
    tone = mix(STONE[1], (STONE[0], STONE[2], WOOD[4])[stone % 3], 0.3)
    if texel.at.z < 0.12 + 0.2 * blotch(texel.at, 0.25):
        return mix(tone, PINE[1], 0.4)
    if texel.normal.z < -0.3:
        return mix(tone, NIGHT[1], 0.45)
    if texel.normal.z > 0.6:
        tone = mix(tone, STONE[3], 0.3)
    return shaded(tone, -0.14 * (blotch(texel.at.zxy, 0.35) < 0.25))


def boulder(model: Model, base: Point, size: Point, seed: int) -> None:
    (x, y, z), (width, depth, height) = base, size
    rings = []
    for level, (rise, girth) in enumerate(((0, 0.85), (0.35, 1), (0.78, 0.84), (1, 0.48))):
        ring = []
        for i, (u, v, _) in enumerate(circle(0, 0, 0, girth / 2, 6, seed * 0.8)):
            out = 0.9 + 0.2 * chance(seed, i) + 0.06 * chance(seed, i, level)
            lift = rise * height * (1 + 0.25 * u * math.sin(seed * 2) + 0.2 * v)
            ring.append((x + u * width * out, y + v * depth * out, z + lift))
        rings.append(ring)
    model.loft(rings, partial(mossy, seed))


def patch(model: Model, y: float, width: float, depth: float, tone: Colour) -> None:
    """Bare earth, just clear of the ground."""
    edge = [
        (u * width * (0.85 + 0.15 * chance(i)), y + v * depth * (0.85 + 0.15 * chance(i)), 0.03)
        for i, (u, v, _) in enumerate(circle(0, 0, 0, 0.5, 11, 0))
    ]
    model.face(edge, lambda t: mix(tone, WOOD[3], 0.5 * (blotch(t.at, 0.2) > 0.6)))


def bone(model: Model, start: Point, end: Point) -> None:
    model.rod(start, end, 0.045, LINEN)
    for x, y, _ in (start, end):
        model.loft([circle(x, y, z, 0.08, 4, x) for z in (0.02, 0.12)], LINEN)


def wolf_den() -> Model:
    model = Model("wolf_den")
    for seed, (base, size) in enumerate(BOULDERS):
        boulder(model, base, size, seed)
    patch(model, -0.85, 2.2, 1.7, WOOD[2])
    # The dark spills out over the floor, which is most of what the camera sees of a cave.
    model.box((0, 0.1, 0), (1.5, 0.8, 1.2), NIGHT[0])
    floor = [(x, y * 0.8 - 0.45, z) for x, y, z in circle(0, 0, 0.05, 0.75, 8, 0.4)]
    model.face(floor, lambda t: NIGHT[0] if t.at.y > -0.95 + 0.1 * blotch(t.at, 0.1) else WOOD[0])
    bone(model, (-0.75, -1.4, 0.07), (-0.35, -1.2, 0.07))
    bone(model, (0.85, -1.15, 0.07), (1.05, -1.5, 0.07))
    first = len(model.faces)
    skull = [rectangle(0, 0, 0, 0.3, 0.3), rectangle(0, 0, 0.16, 0.26, 0.24)]
    model.loft(skull, sided(LINEN, picture("..... ..... k...k k...k .....", LINEN)))
    model.loft([rectangle(0, -0.22, 0, 0.16, 0.22), rectangle(0, -0.2, 0.11, 0.12, 0.18)], LINEN)
    move(model, Matrix.Translation((0.25, -1.3, 0.03)) @ Matrix.Rotation(0.5, 4, "Z"), first)
    return model


def turf(texel: Texel) -> Colour:
    x, y, z = texel.at
    ragged = blotch(texel.at, 0.16)
    if z + 0.3 * y - 0.25 * x + 0.3 * ragged > 0.66:
        return MOSS[1 + (ragged > 0.5)]
    return mix(WOOD[3], WOOD[2], 0.5 * (ragged < 0.4))


def burrow() -> Model:
    model = Model("burrow")
    profile = ((-0.05, 0.78, 0.05), (0.22, 0.58, 0.1), (0.42, 0.38, 0.14), (0.5, 0.2, 0.14))
    rings = [
        [(x * (0.9 + 0.3 * chance(i, 5)), y, z) for i, (x, y, z) in enumerate(ring)]
        for ring in (circle(0, y, z, radius, 10, 0) for z, radius, y in profile)
    ]
    model.loft(rings, turf)
    for seed, (x, y) in enumerate(((-0.42, -0.72), (0.4, -0.8), (0.14, -0.92))):
        clod = [circle(x, y, z, radius, 4, seed) for z, radius in ((0, 0.12), (0.1, 0.06))]
        model.loft(clod, WOOD[3])
    patch(model, -0.66, 0.95, 0.7, WOOD[4])
    # The mouth leans back, so that it shows from above.
    arch = [(0.27, 0), (0.26, 0.55), (0.13, 1), (-0.13, 1), (-0.26, 0.55), (-0.27, 0)]
    mouth = [(x * 0.85, -0.68 + 0.34 * up, 0.04 + 0.28 * up) for x, up in arch]
    lip = [(x * 1.4, -0.7 + 0.42 * up, 0.38 * up) for x, up in arch]
    back = [(x * 1.8, -0.35 + 0.3 * up, 0.42 * up) for x, up in arch]
    model.face(mouth, lambda t: WOOD[0] if t.row < 1 else NIGHT[0])
    for i in range(len(arch) - 1):
        model.face([lip[i], lip[i + 1], mouth[i + 1], mouth[i]], mix(WOOD[3], WOOD[4], 0.5))
        model.face([back[i], back[i + 1], lip[i + 1], lip[i]], turf)
    model.rod((0.08, 0.12, 0.42), (0.13, 0.17, 0.72), 0.14, bark(WOOD[3]), end_grain(WOOD[2]), 5)
    for root in (
        ((0.1, 0.1, 0.54), (0.42, -0.2, 0.39), (0.58, -0.5, 0.02)),
        ((0.1, 0.1, 0.54), (-0.33, -0.1, 0.45), (-0.55, -0.28, 0.22), (-0.66, -0.52, 0)),
        ((0.1, 0.15, 0.54), (0.46, 0.42, 0.32), (0.66, 0.5, 0)),
    ):
        for i, (start, end) in enumerate(pairwise(root)):
            model.rod(start, end, 0.06 - 0.01 * i, bark(ROOT))
    return model


def frond(model: Model, turn: float, length: float, lift: float, tone: Colour) -> None:
    """A fern's leaf, as a row of arrowheads that arches out from the stump."""
    first = len(model.faces)
    for step, half in enumerate((0.15, 0.13, 0.09)):
        near, far = step * 0.28, step * 0.28 + 0.44
        low, high = (0.05 + lift * math.sin(share * 2.6) for share in (near, far))
        x, tip = 0.26 + near * length, 0.26 + far * length
        leaf = [(x, half, low), (x, -half, low), (tip, 0, high + 0.02)]
        model.cloth(leaf, shaded(tone, 0.08 * step), PINE[2])
    move(model, Matrix.Rotation(turn, 4, "Z"), first)


def salt(texel: Texel) -> Colour:
    """Rock salt, veined with pink."""
    vein = blotch(texel.at, 0.14) > 0.66 and texel.normal.z < 0.9
    return mix(STONE[4], FIRE[1], 0.22 if vein else 0.04)


def deer_lick() -> Model:
    model = Model("deer_lick")
    patch(model, 0, 1.5, 1.5, mix(WOOD[1], WOOD[2], 0.6))
    stump = [circle(0, 0, z, radius, 7, 0) for z, radius in ((0, 0.38), (0.16, 0.3), (0.6, 0.28))]
    model.loft(stump, bark(WOOD[3]), WOOD[4])
    block = ((0.6, 0.33), (0.78, 0.33), (0.86, 0.24))
    model.loft([rectangle(0, 0, z, size, size) for z, size in block], salt)
    # The ferns at the front are trodden flat, and yellowing.
    for i in range(7):
        turn = 0.3 + i * math.tau / 7 + 0.3 * chance(i)
        stands = math.sin(turn) > 0
        tone = mix(GRASS[2], PINE[3], 0.2) if stands else mix(GRASS[2], WOOD[5], 0.15)
        frond(model, turn, 0.48 + 0.08 * chance(i, 2), 0.36 if stands else 0.04, tone)
    return model


def main() -> None:
    for make in (wolf_den, burrow, deer_lick):
        model = make()
        model.build()
        export(model.name)


if __name__ == "__main__":
    main()
