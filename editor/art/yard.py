"""What stands around a homestead: drying racks, a fence, a bench and the woodcutter's things."""

import math
import sys
from functools import partial
from itertools import pairwise
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))

from mathutils import Matrix

from coast_wreck import RED, ROPE, blotch, move
from dens import MOSS
from finishes import FIRE, GRASS, HONEY, LINEN, NIGHT, STONE, WATER, WOOD, bark, boards, shaded
from landmarks import WEATHERED
from modelling import Model, Point, Texel, chance, export
from outposts import POLE, SAWN
from palette import Colour, mix
from props import SAPWOOD, birch, circle

# The right half of a hide from tail to neck, a metre high, and which of its points are laced.
HIDE = (
    (0.04, -0.5),
    (0.14, -0.38),
    (0.42, -0.5),
    (0.4, -0.32),
    (0.28, -0.16),
    (0.28, 0.1),
    (0.42, 0.26),
    (0.4, 0.42),
    (0.16, 0.32),
    (0.08, 0.52),
)
LACED = (2, 7)
# The right half of a fish, down from the tail that it hangs by.
FISH = ((0.13, 0), (0.03, -0.16), (0.125, -0.38), (0.1, -0.56), (0.02, -0.72))


def mirrored(half: tuple[tuple[float, float], ...]) -> list[tuple[float, float]]:
    return [*half, *((-x, z) for x, z in half[::-1])]


def fur(middle: float, tone: Colour, texel: Texel) -> Colour:
    """Dark along the spine and pale at the belly."""
    out = abs(texel.at.x - middle) + 0.07 * chance(texel.column, texel.row / 3 + texel.column / 2)
    if out < 0.1:
        return shaded(tone, -0.35)
    return tone if out < 0.25 else mix(tone, LINEN, 0.5)


def pelt_rack() -> Model:
    model = Model("pelt_rack")
    for x in (-0.98, 0, 0.98):
        model.rod((x, 0, -0.05), (x, 0, 1.95 if x else 1.8), 0.06, POLE, SAPWOOD)
    for z in (0.3, 1.72):
        model.rod((-1.1, -0.05, z), (1.1, -0.05, z), 0.06, POLE, SAPWOOD)
    for x, height, tone in ((-0.49, 1.15, mix(WOOD[4], FIRE[2], 0.25)), (0.49, 1.0, STONE[2])):
        outline = [(x + u, -0.08, 1.02 + v * height) for u, v in mirrored(HIDE)]
        model.cloth(outline, partial(fur, x, tone), partial(fur, x, WOOD[5]))
        for i in (*LACED, *(-1 - i for i in LACED)):
            u, y, z = outline[i]
            model.rod(outline[i], (u, y, 1.72 if z > 1 else 0.3), 0.035, LINEN, sides=3)
    # It leans back, to show the hides to the camera.
    move(model, Matrix.Translation((0, -0.4, 0)) @ Matrix.Rotation(math.radians(-20), 4, "X"))
    for x in (-0.9, 0.9):
        model.rod((x, 0.5, -0.05), (x, 0.16, 1.6), 0.06, POLE)
    return model


def scales(top: float, tone: Colour, texel: Texel) -> Colour:
    drop = top - texel.at.z
    if drop < 0.14:
        return shaded(tone, -0.25)
    if 0.52 < drop < 0.57 and texel.column == 2:
        return NIGHT[1]
    return shaded(tone, -0.3) if texel.column < 1 or drop > 0.57 else tone


def mesh(texel: Texel) -> Colour:
    knot = (texel.column + texel.row) % 4 == 0 or (texel.column - texel.row) % 4 == 0
    return mix(GRASS[2], WATER[2], 0.5) if knot else mix(WATER[0], NIGHT[2], 0.4)


def fish_rack() -> Model:
    model = Model("fish_rack")
    for end in (-1, 1):
        for side in (-1, 1):
            foot, head = (end, 0.55 * side, -0.05), (end + 0.02 * side, -0.1 * side, 1.95)
            model.rod(foot, head, 0.06, bark(WEATHERED[3]), SAPWOOD)
    for y, z, count in ((0, 1.74, 4), (-0.36, 0.85, 3)):
        model.rod((-1.12, y, z), (1.12, y, z), 0.06, bark(WEATHERED[4]), SAPWOOD)
        for i in range(count):
            x, top = -0.75 + 0.3 * i + 0.15 * (count == 3), z - 0.04
            tone = mix(FIRE[2], LINEN, 0.3) if (i + count) % 4 == 2 else STONE[4]
            # Each is turned a little, so that they never all vanish edge on.
            turn = 0.5 * (-1) ** i
            body = [(x + u, y + u * turn, top + v) for u, v in mirrored(FISH)[::-1]]
            paint = partial(scales, top, tone)
            model.cloth(body, paint, paint)
    # Each fold of the net, from its hem at the front over the pole: Y, Z, and its two edges.
    folds = (
        (-0.62, 0.3, 0.25, 0.95),
        (-0.42, 0.92, 0.33, 0.92),
        (0, 1.83, 0.42, 0.88),
        (0.3, 0.7, 0.3, 0.92),
    )
    edges: list[list[Point]] = [[(left, y, z), (right, y, z)] for y, z, left, right in folds]
    for low, high in pairwise(edges):
        model.cloth([*low, *high[::-1]], mesh, mesh)
    for x in (0.3, 0.6, 0.9):
        cork = [circle(x, -0.64, z, r, 5, x) for z, r in ((0.18, 0.05), (0.26, 0.09), (0.35, 0.05))]
        model.loft(cork, FIRE[2])
    return model


