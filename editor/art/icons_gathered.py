"""Icons of what is cut, dug, hunted and salvaged, and of the stock made from it."""

from icons_shared import MIXED, fur, painted, symmetric
from sprite import KEY, STONE, WOOD, Sprite


def log() -> Sprite:
    s = Sprite(40, 17)
    s.box(WOOD[2], 0, 3, 34, 16, 2)
    s.box(WOOD[3], 0, 3, 34, 13, 2)
    s.box(WOOD[4], 1, 3, 34, 5, 1)
    for x, y, length in ((2, 6, 8), (18, 7, 9), (6, 10, 10), (21, 11, 7), (1, 12, 4)):
        s.line(WOOD[1], x, y, x + length, y)
        s.line(WOOD[3 + (y < 8)], x + 1, y - 1, x + length - 2, y - 1)
    s.stamp(11, 0, "..ffe .deec .dddc ddddc .ddcb", KEY)
    s.disc(WOOD[1], 28, 3, 39, 16)
    s.disc(WOOD[5], 29, 3, 39, 16)
    s.ring(WOOD[3], 29, 3, 39, 16)
    s.ring(WOOD[4], 32, 6, 36, 13)
    s.dots(WOOD[3], 34, 9, 34, 10)
    return s


def plank() -> Sprite:
    s = Sprite(40, 10)
    s.shape(WOOD[5], 2, 0, 39, 0, 37, 7, 0, 7)
    s.line(MIXED["g"], 0, 7, 2, 0, 38, 0)
    s.shape(WOOD[3], 0, 8, 37, 8, 39, 2, 39, 4, 37, 9, 0, 9)
    s.line(WOOD[4], 4, 2, 14, 2)
    s.line(WOOD[4], 8, 5, 20, 5, 22, 6, 30, 6)
    s.line(WOOD[4], 29, 2, 36, 2)
    s.stamp(21, 2, ".eeee. eedcee .eeee.", KEY)
    return s


def stone() -> Sprite:
    return painted("""
        .....44443......
        ...444333332....
        ..44333333322...
        .4433333233222..
        .43333333322221.
        4333433333222211
        3333333332222211
        3323333222212211
        222222222222111n
        .2222212221111n.
        ..11111111nnnn..
    """)


def flint() -> Sprite:
    return painted("""
        .......4....
        ......42m...
        .....421m...
        ....4211mm..
        ...321n2mm..
        ...31nn2mml.
        ..31nnn1mml.
        .3122n1mnml.
        .2nnn21mmnml
        hgnnnn1mmmll
        hggnn1mmmll.
        .gggfmmmll..
        ..gffeel....
    """)


def ore() -> Sprite:
    s = painted("""
        ......2221.......
        ....22211111.....
        ...221111111n....
        ..2211111111nn...
        .2211111111nnnn..
        .211111111nnnnnm.
        2111111111nnnnnmm
        21111111nnnnnnnmm
        111111nnnnnnnnmmm
        1111nnnnnnnnnmmm.
        .nnnnnnnnnnmmmmm.
        ..nnmmmmmmmmmm...
    """)
    for x, y in ((5, 1), (11, 5), (2, 6)):
        s.stamp(x, y, ".yY. YOOr .OrR", KEY)
    s.stamp(7, 6, "wI.. .Iw. ..YO ..Or", KEY)
    s.stamp(10, 2, "wI .w", KEY)
    return s


def copper() -> Sprite:
    return painted("""
        ......YYYYYYYYYYYYY..
        .....YOOOOOOOOOOOYr..
        ....YOOOrrrrrOOOYrrR.
        ...YOOOOYYYYYOOYrrrR.
        ..yyyyYYYYYYYYYrrrrRR
        ..YOOOOOOOOOOOOrrrRR.
        .YOOTTTTTTTTTTTrrRR..
        .OTTTTTTTTTTTTTTRR...
        rrrrrrrrrrrrrrrrR....
    """)


