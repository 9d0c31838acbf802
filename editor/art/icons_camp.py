"""Icons of what stands in a camp, and of the pieces that a cabin is built from."""

from icons_furniture import HONEY, LINEN
from icons_shared import MIXED, log_end, shades
from palette import mix
from sprite import FIRE, GRASS, KEY, NIGHT, PINE, STONE, WATER, WOOD, Sprite


def campfire() -> Sprite:
    s = Sprite(40, 38)
    s.disc(WOOD[0], 3, 24, 36, 35)
    for x, y in ((1, 24), (31, 24), (7, 22), (25, 22)):
        s.raised(STONE[:3], x, y, x + 7, y + 5, 2)
    s.shape(
        FIRE[1], 12, 27, 8, 20, 10, 11, 13, 15, 15, 7, 21, 0, 21, 6, 25, 12, 28, 8, 31, 19, 27, 27
    )
    s.shape(
        FIRE[2], 13, 27, 10, 20, 11, 16, 14, 18, 16, 9, 19, 5, 20, 9, 25, 16, 27, 13, 29, 20, 26, 27
    )
    s.shape(FIRE[3], 15, 27, 13, 21, 16, 20, 18, 12, 22, 18, 26, 19, 24, 27)
    s.shape(FIRE[4], 17, 27, 16, 23, 19, 18, 22, 23, 22, 27)
    s.dots(FIRE[3], 11, 5, 27, 3)
    for outer, inner in ((8, 24), (31, 15)):
        s.line(WOOD[1], outer, 30, inner, 25, width=5)
        s.line(WOOD[3], outer, 29, inner, 24, width=2)
        s.stamp(outer - 2, 27, ".ff. fedf feee .ed.", KEY)
    s.dots(FIRE[2], 18, 26, 19, 26, 22, 28, 16, 29, 19, 30, 20, 30)
    for x, y in ((0, 29), (32, 29), (7, 31), (25, 31), (16, 32)):
        s.box(NIGHT[1], x, y - 1, x + 7, y + 5, 2)
        s.raised(shades("124"), x, y, x + 7, y + 5, 2)
    return s


def bed() -> Sprite:
    s = Sprite(52, 32)
    s.raised(HONEY, 3, 22, 48, 27)
    s.line(WOOD[3], 12, 25, 26, 25)
    s.raised([STONE[2], LINEN, STONE[4]], 4, 11, 47, 22, 1)
    s.box(STONE[1], 5, 8, 17, 16, 2)
    s.raised([STONE[3], STONE[4], STONE[4]], 5, 7, 16, 15, 2)
    s.raised(FIRE[:3], 19, 9, 47, 24, 2)
    for x in range(25, 46, 6):
        s.line(FIRE[0], x, 10, x, 23)
    for y in (14, 20):
        s.line(FIRE[0], 20, y, 46, y)
        for x in range(25, 46, 6):
            s.stamp(x - 1, y - 1, ".Y. YyY .Y.", KEY)
    s.raised([STONE[2], LINEN, STONE[4]], 18, 9, 22, 24, 1)
    for x, top in ((0, 0), (47, 7)):
        s.raised(WOOD[2:5], x, top + 4, x + 4, 31)
        s.stamp(x, top, ".ffe. ffeed feedc .ddc.", KEY)
    return s


def bedroll() -> Sprite:
    s = Sprite(38, 18)
    s.box(PINE[2], 0, 2, 32, 17, 3)
    s.box(GRASS[0], 0, 2, 32, 14, 3)
    s.box(GRASS[1], 1, 2, 32, 9, 2)
    s.line(GRASS[2], 3, 4, 30, 4)
    for x in (5, 19):
        s.raised(shades("stT"), x, 1, x + 3, 17)
        s.stamp(x - 1, 8, "yYYYYO YsYssO OOOOOO", MIXED)
    s.disc(PINE[1], 25, 2, 37, 17)
    s.disc(LINEN, 26, 2, 37, 17)
    s.line(
        GRASS[0],
        35,
        15,
        31,
        15,
        28,
        12,
        28,
        7,
        31,
        4,
        33,
        4,
        35,
        7,
        35,
        11,
        33,
        12,
        31,
        11,
        31,
        8,
        32,
        8,
    )
    return s


