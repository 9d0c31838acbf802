"""What rangers have built: a watchtower, a notice board, a trail gate, a well and a jetty."""

import math
import sys
from functools import partial
from itertools import pairwise
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))

from mathutils import Matrix

from coast_wreck import RED, ROPE, blotch, move
from dens import MOSS, boulder
from finishes import (
    HONEY,
    LINEN,
    NIGHT,
    PINE,
    STONE,
    WATER,
    WOOD,
    banded,
    bark,
    boards,
    end_grain,
    picture,
    shaded,
    sided,
)
from landmarks import WEATHERED, boarding
from modelling import Model, Point, Texel, chance, export, rectangle
from palette import Colour, mix
from props import circle

POLE, SAWN = bark(mix(WOOD[3], WOOD[4], 0.3)), end_grain(WOOD[3])
LOOKOUT_FLOOR = 4.2
JETTY_DECK = 0.8


def shingles(tone: Colour, texel: Texel) -> Colour:
    course, up = divmod(texel.row, 5)
    shingle, across = divmod(texel.column + course * 2, 4)
    if blotch(texel.at, 0.4) > 0.78 and texel.inset > 2:
        tone = mix(tone, MOSS[1], 0.6)
    if up == 4 or across == 0:
        return shaded(tone, -0.32 if up == 4 else -0.15)
    return shaded(tone, 0.14 * chance(shingle, course) + 0.08 * (up == 0) - 0.04)


def gable(model: Model, eaves: float, size: Point, tone: Colour) -> None:
    """A shingled roof with its ridge along X."""
    width, depth, rise = size
    outline = [(-depth / 2, 0), (0, rise - 0.05), (depth / 2, 0)]
    outline += [(depth / 2, 0.07), (0, rise + 0.05), (-depth / 2, 0.07)]
    rings = [[(x, y, eaves + z) for y, z in outline] for x in (-width / 2, width / 2)]
    model.loft(rings, lambda t: shingles(tone, t) if t.normal.z > 0.3 else WOOD[2], WOOD[4])
    ridge = eaves + rise + 0.03
    model.rod((-width / 2 - 0.04, 0, ridge), (width / 2 + 0.04, 0, ridge), 0.065, WOOD[4])


def leg_ring(z: float) -> list[Point]:
    span = 2.7 - 0.7 * z / LOOKOUT_FLOOR
    return rectangle(0, 0, z, span, span)


def trestle(model: Model) -> None:
    rings = [leg_ring(z) for z in (0.4, 2.25, LOOKOUT_FLOOR - 0.15)]
    for i, (x, y, _) in enumerate(leg_ring(0)):
        model.loft(
            [rectangle(x, y, -0.2, 0.44, 0.44), rectangle(x, y, 0.22, 0.34, 0.34)],
            sided(STONE[1], STONE[2]),
        )
        model.rod((x, y, 0), leg_ring(LOOKOUT_FLOOR)[i], 0.13, POLE, sides=6)
        model.rod(rings[1][i - 1], rings[1][i], 0.08, POLE)
        # Bracing behind the ladder would hide its rungs.
        if i != 1:
            for low, high in pairwise(rings):
                model.rod(low[i - 1], high[i], 0.06, WEATHERED[3])
                model.rod(low[i], high[i - 1], 0.065, WEATHERED[2])


def watchtower() -> Model:
    model = Model("watchtower")
    trestle(model)
    floor, rail, eaves = LOOKOUT_FLOOR, LOOKOUT_FLOOR + 0.85, 6.15
    model.box((0, 0, floor - 0.15), (2.8, 2.8, 0.15), sided(boards(WOOD[3]), boards(WEATHERED[4])))
    # The parapet runs round from one side of the ladder to the other.
    corners = [(x, y) for x, y, _ in rectangle(0, 0, 0, 2.6, 2.6)]
    path = [(0.42, -1.3), *corners[1:], corners[0], (-0.42, -1.3)]
    for near, far in pairwise(path):
        wall = [(*near, floor), (*far, floor), (*far, rail - 0.15), (*near, rail - 0.15)]
        model.cloth(wall, boarding, boards(WEATHERED[3]))
        model.rod((*near, rail), (*far, rail), 0.075, boards(WOOD[4]))
    for x, y in path:
        model.box((x, y, floor), (0.14, 0.14, 0.96), boards(WOOD[3]))
    # The roof is smaller than the floor, so that the camera sees in.
    for x, y, _ in rectangle(0, 0, 0, 1.7, 1.7):
        model.box((x, y, floor), (0.13, 0.13, eaves - floor), boards(WOOD[3]))
    model.box((0, 0, eaves - 0.08), (2.3, 2.3, 0.08), WOOD[4])
    hip = [rectangle(0, 0, eaves, 2.3, 2.3), rectangle(0, 0, 6.9, 0.2, 0.2)]
    model.loft(hip, partial(shingles, mix(RED, WOOD[2], 0.5)))
    model.loft([rectangle(0, 0, 6.86, 0.34, 0.34), rectangle(0, 0, 7, 0.08, 0.08)], STONE[1])
    chart = picture("..HH.vv .HGHHvv HHrHvvv .HHH.vv ..H..vv", LINEN)
    model.box((0, -0.1, floor), (0.7, 0.55, 0.7), sided(boards(WOOD[3]), chart))
    for x in (-0.3, 0.3):
        model.rod((x, -1.85, -0.05), (x, -1.42, floor + 0.3), 0.065, WEATHERED[4])
    for rung in range(1, 11):
        y, z = -1.88 + 0.038 * rung, 0.4 * rung
        model.rod((-0.38, y, z), (0.38, y, z), 0.06, WEATHERED[5], sides=3)
    return model


