"""What keeps the player alive and gets them home: warmth, a bed, the radios and the launch."""

import math
import sys
from itertools import pairwise
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))

from mathutils import Matrix

from coast import STEEL, concrete, rusted
from coast_wreck import ROPE, move
from finishes import (
    FIRE,
    GRASS,
    LINEN,
    NIGHT,
    STONE,
    WATER,
    WOOD,
    bark,
    boards,
    metal,
    picture,
    shaded,
    sided,
)
from furniture import turned
from modelling import Model, Paint, Point, Texel, chance, export, octagon, rectangle
from palette import Colour, mix
from props import backpack, circle, pane

# Olive drab would vanish against grass.
KHAKI = mix(WOOD[5], GRASS[3], 0.4)
# Purer than any ramp's, so that nothing on the island shares them.
SCARLET: Colour = (214, 58, 48, 255)
ORANGE: Colour = (244, 116, 40, 255)

# The launch's ribs from bow to stern: where each is, its half beam, and its gunwale's height.
RIBS = (
    (-1.5, 0.05, 0.66),
    (-1.1, 0.4, 0.58),
    (-0.5, 0.63, 0.5),
    (0.4, 0.67, 0.46),
    (1.3, 0.57, 0.46),
)
# Above the waterline, or the sea would show inside.
FLOOR = 0.16


def heater(name: str, glows: bool) -> Model:
    """It leans back, so that the bars show from above."""
    model = Model(name)
    model.box((0, 0.04, 0), (0.7, 0.16, 0.5), metal(FIRE[1]))
    # The vents show from behind whether it is on.
    slot = FIRE[3] if glows else NIGHT[1]
    for x in (-0.24, -0.08, 0.08, 0.24):
        model.box((x, 0.05, 0.3), (0.07, 0.16, 0.21), slot, glows)
        model.face(rectangle(x, 0.05, 0.515, 0.07, 0.16), slot, glows)
    for x in (-0.32, 0.32):
        model.box((x, -0.08, 0), (0.07, 0.1, 0.5), metal(LINEN))
    for z in (0, 0.44):
        model.box((0, -0.08, z), (0.57, 0.1, 0.06), metal(LINEN))
    mirror: list[Point] = [(-0.29, -0.05, 0.06), (0.29, -0.05, 0.06)]
    mirror += [(x, y, 0.44) for x, y, _ in mirror[::-1]]
    model.face(mirror, mix(FIRE[1], FIRE[2], 0.45) if glows else STONE[2], glows)

    def bar(texel: Texel) -> Colour:
        if not glows:
            return NIGHT[2]
        return FIRE[4] if abs(texel.at.x) < 0.19 else FIRE[3]

    section = [(-0.11, 0), (-0.05, 0), (-0.05, 0.07), (-0.11, 0.07)]
    for z in (0.12, 0.29):
        rings = [[(x, y, z + up) for y, up in section] for x in (-0.285, 0.285)]
        model.loft(rings, bar, glows=glows)
    for x in (-0.16, 0.16):
        model.box((x, 0.06, 0.5), (0.05, 0.06, 0.08), NIGHT[2])
    model.box((0, 0.06, 0.58), (0.39, 0.06, 0.05), NIGHT[3])
    move(model, Matrix.Translation((0, -0.1, 0.09)) @ Matrix.Rotation(math.radians(-24), 4, "X"))
    for x in (-0.25, 0.25):
        model.box((x, 0, 0), (0.1, 0.5, 0.07), metal(NIGHT[3]))
        model.rod((x, 0.2, 0.05), (x, 0.13, 0.26), 0.04, NIGHT[2])
    return model


def radio() -> Model:
    model = Model("radio")
    case = metal(KHAKI)
    front = """
        mmmmm.SSSrS
        m1m1m.SSSrS
        mmmmm......
        m1m1m.55.OO
        mmmmm.53.Or
    """
    model.box((0, 0, 0), (0.65, 0.3, 0.36), sided(case, front=picture(front, case)))
    for x in (-0.33, 0.33):
        model.box((x, 0, 0), (0.05, 0.34, 0.38), metal(WOOD[3]))
    # The handset lies in its cradle.
    for x in (-0.22, 0.08):
        model.box((x, -0.03, 0.36), (0.12, 0.13, 0.07), NIGHT[1])
    model.box((-0.07, -0.03, 0.42), (0.4, 0.08, 0.05), sided(NIGHT[2], NIGHT[3]))
    model.box((0.23, -0.07, 0.36), (0.08, 0.08, 0.05), FIRE[3])
    model.box((0.23, 0.07, 0.36), (0.1, 0.1, 0.1), NIGHT[2])
    model.rod((0.23, 0.07, 0.44), (0.33, 0.12, 1.0), 0.036, STONE[3])
    model.rod((0.33, 0.12, 1.0), (0.345, 0.127, 1.08), 0.05, FIRE[1])
    return model