def well() -> Sprite:
    s = Sprite(40, 50)
    s.disc(STONE[3], 3, 28, 36, 38)
    s.disc(NIGHT[1], 7, 30, 32, 35)
    s.line(WATER[1], 13, 34, 26, 34)
    s.box(NIGHT[3], 3, 36, 36, 49, 2)
    for y, edges in (
        (36, (3, 11, 20, 29, 37)),
        (41, (3, 7, 16, 25, 33, 37)),
        (46, (4, 12, 21, 29, 36)),
    ):
        for left, right in zip(edges, edges[1:], strict=False):
            s.raised(STONE[1:4] if left < 24 else STONE[:3], left, y, right - 1, y + 3)
    s.stamp(4, 44, ".IH.. IHHG. HGGGG", KEY)
    for x in (4, 32):
        s.raised(WOOD[2:5], x, 10, x + 3, 35)
    s.raised(WOOD[2:5], 8, 16, 31, 19)
    s.stamp(16, 15, "gegegeg fdfdfdf fdfdfdf fdfdfdf ececece ...f... ...e...", MIXED)
    s.stamp(15, 22, "..33322.. .3.....1. feeeeeedc 433322211 .eededdc. .3322211. .dddcccb.", KEY)
    s.stamp(36, 17, "43.. .3.. .2.. .2ee", KEY)
    s.shape(FIRE[1], 6, 0, 33, 0, 39, 11, 0, 11)
    s.line(FIRE[2], 0, 10, 6, 0, 33, 0)
    for row, y in enumerate((3, 7, 11)):
        s.line(FIRE[0], 5 - 2 * row, y, 35 + 2 * row, y)
        for x in range(10 - 3 * row, 35, 6):
            s.line(FIRE[0], x, y - 2, x, y)
    return s


def belongings() -> Sprite:
    s = Sprite(36, 34)
    s.shape(WOOD[5], 15, 9, 8, 2, 12, 1, 16, 4, 20, 0, 25, 2, 19, 9)
    s.line(WOOD[3], 16, 4, 17, 9, 21, 3)
    s.disc(WOOD[3], 0, 9, 33, 33)
    s.box(WOOD[3], 2, 24, 31, 33, 3)
    s.disc(WOOD[4], 0, 9, 30, 31)
    s.disc(WOOD[5], 2, 10, 23, 26)
    s.line(WOOD[3], 13, 13, 8, 18, 6, 24)
    s.line(WOOD[3], 16, 13, 15, 22)
    s.stamp(9, 24, ".b.b.b. bwwwwv. .wvvvvb bwvvvu. .vuuuub ..b.b..", KEY)
    s.shape(FIRE[0], 19, 11, 24, 11, 26, 26, 21, 27)
    s.shape(FIRE[1], 19, 11, 22, 11, 25, 26, 21, 27)
    s.shape(FIRE[1], 22, 9, 28, 10, 35, 18, 31, 21, 26, 14)
    s.line(FIRE[2], 23, 9, 28, 10, 34, 17)
    s.line(FIRE[4], 21, 24, 25, 23)
    s.line(FIRE[4], 30, 18, 32, 16)
    s.dots(FIRE[1], 21, 28, 21, 29, 23, 28, 23, 29, 25, 27, 25, 28, 35, 20, 33, 21)
    s.raised(FIRE[:3], 11, 8, 22, 12, 1)
    s.raised(FIRE[:3], 19, 7, 24, 13, 2)
    return s


def boat() -> Sprite:
    s = Sprite(56, 28)
    s.shape(WATER[0], 1, 9, 55, 4, 52, 14, 46, 22, 38, 25, 9, 25, 3, 21)
    s.shape(WATER[1], 1, 9, 55, 4, 51, 13, 45, 19, 36, 22, 9, 22, 3, 19)
    s.line(LINEN, 2, 14, 11, 17, 34, 17, 45, 14, 53, 8, width=2)
    s.line(WATER[0], 3, 18, 10, 20, 35, 20, 45, 17, 51, 12)
    rim = (0, 10, 4, 4, 14, 2, 36, 2, 55, 3, 45, 11, 34, 14, 11, 14, 0, 10)
    s.shape(WOOD[2], *rim)
    s.shape(WOOD[1], 6, 10, 14, 8, 38, 8, 46, 8, 34, 13, 11, 13)
    s.line(WOOD[3], 6, 6, 14, 5, 46, 5)
    for x in (14, 33):
        s.shape(WOOD[4], x + 2, 4, x + 6, 4, x + 4, 13, x, 13)
        s.line(WOOD[5], x + 2, 4, x, 13)
    s.line(WOOD[5], *rim, width=2)
    s.line(WOOD[1], 31, 7, 19, 22, width=3)
    s.line(MIXED["g"], 31, 5, 19, 21, width=2)
    s.shape(WOOD[5], 19, 19, 21, 22, 16, 27, 12, 25)
    s.line(FIRE[1], 12, 25, 15, 27, width=2)
    return s


