"""Icons of the heater, the radios and the charger, and of their parts."""

from icons_electronics import GLOW
from icons_shared import MIXED, painted, shades
from palette import CLEAR
from sprite import FIRE, GRASS, KEY, NIGHT, PINE, STONE, WATER, WOOD, Sprite

KNOB = ".443. 44k32 43k32 33322 .221."
# Every broken device shows the same torn wires.
HOLE = "..kk.kkk. .kkkkkkkk kkOkkwkk. kkOrkwkkk .kkrkkwk. ..kr..w.. ...Y..Y.."


def valve() -> Sprite:
    return painted("""
        ....W....
        ..W5443..
        .W532223.
        W5nnnnnn3
        W5n322nn3
        W5n2O1nn3
        Wnn2Y1nn3
        W4n2O1nn3
        Wnn1r1nn3
        Wnn2n2nn3
        .W33333w.
        .Tttttss.
        .tssssaa.
        ..Y.Y.Y..
        ..O.O.O..
    """)


def aerial() -> Sprite:
    s = Sprite(32, 17)
    for x, reach in ((10, 8), (16, 7), (22, 5), (28, 4)):
        s.line(STONE[4], x, 8 - reach, x, 8 + reach)
        s.line(STONE[1], x + 1, 8 - reach, x + 1, 8 + reach)
    s.line(STONE[3], 3, 8, 31, 8)
    s.line(STONE[1], 3, 9, 31, 9)
    s.stamp(0, 6, "..OOOr ..OrrR yYOrrR YOrrrR ..rrrR ..RRRR", KEY)
    return s


def dynamo() -> Sprite:
    return painted("""
        ....r..w...........
        ....r..v...........
        .4444444444443.....
        4wwkYOYOYOkwww3....
        3wvkyYyYyYkwvv2.4.4
        3vvkYOYOYOkvvv2.343
        3vvkOrOrOrkvvv24432
        2vvkOrOrOrkvvv12221
        2uukrRrRrRkuuu1.121
        1uukRRRRRRkuuu1.1.1
        .111111111111n.....
        ..32.......21......
        .3221.....3221.....
    """)


def coil() -> Sprite:
    s = Sprite(26, 11)
    s.raised(shades("fgh"), 1, 3, 24, 7)
    for x in range(4, 21, 4):
        s.stamp(x, 0, ".YO .YT .Ot .Ot YT. Ot. Ot. Ot. Tt. Ts. .s.", MIXED)
    for x in (0, 23):
        s.stamp(x, 2, "543 432 432 432 432 321 211 .3. .2.", KEY)
    return s


def speaker() -> Sprite:
    s = Sprite(17, 17)
    s.raised(STONE[1:4], 0, 0, 16, 16, 2)
    s.dots(NIGHT[1], 2, 2, 14, 2, 2, 14, 14, 14)
    s.disc(NIGHT[0], 1, 1, 15, 15)
    s.disc(STONE[0], 2, 2, 14, 14)
    s.disc(NIGHT[3], 3, 3, 13, 13)
    s.disc(NIGHT[2], 3, 3, 11, 11)
    s.stamp(6, 6, ".432. 45321 33221 22211 .111.", KEY)
    return s


def magnet() -> Sprite:
    return painted("""
        ....OOOOrr....
        ..OOrrrrrrrR..
        .OrrrrRRrrrrR.
        .OrrRR..rOrrR.
        OrrrR....OrrrR
        OrrR......OrrR
        OrrR......OrrR
        OrrR......OrrR
        OrrR......OrrR
        5543......5543
        5443......5443
        4332......4332
    """)


