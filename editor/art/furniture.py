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

PINEWOOD, DARK_WOOD = boards(HONEY), boards(mix(WOOD[3], FIRE[2], 0.1))
IRON = metal(mix(NIGHT[2], NIGHT[3], 0.6))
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
        return mix(LINEN, FIRE[1], 0.6) if abs(x - 2) + abs(y - 2) < 2 else LINEN
    tone = KEY["rvrYrw"[(column + row * 3) // 2 % 6]]
    return shaded(tone, -0.18 if y == 0 or x == 4 else 0)


def ticking(texel: Texel) -> Colour:
    return mix(STONE[4], WATER[2], 0.3) if texel.at.x % 0.2 < 0.05 else STONE[4]


def bed() -> Model:
    model = Model("bed")
    for y, height in ((1.025, 1.05), (-1.025, 0.68)):
        for x in (-0.525, 0.525):
            model.box((x, y, 0), (0.15, 0.15, height), sided(DARK_WOOD, PINEWOOD))
    head = picture("...d.d... dd.ddd.dd ....d.... ......... .........", boards(HONEY, 9))
    model.box((0, 1.025, 0.5), (0.9, 0.1, 0.45), sided(PINEWOOD, front=head))
    model.box((0, -1.025, 0.2), (0.9, 0.1, 0.3), PINEWOOD)
    model.box((0, 0, 0.15), (1.1, 2, 0.15), DARK_WOOD)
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
    model.box((0, 0, 0.56), (1.25, 0.65, 0.14), DARK_WOOD)
    legs(model, 0.6, 0.3, (0.15, 0.15, 0.7), DARK_WOOD)
    model.box((0, 0, 0.2), (1.2, 0.1, 0.1), DARK_WOOD)
    for x in (-0.6, 0.6):
        model.box((x, 0, 0.18), (0.1, 0.5, 0.14), DARK_WOOD)
    # The middle is left clear for the lamp.
    supper = picture(".4444. 44OY44 4rOOd4 44dd44 .4444.", STONE[4])
    turned(model, (-0.42, -0.16, 0.8), [(0, 0.15), (0.04, 0.22)], sided(STONE[2], supper), 8)
    mug = banded("5rrr", picture("bb bb", STONE[4]))
    turned(model, (-0.4, 0.26, 0.8), [(0, 0.1), (0.18, 0.11)], mug)
    model.box((-0.54, 0.26, 0.84), (0.1, 0.05, 0.1), banded("rR", FIRE[1]))
    cover = picture("uvvvvv uvYYYv uvvvvv uvvYvv uvvvvv uvvvvw uvvvww", WATER[1])
    book = [circle(0.46, -0.08, z, 0.24, 4, 1.05) for z in (0.8, 0.9)]
    model.loft(book, banded("Lu", cover))
    return model


def chair() -> Model:
    model = Model("chair")
    for x in (-0.25, 0.25):
        model.box((x, -0.23, 0), (0.1, 0.1, 0.4), DARK_WOOD)
        model.box((x, 0.25, 0), (0.1, 0.1, 1.1), PINEWOOD)
        model.box((x, 0, 0.14), (0.06, 0.4, 0.07), DARK_WOOD)
    model.box((0, 0, 0.37), (0.62, 0.6, 0.1), PINEWOOD)
    model.box((0, 0.25, 0.85), (0.4, 0.07, 0.2), PINEWOOD)
    model.box((0, 0.25, 0.62), (0.4, 0.07, 0.1), PINEWOOD)
    cushion = [rectangle(0, -0.04, z, size, size) for z, size in ((0.47, 0.48), (0.53, 0.4))]
    model.loft(cushion, banded("R", picture("..LL.. .LrrL. LrYYrL LrYYrL .LrrL. ..LL..", FIRE[1])))
    return model


def books(spines: str) -> Painter:
    """Books side by side, one letter to two texels, with gilt bands and pages on top."""

    def spine(texel: Texel) -> Colour:
        book = texel.column // 2
        tone = KEY[spines[book % len(spines)]]
        return shaded(tone, 0.55 if texel.row == 1 + book % 3 else -0.2 * (texel.column % 2))

    return sided(banded(spines[0], LINEN), lambda t: LINEN if t.column % 2 else spine(t), spine)


def shelf() -> Model:
    model = Model("shelf")
    model.box((0, 0.225, 0.05), (1.3, 0.05, 1.55), boards(mix(WOOD[2], WOOD[3], 0.5)))
    # It steps back as it rises, or each board would hide the one below from the camera.
    for x in (-0.65, 0.65):
        model.loft([rectangle(x, 0, 0, 0.1, 0.5), rectangle(x, 0.14, 1.7, 0.1, 0.22)], PINEWOOD)
    for z, depth in ((0.05, 0.5), (0.65, 0.4), (1.25, 0.3)):
        model.box((0, 0.24 - depth / 2, z), (1.2, depth, 0.1), PINEWOOD)
    for base, radius, height, bands in (
        ((-0.43, 0.07, 1.35), 0.14, 0.35, "LRrLLrR"),
        ((-0.12, 0.07, 1.35), 0.13, 0.25, "rYYOO"),
        ((0.15, -0.03, 0.75), 0.13, 0.3, "YHILHG"),
        ((0.44, -0.03, 0.75), 0.13, 0.25, "4rYr2"),
        ((-0.44, -0.12, 0.15), 0.14, 0.3, "4vwLv2"),
        ((-0.15, -0.12, 0.15), 0.13, 0.25, "4OLO2"),
    ):
        lid = KEY[bands[0]]
        paint = banded(bands, lambda t, lid=lid: shaded(lid, -0.2 * (t.inset > 1)))
        turned(model, base, [(0, radius), (height, radius)], paint)
    for base, size, spines in (
        ((0.25, 0.08, 1.35), (0.3, 0.2, 0.3), "vYr"),
        ((0.5, 0.08, 1.35), (0.2, 0.2, 0.35), "Hw"),
        ((-0.45, -0.02, 0.75), (0.3, 0.2, 0.35), "rLv"),
        ((-0.2, -0.02, 0.75), (0.2, 0.2, 0.3), "OG"),
    ):
        model.box(base, size, books(spines))
    model.box((0.32, -0.07, 0.15), (0.5, 0.34, 0.15), banded("wLv", WATER[2]))
    model.box(
        (0.32, -0.06, 0.3), (0.45, 0.3, 0.1), banded("rR", picture("L.L.L.L L.L.L.L", FIRE[1]))
    )
    return model


def cupboard() -> Model:
    model = Model("cupboard")
    legs(model, 0.48, 0.18, (0.15, 0.15, 0.1), DARK_WOOD)
    model.box((0, 0, 0.1), (1.2, 0.58, 0.1), PINEWOOD)
    model.box((0, 0.02, 0.2), (1.1, 0.5, 1.25), sided(boards(WATER[1]), front=DARK_WOOD))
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
    red = boards(FIRE[1], 4)

    def strapped(texel: Texel) -> Colour:
        if 0.25 < abs(texel.at.x) < 0.35:
            return FIRE[3] if texel.row % 4 == 1 and texel.column % 2 else NIGHT[3]
        return red(texel)

    model.box((0, 0, 0), (1, 0.66, 0.1), DARK_WOOD)
    model.box((0, 0, 0.1), (0.94, 0.6, 0.3), strapped)
    model.box((0, 0, 0.38), (1, 0.66, 0.07), BRASS)
    lid = [rectangle(0, 0, z, 1, depth) for z, depth in ((0.45, 0.66), (0.6, 0.56), (0.68, 0.3))]
    model.loft(lid, strapped, picture("...YY... H.YyyY.H HHYyyYHH ...YY...", strapped))
    lock = picture("yyyY YkkY YYkO YOOO")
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
    model.box((0, 0.03, 0.22), (0.8, 0.6, 0.6), picture("1nnn1 n.l.n nl1ln n.l.n 1nnn1", IRON))
    rings = picture(
        "..........ll.. .........l11l. ........l1nn1l .........l11l. ..........ll.. .............. .............. ..............",
        IRON,
    )
    model.box((0, 0.05, 0.8), (0.9, 0.66, 0.08), sided(IRON, rings))
    model.box((0, -0.28, 0.26), (0.6, 0.05, 0.45), metal(STONE[0]))
    flames = "RrRRrrRRrR rOrrOOrrOr rOOrYYOrOO OYOYyYYOYO OYyyyyYYyO YybcyybbYY rbbOYOcbbr"
    window = [(x, -0.31, z) for x, z, _ in rectangle(0, 0.475, 0, 0.5, 0.35)]
    model.face(window, picture(flames), glows=True)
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
    turned(model, (0, 0, 0), [(0, 0.14), (0.08, 0.13), (0.14, 0.06)], banded("rR", FIRE[2]))
    glass = [(0.13, 0.07), (0.25, 0.14), (0.42, 0.07)]
    turned(model, (0, 0, 0), glass, banded("Yyy", FIRE[4]), glows=True)
    turned(model, (0, 0, 0), [(0.42, 0.08), (0.5, 0.05)], banded("rR", FIRE[2]))
    return model


def weave(texel: Texel) -> Colour:
    x, y = abs(texel.column - 20.5) - 0.5, abs(texel.row - 15.5) - 0.5
    red, cream = mix(FIRE[0], FIRE[1], 0.45), mix(LINEN, WOOD[5], 0.6)
    blue, gold = mix(WATER[0], WATER[1], 0.4), mix(FIRE[2], WOOD[4], 0.4)
    along = x if 20 - x > 15 - y else y
    diamond = int(x // 2 + y // 2)
    if texel.inset < 6:
        zigzag = cream if (along // 2 + texel.inset // 2) % 2 else blue
        tone = (red, red, zigzag, zigzag, blue, blue)[texel.inset]
    else:
        tone = (cream, gold, blue, blue, cream, red, red, gold, red, red, blue, cream)[diamond]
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
    cuts = picture(".....c. ....c.. ...c... ....... .dd.... ...d...", end_grain(WOOD[3]))
    stump = sided(bark(mix(WOOD[2], WOOD[3], 0.6)), cuts)
    turned(model, (0, 0, 0), [(0, 0.39), (0.12, 0.33), (0.5, 0.32)], stump, 9)
    split = boards(mix(WOOD[5], FIRE[3], 0.3))

    def billet(texel: Texel) -> Colour:
        return (bark(WOOD[3]) if texel.normal.x > 0.4 else split)(texel)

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
