"""Draws the item icons in data/icons, at their true relative sizes and lit from the top left."""

from palette import CLEAR, DATA, mix, ramp
from sprite import FIRE, GRASS, NIGHT, PINE, STONE, WATER, WOOD, Sprite, save

# Only a powered screen may use this colour.
GLOW = ramp("screen")[0]

# The letters of the drawings below, each group from dark to light.
KEY = dict(
    zip(
        "klmn" + "12345" + "uvw" + "abcdef" + "RrOYy" + "GHIJ",
        NIGHT + STONE + WATER + WOOD + FIRE + GRASS,
        strict=True,
    )
)


def drawn(drawing: str) -> Sprite:
    rows = drawing.split()
    s = Sprite(max(map(len, rows)), len(rows))
    s.stamp(0, 0, drawing, KEY)
    return s


def console_working() -> Sprite:
    s = Sprite(42, 28)
    s.box(FIRE[0], 3, 0, 9, 2, 1)
    s.box(FIRE[0], 32, 0, 38, 2, 1)
    s.dots(FIRE[1], 4, 0, 5, 0, 6, 0, 7, 0, 33, 0, 34, 0, 35, 0, 36, 0)
    s.box(STONE[0], 0, 6, 41, 27, 3)
    s.box(STONE[1], 0, 6, 41, 26, 3)
    s.raised(STONE[2:5], 0, 2, 41, 24, 2)
    s.box(NIGHT[3], 10, 4, 31, 19, 1)
    s.line(STONE[4], 11, 20, 30, 20)
    s.box(PINE[0], 12, 6, 29, 17)
    s.line(NIGHT[0], 12, 17, 12, 6, 29, 6)
    s.line(PINE[2], 15, 14, 21, 8)
    s.line(PINE[1], 16, 14, 22, 8)
    s.line(PINE[1], 18, 15, 25, 8)
    s.stamp(2, 9, "..nnm.. ..nmm.. nnnmmnm nmmlmmm mmmmmml 22nmm22 ..mml.. ..222..", KEY)
    for x, y in ((36, 8), (33, 13)):
        s.stamp(x, y, ".Or. OrrR rrrR .RR.", KEY)
    s.stamp(15, 22, "1111....1111", KEY)
    s.stamp(33, 19, ".1.1.1 1.1.1. 1.1.1.", KEY)
    s.stamp(3, 19, "rrrrr OOOOO", KEY)
    s.dots(FIRE[0], 7, 6)
    return s


def console_powered() -> Sprite:
    s = console_working()
    s.box(mix(NIGHT[3], GLOW, 0.25), 11, 5, 30, 18)
    s.box(GLOW, 12, 6, 29, 17)
    game = """
        ..................
        .v.v.v......55....
        ...........5555...
        ......uu..........
        ......uu..5....v..
        .....uuuu.....vvv.
        ......uu......vvv.
        .....u..u....vvvvv
        ...............u..
        uuuuuuu....uuuuuuu
        vvvvvvu....uvvvvvv
        vvvvvvu....uvvvvvv
    """
    s.stamp(12, 6, game, KEY)
    s.dots(FIRE[3], 7, 6)
    return s


def console_broken() -> Sprite:
    s = console_working()
    s.box(NIGHT[0], 12, 6, 29, 17)
    s.shape(NIGHT[2], 18, 11, 23, 6, 29, 6, 29, 13)
    s.shape(NIGHT[1], 18, 11, 21, 17, 13, 17)
    s.line(STONE[1], 12, 8, 15, 9, 18, 11, 16, 14, 13, 17)
    s.line(STONE[2], 23, 6, 21, 9, 18, 11, 23, 12, 25, 11, 29, 14)
    s.line(STONE[1], 18, 11, 20, 14, 20, 17)
    s.dots(STONE[4], 18, 11, 17, 11, 18, 10, 19, 11, 18, 12)
    s.stamp(36, 8, ".11. 1kk1 1kl1 .55.", KEY)
    s.line(STONE[0], 5, 2, 6, 4, 8, 4, 9, 5)
    s.box(CLEAR, 32, 0, 38, 1)
    hatch = """
        .11111111111111.
        .1kkkkkOOrkkkk15
        .1kHYkOrkrrkwk15
        .1kGGkOkkkrkwk15
        .1kkkkOkkkrrkk15
        k22222OR222rR22k
        k44444OR444YO44k
        k5555OrR5555555k
        .kkkyYkkkkkkkkk.
    """
    s.stamp(23, 19, hatch, KEY)
    return s


