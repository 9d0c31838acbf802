"""The cabin's furniture. The camera looks down, so most of the detail is on the tops."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))

from finishes import (
    FIRE,
    HONEY,
    KEY,
    LINEN,
    NIGHT,
    STONE,
    WATER,
    WOOD,
    Painter,
    banded,
    bark,
    boards,
    end_grain,
    metal,
    picture,
    shaded,
    sided,
)
from modelling import Model, Paint, Point, Texel, chance, export, octagon, rectangle
from palette import Colour, mix
from props import circle

PINEWOOD, STAINED = boards(HONEY), boards(mix(WOOD[4], FIRE[1], 0.18))
IRON = metal(mix(NIGHT[3], WOOD[2], 0.2))
BRASS = banded("YO", FIRE[3])


def turned(
    model: Model,
    base: Point,
    profile: list[tuple[float, float]],
    paint: Paint,
    sides: int = 6,
    glows: bool = False,
) -> None:
    """A round thing that stands on `base`, from pairs of height and radius."""
    x, y, z = base
    rings = [circle(x, y, z + height, radius, sides, 0) for height, radius in profile]
    model.loft(rings, paint, glows=glows)


def legs(model: Model, x: float, y: float, size: Point, paint: Paint) -> None:
    for corner in rectangle(0, 0, 0, 2 * x, 2 * y):
        model.box(corner, size, paint)


def quilt(texel: Texel) -> Colour:
    column, x = divmod(int((texel.at.x + 1) * 20), 5)
    row, y = divmod(int((texel.at.y + 1.5) * 20), 5)
    if texel.at.z < 0.36:
        return FIRE[0] if texel.row else LINEN
    if (column + row) % 2:
        return mix(LINEN, WOOD[4], 0.45) if abs(x - 2) + abs(y - 2) < 2 else LINEN
    tone = KEY["rvrYrw"[(column + row * 3) // 2 % 6]]
    return shaded(tone, -0.18 if y == 0 or x == 4 else 0)


def ticking(texel: Texel) -> Colour:
    return mix(STONE[4], WATER[2], 0.3) if texel.at.x % 0.2 < 0.05 else STONE[4]


def bed() -> Model:
    model = Model("bed")
    for y, height in ((1.025, 1.05), (-1.025, 0.68)):
        for x in (-0.525, 0.525):
            model.box((x, y, 0), (0.15, 0.15, height), sided(STAINED, PINEWOOD))
    head = picture("...d.d... dd.ddd.dd ....d.... ......... .........", boards(HONEY, 9))
    model.box((0, 1.025, 0.5), (0.9, 0.1, 0.45), sided(PINEWOOD, front=head))
    model.box((0, -1.025, 0.2), (0.9, 0.1, 0.3), PINEWOOD)
    model.box((0, 0, 0.15), (1.1, 2, 0.15), STAINED)
    model.box((0, 0.6, 0.3), (1.05, 0.75, 0.18), banded("343", boards(STONE[2], 20)))
    folds = ((0.22, 1.2, 1.4), (0.46, 1.18, 1.4), (0.56, 1, 1.3))
    model.loft([rectangle(0, -0.25, z, width, depth) for z, width, depth in folds], quilt)
    turn_down = [
        rectangle(0, 0.37, z, width, 0.2) for z, width in ((0.3, 1.2), (0.5, 1.2), (0.6, 1))
    ]
    model.loft(turn_down, lambda t: shaded(FIRE[1], 0.2 * (t.column % 4 == 1 and t.inset > 0)))
    pillow = ((0.48, 0.7, 0.34), (0.56, 0.85, 0.44), (0.66, 0.65, 0.28))
    model.loft([octagon(0, 0.74, z, width, depth) for z, width, depth in pillow], ticking)
    return model


def table() -> Model:
    model = Model("table")
    model.box((0, 0, 0.7), (1.5, 0.9, 0.1), boards(HONEY, 6))
    model.box((0, 0, 0.56), (1.25, 0.65, 0.14), STAINED)
    legs(model, 0.6, 0.3, (0.15, 0.15, 0.7), STAINED)
    model.box((0, 0, 0.2), (1.2, 0.1, 0.1), STAINED)
    for x in (-0.6, 0.6):
        model.box((x, 0, 0.18), (0.1, 0.5, 0.14), STAINED)
    # The middle is left clear for the lamp.
    supper = picture(".4444. 44OY44 4rOOd4 44dd44 .4444.", STONE[4])
    turned(model, (-0.45, -0.17, 0.8), [(0, 0.15), (0.04, 0.22)], sided(STONE[2], supper), 8)
    mug = banded("Orrr", picture("bb bb", FIRE[2]))
    turned(model, (-0.32, 0.24, 0.8), [(0, 0.1), (0.18, 0.11)], mug)
    model.box((-0.46, 0.24, 0.84), (0.1, 0.05, 0.1), banded("rR", FIRE[1]))
    cover = picture("uwwwww uvvvvv uvYYYv uvYYYv uvvvvv uvvvvv uvvvvv uvvvvv", WATER[1])
    model.box((0.48, -0.08, 0.8), (0.3, 0.4, 0.12), banded("LLu", cover))
    return model


def chair() -> Model:
    model = Model("chair")
    for x in (-0.25, 0.25):
        model.box((x, -0.23, 0), (0.1, 0.1, 0.4), STAINED)
        model.box((x, 0.25, 0), (0.1, 0.1, 1.1), PINEWOOD)
        model.box((x, 0, 0.14), (0.06, 0.4, 0.07), STAINED)
    model.box((0, 0, 0.37), (0.62, 0.6, 0.1), PINEWOOD)
    model.box((0, 0.25, 0.85), (0.4, 0.07, 0.2), PINEWOOD)
    model.box((0, 0.25, 0.62), (0.4, 0.07, 0.1), PINEWOOD)
    cushion = [rectangle(0, -0.04, z, size, size) for z, size in ((0.47, 0.48), (0.53, 0.4))]
    model.loft(cushion, banded("R", picture("..LL.. .LrrL. LrYYrL LrYYrL .LrrL. ..LL..", FIRE[1])))
    return model


def books(spines: str) -> Painter:
    """Books side by side, one letter to three texels, with gilt bands and pages on top."""

    def spine(texel: Texel) -> Colour:
        book, x = divmod(texel.column, 3)
        if texel.normal.z > 0.9 and x == 1 and texel.row > 0:
            return LINEN
        band = texel.normal.z < 0.9 and texel.row in (2, 3)
        return shaded(KEY[spines[book % len(spines)]], -0.3 if x == 2 else 0.35 * band)

    return spine


def shelf() -> Model:
    model = Model("shelf")
    model.box((0, 0.225, 0.05), (1.3, 0.05, 1.55), sided(STAINED, STAINED, boards(WOOD[1])))
    # It steps back as it rises, or each board would hide the one below from the camera.
    for x in (-0.65, 0.65):
        model.loft([rectangle(x, 0, 0, 0.1, 0.5), rectangle(x, 0.14, 1.7, 0.1, 0.22)], PINEWOOD)
    for z, depth in ((0.05, 0.5), (0.65, 0.4), (1.25, 0.3)):
        model.box((0, 0.24 - depth / 2, z), (1.2, depth, 0.1), sided(PINEWOOD, boards(WOOD[2])))
    for base, radius, height, bands, lid in (
        ((-0.42, 0.07, 1.35), 0.14, 0.35, "RrrLLrr", FIRE[1]),
        ((-0.08, 0.07, 1.35), 0.13, 0.25, "OYYYO", LINEN),
        ((0.08, -0.03, 0.75), 0.13, 0.3, "GHHHHG", KEY["I"]),
        ((0.42, -0.03, 0.75), 0.13, 0.25, "2rrr2", STONE[3]),
        ((-0.38, -0.1, 0.15), 0.16, 0.3, "2vvvv2", STONE[3]),
    ):
        turned(model, base, [(0, radius), (height, radius)], banded(bands, picture("3", lid)))
    model.box((0.38, 0.08, 1.35), (0.45, 0.2, 0.35), books("wvL"))
    model.box((-0.38, -0.02, 0.75), (0.45, 0.2, 0.35), books("rYv"))
    blanket = picture("LL...LL " * 7, FIRE[1])
    model.box((0.25, -0.07, 0.15), (0.55, 0.34, 0.2), sided(banded("rRrR", blanket), blanket))
    return model


def cupboard() -> Model:
    model = Model("cupboard")
    legs(model, 0.48, 0.18, (0.15, 0.15, 0.1), STAINED)
    model.box((0, 0, 0.1), (1.2, 0.58, 0.1), PINEWOOD)
    model.box((0, 0.02, 0.2), (1.1, 0.5, 1.25), sided(boards(WATER[1]), front=STAINED))
    model.loft([rectangle(0, 0, 1.4, 1.1, 0.52), rectangle(0, 0, 1.52, 1.2, 0.6)], PINEWOOD)
    model.box((0, 0.26, 1.52), (1.2, 0.08, 0.1), PINEWOOD)
    model.box((0, 0.26, 1.62), (0.6, 0.08, 0.08), PINEWOOD)
    leaf = """
        wwwwwwwwww wvvvvvvvvu wvvLLLLvvu wvLLLLLLvu wvLrLLrLvu wvLrrrrLvu wvLrOOrLvu wvLLrrLLvu
        wvLLGHLLvu wvHLGHLHvu wvLHGHHLvu wvLLGHLLvu wvLLLLLLvu wvvvvvvvvu wvvYvvYvvu wvvvvvvvvu
        uuuuuuuuuu
    """
    for side in (-1, 1):
        model.box(
            (0.26 * side, -0.25, 0.5), (0.5, 0.05, 0.85), sided(WATER[2], front=picture(leaf))
        )
        model.box((0.07 * side, -0.29, 0.82), (0.07, 0.05, 0.1), BRASS)
    drawer = picture("yY........yY YO........YO", boards(WATER[1]))
    model.box((0, -0.25, 0.24), (1, 0.05, 0.2), sided(WATER[2], front=drawer))
    bowl = banded("Lr", picture(".rO. rRrr .rr.", LINEN))
    turned(model, (-0.28, -0.03, 1.52), [(0, 0.11), (0.11, 0.19)], bowl, 8)
    turned(model, (0.33, 0, 1.52), [(0, 0.1), (0.18, 0.1)], banded("4vLv", STONE[3]))
    return model


def chest() -> Model:
    model = Model("chest")
    red = boards(mix(FIRE[1], FIRE[0], 0.2), 4)

    def strapped(texel: Texel) -> Colour:
        if 0.25 < abs(texel.at.x) < 0.35:
            return mix(FIRE[3], FIRE[2], 0.5 if texel.normal.z < 0.5 else 0.1)
        return red(texel)

    model.box((0, 0, 0), (1, 0.66, 0.1), STAINED)
    model.box((0, 0, 0.1), (0.94, 0.6, 0.3), strapped)
    model.box((0, 0, 0.35), (1, 0.66, 0.1), boards(WOOD[1]))
    lid = [rectangle(0, 0, z, 1, depth) for z, depth in ((0.45, 0.66), (0.6, 0.56), (0.68, 0.3))]
    model.loft(lid, strapped)
    lock = picture("5554 4kk3 4kk3 3332")
    model.box((0, -0.33, 0.28), (0.2, 0.06, 0.2), sided(BRASS, front=lock))
    for x in (-0.48, 0.48):
        model.box((x, 0, 0.22), (0.04, 0.25, 0.1), IRON)
    return model


def flagstones(texel: Texel) -> Colour:
    course = texel.row // 6
    stone, x = divmod(texel.column + course * 4, 7)
    if texel.inset > 0 and (x == 0 or texel.row % 6 == 0):
        return STONE[0]
    return mix(mix(STONE[1], WOOD[4], 0.2), STONE[3], chance(stone, course) * 0.5)


def stove() -> Model:
    model = Model("stove")
    model.box((0, 0, 0), (1.1, 1, 0.08), flagstones)
    legs(model, 0.32, 0.2, (0.12, 0.12, 0.24), IRON)
    model.box((0, 0.03, 0.22), (0.8, 0.6, 0.6), picture("..11.. .1mm1. 1m22m1 .1mm1. ..11..", IRON))
    rings = picture(
        "........llll. .......l1111l .......l1nn1l ........llll." + " ............." * 5, IRON
    )
    model.box((0, 0.05, 0.8), (0.9, 0.66, 0.08), sided(IRON, rings))
    model.box((0, -0.28, 0.26), (0.6, 0.05, 0.45), metal(STONE[0]))
    # It is cold until the game lights it.
    grate = "kkkkkkkkkk k1k1kk1k1k k1k1kk1k1k k1k1kk1k1k k1k1kk1k1k k1m1mm1m1k mmmmmmmmmm"
    window = [(x, -0.31, z) for x, z, _ in rectangle(0, 0.475, 0, 0.5, 0.35)]
    model.face(window, picture(grate))
    model.box((0.33, -0.31, 0.42), (0.06, 0.06, 0.15), BRASS)
    flue = banded("1mnnnnnnl1nnnnnnnl1nnnnm", picture("kkk kkk kkk", STONE[1]))
    turned(model, (0.1, 0.22, 0.88), [(0, 0.14), (1.22, 0.14)], flue)
    copper = banded("YOOr", picture("bb bb", FIRE[3]))
    turned(model, (-0.22, -0.06, 0.88), [(0, 0.17), (0.14, 0.17), (0.22, 0.09)], copper)
    model.rod((-0.33, -0.12, 0.95), (-0.44, -0.2, 1.1), 0.045, copper, sides=3)
    model.rod((-0.32, -0.06, 1.08), (-0.22, -0.06, 1.24), 0.035, WOOD[1], sides=3)
    model.rod((-0.22, -0.06, 1.24), (-0.1, -0.06, 1.06), 0.035, WOOD[1], sides=3)
    return model


def lamp() -> Model:
    model = Model("lamp")
    turned(model, (0, 0, 0), [(0, 0.17), (0.07, 0.16), (0.14, 0.07)], banded("vu", WATER[2]))
    glass = [(0.13, 0.07), (0.25, 0.14), (0.42, 0.08)]
    turned(model, (0, 0, 0), glass, banded("YyY", FIRE[4]), glows=True)
    turned(model, (0, 0, 0), [(0.42, 0.08), (0.5, 0.05)], banded("vu", WATER[1]))
    return model


def weave(texel: Texel) -> Colour:
    x, y = abs(texel.column - 20.5) - 0.5, abs(texel.row - 15.5) - 0.5
    # Its field is not red, or the player's parka would vanish on it.
    red, cream = mix(FIRE[0], WOOD[2], 0.3), mix(LINEN, WOOD[5], 0.6)
    blue, gold = mix(WATER[0], WATER[1], 0.7), mix(FIRE[2], WOOD[4], 0.4)
    if texel.inset < 6:
        along = x if 20 - x > 15 - y else y
        tone = (
            cream if texel.inset > 3 else gold if texel.inset in (1, 2) and along % 6 < 1 else red
        )
    else:
        # A large diamond, with a small one at each end.
        large, small = (x + y) // 2, (abs(x - 12) + y) // 2
        rings = (gold, blue, blue, cream) if large < 4 else (gold, cream)
        ring = int(large if large < 4 else small)
        tone = rings[ring] if ring < len(rings) else blue
    return shaded(tone, -0.07 * ((texel.column // 3 + texel.row) % 2))


def rug() -> Model:
    model = Model("rug")
    model.box((0, 0, 0), (2.1, 1.6, 0.02), sided(FIRE[0], weave))
    for side in (-1, 1):
        for i in range(8):
            length = 0.15 if (i + side) % 3 else 0.11
            tassel = rectangle((1.05 + length / 2) * side, i * 0.2 - 0.7, 0.015, length, 0.1)
            model.face(tassel, lambda t: LINEN if t.row else WOOD[5])
    return model


def stave(texel: Texel) -> Colour:
    z = texel.at.z
    if 0.12 < z < 0.23 or 0.7 < z < 0.81:
        return STONE[1] if texel.column == 2 else mix(STONE[0], NIGHT[3], 0.5)
    tone = shaded(mix(WOOD[4], FIRE[2], 0.15), 0.24 * chance(*(texel.normal.xy * 2.6)) - 0.14)
    return shaded(tone, -0.3 if texel.column == 0 else 0.25 if z > 0.93 else 0)


def barrel() -> Model:
    model = Model("barrel")
    # The last two rings turn inwards and down, to sink the lid inside a rim.
    profile = ((0, 0.33), (0.3, 0.42), (0.65, 0.42), (0.95, 0.35), (0.95, 0.29), (0.9, 0.29))
    rings = [circle(0, 0, z, radius, 10, 0) for z, radius in profile]
    lid = picture("....bc ....cc ...... ......", boards(HONEY, 4))
    model.loft(rings, sided(stave, boards(WOOD[5])), lid)
    return model


def chopping_block() -> Model:
    model = Model("chopping_block")
    cuts = picture("......d .....d. ....d.. ....... ....... .......", end_grain(WOOD[3]))
    stump = sided(bark(mix(WOOD[3], WOOD[2], 0.3)), cuts)
    turned(model, (0, 0, 0), [(0, 0.39), (0.12, 0.33), (0.5, 0.32)], stump, 9)
    split = bark(mix(WOOD[5], FIRE[3], 0.2))

    def billet(texel: Texel) -> Colour:
        return (bark(WOOD[3]) if texel.normal.y > 0.4 else split)(texel)

    for start, end in (
        ((-0.55, -0.22, 0.1), (-0.2, -0.52, 0.1)),
        ((0.5, -0.4, 0.1), (0.54, 0.08, 0.1)),
        ((-0.54, 0.2, 0.07), (-0.34, 0.2, 0.46)),
    ):
        model.rod(start, end, 0.12, billet, end_grain(WOOD[4]), sides=3)
    for i, (x, y) in enumerate(((0.1, -0.5), (0.28, -0.44), (0.3, 0.46), (-0.1, 0.5))):
        model.face(circle(x, y, 0.03, 0.08, 3, i), split)
    return model


def main() -> None:
    for make in (
        bed,
        table,
        chair,
        shelf,
        cupboard,
        chest,
        stove,
        lamp,
        rug,
        barrel,
        chopping_block,
    ):
        model = make()
        model.build()
        export(model.name)


if __name__ == "__main__":
    main()