def _heater(dish: str, bar: str) -> Sprite:
    s = Sprite(32, 29)
    s.stamp(11, 0, ".44443333. 42......21 31......21", KEY)
    for x in (3, 24):
        s.stamp(x, 26, ".1nm. 11nnm nnmml", KEY)
    s.raised(shades("fgh"), 0, 3, 31, 26, 2)
    s.box(MIXED[dish[0]], 3, 6, 28, 19, 1)
    s.box(MIXED[dish[1]], 4, 8, 28, 18, 1)
    for y in (9, 14):
        s.stamp(5, y, " ".join(bar[i : i + 2] * 11 for i in (0, 2, 4)), MIXED)
    for x in (8, 13, 18, 23):
        s.line(MIXED[dish[2]], x, 6, x, 19)
    s.stamp(4, 22, "eeeeeeeeee .......... eeeeeeeeee", KEY)
    s.stamp(24, 21, ".Or. OrrR rrrR .RR.", KEY)
    s.box(NIGHT[2], 19, 22, 20, 23)
    return s


def heater_working() -> Sprite:
    return _heater("mn3", "OTTtts")


def heater_on() -> Sprite:
    s = _heater("RrO", "YOhyYO")
    s.stamp(19, 22, "YY OO", KEY)
    return s


def heater_broken() -> Sprite:
    s = _heater("kl1", "cbbaaa")
    s.shape(NIGHT[0], 12, 7, 22, 7, 19, 18, 11, 18)
    s.line(STONE[2], 13, 6, 13, 9, 16, 12)
    s.line(STONE[2], 18, 19, 18, 17, 21, 14)
    s.shape(CLEAR, 26, 3, 31, 3, 31, 8)
    s.line(NIGHT[1], 26, 4, 30, 8)
    s.stamp(0, 16, "Tt. tTt .tT .T.", MIXED)
    s.stamp(14, 21, HOLE, KEY)
    return s


def _radio_case() -> Sprite:
    s = Sprite(34, 33)
    for x in (3, 27):
        s.box(WOOD[1], x, 31, x + 3, 32)
    s.raised(shades("stT"), 0, 10, 33, 31, 2)
    s.box(WOOD[1], 3, 13, 15, 28, 1)
    s.box(WOOD[5], 4, 14, 15, 28, 1)
    for y in range(15, 28, 2):
        s.line(WOOD[3], 5, y, 14, y)
    s.box(NIGHT[0], 18, 13, 30, 21)
    s.box(NIGHT[3], 19, 14, 30, 21)
    s.stamp(20, 16, "3.3.3.3.3. 3333333333", KEY)
    s.line(FIRE[1], 25, 14, 25, 21)
    for x in (18, 26):
        s.stamp(x, 24, KNOB, KEY)
    return s


def radio_working() -> Sprite:
    s = _radio_case()
    s.line(STONE[3], 6, 9, 22, 1)
    s.stamp(22, 0, "Or rR", KEY)
    s.stamp(4, 8, "443 3221", KEY)
    return s


def radio_on() -> Sprite:
    s = radio_working()
    s.box(FIRE[3], 19, 14, 30, 21)
    s.box(FIRE[4], 20, 15, 29, 19)
    s.stamp(20, 16, "O.O.O.O.O. OOOOOOOOOO", KEY)
    s.line(FIRE[1], 27, 14, 27, 21)
    s.stamp(27, 0, "..yyyy ..y..y ..y..y ..y..y yyy.yy YY..YY", KEY)
    return s


def radio_broken() -> Sprite:
    s = _radio_case()
    s.line(STONE[2], 6, 9, 13, 0, 18, 5)
    s.stamp(4, 8, "443 3221", KEY)
    s.box(NIGHT[0], 19, 14, 30, 21)
    s.line(STONE[3], 19, 15, 24, 18, 27, 14)
    s.line(STONE[2], 22, 21, 24, 18, 30, 20)
    s.stamp(5, 18, HOLE, KEY)
    s.stamp(26, 24, "tssst skkks sk2ks skkkT tTTTt", MIXED)
    s.line(NIGHT[0], 15, 10, 17, 13, 16, 16, 17, 19)
    return s


def _charger_case() -> Sprite:
    s = Sprite(27, 20)
    s.stamp(3, 2, "Or....1n rR....nm 32....32", KEY)
    s.raised(FIRE[2:5], 0, 5, 17, 19, 2)
    s.raised(NIGHT[1:4], 0, 16, 17, 19, 1)
    s.stamp(3, 7, "..mmm .mmm. mmm.. mmmmm ..mm. .mm.. .m...", KEY)
    s.stamp(11, 9, KNOB, KEY)
    return s