def large_chip() -> Sprite:
    s = Sprite(20, 14)
    for x in range(1, 19, 3):
        s.stamp(x, 0, "54 43", KEY)
        s.stamp(x, 11, "54 43 32", KEY)
    s.raised([NIGHT[2], NIGHT[3], STONE[1]], 0, 2, 19, 10)
    s.stamp(0, 5, "kl kk k2", KEY)
    s.stamp(4, 4, "yYYYO YYYYO YYYYO YYYYO OOOOO", KEY)
    s.stamp(11, 5, "44.444 ...... 333.3.", KEY)
    return s


def small_chip() -> Sprite:
    return drawn("""
        .yY.yY.yY.
        .YO.YO.YO.
        2222222221
        24nnnnnnnm
        2nnn33n3nm
        1mmmmmmmmm
        .yY.yY.yY.
        .YO.YO.YO.
    """)


def cable() -> Sprite:
    return drawn("""
        .....OOOOrr.........
        ...OOrrRRRrrr.......
        ..OrRRkOOrkRrr......
        .OrRkOOrRrrrkrr.....
        .OrkOrR...RrrkrR....
        OrRkOr.....RrkrR....
        OrkOrR......rkrR....
        OrkOrR......rkrR....
        OrRkOr.....OrkrR....
        .rrkrrO45OOrkrrR....
        .RrrkRr34rRkOrR.....
        ..RrrOO34OOrrRr.....
        ...RRrr23rRR.Rr.....
        .....rR.......443...
        yY443R........332Yy.
        YO332.........221OYY
    """)


def battery() -> Sprite:
    return drawn("""
        ...54...
        .455432.
        OyYYYYOr
        OyYYYYOr
        OyYYYYOr
        OyYYYYOr
        uwvvvvum
        uwvvyyum
        uwvyyvum
        uwyyvvum
        uwyyyyum
        uwvvyyum
        uwvyyvum
        uwvyvvum
        uwvvvvum
        .344321.
    """)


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


def stick() -> Sprite:
    return drawn("""
        .....................ef...........
        ....................eec...........
        ...................edc.......eeeff
        ..................edc...eeeeedddfe
        ...............eeeedeeeeddcddccc..
        .......eeeeeeeedddbddddccccc......
        .eeeeeeddccddddccccccc............
        ffdddddcccccddc...................
        fecccc......cddc..................
        .............cef..................
    """)


def pine_cone() -> Sprite:
    return drawn("""
        ....f....
        ...ffe...
        ..fcece..
        .fffcffe.
        .cecbcec.
        ffcfffcfe
        eebceecbd
        cffcbcffc
        .eecffcee
        .cbceecb.
        ..fecbed.
        ....d....
    """)


def rag() -> Sprite:
    s = drawn("""
        .555....................
        .5445555.........555555.
        .54444445555555554444443
        ..544444444444444444443.
        ..544444444444444444443.
        ..533444444444444444443.
        ..54533344444444444443..
        .544455533344444444443..
        .54444445544444444443...
        .5444444444444455555543.
        544444444444444544444432
        54333444444444254444432.
        544553334444442544432...
        .4444455444444254432....
        .444444444444425432.....
        4444344..44444232.......
        3.3..3....3.3332........
        3.3.......3.............
    """)
    # Red checks, which sag with the cloth and skip its turned corner.
    check = mix(STONE[3], FIRE[1], 0.4)
    for x in range(s.image.width):
        sag = (x > 3) + (x > 7) - (x > 16)
        for y in range(s.image.height):
            stripes = ((x + y // 7) % 6 in (4, 5)) + ((y - sag) % 6 in (1, 2))
            if stripes and s.image.getpixel((x, y)) != CLEAR and not (x > 13 and y > 8):
                s.dots(FIRE[1] if stripes == 2 else check, x, y)
    return s


def spoon() -> Sprite:
    return drawn("""
        ..4555............
        .4333445.......55.
        433445545555555444
        43445554......333.
        .4445543..........
        ..3333............
    """)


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


ICONS = {
    "video_console_broken": console_broken,
    "video_console_working": console_working,
    "video_console_powered": console_powered,
    "large_chip": large_chip,
    "small_chip": small_chip,
    "cable": cable,
    "battery": battery,
    "backpack": backpack,
    "tin": tin,
    "crate": crate,
    "stick": stick,
    "pine_cone": pine_cone,
    "rag": rag,
    "spoon": spoon,
    "unknown": unknown,
}


def main() -> None:
    for name, draw in ICONS.items():
        save(draw().outlined(), DATA / "icons" / f"{name}.png")


if __name__ == "__main__":
    main()
