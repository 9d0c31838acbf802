"""Icons of food, and of the cans it comes in."""

from icons_shared import MIXED, painted
from sprite import KEY, Sprite, drawn


def biscuit() -> Sprite:
    return drawn("""
        ...yyyyY...
        .yyYYYYYYO.
        .yYYcdYYYO.
        yYYYdYYYcYO
        yYYYYYYYdYO
        yYcdYYYYYYO
        YYdYYYcdYOO
        .YYYYYdYOO.
        .OOYYYYOOd.
        ...OOOdd...
    """)


def berries() -> Sprite:
    s = Sprite(16, 14)
    s.stamp(7, 0, "....JJII. ..JIIHHG. .IHHGGG.. .HGG..... H........", KEY)
    s.stamp(2, 1, "JII.. .IHHG ..GG.", KEY)
    for x, y in ((3, 4), (8, 4), (0, 8), (11, 7), (5, 9)):
        s.stamp(x, y, ".OrR. OyrrR rrrrR rrrRR .RRR.", KEY)
    return s


def _can(top: str) -> Sprite:
    """A labelled can under a drawing of its top, which may take the first 12 rows."""
    s = Sprite(14, 24)
    body = """
        34544333332221
        H3544333332211
        HIJ443333322GG
        HIJIIHHHHHHGGG
        HIJIyyyyyyHGGG
        HIJyyyyOrrfGGG
        HIJyOrOrrRfGGG
        HIJyrrrrRyfGGG
        HIJyyRRRyffGGG
        HIJIyyyyffHGGG
        3IJIIHHHHHHGG1
        345IIHHHHHH221
        .454433333221.
        ...43333222...
    """
    s.stamp(0, 10, body, KEY)
    s.stamp(0, 0, top, KEY)
    return s


def _opened(inside: str) -> Sprite:
    """The can with its lid bent up, and four rows of whatever shows inside."""
    s = _can("""
        .....55554....
        ....5444443...
        ...544222443..
        ...542444243..
        ...444222433..
        ....3444332...
        ...55533444...
        .554......443.
        54..........43
        54..........32
        .554......443.
        ...55554444...
    """)
    s.stamp(2, 7, inside, KEY)
    return s


def bean_can() -> Sprite:
    return _can("""
        . . . . . .
        ...55555444...
        .554222222443.
        54244554443343
        54344421144432
        .554444444443.
        ...55554444...
    """)


def beans() -> Sprite:
    s = _opened(".OrYOrRYO. OYOrRYOrOr rOrYOrOYOR ..RrrRrr..")
    s.stamp(3, 6, ".YO..rO.", KEY)
    s.stamp(9, 11, "Or rR .R", KEY)
    return s


def empty_can() -> Sprite:
    s = _opened("..kkkkll.. kkkkkklmnn kkkkkklmnn ..kkkklm..")
    # Most of the label is torn off, which tells it from a full can when the top is buried.
    bare = """
        34544333332221
        34544333332221
        23433222221111
        34544333332221
        H4544333332221
        HI433222221111
        HIJ44333332221
        HIJy4333332221
        HIJIy322221111
        3IJIIH33332221
        345IIHH3332221
    """
    s.stamp(0, 11, bare, KEY)
    s.stamp(3, 11, "55554444", KEY)
    return s


def _steaming(can: Sprite) -> Sprite:
    """Hot food has two curls of steam, wherever it is drawn."""
    s = Sprite(can.image.width, can.image.height + 3)
    s.image.paste(can.image, (0, 3))
    for x, y in ((2, 1), (8, 0)):
        s.stamp(x, y, "..4 .5. 55. 55. .55 .54 44.", KEY)
    return s


def _pot(inside: str, band: str) -> Sprite:
    """A can with no lid. Its band tells what it holds when the top is buried."""
    s = Sprite(14, 24)
    body = """
        ...55555444...
        .554......443.
        54..........43
        54..........32
        3554......4431
        34455554444221
        34544333332221
        23433222221111
        34544333332221
        34544333332221
        34544333332221
        34544333332221
        23433222221111
        34544333332221
        .344333332221.
        ...32222211...
    """
    s.stamp(0, 6, body, KEY)
    s.stamp(2, 7, inside, MIXED)
    s.stamp(0, 13, band, MIXED)
    return s