def transmitter() -> Model:
    model = Model("transmitter")
    plate = metal(mix(WATER[1], STONE[1], 0.45))

    def weathered(texel: Texel) -> Colour:
        return rusted(plate(texel), texel) if texel.at.z < 0.4 else plate(texel)

    doors = """
        ...Y.....m........
        ..YkY....m.mmmmm..
        .YYkYY...m........
        .YYYYY.4.m4.......
        .......4.m4mmmmm..
        .........m........
        .........m.mmmmm..
        .........m........
    """
    panel = """
        33333333333333333333
        3m555mm555mmmmmmmmm3
        355r555r555mPSPSPPm3
        355r5555r55mSPSPSSm3
        3m5k5mm5k5mmmmmmmmm3
        3mmmmmmmmmmmmmmmmmm3
        3mmmmmmmmmmmYmrmmmm3
        3mmmmmmmmmmmmmmmmmm3
        33333333333333333333
    """
    # The footing runs below ground, for slopes.
    model.box((0, 0, -0.2), (1.12, 0.74, 0.3), concrete)
    model.box((0, 0, 0.1), (1, 0.6, 0.55), sided(weathered, front=picture(doors, weathered)))
    # The dials slope towards the sky, where the camera is.
    dials = picture(panel, plate)
    desk = [(-0.3, 0.65), (0.3, 0.65), (0.3, 0.95), (0.04, 0.95)]
    rings = [[(x, y, z) for y, z in desk] for x in (-0.5, 0.5)]
    model.loft(rings, lambda t: dials(t) if t.normal.y < -0.3 else plate(t))
    model.box((0, 0.2, 0.95), (1.1, 0.3, 0.06), sided(STONE[0], hazard))
    for x in (-0.33, -0.1):
        model.rod((x, -0.23, 0.71), (x, -0.275, 0.76), 0.055, STONE[1], STONE[4], sides=6)
    model.rod((0.37, -0.22, 0.72), (0.37, -0.33, 0.85), 0.036, STONE[3])
    model.box((0.37, -0.33, 0.83), (0.13, 0.08, 0.08), SCARLET)
    turned(model, (-0.38, 0.2, 1.01), [(0, 0.08), (0.11, 0.08), (0.15, 0.04)], FIRE[1])
    conduit: list[Point] = [(0.48, 0.15, 0.55), (0.6, 0.15, 0.48), (0.62, 0.2, -0.1)]
    for start, end in pairwise(conduit):
        model.rod(start, end, 0.05, NIGHT[2])
    model.rod((0.4, 0.22, 1.0), (0.4, 0.22, 1.4), 0.036, STEEL)
    return model


def hazard(texel: Texel) -> Colour:
    return FIRE[3] if (texel.column + texel.row) % 6 < 3 else NIGHT[2]


def pelt(tone: Colour, texel: Texel) -> Colour:
    """Tufts that lie towards the foot, darker along the spine."""
    x, y, _ = texel.at
    tuft = chance(x * 20, y * 7 + chance(x * 20) * 3)
    spine = abs(x) < 0.06 + 0.12 * tuft
    return shaded(tone, (-0.24 if tuft < 0.25 else 0.26 if tuft > 0.72 else 0) - 0.22 * spine)


def fleece(texel: Texel) -> Colour:
    return mix(LINEN, WOOD[4], 0.35 * (chance(*(texel.at * 14)) < 0.3))


def mound(y: float, half: float, height: float) -> list[Point]:
    """An upright slice of something soft that lies along Y."""
    outline = [(-1, 0), (-0.9, 0.6), (-0.5, 1), (0.5, 1), (0.9, 0.6), (1, 0)]
    return [(u * half, y, 0.03 + v * height) for u, v in outline]


