"""Icons of the cabin's furniture, in the colours of its models."""

from palette import Colour, mix
from sprite import FIRE, GRASS, KEY, NIGHT, STONE, WATER, WOOD, Sprite

HONEY = [WOOD[3], mix(WOOD[4], FIRE[3], 0.22), mix(WOOD[5], FIRE[4], 0.3)]
IRON = [NIGHT[2], NIGHT[3], STONE[1]]
LINEN = mix(STONE[4], WOOD[5], 0.35)


def lit(tone: Colour) -> list[Colour]:
    return [mix(tone, NIGHT[1], 0.4), tone, mix(tone, FIRE[4], 0.35)]


def cupboard() -> Sprite:
    s = Sprite(38, 50)
    for x in (3, 30):
        s.raised(WOOD[2:5], x, 45, x + 4, 49)
    s.box(WOOD[2], 2, 9, 35, 44)
    s.shape(WOOD[5], 3, 3, 34, 3, 37, 7, 0, 7)
    s.line(WOOD[4], 8, 5, 21, 5)
    s.raised(HONEY, 10, 0, 27, 3)
    s.raised(HONEY, 0, 7, 37, 10)
    s.raised(HONEY, 1, 43, 36, 46)
    tulip = "r..r..r rr.r.rr rrOOOrr rrrOrrR .rrrrR. ...G... H..G..H HH.G.HG .HHGHG. ...G..."
    for x, knob in ((3, 16), (19, 20)):
        s.raised(WATER, x, 12, x + 15, 35)
        s.box(WATER[0], x + 3, 15, x + 12, 31, 2)
        s.box(LINEN, x + 4, 16, x + 12, 31, 2)
        s.stamp(x + 5, 19, tulip, KEY)
        s.stamp(knob, 23, "yY YO", KEY)
    s.raised(WATER, 3, 37, 34, 42)
    for x in (10, 26):
        s.stamp(x, 39, "yY YO", KEY)
    return s


def shelf() -> Sprite:
    s = Sprite(42, 48)
    s.box(WOOD[1], 2, 2, 39, 45)
    for x in range(9, 39, 8):
        s.line(WOOD[0], x, 4, x, 44)
    for y in (1, 15, 29, 43):
        s.raised(HONEY, 2, y, 39, y + 2)
    for x in (0, 38):
        s.raised(HONEY, x, 0, x + 3, 47)
        s.line(WOOD[3], x + 2, 8, x + 2, 13)
    for x, foot, height, tone in (
        (26, 14, 9, WATER[2]),
        (30, 14, 10, WATER[1]),
        (34, 14, 8, LINEN),
        (4, 28, 10, FIRE[1]),
        (8, 28, 8, FIRE[3]),
        (12, 28, 9, WATER[1]),
    ):
        s.raised(lit(tone), x, foot - height + 1, x + 3, foot)
        s.line(FIRE[4], x, foot - 2, x + 2, foot - 2)
    for x, foot, height, tone, lid in (
        (6, 14, 9, FIRE[1], LINEN),
        (15, 14, 7, FIRE[3], FIRE[1]),
        (20, 28, 9, GRASS[1], FIRE[3]),
        (29, 28, 7, FIRE[1], STONE[3]),
        (6, 42, 9, WATER[1], STONE[3]),
    ):
        top = foot - height + 1
        s.raised(lit(tone), x, top + 1, x + 6, foot, 1)
        s.raised(lit(lid), x, top, x + 6, top + 1)
        s.box(LINEN, x + 2, foot - 3, x + 4, foot - 2)
    for y, tone in ((39, WATER[1]), (35, FIRE[1])):
        s.raised(lit(tone), 18, y, 35, y + 3, 1)
        for x in (21, 32):
            s.line(LINEN, x, y, x, y + 2)
    return s