def quartz() -> Sprite:
    return painted("""
        .......5.......
        ......554......
        .....555W3.....
        .....54WW3.....
        .....554Ww...5.
        .5...554Ww..554
        554..554Ww.55W3
        55W3.554Ww554Ww
        .54W3554Ww54Ww.
        .554W354Wv4Ww..
        ..54Ww54WvWWw..
        ...4Ww44WvWw...
        ..2233322221n..
        ...11111111n...
    """)


def resin() -> Sprite:
    return painted("""
        ....yYYO.......
        ...yhyYOO......
        ...YyYYOOT.....
        ..dYYYOOYTYYO..
        .edOOOOYYTyhYO.
        edyYOTOOTTYYOOT
        dyhYYOTTTtOOYYT
        dYYOOYTccctOOTc
        cTOOYYTbcbbYOb.
        .bTOTTbbb..YO..
        ...YO......OT..
        ...OT..........
    """)


def bark() -> Sprite:
    return painted("""
        ..5555555555555555ef..
        .55mm55555555mmm5fTTe.
        .5555555mm555555fTssTe
        .444444444444m44fTsfTe
        .4mmm44444444444fTTfe.
        ..33333mm33333333fee..
        ..ttttttttttttttt.....
        .TTTTTTTTTTTTTTTe.....
        .fffeeefffffeffff.....
        fffffffffeefffff......
        55m555.5555m55.5......
    """)


def fibre() -> Sprite:
    return painted("""
        .JJ..................JI.
        ...JJI............JJI...
        JJI..JJI.......JJII..JJI
        ..IJJIIJJI.yfJJIHHJJIH..
        IIHHHIIHHIIfeIHHIIHHG...
        ...JJIIIIHHyfIIIHHIIIHHI
        .JIHHGGHHGGfeGGHHGGG....
        I...IHHGG..ed..GGHHHGH..
        ..IHG......f.e....GG..HG
        .H........f.........GH..
    """)


def moss() -> Sprite:
    return painted("""
        .....Y....Y......
        .....d..Y.d......
        ....JJI.d.JI.....
        ..JJIJIJJJIIH....
        .JIJIIHJIIHIHIH..
        .IJIHIIIHIIHJIHG.
        JIIIIHJIIHHIHHGHG
        IHIHHIIHHGHHGHGG.
        HHGHGHHGHHGGHGGGG
        .GcGGcGGcGGbGGbG.
        ..bccbcbbcbbb.b..
    """)


def hide() -> Sprite:
    return painted("""
        ..ee.......eeee.......ed..
        .eeee.....eePPed.....eedc.
        .eePee...eePPPPdd...eePdc.
        ..ePPeeeeePPPPPPddeeePpc..
        ..eePPPPPPPPPPPPPPPPPpdc..
        ...ePPPPPhhPPPPPPPPPPpc...
        ....ePPPhPPPPPppPPPPpc....
        .....ePPPPPPPPPprPPpc.....
        .....ePPpPPPPPPPPPPpc.....
        .....ePPrpPPPPPPPPPpc.....
        .....ePPPpPPPhhPPPPpc.....
        ....eePPPPPPPPPPPpPpdc....
        ...eePPPPPPppPPPPPPPpdc...
        ..eePPPPPPPPrpPPPPPPPpdc..
        .eePPppppPPPPPPPPppppPpdc.
        .ePpdccccdppppppdccccdppc.
        eedcc....ccdppdcc....ccddc
        ddc........cddc........ccb
        ............cb............
    """)


def leather() -> Sprite:
    return painted("""
        ...TTTTTTfeTTTTTTTTtt..
        ..TOOOTTTyfTOOOOTTtsst.
        .TTTTTTTTfeTTTTTTtsTTst
        .TTTTTTTTfeTTTTTTtsTsst
        .ttttttttedtttttttsTttt
        ..sssssssdcssssssssTTt.
        ..ttttttfttfttttttttt..
        .TTTTTTfTTTTeTTTTTTt...
        .TTTTTTTTTTTTTTTTTTt...
        TTfTfTfTfTfTfTfTfTt....
        TTTTTTTTTTTTTTTTTtt....
        tttttttttttttttttt.....
    """)