def notice_board() -> Model:
    model = Model("notice_board")
    papers = """
        ..........................
        .555r555..LLLLLrLLLL......
        .5555555..LHHHLLLvvL.YrYY.
        .5111115..LHGHHLvvvL.YYYY.
        .5555555..LHHHLLLvvL.YccY.
        .5115115..LLLrLrLLvL.YYYY.
        .5555555..LLrLLLrLLL.YcYY.
        .5111555..LLLLLLLHHL.YYY..
        .5555555..LLLLLLLLLL......
        .55555....................
        .............44r44..55r55.
        ...LLrLLL....44444..5n5n5.
        ...LLLLLL....41114..5nnn5.
        ...LccccL....44444..55n55.
        ...LLLLLL...........55555.
        ..........................
    """
    for x in (-0.76, 0.76):
        model.box((x, 0.05, -0.05), (0.14, 0.16, 2.2), boards(WOOD[3]))
    # The board leans back under a shallow roof, or the eaves would hide the papers.
    board = [rectangle(0, -0.14, 0.7, 1.4, 0.07), rectangle(0, 0.05, 1.65, 1.4, 0.07)]
    front = picture(papers, boards(WOOD[2]))
    model.loft(board, lambda t: (front if t.normal.y < -0.9 else boards(WOOD[3]))(t))
    model.box((0, -0.14, 0.62), (1.4, 0.16, 0.1), boards(WOOD[4]))
    model.box((0, 0.05, 1.65), (1.4, 0.1, 0.3), boards(WOOD[3]))
    first = len(model.faces)
    gable(model, 1.95, (1.9, 0.7, 0.26), WEATHERED[3])
    move(model, Matrix.Translation((0, 0.05, 0)), first)
    return model


def trail_gate() -> Model:
    model = Model("trail_gate")
    for side in (-1, 1):
        x = 1.66 * side
        model.rod((x, 0, -0.2), (x, 0, 3.65), 0.16, POLE, SAWN, 6)
        model.rod((x, 0, 1.45), (x, 0, 1.85), 0.175, banded("rrLLLrrr", RED), sides=6)
        model.rod((x, 0, 3.1), (x, 0, 3.5), 0.19, banded("edede", ROPE), sides=6)
        model.rod((x, 0, 2.55), (1.0 * side, 0, 3.25), 0.08, POLE)
        model.box((0.55 * side, 0, 2.9), (0.07, 0.07, 0.35), STONE[2])
        boulder(model, (1.86 * side, -0.16, -0.05), (0.6, 0.55, 0.42), 2 + side)
        boulder(model, (1.8 * side, 0.26, -0.05), (0.45, 0.45, 0.3), 5 + side)
    model.rod((-2.15, 0, 3.3), (2.15, 0, 3.3), 0.16, POLE, SAWN, 6)
    peaks = """
        ...........55.............
        ...P......5555............
        ..PPP....n5n55n...5....P..
        ...P....nnnnnnnn.555..PPP.
        ..PPP..nnnnnnnnnnn5nn..P..
        .PPPPP.nnnnnnnnnnnnnnPPPPP
        ...b..nnnnnnnnnnnnnnnn.b..
    """
    drawn = picture(peaks, HONEY)

    def sign(texel: Texel) -> Colour:
        return WOOD[2] if texel.inset == 0 else drawn(texel)

    model.box((0, 0, 2.32), (1.6, 0.1, 0.6), lambda t: sign(t) if t.normal.y else WOOD[4])
    return model