def bedroll() -> Model:
    model = Model("bedroll")

    def hide(texel: Texel) -> Colour:
        stitch = texel.inset == 0 and (texel.column + texel.row) % 3 == 0
        return WOOD[5] if stitch else WOOD[2]

    model.box((0, 0, 0), (0.8, 1.9, 0.05), hide)
    for x in (-1, 1):
        for y in (-0.75, -0.1, 0.55):
            flap: list[Point] = [(0.36 * x, y - 0.14, 0.04), (0.52 * x, y - 0.08, 0.03)]
            model.face([*flap, (0.36 * x, y + 0.14, 0.04)][::x], WOOD[3])
    fur = mix(WOOD[4], FIRE[2], 0.22)
    slices = ((-0.92, 0.27, 0.08), (-0.74, 0.35, 0.17), (-0.2, 0.38, 0.16), (0.3, 0.38, 0.2))
    model.loft([mound(*part) for part in slices], lambda t: pelt(fur, t))
    cuff = ((0.2, 0.39, 0.21), (0.27, 0.41, 0.25), (0.42, 0.41, 0.24), (0.47, 0.37, 0.16))
    model.loft([mound(*part) for part in cuff], fleece)

    def rolled(texel: Texel) -> Colour:
        return WOOD[1] if 0.15 < abs(texel.at.x) < 0.21 else shaded(FIRE[1], -0.1 * (texel.row % 2))

    model.rod((-0.31, 0.75, 0.15), (0.31, 0.75, 0.15), 0.14, rolled, FIRE[0], sides=6)
    return model


def scarf(texel: Texel) -> Colour:
    return STONE[4] if 0.62 < texel.at.x < 0.72 else SCARLET


def belongings() -> Model:
    model = Model("belongings")
    model.faces = backpack().faces
    slump = Matrix.Rotation(0.45, 4, "Z") @ Matrix.Rotation(math.radians(-35), 4, "X")
    move(model, Matrix.Translation((-0.24, -0.24, 0.07)) @ slump)

    def sacking(texel: Texel) -> Colour:
        if 0.3 < texel.at.z < 0.38:
            return WOOD[2]
        return mix(LINEN, WOOD[4], 0.15 + 0.3 * (texel.column % 4 == 0))

    sack = [(0, 0.17), (0.1, 0.25), (0.23, 0.22), (0.32, 0.07), (0.37, 0.07), (0.46, 0.14)]
    turned(model, (0.34, -0.08, 0), sack, sacking, sides=7)
    model.loft([circle(0, 0.28, z, r, 5, 0) for z, r in ((0, 0.2), (0.14, 0.13))], STONE[1])
    model.rod((0, 0.28, 0), (0.06, 0.3, 1.65), 0.05, bark(WOOD[4]), WOOD[5])
    model.box((0.055, 0.3, 1.3), (0.14, 0.14, 0.26), shaded(SCARLET, -0.2))
    # The tails twist towards level as they fly, so that they show from above and from any side.
    tails: tuple[list[tuple[Point, Point]], ...] = (
        [
            ((0.1, 0.26, 1.3), (0.1, 0.34, 1.58)),
            ((0.36, 0.08, 1.27), (0.36, 0.32, 1.5)),
            ((0.6, 0.14, 1.33), (0.6, 0.42, 1.5)),
            ((0.86, 0.04, 1.24), (0.86, 0.32, 1.38)),
        ],
        [
            ((0.02, 0.22, 1.42), (0.12, 0.25, 1.42)),
            ((0.02, 0.02, 1.12), (0.22, 0.08, 1.12)),
            ((0.12, -0.16, 0.98), (0.32, -0.08, 0.98)),
        ],
    )
    model.rod((0.055, 0.3, 1.44), (0.055, 0.18, 1.4), 0.07, SCARLET)
    for tail in tails:
        for (low, high), (far_low, far_high) in pairwise(tail):
            model.cloth([low, far_low, far_high], scarf, scarf)
            model.cloth([low, far_high, high], scarf, scarf)
    return model


def topsides(texel: Texel) -> Colour:
    if texel.at.z < 0.04:
        return NIGHT[2]
    return STONE[4] if texel.at.z < 0.2 else ORANGE


def gunwale(texel: Texel) -> Colour:
    return STONE[4] if texel.at.y % 0.7 < 0.12 else shaded(ORANGE, 0.12)