def hand_charger_working() -> Sprite:
    s = _charger_case()
    s.line(STONE[3], 14, 10, 20, 10, 20, 2)
    s.line(STONE[1], 14, 11, 21, 11, 21, 3)
    s.stamp(20, 1, "..OOOOr 44rrrrR ..RRRRR", KEY)
    return s


def hand_charger_broken() -> Sprite:
    s = _charger_case()
    s.stamp(14, 10, "44443.. 222214. .....21 .....2.", KEY)
    s.stamp(2, 11, HOLE, KEY)
    s.line(NIGHT[0], 12, 5, 10, 7, 11, 8, 8, 11)
    return s


def _transmitter_case() -> Sprite:
    s = Sprite(46, 44)
    for x in (4, 34):
        s.box(NIGHT[3], x, 42, x + 4, 43)
    s.raised([PINE[2], GRASS[0], GRASS[2]], 0, 16, 41, 41, 1)
    s.box(PINE[1], 2, 19, 39, 39)
    s.line(PINE[0], 2, 39, 2, 19, 39, 19)
    s.raised(STONE[:3], 4, 21, 20, 30)
    s.box(NIGHT[1], 5, 22, 19, 29)
    s.line(NIGHT[3], 5, 26, 19, 26)
    s.raised(shades("fgh"), 23, 21, 33, 29, 1)
    s.stamp(24, 22, "..d.d.d.. d.......d .r....... ..r...... ...r..... ....k....", KEY)
    for x in (5, 12, 19):
        s.stamp(x, 33, KNOB, KEY)
    for x in (27, 30):
        s.stamp(x, 33, "5 3 k k", KEY)
    s.stamp(35, 22, "rRR RRR RRR", KEY)
    s.line(STONE[1], 35, 37, 37, 40, 42, 40, 42, 36)
    s.raised(WATER, 40, 29, 44, 36, 1)
    s.stamp(39, 24, ".54443. 5424232 4242421 3323221 .22211.", KEY)
    # This whip keeps the icon the same size in every state.
    s.line(STONE[2], 6, 0, 6, 11)
    s.stamp(5, 12, ".hg. hhgf .gf. hggf", MIXED)
    return s


def transmitter_working() -> Sprite:
    s = _transmitter_case()
    s.line(STONE[3], 31, 5, 31, 15)
    s.line(STONE[1], 32, 5, 32, 15)
    s.stamp(30, 3, ".Or. OrrR .RR.", KEY)
    s.stamp(29, 14, ".4432. 433221", KEY)
    return s


def transmitter_on() -> Sprite:
    s = transmitter_working()
    s.box(GLOW, 5, 22, 19, 29)
    s.line(WATER[0], 5, 26, 7, 26, 9, 23, 12, 28, 15, 23, 17, 26, 19, 26)
    s.stamp(24, 24, "gggggggr ggggggr gggggr", MIXED)
    s.stamp(35, 22, "yYO YOO OOr", KEY)
    waves = """
        .Y..............Y. Y...y........y...Y Y..y..........y..Y Y..y..........y..Y
        Y..y..........y..Y Y..y..........y..Y Y...y........y...Y .Y..............Y.
    """
    s.stamp(23, 0, waves, KEY)
    return s


def transmitter_broken() -> Sprite:
    s = _transmitter_case()
    s.line(STONE[2], 31, 15, 31, 10, 28, 8, 23, 11, width=2)
    s.stamp(29, 14, ".4432. 433221", KEY)
    s.box(NIGHT[0], 5, 22, 19, 29)
    s.line(STONE[3], 5, 23, 11, 26, 15, 22)
    s.line(STONE[2], 9, 29, 11, 26, 19, 28)
    s.line(NIGHT[0], 30, 21, 28, 24, 30, 26, 29, 29)
    s.stamp(10, 32, HOLE, KEY)
    s.stamp(17, 35, HOLE, KEY)
    for x, y in ((0, 33), (14, 16), (36, 16)):
        s.stamp(x, y, "TOTt tTt. .t..", MIXED)
    return s