def masonry(texel: Texel) -> Colour:
    x, y, z = texel.at
    if x * texel.normal.x + y * texel.normal.y < -0.1:
        return mix(NIGHT[1], STONE[0], max(0, texel.row // 3 * 0.25))
    course = int(z / 0.25)
    stone, along = divmod(math.atan2(y, x) / math.tau * 10 + course * 0.5, 1)
    tone = mix(mix(STONE[1], WOOD[4], 0.15), STONE[3], 0.45 * chance(stone, course))
    if blotch(texel.at, 0.3) - z * 0.6 > 0.48:
        return MOSS[0]
    if texel.normal.z > 0.9:
        return STONE[1] if along < 0.12 else mix(tone, STONE[3], 0.4)
    return STONE[0] if along < 0.12 or z % 0.25 > 0.2 else tone


def well() -> Model:
    model = Model("well")
    # The last two rings turn inwards and down, to the water.
    profile = ((-0.1, 0.78), (0.7, 0.75), (0.7, 0.53), (0.3, 0.53))
    water = picture("..vv.. ...... uuu... ...... ...uuu", mix(WATER[0], NIGHT[0], 0.55))
    model.loft([circle(0, 0, z, radius, 10, 0) for z, radius in profile], masonry, water)
    for x in (-0.68, 0.68):
        model.box((x, 0, 0.7), (0.14, 0.14, 1.66), boards(WOOD[3]))
    # The roof is high and narrow, so that the windlass shows under it.
    gable(model, 2.1, (1.7, 0.8, 0.3), WEATHERED[3])
    model.rod((-0.62, 0, 1.15), (0.62, 0, 1.15), 0.09, boards(WOOD[4]), sides=6)
    coil = shaded(ROPE, 0.35)
    model.rod(
        (-0.2, 0, 1.15),
        (0.2, 0, 1.15),
        0.14,
        lambda t: coil if t.at.x % 0.1 < 0.05 else ROPE,
        sides=6,
    )
    crank = [(0.7, 0, 1.15), (0.88, 0, 1.15), (0.88, -0.2, 0.95), (1.08, -0.2, 0.95)]
    for start, end in pairwise(crank):
        model.rod(start, end, 0.05, STONE[2])
    model.rod((0.05, -0.12, 1.15), (0.3, -0.55, 0.98), 0.04, coil)
    pail = ((0.7, 0.14), (1.0, 0.19), (1.0, 0.14), (0.95, 0.14))
    rings = [circle(0.33, -0.58, z, radius, 6, 0) for z, radius in pail]
    model.loft(rings, banded("e1ee1e", WOOD[5]), WATER[2])
    return model


def piling(texel: Texel) -> Colour:
    tide = 0.25 + 0.2 * blotch(texel.at, 0.12)
    return PINE[2] if texel.at.z < tide else bark(WEATHERED[2])(texel)


def decking(plank: int, texel: Texel) -> Colour:
    tone = mix(WEATHERED[3], WEATHERED[5], 0.25 + 0.45 * chance(plank, 4))
    if texel.normal.z < 0.9 or texel.row == 0:
        return shaded(tone, -0.42)
    if texel.row == 3 and texel.column in (4, texel.width - 5):
        return WEATHERED[1]
    grain = chance(plank, texel.row, texel.column / 8 + texel.row * 0.37)
    return shaded(tone, 0.1 if texel.row == texel.height - 1 else -0.12 * (grain < 0.3))


def jetty() -> Model:
    model = Model("jetty")
    pitch = 5 / 16
    for plank in range(16):
        left, right = (0.8 - 0.07 * chance(plank, side) for side in (1, 2))
        base = ((right - left) / 2, (plank + 0.5) * pitch - 2.5, JETTY_DECK - 0.08)
        model.box(base, (left + right, pitch, 0.08), partial(decking, plank))
    for side in (-1, 1):
        model.box((0.55 * side, 0, 0.56), (0.12, 4.9, 0.16), boards(WEATHERED[2]))
        for i, y in enumerate((-2.3, -0.77, 0.77, 2.3)):
            x, top = 0.69 * side, 1.3 if i == 0 else 0.98 + 0.1 * chance(i, side)
            model.loft([circle(x, y, z, 0.11, 6, 0) for z in (0, top)], piling, WEATHERED[5])
        hitch = [circle(0.69 * side, -2.3, z, 0.125, 6, 0) for z in (1.0, 1.15)]
        model.loft(hitch, banded("fef", ROPE))
    coil = [circle(0.3, -1.9, JETTY_DECK + z, 0.22, 8, 0) for z in (0, 0.06)]
    turns = ".fffff. fdddddf fdfffdf fdfbfdf fdfffdf fdddddf .fffff."
    model.loft(coil, WOOD[3], picture(turns, WOOD[3]))
    return model


def main() -> None:
    for make in (watchtower, notice_board, trail_gate, well, jetty):
        model = make()
        model.build()
        export(model.name)


if __name__ == "__main__":
    main()
