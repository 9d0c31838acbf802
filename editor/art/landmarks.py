"""The landmarks that people have left in the wilds."""

import math
import sys
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))

from modelling import Model, Paint, Point, Texel, chance, export, rectangle
from palette import Colour, mix
from props import FIRE, GRASS, PINE, SAPWOOD, STONE, WATER, WOOD, circle, timber, topped

# Wood that has stood out for years, dark to light.
WEATHERED = [mix(tone, STONE[1 + i // 3], 0.2) for i, tone in enumerate(WOOD)]
RAG = mix(FIRE[1], STONE[2], 0.15)
HULL_PAINT = mix(WATER[1], WATER[2], 0.5)

# Each course of the cairn: its foot, its ring's radius, how many stones, and their radius.
COURSES = (
    (0.0, 0.48, 6, 0.33),
    (0.34, 0.35, 5, 0.29),
    (0.68, 0.23, 4, 0.26),
    (1.02, 0.13, 2, 0.27),
    (1.36, 0.0, 1, 0.23),
)
# Each rib of the boat, from bow to stern: where it is, its half beam, its keel and its gunwale.
RIBS = (
    (-1.5, 0.03, 0.3, 0.68),
    (-1.0, 0.4, 0.04, 0.57),
    (-0.25, 0.62, 0.0, 0.5),
    (0.7, 0.6, 0.0, 0.48),
    (1.5, 0.42, 0.08, 0.53),
)
BOAT_HEEL = math.radians(9)


def fieldstone(stone: int, texel: Texel) -> Colour:
    tone = mix(STONE[1], (STONE[0], STONE[2], WOOD[4])[stone % 3], 0.3)
    if texel.normal.z > 0.8:
        tone = mix(tone, STONE[3], 0.45)
    elif texel.row < 2:
        return mix(tone, PINE[1], 0.5 - 0.25 * texel.row)
    if chance(*(texel.at * 7)) < 0.14:
        return mix(tone, GRASS[0] if texel.at.z < 0.5 else GRASS[3], 0.6)
    return tone


def rag(texel: Texel) -> Colour:
    return mix(RAG, STONE[3], 0.25) if texel.at.xy.length > 0.42 else RAG


def cairn() -> Model:
    model = Model("cairn")
    for course, (foot, ring, count, radius) in enumerate(COURSES):
        for i, (x, y, _) in enumerate(circle(0, 0, 0, ring, count, course * 1.9)):
            stone = course * 7 + i
            size, top = radius * (0.9 + 0.25 * chance(stone, 1)), 0.3 + 0.1 * chance(stone, 2)
            low = circle(x, y, foot - 0.04 * bool(course), size, 5, stone)
            high = circle(x * 0.92, y * 0.92, foot + top, size * 0.78, 5, stone)
            model.loft([low, high], partial(fieldstone, stone))
    model.rod((0, 0, 1.5), (0.06, 0, 2.6), 0.06, WEATHERED[3], WOOD[5])
    model.rod((0.05, 0, 2.3), (0.058, 0, 2.48), 0.085, FIRE[0])
    # The rag is bent, so that some of it shows from every side.
    fold: list[Point] = [(0.36, -0.14, 2.12), (0.38, -0.06, 2.46)]
    model.cloth([(0.06, 0, 2.2), *fold, (0.06, 0, 2.54)], rag, rag)
    model.cloth([fold[0], (0.74, 0.2, 2.14), fold[1]], rag, rag)
    return model


def heeled(x: float, y: float, z: float) -> Point:
    """A point of the upright boat, once it has settled on one side."""
    sin, cos = math.sin(BOAT_HEEL), math.cos(BOAT_HEEL)
    return (x * cos + z * sin, y, z * cos - x * sin + 0.06)


def strake(tone: Colour, texel: Texel) -> Colour:
    if chance(texel.at.y * 3 + texel.row // 2 * 0.4, texel.row / 2) < 0.2:
        tone = mix(tone, WEATHERED[4], 0.7)
    return mix(tone, WOOD[1], 0.3) if texel.row == 0 else tone


def bilge(texel: Texel) -> Colour:
    if texel.at.y % 0.45 < 0.07:
        return WEATHERED[3]
    return WEATHERED[2] if texel.normal.z < 0.9 else mix(WEATHERED[1], WEATHERED[2], 0.5)


def rowboat() -> Model:
    model = Model("rowboat")
    rail = topped(mix(WEATHERED[5], STONE[3], 0.4), WEATHERED[4])
    bare, painted = partial(strake, WEATHERED[3]), partial(strake, HULL_PAINT)
    paints: list[Paint] = [bare, painted, rail, bilge, bilge]
    for sign in (1, -1):
        ribs = []
        for y, beam, keel, top in RIBS:
            inner = max(beam - 0.09, 0.005)
            outline = [(beam * 0.45, keel), (beam * 0.88, (keel + top) / 2), (beam, top)]
            outline += [(inner, top), (inner * 0.55, keel + 0.1), (0, keel + 0.1)]
            ribs.append([heeled(x * sign, y, z) for x, z in outline])
        for near, far in zip(ribs, ribs[1:], strict=False):
            for i, paint in enumerate(paints):
                model.face([near[i], far[i], far[i + 1], near[i + 1]][::sign], paint)
    y, beam, keel, top = RIBS[-1]
    half = [(beam * 0.45, keel), (beam * 0.88, (keel + top) / 2), (beam, top)]
    transom = [*half, *((-x, z) for x, z in half[::-1])]
    rings = [[heeled(x, at, z) for x, z in transom] for at in (y + 0.02, y - 0.07)]
    model.loft(rings, rail, ends=painted)
    model.rod(heeled(0, -1.47, 0.26), heeled(0, -1.52, 0.78), 0.06, rail)
    for y, width, depth in ((-0.75, 0.76, 0.22), (0.2, 1.06, 0.26), (1.24, 0.76, 0.36)):
        seat = [[heeled(*at) for at in rectangle(0, y, z, width, depth)] for z in (0.36, 0.42)]
        model.loft(seat, topped(WEATHERED[4], WEATHERED[2]))
    # The oar leans on the low gunwale, with its blade on the ground.
    model.rod((0.05, 0.75, 0.72), (1.0, -0.2, 0.2), 0.045, WOOD[5])
    oar: list[Point] = [(0.93, -0.22, 0.23), (1.25, -0.63, 0.04), (1.43, -0.45, 0.04)]
    model.cloth([*oar, (1.02, -0.13, 0.23)], WOOD[5], WOOD[3])
    return model


def lettering(texel: Texel) -> Colour:
    """A board with a line of pale marks that stand for a name."""
    if texel.row in (3, 4) and 2 < texel.column < 19 and texel.column % 5 != 2:
        return SAPWOOD
    return WOOD[2] if texel.row == 0 else WOOD[3]


def signpost() -> Model:
    model = Model("signpost")
    foot = [circle(0, 0, 0, 0.27, 5, 0), circle(0, 0, 0.16, 0.18, 5, 0)]
    model.loft(foot, STONE[0], ends=STONE[1])
    model.box((0, 0, 0.1), (0.15, 0.15, 1.82), timber)
    model.loft([rectangle(0, 0, 1.92, 0.19, 0.19), rectangle(0, 0, 2, 0.07, 0.07)], WEATHERED[4])
    arrow = [(-0.2, -0.2), (0.68, -0.2), (0.95, 0), (0.68, 0.2), (-0.2, 0.2)]
    for z, turn in ((1.66, 0.15), (1.14, 2.9)):
        sin, cos = math.sin(turn), math.cos(turn)
        sides = [
            [(u * cos - side * sin, u * sin + side * cos, z + v) for u, v in arrow]
            for side in (0.085, -0.085)
        ]
        model.loft(sides, topped(WOOD[4], WOOD[3]), ends=lettering)
    return model


def boarding(texel: Texel) -> Colour:
    board = texel.column // 4
    if texel.column % 4 == 3:
        return WEATHERED[3]
    if texel.row >= texel.height - 2:
        return WEATHERED[5]
    return mix(WEATHERED[4], WEATHERED[5], 0.7 * chance(board, texel.normal.x * 2))


def roofing(texel: Texel) -> Colour:
    x, y, _ = texel.at
    if math.sin(x * 4 + 1) + math.sin(y * 5 + x * 2) + 0.7 * chance(x * 9, y * 9) > 1.35:
        return mix(GRASS[0], GRASS[1], 0.5 * (chance(x * 7, y * 7) < 0.4))
    if texel.column % 5 == 4:
        return WEATHERED[1]
    return WEATHERED[4] if texel.inset == 0 else WEATHERED[2 + (texel.column // 5 % 3 > 0)]


def hunting_stand() -> Model:
    model = Model("hunting_stand")
    deck, half = 1.85, 0.6
    corners = rectangle(0, 0, 0, 2, 2)
    for (x, y, _), (u, v, _) in zip(corners, corners[1:] + corners[:1], strict=True):
        model.rod((0.74 * x, 0.74 * y, -0.05), (0.54 * x, 0.54 * y, deck), 0.085, timber)
        model.box((0.56 * x, 0.56 * y, deck), (0.1, 0.1, 1.46 - 0.08 * y), WOOD[3])
        if y > 0 or v > 0:
            model.rod((0.72 * x, 0.72 * y, 0.35), (0.58 * u, 0.58 * v, 1.65), 0.05, WEATHERED[3])
        # The wall at the ladder stops short, to leave a way in.
        start = half * x if y > 0 or v > 0 else 0.1
        ends = [(start * 1.04, half * y * 1.04), (half * u * 1.04, half * v * 1.04)]
        wall = [(*ends[0], deck), (*ends[1], deck), (*ends[1], 2.6), (*ends[0], 2.6)]
        model.cloth(wall, boarding, WEATHERED[1])
    model.box((0, 0, deck - 0.08), (1.36, 1.36, 0.1), topped(WEATHERED[2], WEATHERED[3]))
    roof = [
        [(x, y, z - 0.14 * y) for x, y, z in rectangle(0, 0, level, 1.45, 1.45)]
        for level in (3.33, 3.4)
    ]
    model.loft(roof, WEATHERED[3], ends=roofing)
    for x in (-0.5, 0.02):
        model.rod((x, -1.15, -0.03), (x, -0.7, deck + 0.1), 0.06, WEATHERED[4])
    for rung in range(1, 6):
        y, z = -1.17 + 0.075 * rung, 0.33 * rung
        model.rod((-0.56, y, z), (0.08, y, z), 0.055, WEATHERED[5], sides=3)
    return model


def main() -> None:
    for landmark in (cairn, rowboat, signpost, hunting_stand):
        model = landmark()
        model.build()
        export(model.name)


if __name__ == "__main__":
    main()
