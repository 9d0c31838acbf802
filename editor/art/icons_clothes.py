"""Icons of things to wear."""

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
