"""Paints that the props and the furniture share: boards, bark, iron and small drawings."""

import math
from collections.abc import Callable

from modelling import Paint, Texel, chance
from palette import Colour, mix, ramp

NIGHT, STONE, PINE, GRASS = ramp("night"), ramp("stone"), ramp("pine"), ramp("grass")
WOOD, FIRE, WATER = ramp("wood"), ramp("fire"), ramp("water")
HONEY = mix(WOOD[4], FIRE[3], 0.22)
LINEN = mix(STONE[4], WOOD[5], 0.35)

# The letters of drawings. They are the icons' letters, with P and S for the screen and L for linen.
KEY = dict(
    zip(
        "klmn" + "12345" + "uvw" + "abcdef" + "RrOYy" + "GHIJ" + "PSL",
        NIGHT + STONE + WATER + WOOD + FIRE + GRASS + [PINE[0], *ramp("screen"), LINEN],
        strict=True,
    )
)

Painter = Callable[[Texel], Colour]


def coat(paint: Paint, texel: Texel) -> Colour:
    return paint(texel) if callable(paint) else paint


def shaded(tone: Colour, amount: float) -> Colour:
    """The tone moved towards warm light, or towards cold shadow if the amount is negative."""
    return (
        mix(tone, FIRE[4], amount)
        if amount > 0
        else mix(tone, mix(WOOD[0], NIGHT[2], 0.3), -amount)
    )


def sided(rest: Paint, top: Paint | None = None, front: Paint | None = None) -> Painter:
    def paint(texel: Texel) -> Colour:
        special = top if texel.normal.z > 0.9 else front if texel.normal.y < -0.9 else None
        return coat(special or rest, texel)

    return paint


def picture(drawing: str, under: Paint = NIGHT[0]) -> Painter:
    """Centres a drawing on a face: one word a row, one letter of `KEY` a texel, dots for none."""
    rows = drawing.split()[::-1]

    def paint(texel: Texel) -> Colour:
        x = texel.column - (texel.width - len(rows[0])) // 2
        y = texel.row - (texel.height - len(rows)) // 2
        if 0 <= y < len(rows) and 0 <= x < len(rows[0]) and rows[y][x] != ".":
            return KEY[rows[y][x]]
        return coat(under, texel)

    return paint


def banded(letters: str, top: Paint) -> Painter:
    """Level bands, listed from the top, with a highlight down the left of each face."""

    def side(texel: Texel) -> Colour:
        tone = KEY[letters[-1 - texel.row * len(letters) // texel.height]]
        return shaded(tone, 0.14) if texel.column == 0 else tone

    return sided(side, top)


def boards(tone: Colour, width: int = 5) -> Painter:
    """Boards along each face's longer side, with long grain and a worn upper edge."""

    def paint(texel: Texel) -> Colour:
        upright = texel.height > texel.width
        along, across = (texel.row, texel.column) if upright else (texel.column, texel.row)
        breadth = min(texel.width, texel.height)
        edge = texel.inset == 0 if texel.normal.z > 0.9 else texel.row == texel.height - 1
        if edge and texel.height > 1:
            return shaded(tone, 0.24)
        if across % width == 0 and 0 < across < breadth - 1:
            return shaded(tone, -0.27)
        grain = chance(across, along / 7 + chance(across) * 7, texel.width, texel.height)
        streak = -0.11 if grain < 0.22 else 0.09 if grain > 0.84 else 0
        return shaded(tone, streak + across // width % 2 * 0.06)

    return paint


def metal(tone: Colour) -> Painter:
    """A plate with bright edges and a diagonal sheen."""

    def paint(texel: Texel) -> Colour:
        if texel.row == texel.height - 1 or (texel.normal.z > 0.9 and texel.inset == 0):
            return mix(tone, STONE[3], 0.3)
        if texel.inset == 0:
            return shaded(tone, -0.25)
        return mix(tone, STONE[3], 0.1) if (texel.column - texel.row) % 9 < 3 else tone

    return paint


def bark(tone: Colour, seed: int = 0) -> Painter:
    """Furrows along each face's longer side."""

    def paint(texel: Texel) -> Colour:
        upright = texel.height > texel.width
        along, across = (texel.row, texel.column) if upright else (texel.column, texel.row)
        plate = chance(seed, across, along / 4 + across * 0.4, *(texel.normal * 3.3))
        return shaded(tone, -0.32 if plate < 0.3 else 0.13 if plate > 0.75 else 0)

    return paint


def end_grain(rim: Colour) -> Painter:
    """The sawn end of a log: pale rings inside a rim of bark."""
    pale = mix(WOOD[5], FIRE[4], 0.4)

    def paint(texel: Texel) -> Colour:
        x, y = (texel.column + 0.5) / texel.width - 0.5, (texel.row + 0.5) / texel.height - 0.5
        depth = (0.5 - math.hypot(x, y)) * max(texel.width, texel.height)
        if depth < 0.6:
            return rim
        return mix(pale, WOOD[3], 0.35) if depth % 2.5 < 1 and depth > 2 else pale

    return paint
