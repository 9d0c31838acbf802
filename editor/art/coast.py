"""The landmarks of the coast: a wreck, a radio mast and what fishers have left."""

import math
import sys
from functools import partial
from itertools import pairwise
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))

from mathutils import Matrix, Vector

from coast_wreck import RED, RUST, WHITE, blotch, move, wreck
from finishes import (
    FIRE,
    GRASS,
    NIGHT,
    PINE,
    STONE,
    WATER,
    WOOD,
    Painter,
    metal,
    picture,
    shaded,
    sided,
)
from landmarks import WEATHERED
from modelling import Model, Point, Texel, export, rectangle
from palette import Colour, mix
from props import circle

# The radius of a square rod 0.09 m thick. Anything thinner breaks up into stray pixels.
THIN = 0.064
# The joints of the mast, from the footing up. The paint changes at each.
LEVELS = (0.3, 2.3, 4.1, 5.7, 7.1, 8.3, 9.4)
PLATFORM = LEVELS[4]
STEEL = mix(STONE[1], STONE[2], 0.4)


def rusted(tone: Colour, texel: Texel) -> Colour:
    stain = blotch(texel.at, 0.25)
    return mix(RUST, WOOD[1], 0.4) if stain > 0.82 else mix(tone, RUST, 0.5 * (stain > 0.68))


def mast_paint(shade: float, texel: Texel) -> Colour:
    band = sum(level + 0.08 < texel.at.z for level in LEVELS[1:])
    return shaded(rusted(WHITE if band % 2 else RED, texel), shade)


def concrete(texel: Texel) -> Colour:
    tone, stain = mix(STONE[2], WOOD[4], 0.25), blotch(texel.at, 0.4)
    if stain + 0.15 * (texel.inset < 4) > 0.84:
        return mix(tone, GRASS[0], 0.6)
    return shaded(tone, 0.2 if texel.inset == 0 else -0.12 * (stain < 0.35))


def half_width(z: float) -> float:
    """The legs curve in towards the top."""
    return 0.24 + 0.66 * math.pow((LEVELS[-1] - z) / (LEVELS[-1] - LEVELS[0]), 1.25)


def square(z: float, half: float) -> list[Point]:
    return rectangle(0, 0, z, half * 2, half * 2)


def lattice(model: Model) -> None:
    # Darker bracing keeps the legs distinct where the near and far sides overlap.
    leg, brace = partial(mast_paint, 0), partial(mast_paint, -0.25)
    rings = [square(z, half_width(z)) for z in LEVELS]
    for corner, foot in enumerate(rings[0]):
        model.box(foot, (0.32, 0.32, 0.08), RUST)
        joints = [rectangle(*ring[corner], 0.13, 0.13) for ring in rings]
        model.loft(joints, leg)
        for bay, (low, high) in enumerate(pairwise(rings)):
            start, end = (corner, corner - 1) if (bay + corner) % 2 else (corner - 1, corner)
            model.rod(low[start], high[end], THIN, brace)
            if bay % 2:
                model.rod(high[corner - 1], high[corner], THIN, leg)


def ladder(model: Model) -> None:
    foot, head = Vector((0, -1.1, LEVELS[0])), Vector((0, -0.8, PLATFORM))
    side = Vector((0.25, 0, 0))
    for way in (side, -side):
        model.rod((foot + way)[:], (head + way)[:], THIN, NIGHT[3])
    for rung in range(1, 15):
        at = foot.lerp(head, rung / 15)
        model.rod((at - side)[:], (at + side)[:], THIN, STEEL)


def grating(texel: Texel) -> Colour:
    return STEEL if texel.inset < 2 else NIGHT[3] if texel.column % 3 else STONE[0]


def masthead(model: Model) -> None:
    steel, white = partial(rusted, STEEL), partial(rusted, WHITE)
    model.box((0, 0, PLATFORM), (1.6, 1.6, 0.1), sided(STONE[0], grating))
    rail = square(PLATFORM + 0.75, 0.75)
    for i, (x, y, z) in enumerate(rail):
        model.rod((x, y, PLATFORM), (x, y, z), THIN, steel)
        # The side at the ladder is left open.
        if i != 1:
            model.rod(rail[i - 1], rail[i], THIN, steel)
    top = LEVELS[-1]
    model.box((0, 0, top), (0.62, 0.62, 0.1), metal(STONE[0]))
    lens = [circle(0, 0, top + z, r, 6, 0) for z, r in ((0.1, 0.19), (0.45, 0.19), (0.6, 0.09))]
    model.loft(lens, lambda t: FIRE[1] if t.at.z > top + 0.2 else FIRE[0], FIRE[2])
    model.rod((-0.9, -0.9, 8.95), (0.75, 0.75, 8.95), THIN, steel)
    model.rod((-0.9, -0.9, 8.6), (-0.9, -0.9, 10.3), THIN, white)
    model.rod((0.75, 0.75, 8.55), (0.75, 0.75, 9.6), 0.1, white)
    first = len(model.faces)
    model.rod((0, 0, -0.6), (0, 0, 0), 0.08, steel)
    bowl = [circle(0, 0, z, r, 10, 0) for z, r in ((-0.05, 0.2), (0.25, 0.65), (0.25, 0.56))]
    model.loft([*bowl, circle(0, 0, 0.06, 0.18, 10, 0)], dish)
    model.rod((0, 0, 0), (0, 0, 0.6), THIN, NIGHT[3], RED)
    aim = Vector((1, -0.45, 0.35)).to_track_quat("Z", "Y").to_matrix().to_4x4()
    move(model, Matrix.Translation((1.0, 0.45, 5.7)) @ aim, first)