STEW_BAND = """
    r............R rOO........RRR rOOrhhhhhhRRRR rOOrhhhhhhRRRR .OOrrhhhhrRRR. ...rrrrrrRR...
"""
TEA_BAND = """
    v............u vww........uuu vwwvvvJJIvuuuu vwwvvJIIHvuuuu .wwvvIHHvvuuu. ...vHvvvvuu...
"""


def hot_beans() -> Sprite:
    s = _can("""
        . . . . . .
        ...55555444...
        .554......443.
        54..........43
        54..........32
        .554......443.
        ...55554444...
    """)
    s.stamp(2, 6, "...YO.O... .OYYOrYYO. OYOrYYOYOr rOYYOrOYYr ..rOOrOr..", KEY)
    return _steaming(s)


def raw_stew() -> Sprite:
    s = _pot("..vvvvvv.. vwvvvvwvvu vvwwvvvvuu ..vvvvuu..", STEW_BAND)
    s.stamp(2, 4, ".Ppp. Pphpr pprrR .rRR.", MIXED)
    s.stamp(7, 3, ".TTt. TOTtt .hgs. .hg.. .gf..", MIXED)
    s.stamp(6, 8, "JI .H", KEY)
    return s


def stew() -> Sprite:
    inside = "..tTTOtt.. tOYTssTIHt tTTtsTYOts ..tTTtts.."
    return _steaming(_pot(inside, STEW_BAND))


def cold_tea() -> Sprite:
    s = _pot("..vvwwvv.. vwWWwwwwwv vwwwwwWWwv ..wwwwww..", TEA_BAND)
    s.stamp(3, 2, "......JJI .....JIIH JI...IHHG IHH..HGG. .HGG.G... ...GG.... ....G....", KEY)
    return s


def tea() -> Sprite:
    return _steaming(_pot("..TTOOTT.. TOYYOOOOOT TOOOOOIHOT ..OOOOOO..", TEA_BAND))


def mushrooms() -> Sprite:
    return painted("""
        ....OOTTt.........
        ..OOYOTTTtt.......
        .OOYOTTTTTtt......
        OOTTTTTTTttts.....
        TTTTTTtttttss.....
        .sfffeeeees.OOTt..
        ....hggf...OYOTtt.
        ....hhgf..OTTTttts
        ...hhhggf..sfeees.
        ...hhhggf...hgf...
        ...hhgggf..hhggf..
        ...gggffe..hggfe..
        ....eedd....edd...
    """)


def roast_mushrooms() -> Sprite:
    s = Sprite(28, 10)
    s.line(KEY["f"], 0, 4, 27, 4)
    s.line(KEY["d"], 0, 5, 25, 5)
    roast = ".TOTTt. TOsTsts TsTstss .aYYOa. ..YYO.. ..YtO.. ..YYO.. ..tOd.. ..OOd.."
    for x in (2, 10, 18):
        s.stamp(x, 0, roast, MIXED)
    return s


def raw_meat() -> Sprite:
    return painted("""
        .....hhhhhhhP.......
        ...hhPpprrrpPhhP....
        ..hPprrrrPrrrrpPhP..
        .hPprrrrrrPrrrrrrpP.
        hPprhhgrrrrPPrrrrrpP
        hprrhfgrrrPrrPPrrrrP
        hprrgggrrPrrrrrrrrpP
        PPprrrrrPrrrrpPPPPPp
        pPPpprrrrrrpPPpppppR
        RppPPPPPPPPPppRRRRR.
        .RRpppppppppRR......
        ...RRRRRRRRR........
    """)