def basket() -> Sprite:
    s = Sprite(34, 32)
    s.ring(WOOD[3], 4, 0, 29, 30, 3)
    s.ring(WOOD[5], 4, 0, 28, 30, 1)
    s.disc(WOOD[4], 0, 11, 33, 19)
    s.disc(WOOD[1], 3, 13, 30, 18)
    for row, y in enumerate(range(18, 31, 3)):
        left, right = 1 + row, 32 - row
        s.box(WOOD[2], left, y, right, min(y + 2, 31))
        for x in range(-2 + row % 2 * 3, 33, 6):
            start, end = max(x, left), min(x + 4, right)
            if start <= end:
                s.line(HONEY[2 if x < 22 else 1], start, y, end, y)
                s.line(HONEY[1 if x < 22 else 0], start, y + 1, end, y + 1)
    s.line(WOOD[5], 1, 16, 7, 18, 26, 18, 32, 16, width=2)
    for x in range(7, 28, 3):
        s.line(WOOD[3], x, 19, x + 1, 18)
    return s


def _logs(width: int, rows: int) -> Sprite:
    """A stretch of wall, with the ends of the crossing logs at both sides."""
    s = Sprite(width, rows * 7)
    for row in range(rows):
        y = row * 7
        s.box(WOOD[1], 3, y, width - 4, y + 6)
        s.box(WOOD[2], 3, y, width - 4, y + 5)
        s.box(WOOD[3], 3, y, width - 4, y + 3)
        s.line(WOOD[4], 3, y + 1, width - 4, y + 1)
        x = 9 + row * 11 % (width - 24)
        s.line(WOOD[2], x, y + 2, x + 6, y + 2)
        log_end(s, 0, y)
        log_end(s, width - 7, y)
    return s


def wall() -> Sprite:
    return _logs(44, 5)


def door() -> Sprite:
    s = Sprite(30, 44)
    s.box(WOOD[0], 3, 3, 26, 43)
    for x in range(5, 25, 5):
        s.raised(HONEY, x, 6, x + 4, 43)
    s.line(WOOD[2], 7, 33, 22, 15, width=3)
    s.line(WOOD[5], 7, 32, 21, 15)
    for y in (11, 34):
        s.raised(WOOD[2:5], 5, y - 1, 24, y + 3)
        s.stamp(4, y, "211111111n. 1n3nnnn3nnm mmmmmmmmmm.", KEY)
    s.stamp(20, 23, ".1n. .43. 4..2 3..1 .21.", KEY)
    for x in (0, 26):
        s.raised(WOOD[1:4], x, 3, x + 3, 43)
    s.raised(WOOD[2:5], 0, 0, 29, 4, 1)
    return s


def window() -> Sprite:
    s = _logs(44, 5)
    s.box(WOOD[0], 10, 5, 34, 30)
    s.raised(HONEY, 10, 4, 33, 28)
    for x in (13, 23):
        for y in (7, 17):
            s.box(WATER[0], x, y, x + 7, y + 7)
            s.box(WATER[2], x + 1, y + 1, x + 7, y + 7)
            s.line(MIXED["W"], x + 2, y + 5, x + 5, y + 2)
            s.line(MIXED["W"], x + 5, y + 6, x + 6, y + 5)
    s.raised(HONEY, 8, 27, 35, 29)
    return s


def floor() -> Sprite:
    s = Sprite(48, 28)
    s.box(WOOD[1], 3, 21, 44, 24)
    for x in (2, 20, 39):
        log_end(s, x, 21)
    for board in range(6):
        back, front = 6 + board * 6, board * 8
        tone = HONEY[1] if board % 2 else mix(HONEY[1], HONEY[2], 0.55)
        s.shape(tone, back, 0, back + 5, 0, front + 7, 19, front, 19)
        s.line(WOOD[2], back + 5, 0, front + 7, 19)
        s.raised([WOOD[2], WOOD[3], HONEY[2]], front, 19, front + 7, 21)
        s.dots(WOOD[1], back + 2, 2, front + 2, 17, front + 5, 17)
        x, y = (back + front) // 2 + 3, 5 + board * 5 % 6
        s.line(WOOD[3], x, y, x, y + 3)
    return s


def roof() -> Sprite:
    s = Sprite(50, 30)
    s.shape(WOOD[1], 14, 1, 39, 1, 49, 25, 25, 25)
    for row, y in enumerate(range(2, 25, 5)):
        left = 15 + row * 2
        for x in range(left, left + 25, 5):
            shingle = "stT" if (x + row) % 3 else "cde"
            s.raised(shades(shingle), x, y, x + 4 + (x == left + 20) * 2, y + 4)
    s.shape(WOOD[3], 14, 3, 26, 27, 2, 27)
    for y in range(11, 28, 4):
        reach = (y - 3) // 2
        s.line(WOOD[1], 14 - reach, y, 14 + reach, y)
        s.line(WOOD[4], 15 - reach, y - 3, 13 + reach, y - 3)
    s.stamp(12, 15, ".kkk. klllk klllk fffff", KEY)
    s.raised(WOOD[3:6], 14, 0, 41, 2)
    s.line(WOOD[5], 1, 27, 14, 1, 27, 27, width=3)
    return s