def dish(texel: Texel) -> Colour:
    return STONE[4] if texel.normal.z > 0.99 else rusted(STONE[3], texel)


def radio_mast() -> Model:
    model = Model("radio_mast")
    model.box((0, 0, -0.5), (2.4, 2.4, 0.8), concrete)
    for part in (lattice, ladder, masthead):
        part(model)
    door = """
        ....Y.... ...YkY... ..YYkYY.. .YYYYYYY. ......... ......... .......4. .......4.
        ......... .mmmmmmm. ......... .mmmmmmm. .........
    """
    plate = metal(mix(GRASS[0], STONE[1], 0.4))
    cabinet = partial(cabinet_paint, picture(door, plate), plate)
    model.box((0.9, 0, LEVELS[0]), (0.55, 0.95, 1.2), cabinet)
    model.box((0.9, 0, LEVELS[0] + 1.2), (0.65, 1.05, 0.07), metal(STEEL))
    return model


def cabinet_paint(door: Painter, plate: Painter, texel: Texel) -> Colour:
    return door(texel) if texel.normal.x > 0.9 else rusted(plate(texel), texel)


def buoy_paint(texel: Texel) -> Colour:
    z, stain = texel.at.z, blotch(texel.at, 0.12)
    if z < -0.22 + 0.2 * stain:
        return STONE[3] if stain > 0.75 else PINE[2]
    return WHITE if 0.36 < z < 0.56 else mix(FIRE[1], RUST, 0.8 * (stain > 0.7))


def buoy() -> Model:
    model = Model("buoy")
    profile = ((-0.35, 0.15), (-0.18, 0.43), (0.12, 0.45), (0.22, 0.3), (0.74, 0.11))
    model.loft([circle(0, 0, z, radius, 8, 0) for z, radius in profile], buoy_paint)
    model.loft([circle(0, 0, z, 0.49, 8, 0) for z in (-0.02, 0.07)], WOOD[1])
    model.rod((0, 0, 0.74), (0, 0, 0.92), 0.11, FIRE[3], sides=6)
    model.rod((0, 0, 0.92), (0, 0, 0.98), 0.15, NIGHT[3], RED, sides=6)
    tilt = Matrix.Rotation(math.radians(42), 4, Vector((-1, 0.8, 0)))
    move(model, Matrix.Translation((0, 0, 0.33)) @ tilt)
    chain = [(-0.15, -0.25, 0.08), (-0.3, -0.6, 0.02), (-0.05, -0.85, 0.02)]
    for start, end in pairwise(chain):
        model.rod(start, end, 0.055, lambda t: RUST if t.at.y % 0.16 < 0.08 else WOOD[1])
    return model


def netting(twine: Colour, texel: Texel) -> Colour:
    x, y, z = texel.at
    if z < 0.07:
        return WEATHERED[2]
    if abs(texel.normal.x) > 0.9:
        if math.hypot(y, z - 0.23) < 0.12:
            return NIGHT[0]
        return mix(twine, NIGHT[1], 0.5)
    if abs(x) > 0.37 or abs(x) < 0.04:
        return WEATHERED[5]
    return mix(twine, NIGHT[1], 0.5) if texel.column % 2 and texel.row % 2 else twine


def lobster_pots() -> Model:
    model = Model("lobster_pots")
    arch = [(0.29, 0), (0.29, 0.25), (0.14, 0.45), (-0.14, 0.45), (-0.29, 0.25), (-0.29, 0)]
    pots = (
        ((0, -0.36, 0), -0.15, WATER[2]),
        ((0.15, 0.36, 0), 0.08, WATER[2]),
        ((-0.05, 0, 0.42), 0.1, GRASS[1]),
    )
    for at, turn, twine in pots:
        first = len(model.faces)
        model.loft([[(x, y, z) for y, z in arch] for x in (-0.42, 0.42)], partial(netting, twine))
        move(model, Matrix.Translation(at) @ Matrix.Rotation(turn, 4, "Z"), first)
    for x, y, tone in ((0.8, 0.6, FIRE[2]), (0.05, -0.92, FIRE[2]), (-0.35, -0.85, WHITE)):
        ball = ((0, 0.08), (0.09, 0.16), (0.2, 0.16), (0.29, 0.07))
        model.loft([circle(x, y, z, radius, 6, x) for z, radius in ball], tone)
    model.rod((-0.45, 0.5, 0), (-0.5, 0.62, 1.4), 0.045, WEATHERED[4])
    model.cloth([(-0.5, 0.62, 1.4), (-0.49, 0.59, 1.08), (-0.15, 0.9, 1.2)], RED, RED)
    return model


def main() -> None:
    for landmark in (wreck, radio_mast, buoy, lobster_pots):
        model = landmark()
        model.build()
        export(model.name)


if __name__ == "__main__":
    main()
