"""Icons of containers and furniture."""

from palette import mix
from sprite import FIRE, GRASS, KEY, PINE, STONE, WATER, WOOD, Sprite, drawn


def backpack() -> Sprite:
    s = Sprite(36, 40)
    s.ring(WOOD[4], 13, 0, 22, 9, 2)
    for x in (0, 29):
        s.raised([PINE[2], GRASS[0], GRASS[1]], x, 21, x + 6, 36, 1)
        s.raised([PINE[1], GRASS[1], GRASS[2]], x, 20, x + 6, 25, 1)
        s.dots(FIRE[3], x + (2 if x == 0 else 4), 24)
    s.box(PINE[1], 4, 7, 31, 39, 3)
    s.raised([GRASS[0], GRASS[1], GRASS[2]], 5, 7, 30, 38, 2)
    s.box(GRASS[0], 28, 12, 30, 35)
    s.raised(WOOD[2:5], 5, 35, 30, 39, 1)
    s.box(PINE[2], 5, 10, 30, 22, 3)
    s.raised(GRASS[1:4], 4, 4, 31, 20, 3)
    s.line(GRASS[1], 14, 7, 17, 8, 21, 7)
    for x in range(8, 28, 3):
        s.line(GRASS[3], x, 18, x + 1, 18)
    s.box(PINE[2], 9, 26, 26, 36, 1)
    s.raised(GRASS[0:3], 10, 27, 25, 35, 1)
    s.raised([PINE[2], GRASS[2], GRASS[3]], 9, 26, 26, 30, 1)
    s.stamp(17, 29, "yY YO", KEY)
    for x in (9, 23):
        s.raised(WOOD[2:5], x, 4, x + 3, 24)
        s.stamp(x - 1, 16, "yyYYYO ybbbbO YdYYcO YddccO OOOOOO", KEY)
    s.stamp(15, 10, "rrrrrr rryrrR ryyyrR yyyyyR RRRRRR", KEY)
    return s


def tin() -> Sprite:
    s = Sprite(22, 16)
    s.box(STONE[1], 0, 6, 21, 15, 1)
    s.box(WATER[1], 0, 8, 21, 14)
    s.box(WATER[0], 17, 8, 21, 14)
    s.line(WATER[0], 0, 12, 21, 12)
    s.line(WATER[2], 2, 12, 2, 14)
    s.line(STONE[3], 1, 15, 15, 15)
    s.raised(STONE[2:5], 0, 1, 21, 11, 1)
    s.box(WATER[1], 2, 2, 19, 9, 1)
    s.line(WATER[2], 3, 5, 5, 3)
    s.line(WATER[2], 16, 8, 18, 6)
    s.stamp(7, 3, "..yyYY.. .yYdYYO. yYYYYdYO YYdYYYYO .YYYdYO. ..OOOO..", KEY)
    s.stamp(4, 0, "432........432", KEY)
    s.stamp(9, 11, "yYYO .YO.", KEY)
    return s


def crate() -> Sprite:
    s = Sprite(46, 36)
    s.shape(WOOD[5], 3, 0, 42, 0, 45, 9, 0, 9)
    s.line(WOOD[3], 3, 2, 42, 2)
    s.line(WOOD[3], 2, 6, 43, 6)
    for x, y, length in ((10, 1, 7), (24, 4, 10), (13, 8, 6), (31, 7, 5)):
        s.line(WOOD[4], x, y, x + length, y)
    s.dots(WOOD[2], 5, 1, 40, 1, 4, 4, 41, 4, 3, 8, 42, 8)
    s.box(WOOD[1], 0, 10, 45, 35)
    for y in (15, 21, 26):
        s.raised([WOOD[1], WOOD[3], mix(WOOD[3], WOOD[4], 0.4)], 5, y, 41, y + 5)
    for x, y, length in ((9, 18, 8), (30, 28, 7), (32, 23, 4), (8, 23, 3)):
        s.line(WOOD[2], x, y, x + length, y)
    s.shape(WOOD[1], 5, 32, 40, 20, 40, 15, 5, 28)
    s.shape(WOOD[4], 5, 30, 40, 18, 40, 14, 5, 26)
    s.line(WOOD[5], 5, 26, 40, 14)
    beam = [WOOD[2], WOOD[4], mix(WOOD[4], WOOD[5], 0.6)]
    s.raised(beam, 0, 10, 45, 14)
    s.raised(beam, 0, 31, 45, 35)
    for x in (0, 40):
        s.raised(beam, x, 10, x + 5, 35)
        s.line(WOOD[3], x + 2, 19, x + 2, 25)
        for y in (12, 32):
            s.stamp(x + 2, y, "42 1b", KEY)
    s.line(WOOD[3], 14, 12, 23, 12)
    s.line(WOOD[3], 25, 33, 33, 33)
    return s


