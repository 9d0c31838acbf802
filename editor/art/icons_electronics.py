"""Icons of electrical devices and their parts."""

from palette import CLEAR, mix, ramp
from sprite import FIRE, KEY, NIGHT, PINE, STONE, Sprite, drawn

# Only a screen that is switched on may use this colour.
GLOW = ramp("screen")[0]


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
    """On standby: the screen is dark but for a battery symbol."""
    s = console_working()
    s.box(NIGHT[1], 13, 7, 29, 17)
    charge = """
        IIIIIIIIII.
        I........I.
        I.YY.YY..II
        I.YY.YY..II
        I........I.
        IIIIIIIIII.
    """
    s.stamp(16, 9, charge, KEY)
    s.stamp(5, 4, ".OO. OyYO OYYO .OO.", KEY)
    return s


def console_on() -> Sprite:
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


def bulb() -> Sprite:
    return drawn("""
        ..5554..
        .555444.
        55544443
        554YY443
        544OO443
        .442243.
        ..4223..
        ..yYYO..
        ..Oddc..
        ..yYYO..
        ...21...
    """)


def torch_working() -> Sprite:
    return drawn("""
        ....................w55443..
        ..........OOr......wv544n13.
        .54wwwwww3rrR2wwwwwvv43n1413
        543vvvvvvvvvvvvvvvvvv43n41n3
        432vmvmvmvvvvvvvvvvvv43n1nn2
        432vmvmvmvvvvvvvvvvvv43nnnn2
        321umumumuuuuuuuuuuvv32nnnn2
        .21uuuuuuuuuuuuuuuuuu21mnnn1
        ...................uu211mm1.
        ....................u11111..
    """)


def torch_on() -> Sprite:
    s = torch_working()
    lens = """
        ..YYO..
        .YyyYO.
        OYyyyyY
        Yyy55yY
        Yy555yY
        Yy555yY
        Yyy55yY
        OYyyyyY
        .OYyYO.
        ..OOO..
    """
    s.stamp(21, 0, lens, KEY)
    s.stamp(10, 1, "yyY YYO", KEY)
    return s


def torch_broken() -> Sprite:
    s = torch_working()
    s.stamp(23, 1, "k5.. kk5k 5kkk k5kk kk4k k4kk 4kk5", KEY)
    s.box(CLEAR, 26, 2, 27, 4)
    s.box(CLEAR, 25, 4, 25, 4)
    s.stamp(14, 2, "..k5. .k5.. .kk5. ..kk5 ..k4. .k4..", KEY)
    s.stamp(1, 4, "d.. Od. .Oc", KEY)
    s.stamp(20, 6, "..d .Od dc.", KEY)
    return s