def chest() -> Sprite:
    s = Sprite(40, 30)
    red = [FIRE[0], FIRE[1], mix(FIRE[1], FIRE[2], 0.6)]
    s.box(WOOD[0], 1, 8, 38, 27)
    s.raised(red, 0, 0, 39, 9, 2)
    s.line(red[2], 3, 4, 36, 4)
    s.line(FIRE[0], 1, 3, 38, 3)
    s.raised(red, 0, 8, 39, 13)
    for y in (16, 21):
        s.raised([FIRE[0], mix(FIRE[0], FIRE[1], 0.7), FIRE[1]], 1, y, 38, y + 4)
    for x, y, length in ((12, 6, 6), (22, 11, 5), (11, 23, 7), (24, 18, 3)):
        s.line(FIRE[0], x, y, x + length, y)
    s.raised(WOOD[2:5], 0, 26, 39, 29)
    for x in (5, 31):
        for top, foot in ((0, 13), (15, 29)):
            s.raised(FIRE[2:5], x, top, x + 3, foot)
        s.dots(WOOD[2], x + 2, 5, x + 2, 11, x + 2, 18, x + 2, 26)
    s.raised(STONE[2:5], 16, 11, 23, 20, 1)
    s.stamp(19, 14, "kk kk k. k.", KEY)
    return s


def stove() -> Sprite:
    s = Sprite(38, 52)
    for x, width in ((0, 11), (12, 14), (27, 10)):
        s.raised(STONE[:3], x, 47, x + width, 51)
    for x in (5, 28):
        s.stamp(x, 43, "1nnnm .1nm. .1nm. 1nnnm", KEY)
    s.raised(IRON, 4, 22, 33, 43, 1)
    s.shape(STONE[0], 5, 15, 32, 15, 35, 20, 2, 20)
    s.raised(IRON, 2, 20, 35, 23)
    s.raised(IRON, 22, 0, 29, 17)
    for y in (0, 9):
        s.raised([NIGHT[1], STONE[0], STONE[2]], 21, y, 30, y + 2)
    kettle = """
        .....3322...
        ....3....1..
        ....2.yY.1..
        Y...YYYYOO..
        OY.YyYOOOOr.
        .OOYYOOOOOr.
        ..rOOOOOOrr.
        ...rrrrrrR..
    """
    s.stamp(5, 11, kettle, KEY)
    s.raised(STONE[:3], 8, 26, 29, 40, 1)
    fire = """
        RRRRRRRrRRRRRRRR
        RRrRRRrrRRRRrRRR
        RRrrRRrOrRRrrRRR
        RrOrRrOOOrRrOrRR
        rrOOrrOYOrrOOOrr
        rOYOOOYYYOOOYOOr
        OOYYOYYyyYOYYYOO
        OYYyYYyyyyYYyYYO
        OcdddcyyyycdddcO
        rbbbbbYOOYbbbbbr
    """
    s.stamp(11, 28, fire, KEY)
    s.stamp(29, 31, "yY YO YO YO", KEY)
    return s


def barrel() -> Sprite:
    s = Sprite(30, 38)
    s.shape(WOOD[2], 3, 5, 26, 5, 29, 15, 29, 24, 26, 34, 20, 37, 9, 37, 3, 34, 0, 24, 0, 15)
    for left, right, tone in (
        (1, 5, WOOD[4]),
        (7, 12, WOOD[5]),
        (14, 19, HONEY[1]),
        (21, 25, WOOD[4]),
        (27, 28, WOOD[3]),
    ):
        # Staves narrow towards both ends, and the near ones reach lowest.
        a, b = (round(14.5 + (x - 14.5) * 0.8) for x in (left, right))
        foot = 36 if 5 < left < 20 else 33
        s.shape(tone, a, 6, b, 6, right, 15, right, 24, b, foot, a, foot, left, 24, left, 15)
    for x, y in ((9, 19), (17, 20), (23, 18)):
        s.line(WOOD[3], x, y, x, y + 4)
    for y in (12, 26):
        for drop, tone in enumerate((STONE[2], STONE[0], NIGHT[3])):
            top = y + drop
            s.line(tone, 1, top, 5, top + 2, 10, top + 3, 19, top + 3, 24, top + 2, 28, top)
        s.dots(STONE[4], 8, y + 3, 9, y + 3, 10, y + 3)
    s.disc(HONEY[2], 2, 0, 27, 10)
    s.disc(WOOD[2], 4, 1, 25, 8)
    s.disc(HONEY[1], 5, 3, 24, 8)
    for x in (10, 15, 20):
        s.line(WOOD[3], x + 1, 3, x - 1, 7)
    s.stamp(17, 5, "bb", KEY)
    return s