def pelt() -> Sprite:
    s = Sprite(28, 37)
    s.shape(STONE[2], 13, 9, 9, 12, 2, 11, 0, 13, 6, 17, 7, 21, 1, 27, 2, 30, 9, 27, 13, 29)
    s.line(STONE[3], 2, 11, 0, 13, 6, 17, 7, 21, 1, 27, 2, 30)
    s.shape(STONE[1], 13, 10, 10, 13, 9, 16, 10, 21, 8, 25, 13, 28)
    s.shape(STONE[0], 13, 11, 12, 14, 12, 25, 13, 28)
    s.stamp(11, 28, ".21 221 321 322 322 .32 .44 .54 ..5", KEY)
    fur(s, "n1234")
    head = """
        .3..... .32.... .3n2... .3n2211 .222211 3222221 33kk221 4332222 .443332
        ..m4443 ...m45k ....m55 .....mm
    """
    s.stamp(7, 0, head, KEY)
    symmetric(s)
    return s


def bone() -> Sprite:
    return painted("""
        .hhg..............hhg.
        hhhhg............hhhgf
        hhhhhhhhhhhhhhhhhhhggf
        .ghhhhhhhhhhhhhhhhggf.
        .hhgggggggggggggggggf.
        hhgggfffffffffffgghggf
        ggggf............gggfe
        .ffe..............fee.
    """)


def charcoal() -> Sprite:
    return painted("""
        .......211n......
        .....21nnnmm.....
        ....21nnknmml....
        ....1nnmkmmll....
        ..211nkmmkkk21n..
        .21nnnnklk21nnmm.
        21nknnmmk21nnkmml
        1nnkmmmlk1nmmkmll
        nmmmkmllknmmkmll.
        .mllllll..llllll.
    """)


def rope() -> Sprite:
    s = Sprite(23, 25)
    for inset in (0, 3):
        s.ring(WOOD[1], inset, inset, 18 - inset, 22 - inset, 4 - inset // 3)
        s.ring(WOOD[5], inset, inset, 18 - inset, 22 - inset, 2)
    s.line(WOOD[5], 12, 0, 17, 1, 20, 5, 21, 12, 21, 20, width=2)
    # Slanting bands are the lay of the strands.
    for y in range(25):
        for x in range(23):
            if (x + y) % 3 == 0 and s.image.getpixel((x, y)) == WOOD[5]:
                s.dots(WOOD[4], x, y)
    s.stamp(7, 0, "gfgfe " + "gdgdc " * 2 + "fdfdc " * 3 + "ececc", MIXED)
    s.stamp(20, 20, "Orr rRR gfe g.e", MIXED)
    return s


def scrap() -> Sprite:
    return painted("""
        ..............4.4....
        ............443332...
        44444443...4332.322..
        4333333234..43...21..
        43k33332334433...211.
        4335333233334322221..
        4333333233333421.1...
        433TOT32333333221....
        43TOOTt23333k3221....
        43tTTt32333353221....
        433t333233333TO21....
        43k3332.2333TOTt.....
        433532...23tTtt......
        22221.....21t.t......
    """)


def bait() -> Sprite:
    s = Sprite(17, 14)
    s.stamp(0, 0, "..hghg... .ghghghg. hhgfffghg ggf...ggf hgf...TTt .f....tks", MIXED)
    s.stamp(9, 4, "...TTt. ...Tkt. ....hgf ....ggf ...hhgf hghggf. .fgff..", MIXED)
    s.stamp(0, 8, "TT...... Tkg....h thgghghg .ghghggf ..ffgff.", MIXED)
    return s
