"""Icons of things to wear."""

from icons_shared import MIXED, fur, painted, symmetric
from sprite import KEY, NIGHT, STONE, WATER, WOOD, Sprite, drawn


def wool_hat() -> Sprite:
    return drawn("""
        .........554..........
        ........55543.........
        ........55443.........
        .........433..........
        .......OOrRRrr........
        .....OOOrrrrrrrR......
        ....OOrrrrrrrrrrR.....
        ...OOrrrrrrrrrrrRR....
        ..OyrrryrrryrrrfRRR...
        ..yryryryryryrfrfRe...
        .OrrryrrryrrryrrRfRR..
        .OrrrrrrrrrrrrrrRRRR..
        .OrrRRRRRRRRRRRRRRRR..
        555555555555554444443.
        545354535453543432332.
        545354535453543432332.
        445354535453543432322.
        ..33333333333322222...
    """)


def coat() -> Sprite:
    s = Sprite(42, 38)
    dark, middle, light = WATER
    s.shape(middle, 11, 4, 6, 7, 3, 14, 0, 28, 6, 30, 11, 16)
    s.line(light, 11, 4, 6, 7, 3, 14, 0, 28)
    s.line(dark, 10, 16, 6, 29)
    s.line(dark, 4, 18, 7, 19)
    s.shape(middle, 30, 4, 35, 7, 38, 14, 41, 28, 35, 30, 30, 16)
    s.line(light, 30, 4, 35, 7)
    s.line(dark, 37, 13, 40, 28, width=2)
    s.line(dark, 34, 19, 37, 18)
    s.stamp(0, 28, "5554... 5444443 .33443.", KEY)
    s.stamp(35, 28, "...5443 5544432 .43322.", KEY)
    s.shape(middle, 11, 4, 30, 4, 30, 20, 32, 36, 9, 36, 11, 20)
    s.shape(dark, 30, 10, 30, 20, 32, 36, 29, 36, 28, 20)
    s.line(dark, 11, 9, 10, 16)
    s.line(light, 12, 12, 11, 22, 9, 35)
    s.line(dark, 9, 37, 32, 37)
    s.line(dark, 10, 34, 31, 34)
    s.line(NIGHT[2], 21, 10, 21, 37)
    s.line(light, 20, 12, 20, 36)
    for x in (12, 24):
        s.stamp(x, 26, "wwwwww vvvYvu uuuuuu v....u v....u .uuuu.", KEY)
    for y in (13, 18, 23):
        s.line(WOOD[4], 17, y + 1, 24, y + 1)
        s.stamp(20, y, "yY YY YO", KEY)
    s.box(STONE[3], 14, 0, 27, 4, 1)
    collar = """
        ....555555555554....
        ..5554222222224443..
        .55544mllllllm44443.
        5554444mllllm4454433
        54444544mllm45444433
        545444444mm544444332
        .44444443..54444332.
        ..344433....443332..
        ...3332......3222...
    """
    s.stamp(11, 0, collar, KEY)
    return s


def _pair(one: Sprite, apart: int) -> Sprite:
    """Two of a thing, with a dark line only where the nearer covers the farther."""
    s = Sprite(one.image.width + apart, one.image.height + 3)
    s.image.paste(one.image, (apart, 0))
    covered = s.image.getchannel("A")
    line = one.outlined()
    s.image.paste(line, (-1, 2), line)
    s.image.putalpha(covered)
    s.image.alpha_composite(one.image, (0, 3))
    return s


def gloves() -> Sprite:
    glove = painted("""
        ....OT.......
        .OT.TtsOT....
        .TtsTtsTt....
        .TtsTtsTt....
        .TtsTtsTt....
        .TTTTTTTt..OT
        .OTTTTTTt.OTt
        .OTtTtTTTTTt.
        .TTtTtTTTTt..
        .TTTTTTTtts..
        .tTTTTttts...
        hhhhhhhggf...
        hghghggfgf...
        .ggfgfffe....
    """)
    return _pair(glove, 10)


def boots() -> Sprite:
    boot = painted("""
        .hhhhhhgg........
        hhghhghggf.......
        ggfggfgffe.......
        .tttttsss........
        .TOTTTtff........
        .TOTTTtts........
        .TOTTTtff........
        .TTTTTtts........
        .TTTTTTtff.......
        .TTTTTTTttTT.....
        TTTTTTTTTTTOOTT..
        TtttTTTTTTsTTTTt.
        tttttttttsttttts.
        eeeeeeeeeeeeeeedd
        ccccb..cccccccbb.
    """)
    return _pair(boot, 8)


def fur_coat() -> Sprite:
    s = Sprite(42, 42)
    s.shape(STONE[1], 20, 5, 11, 6, 5, 10, 2, 17, 0, 30, 7, 32, 10, 22, 8, 39, 20, 39)
    s.line(STONE[2], 11, 7, 6, 10, 3, 17, 1, 29, width=2)
    s.box(STONE[2], 13, 10, 18, 36)
    s.line(NIGHT[3], 11, 14, 10, 22, 8, 30)
    s.box(STONE[3], 0, 29, 7, 33, 1)
    s.box(STONE[3], 7, 36, 22, 40, 1)
    s.dots(STONE[3], 8, 41, 11, 41, 12, 41, 15, 41, 18, 41, 19, 41)
    s.box(STONE[3], 18, 10, 20, 38)
    s.shape(STONE[3], 20, 0, 15, 0, 11, 3, 9, 7, 10, 11, 13, 11, 15, 14, 20, 15)
    symmetric(s)
    fur(s, "n12345")
    s.disc(STONE[1], 15, 2, 26, 10)
    s.disc(NIGHT[1], 16, 3, 25, 9)
    s.line(NIGHT[3], 21, 11, 21, 40)
    s.box(MIXED["t"], 10, 26, 31, 28)
    s.line(MIXED["T"], 10, 26, 31, 26)
    s.stamp(18, 25, "yYYYYO YssssO YsYYYO YssssO OOOOOO", MIXED)
    for y in (16, 21):
        s.stamp(18, y, "tTTTTt .ssss.", MIXED)
    return s


def fur_hat() -> Sprite:
    s = Sprite(24, 22)
    s.box(MIXED["t"], 3, 0, 20, 10, 4)
    s.box(MIXED["T"], 4, 0, 16, 6, 3)
    s.line(MIXED["s"], 12, 0, 12, 4)
    for x in (0, 18):
        s.box(STONE[1], x, 7, x + 5, 18, 2)
        s.box(STONE[2], x, 7, x + 4, 17, 2)
        s.line(WOOD[4], x + 3, 19, x + 2, 21)
    s.box(STONE[1], 3, 5, 20, 12, 1)
    s.box(STONE[3], 3, 4, 20, 11, 2)
    fur(s, "12345")
    return s
