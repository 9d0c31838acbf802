"""Icons of hand tools and first aid. Long tools lie with their heads to the right."""

from icons_shared import MIXED, painted, shades
from sprite import FIRE, KEY, STONE, WOOD, Sprite


def _shaft(s: Sprite, y: int, end: int, letters: str = "edc") -> None:
    for row, colour in enumerate(shades(letters)):
        s.line(colour, 0, y + row, end, y + row)
    for x in range(4, end - 4, 11):
        s.line(WOOD[2], x, y + 1, x + 2, y + 1)


def stone_axe() -> Sprite:
    s = Sprite(36, 17)
    _shaft(s, 4, 35)
    head = """
        ....332....
        ...43321...
        ...43221...
        ..fy322fe..
        ..efy2fed..
        ...efyed...
        ...fedfe...
        ..fed2efe..
        ..ed3221d..
        ..4332221..
        .433232211.
        .433322121.
        43343222211
        44333323221
        .544434432.
        ...55544...
    """
    s.stamp(23, 0, head, KEY)
    return s


def pickaxe() -> Sprite:
    s = Sprite(38, 27)
    _shaft(s, 12, 37, "fed")
    s.stamp(1, 12, "TtTtTtT tststst sssssss", MIXED)
    head = """
        55........ .544...... ..4432.... ...3321... ....3221.. ....32211. .....3211.
        .....3221n .....3221n .....3211n ....43322n ....32211n ....32211n ....32411n
        ....32211n ....32211n ....2111nn .....3211n .....3211n .....321nn .....321n.
        ....3211n. ....321n.. ...331n... ..4321.... .543...... 54........
    """
    s.stamp(26, 0, head, KEY)
    return s


def spear() -> Sprite:
    s = Sprite(52, 8)
    _shaft(s, 2, 41, "fed")
    head = """
        .......443......
        .....44322343...
        OrOr431121122345
        rRrRnnnn1nnn1123
        RRRR.1nmmnmm1...
        .r.....1mm......
        r.r.............
    """
    s.stamp(36, 0, head, KEY)
    return s


def fishing_rod() -> Sprite:
    s = Sprite(46, 21)
    s.line(WOOD[3], 0, 17, 14, 9, 26, 4, 35, 2)
    s.line(WOOD[5], 0, 16, 14, 8, 26, 3, 35, 1, 43, 1)
    s.line(MIXED["t"], 0, 17, 8, 13, width=3)
    s.line(MIXED["T"], 0, 16, 8, 12)
    s.dots(FIRE[1], 20, 5, 20, 6, 31, 2, 31, 3)
    s.stamp(9, 12, ".443. 43232 42k21 32221 .211Y", KEY)
    s.line(STONE[3], 43, 2, 43, 15)
    s.stamp(41, 7, ".OrR. OrrrR 55543 .443.", KEY)
    s.stamp(39, 15, "4...4 44..4 4...3 .433.", KEY)
    return s


def matches() -> Sprite:
    return painted("""
        .............Or..
        ............frR..
        ...........f.....
        YyyyyyyyyyYeeeeee
        yYYYYrYYYYOffffOr
        yYYYrrYYYYOccccRR
        yYYrOOrYYYOffffOr
        yYYrOyrYYYOccccRR
        yYYYrrYYYYOffffOr
        OOOOOOOOOOOeeeeed
        tstststststdddddc
        stststststs......
    """)


def fire_striker() -> Sprite:
    return painted("""
        ..432.....432....y.
        .42.21...32.21..yYy
        42..3.....3..21..Y.
        42...........21....
        321.........321.O..
        .3233333333321.....
        .4222222222221..32.
        ..55555544444..31nm
        ..............31nmm
        ..............gnmml
        ...............fel.
    """)


def whetstone() -> Sprite:
    return painted("""
        ....WWWWWWWWWWWWWW3..
        ...W3334443333333w1..
        ..W3333333444333w11..
        ..WWWWWWWWWWWWWW11nd.
        .fwwwwwwwwwwwwww1ned.
        .f1111111111111nnedc.
        fffffffffffffffffdc..
        eeedeeeeeeedddeeec...
        dddddddddddddddddc...
    """)


def needle() -> Sprite:
    return painted("""
        ...........hhg...
        ..........hh.hg..
        ..........h.rrr..
        .........hhggf.r.
        ........hhgf...r.
        .......hgf....r..
        ......hgf....r...
        .....hgf.....r...
        ....hgf.......rr.
        ...hf...........r
        ..hf.............
        .hf..............
        h................
    """)


def brand() -> Sprite:
    s = Sprite(38, 20)
    _shaft(s, 14, 25)
    head = """
        ...ghfghfgc..
        efghgehgehfb.
        fehgfhgfYgebb
        edgfegfYOfdbb
        dcfedfeOdeca.
        dcedceddOdb..
        ....cdccrb...
    """
    s.stamp(20, 12, head, MIXED)
    return s


def brand_on() -> Sprite:
    s = brand()
    flame = """
        .......r......
        ......rr......
        .....rOr...O..
        .....rOOr.....
        ..r..rOOOr....
        ..rr.rOYOr..r.
        .rOrrOOYYOr.rr
        .rOOrOYYYOrrOr
        .rOOOOYyYYOOOr
        rOOYOYYyyYOYOr
        rOYYYYyyyYYYOr
        rOYYyyyhyyYYOr
        .rOYyyhhhyYOOr
        ..rOYyyhyyYOr.
        ...rOYYyYYOOr.
        ....ROrOOrOr..
    """
    s.stamp(21, 0, flame, MIXED)
    return s


def bandage() -> Sprite:
    return painted("""
        ...55554..........
        .554333454........
        55435553444.......
        54354235343.......
        55435554443.......
        45544444432.......
        45555544332.......
        4555r54433255554..
        455rrr44332544445.
        4555r5443324434444
        .45554433244444.4.
        ...44332.333333...
    """)


def first_aid() -> Sprite:
    s = Sprite(24, 19)
    s.stamp(8, 0, ".444433. 42....21 31....21", KEY)
    s.raised(FIRE[:3], 0, 3, 23, 18, 1)
    s.line(FIRE[0], 1, 6, 22, 6)
    for x in (3, 19):
        s.stamp(x, 5, "54 43 21", KEY)
    s.stamp(8, 8, "..5554.. ..5554.. 55555554 55555554 55555554 44555444 ..5554.. ..4444..", KEY)
    return s