def hull(model: Model) -> None:
    paints: list[Paint] = [NIGHT[2], topsides, gunwale, gunwale, STONE[3], boards(STONE[1], 3)]
    sections = []
    for y, beam, top in RIBS:
        inner = max(beam - 0.17, 0.01)
        # The stem rakes aft as it goes down.
        rake = 0.45 * max(0, -y - 0.8)
        outline = [
            (0, y + 1.4 * rake, -0.25),
            (beam * 0.72, y + rake, -0.08),
            (beam, y, top - 0.06),
        ]
        outline += [(beam - 0.03, y, top), (inner, y, top), (inner * 0.9, y + rake, FLOOR)]
        sections.append([*outline, (0, y + rake, FLOOR)])
    for sign in (1, -1):
        ribs = [[(x * sign, y, z) for x, y, z in section] for section in sections]
        for near, far in pairwise(ribs):
            for i, paint in enumerate(paints):
                model.face([near[i], far[i], far[i + 1], near[i + 1]][::sign], paint)
    model.rod((0, -1.17, -0.15), (0, -1.51, 0.68), 0.07, topsides, STONE[4])
    stern = sections[-1][1:4]
    transom = [*((-x, z) for x, _, z in stern), *((x, z) for x, _, z in stern[::-1]), (0, -0.25)]
    model.loft([[(x, y, z) for x, z in transom] for y in (1.28, 1.38)], topsides)


def life_ring(model: Model, centre: Point) -> None:
    corners = circle(*centre, 0.17, 8, math.tau / 16)
    for i, corner in enumerate(corners):
        model.rod(corners[i - 1], corner, 0.06, SCARLET if i % 2 else STONE[4])


def boat() -> Model:
    model = Model("boat")
    hull(model)
    white = metal(STONE[4])
    # The cuddy.
    cuddy = [(-1.32, 0.12, 0.6), (-1.05, 0.3, 0.64), (-0.5, 0.48, 0.62)]
    deck = [[(-w, y, 0.45), (-w, y, z), (w, y, z), (w, y, 0.45)] for y, w, z in cuddy]
    model.loft(deck, STONE[4])
    life_ring(model, (0, -0.8, 0.66))

    def wheelhouse(texel: Texel) -> Colour:
        if 0.75 < texel.at.z < 1.0 and 1 < texel.column < texel.width - 2:
            return WATER[2] if (texel.column - texel.row) % 6 < 2 else WATER[0]
        return white(texel)

    walls = [rectangle(0, -0.2, FLOOR, 0.84, 0.66), rectangle(0, -0.16, 1.08, 0.72, 0.54)]
    model.loft(walls, wheelhouse)
    cross = picture("..55.. ..55.. 555555 555555 ..55.. ..55..", metal(ORANGE))
    model.box((0, -0.16, 1.08), (0.8, 0.6, 0.07), sided(ORANGE, cross))
    model.box((0, 0.75, 0.32), (1.0, 0.25, 0.06), boards(WOOD[5]))
    turned(model, (0.26, 0.4, FLOOR), [(0, 0.14), (0.1, 0.14)], sided(ROPE, coil))
    # The outboard motor.
    cowl = [(0.42, 0.26, 0.3), (0.62, 0.3, 0.36), (0.7, 0.2, 0.26)]
    model.loft([octagon(0, 1.36, z, w, d) for z, w, d in cowl], sided(NIGHT[2], NIGHT[3]))
    model.box((0, 1.44, -0.3), (0.08, 0.12, 0.75), NIGHT[2])
    # The lantern stands clear of the roof, so that it shows from every side.
    x, y = -0.3, 0.18
    model.box((x, y, FLOOR), (0.07, 0.07, 1.3), STONE[3])
    model.box((x, y, 1.42), (0.2, 0.2, 0.05), NIGHT[2])
    glass = [rectangle(x, y, z, w, w) for z, w in ((1.47, 0.2), (1.66, 0.28), (1.78, 0.15))]
    model.loft(glass, pane, ends=NIGHT[2], glows=True)
    model.loft([rectangle(x, y, 1.78, 0.15, 0.15), rectangle(x, y, 1.85, 0.07, 0.07)], NIGHT[3])
    return model


def coil(texel: Texel) -> Colour:
    return ROPE if texel.inset % 2 == 0 else WOOD[2]


def main() -> None:
    heaters = [heater("heater", glows=False), heater("heater_on", glows=True)]
    for model in heaters + [make() for make in (radio, transmitter, bedroll, belongings, boat)]:
        model.build()
        export(model.name)


if __name__ == "__main__":
    main()