def split_rail(texel: Texel) -> Colour:
    if blotch(texel.at, 0.3) > 0.88:
        return MOSS[1]
    return bark(mix(WEATHERED[5], STONE[1], 0.3))(texel)


def fence() -> Model:
    """The posts stand inside the ends, so that two sections meet in a pair of them."""
    model = Model("fence")
    for x, top in ((-1.12, 1.1), (1.12, 1.02)):
        model.rod((x, 0, -0.2), (x, 0, top), 0.11, bark(WEATHERED[3]), WEATHERED[5])
    for z, sag in ((0.36, 0.03), (0.82, -0.04)):
        joints = [(-1.2, 0, z), (sag * 8, sag / 2, z + sag), (1.2, 0, z)]
        girths = (0.075, 0.1, 0.075)
        rings = [
            [(x, y + u, level + v) for u, v, _ in circle(0, 0, 0, girth, 4, 0.4)]
            for (x, y, level), girth in zip(joints, girths, strict=True)
        ]
        model.loft(rings, split_rail)
    return model


def bench() -> Model:
    model = Model("bench")
    half_log = [(-0.24, 0.48), (-0.19, 0.33), (0, 0.25), (0.19, 0.33), (0.24, 0.48)]
    seat = boards(mix(HONEY, WOOD[5], 0.4), 12)
    rings = [[(x, y, z) for y, z in half_log] for x in (-0.8, 0.8)]
    model.loft(rings, lambda t: (seat if t.normal.z > 0.9 else POLE)(t), SAWN)
    for x in (-0.52, 0.52):
        model.rod((x, -0.33, 0.15), (x, 0.33, 0.15), 0.17, bark(WOOD[2]), SAWN, 6)
    return model


def sawhorse() -> Model:
    model = Model("sawhorse")
    for x in (-0.45, 0.3):
        for side in (-1, 1):
            at = x + 0.045 * side
            model.rod((at, 0.42 * side, -0.03), (at, -0.34 * side, 1.05), 0.065, boards(WOOD[5]))
    model.rod((-0.55, 0, 0.52), (0.4, 0, 0.52), 0.055, WOOD[3])
    model.rod((-0.8, 0, 0.84), (0.75, 0, 0.84), 0.16, bark(mix(WOOD[2], WOOD[3], 0.5)), SAWN, 6)
    dust = circle(0.6, 0, 0.03, 0.3, 7, 0)
    model.face(dust, lambda t: SAPWOOD if blotch(t.at, 0.1) > 0.4 else WOOD[4])
    model.loft([circle(0.75, 0.3, z, 0.16, 6, 0) for z in (0, 0.2)], bark(WOOD[3]), SAWN)
    # The saw leans on the front, where its whole bow shows.
    first = len(model.faces)
    bow = [(-0.48, 0, 0), (-0.4, 0, 0.34), (0.18, 0, 0.38), (0.48, 0, 0)]
    for start, end in pairwise(bow):
        model.rod(start, end, 0.05, mix(RED, FIRE[1], 0.7))
    model.box((0, 0, -0.04), (0.92, 0.03, 0.1), lambda t: STONE[4 if t.row or t.column % 2 else 1])
    move(model, Matrix.Translation((-0.05, -0.62, 0.07)) @ Matrix.Rotation(-0.6, 4, "X"), first)
    return model


def trunk(log: int, texel: Texel) -> Colour:
    """Light on top and dark below, or the trunks would merge into one slope."""
    tone = mix(WOOD[2], WOOD[4], (0.7, 0.25, 0.5)[log % 3])
    if texel.normal.z > 0.9 and blotch(texel.at, 0.5) > 0.76:
        tone = mix(tone, MOSS[0], 0.7)
    grain = birch(texel) if log == 4 else mix(tone, bark(tone, log)(texel), 0.6)
    return shaded(grain, 0.14 if texel.normal.z > 0.9 else -0.1 if texel.normal.z > 0.5 else -0.6)


def log_stack() -> Model:
    model = Model("log_stack")
    log = 0
    for layer, count in enumerate((4, 3, 2)):
        for i in range(count):
            y, z = (i - (count - 1) / 2) * 0.53, 0.25 + layer * 0.44
            left, right = (2.05 - 0.1 * layer - 0.3 * chance(log, end) for end in (1, 2))
            radius = 0.25 + 0.04 * chance(log, 3)
            model.rod((-left, y, z), (right, y, z), radius, partial(trunk, log), SAWN, 8)
            log += 1
    for x in (-1.25, 1.25):
        for side in (-1, 1):
            model.rod((x, 1.1 * side, -0.1), (x, 1.15 * side, 0.9), 0.08, POLE, SAPWOOD)
        over = [(-1.13, 0.7), (-0.72, 0.93), (-0.4, 1.39), (0.4, 1.39), (0.72, 0.93), (1.13, 0.7)]
        for near, far in pairwise(over):
            model.rod((x, *near), (x, *far), 0.045, shaded(ROPE, 0.25))
    return model


def main() -> None:
    for make in (pelt_rack, fish_rack, fence, bench, sawhorse, log_stack):
        model = make()
        model.build()
        export(model.name)


if __name__ == "__main__":
    main()