def unknown() -> Sprite:
    s = Sprite(14, 14)
    s.raised([WOOD[4], WOOD[5], mix(WOOD[5], FIRE[4], 0.6)], 0, 2, 13, 13)
    s.box(WOOD[4], 0, 11, 13, 12)
    s.line(WOOD[3], 0, 13, 13, 13)
    s.line(FIRE[1], 0, 7, 13, 7)
    s.box(FIRE[1], 6, 2, 7, 10)
    s.box(FIRE[0], 6, 11, 7, 13)
    s.stamp(2, 0, ".rr....rr. r..r..r..r .RRrOrrRR. ...RrrR... ..R....R..", KEY)
    return s


def pouch() -> Sprite:
    s = drawn("""
        .....55..55.55......
        .....545544543......
        ......4434433.......
        .......43433........
        ......fffffee.......
        ......edddfdcff.....
        .....554343e3..f....
        ...55544344e433e...
        ..55444344444f443...
        .554444444444e4433..
        .5444444444444444432
        54444444444444444332
        54444444444444444332
        54444444444444444332
        54444444444444444332
        44444444444444443332
        .444444444444443332.
        .333444444443333322.
        ...22333333332222...
    """)
    # The same red checks as the rag.
    check = mix(STONE[3], FIRE[1], 0.4)
    cloth = (STONE[3], STONE[4])
    for x in range(s.image.width):
        for y in range(s.image.height):
            stripes = (x % 6 in (2, 3)) + (y % 6 in (2, 3))
            if stripes and y > 5 and s.image.getpixel((x, y)) in cloth:
                s.dots(FIRE[1] if stripes == 2 else check, x, y)
    s.stamp(10, 11, ".b.b.b. bwwwwv. .wvvvvb bwvvvu. .vuuuub ..b.b..", KEY)
    return s


def workbench() -> Sprite:
    s = Sprite(56, 38)
    for x in (9, 43):
        s.box(WOOD[2], x, 20, x + 3, 33)
    s.raised(WOOD[2:5], 6, 29, 49, 32)
    s.stamp(14, 25, "..eeeeeeeeeeef. ..dddddddddddf. eeeeeeeeeeeeeef dddddddddddddde", KEY)
    for x in (3, 47):
        s.raised(WOOD[2:5], x, 19, x + 5, 37)
        s.box(WOOD[1], x, 20, x + 5, 20)
        s.stamp(x + 2, 30, "42 1b", KEY)
    s.raised(WOOD[1:4], 9, 19, 46, 23)
    s.raised(WOOD[2:5], 30, 20, 43, 25)
    s.stamp(36, 22, "yY YO", KEY)
    s.shape(WOOD[5], 4, 5, 51, 5, 55, 15, 0, 15)
    s.line(WOOD[4], 3, 8, 52, 8)
    s.line(WOOD[4], 2, 12, 53, 12)
    s.raised([WOOD[2], WOOD[4], mix(WOOD[5], FIRE[4], 0.5)], 0, 15, 55, 19)
    s.line(WOOD[3], 22, 17, 33, 17)
    s.line(WOOD[3], 42, 18, 49, 18)
    vice = """
        ..www54..54ww.....
        .wwvv43..43vvw....
        .wvvv32..32vvu..5.
        .wvvu......vvu..4.
        wwvvwwwwwwwvvu4443
        wvvvvvvvvvvvvu2221
        .uuuvvvvvuuuuu..3.
        ...cwvvvuccccc..3.
        ...wvvvvvu......2.
        ..w4vvvvv4u.....c.
        ..uuuuuuuuuc......
        ...ccccccccc......
    """
    s.stamp(5, 1, vice, KEY)
    hammer = """
        .............443.
        .............321c
        OOOOOOOOrrrrr321c
        rrrrrrrrRRRRR211c
        .cccccccccccc211c
        ..............1nc
        ...............c.
    """
    s.stamp(30, 7, hammer, KEY)
    return s