def cooked_meat() -> Sprite:
    return painted("""
        ....TTTTTt............
        ..TTOOOTsTtt..........
        .TOYYOTsTTTst.........
        TOYOTTsTTTsTtt.....hh.
        TOOTTsTTTsTTtst...hhhg
        TOTTsTTTsTTtsttshhhhg.
        TTTsTTTsTttsttssgggg..
        tTTTTtstttstttssffggg.
        ttttttttttttsss...gggf
        .sttttttttssss.....ff.
        ..sssttsssss..........
        ....ssssss............
    """)


_FISH = """
    ..........vvu.............
    .........vvvuu............
    .....vvvvvvvvvvvu......wvu
    ...vvwwvwuwwuwwvvvu...wvu.
    .vwwwwvwwwwwwwuwwwvvvwvu..
    w45k43v3PpPpPpPp333wwvu...
    34444v344444444443322vvu..
    .235535555555554432...vvu.
    ...3344444wv4333.......vuu
    ...........vu.............
"""


def raw_fish() -> Sprite:
    return painted(_FISH)


def cooked_fish() -> Sprite:
    s = painted(_FISH.translate(str.maketrans("uvw2345Pp", "stTtTOYOO")))
    for x in (9, 13, 17):
        s.line(MIXED["s"], x + 1, 3, x - 1, 7)
    s.dots(MIXED["h"], 2, 5, 3, 5)
    return s


def jerky() -> Sprite:
    return painted("""
        ..............tTt.Tt..
        .......tTt.tTTrrrTrRs.
        .Tt.tTTrrrTrRRfRRRss..
        TrrTrRRRfRRRRRsss.....
        .RRfRRRRssss..........
        tRRsss.........tTt....
        .s....tTt..tTTTrrrTt.t
        tTt.tTrrrTTrRRRRfRrrTs
        .rrTrRRfRRRRRsssRRRRs.
        tRRRRssssRRss...ssss..
        .sss.....ss...........
    """)


def chocolate() -> Sprite:
    return painted("""
        ....Tttb54OOOOOOOOOOO4
        ....tssb453rrrrrrrrrR3
        Tttbtssb54rrYYYYYYrrR4
        tssbbbbb453YyyyyyyYrR3
        bbbbTttb54rYYttttYYrR4
        Tttbtssb453rYYYYYYrrR3
        tssbtssb54rrrrrrrrrrR4
        bbbbbbbb332RRRRRRRRRR2
    """)


def herbs() -> Sprite:
    return painted("""
        .......5.......
        ..5...5Y5......
        .5Y5...5...5...
        ..5....H..5Y5..
        ..H..JIH...5...
        JI.H.IHG..H.JI.
        IHGH...G.H.JIH.
        .GG.H..GH.IHG..
        ..JI.H.GHHGG...
        .JIHG.HGG.JIH..
        ..GG.HHGGHHGG..
        ......rrR......
        ......HGG......
        .....H.G.G.....
        .....H.G.G.....
    """)


def bottle() -> Sprite:
    return painted("""
        ...5W43...
        ...Wnm3...
        ...Wnn3...
        ...Wnn3...
        ..Wnnnn3..
        .W5nnnnn3.
        W5nnnnnnn3
        W5nnnnnnn3
        W5nnnnnnn3
        W5nnnnnnn3
        W4nnnnnnn3
        Wnnnnnnnn3
        W4nnnnnnn3
        Wnnnnnnn13
        Wnnnnnnn13
        Wnnnnnnn13
        Wnnnnnnn13
        W1nnnnn113
        W211111123
        .33333332.
    """)


def water_bottle() -> Sprite:
    s = Sprite(10, 22)
    s.image.paste(bottle().image, (0, 2))
    s.stamp(3, 0, ".fe. .ed. 5W43 .dc.", MIXED)
    water = "5WWWWWWw 5wwwwwvv 5wwwWwvv 5wwwwwvv Wwwwwwvv wwwWwwvv Wwwwwwvv wwwwwvvv"
    s.stamp(1, 8, water + " wwwwWvvu wwwwvvvu wwvvvvuu vvvvvuuu vuuuuuuu", MIXED)
    return s
