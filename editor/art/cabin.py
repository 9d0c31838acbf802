"""Draws the surfaces of the log cabin, whose geometry the game builds."""

import math
from collections.abc import Iterator
from random import Random

from ground import spots
from palette import Colour, mix
from sprite import FIRE, GRASS, KEY, NIGHT, PINE, STONE, WATER, WOOD
from texels import Canvas, Shape, line, moved, oval

LENGTH = 80
MOSS = [mix(tone, WOOD[4], 0.16) for tone in (PINE[2], PINE[3], GRASS[0], GRASS[1])]


def block(x: int, y: int, width: int, height: int) -> Shape:
    return {(x + i, y + j) for i in range(width) for j in range(height)}


def runs(rng: Random, total: int, shortest: int, longest: int) -> Iterator[tuple[int, int]]:
    """The starts and lengths of pieces that go exactly once round a tile."""
    lengths: list[int] = []
    while sum(lengths) != total:
        lengths = [*lengths, rng.randint(shortest, longest)] if sum(lengths) < total else []
    start = rng.randrange(total)
    for length in lengths:
        yield start, length
        start += length


def darker(tone: Colour, amount: float) -> Colour:
    return mix(tone, WOOD[0], amount)


def lighter(tone: Colour, amount: float) -> Colour:
    return mix(tone, WOOD[5], amount)


def log(rng: Random) -> Canvas:
    steps = (4.0, 3.45, 2.9, 2.3, 1.6, 0.6)
    tones = [mix(mix(WOOD[int(s)], WOOD[int(s) + 1], s % 1), FIRE[2], s * 0.012) for s in steps]
    bands = [1, 0, 0, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3, 4, 4, 5, 5]
    canvas = Canvas(LENGTH, len(bands), tones[-1])
    for y, band in enumerate(bands):
        canvas.paint(block(0, y, LENGTH, 1), tones[band])
    # Each band reaches into the next in long strokes, as a drawknife leaves it.
    for y, band in ((0, 0), (3, 0), (5, 2), (6, 1), (8, 1), (10, 3), (11, 2), (13, 4), (14, 3)):
        for x, length in runs(rng, LENGTH, 14, 30):
            canvas.paint(block(x, y, length // 2, 1), mix(tones[band], tones[bands[y]], 0.2))
    for x, y, length in ((2, 8, 15), (33, 4, 11), (44, 11, 17)):
        crack = line((x, y), (x + length, y + 1))
        canvas.paint(moved(crack, 1, 1), lighter(tones[bands[y]], 0.2))
        canvas.paint(crack, darker(tones[bands[y]], 0.45))
    inks = {"l": tones[1], "d": tones[3], "k": tones[4], "x": tones[5], "p": tones[0]}
    canvas.stamp("...dddd... dddlppkddd ..dlkxkd.. .lldkkdll. ...llll...", (23, 7), inks)
    canvas.stamp("..ddd.. ddpxkdd ..kkd.. ..lll..", (65, 5), inks)
    canvas.paint(block(0, 17, LENGTH, 1), darker(MOSS[0], 0.45))
    for x, length in runs(rng, LENGTH, 6, 15):
        canvas.paint(block(x, 16, length - 2, 1) | block(x + 2, 17, length - 5, 1), MOSS[0])
        canvas.paint(block(x + 1, 15 + length % 2, length // 2 - 1, 1), MOSS[1])
    return canvas


def log_end(_: Random) -> Canvas:
    canvas = Canvas(12, 16, WOOD[2])
    pale = mix(WOOD[5], FIRE[3], 0.2)
    ring = mix(pale, WOOD[3], 0.36)
    canvas.paint(oval(6, 8, 6.8, 8.9), WOOD[3])
    for rx, ry, tone in ((5.4, 7.3, pale), (4, 5.3, ring), (3, 4.2, pale), (1.7, 2.2, ring)):
        canvas.paint(oval(6, 8, rx, ry), tone)
    canvas.paint(block(5, 7, 2, 2), mix(ring, WOOD[3], 0.5))
    canvas.paint(line((6, 6), (8, 1)), WOOD[3])
    return canvas


def floor(rng: Random) -> Canvas:
    base = mix(WOOD[2], WOOD[3], 0.15)
    canvas = Canvas(LENGTH, LENGTH, base)
    for y in range(0, LENGTH, 5):
        # A stride of 7 in 16 keeps joints far from their neighbours'.
        start, split = y * 7, rng.randint(34, 46)
        for x, length in ((start, split), (start + split, LENGTH - split)):
            tone = mix(base, rng.choice((WOOD[1], WOOD[3], WOOD[4])), rng.uniform(0.04, 0.2))
            canvas.paint(block(x, y, length, 5), tone)
            for grain in (darker(tone, 0.13), lighter(tone, 0.08), lighter(tone, 0.08)):
                at = (x + rng.randrange(length - 16), y + rng.randrange(3))
                canvas.paint(
                    block(*at, rng.randint(7, 15), 1) | block(at[0] + 5, at[1] + 1, 6, 1), grain
                )
            if rng.random() < 0.25:
                canvas.paint(block(x + rng.randint(8, 26), y + 1, 3, 2), darker(tone, 0.24))
            # The tilted camera skips some rows, so a seam needs two to be sure of showing.
            canvas.paint(block(x, y + 3, length, 1), darker(tone, 0.14))
            canvas.paint(block(x, y + 4, length, 1) | block(x, y, 1, 5), darker(base, 0.27))
    return canvas


def roof(rng: Random) -> Canvas:
    base, course = mix(mix(WOOD[2], STONE[0], 0.55), STONE[1], 0.12), 8
    canvas = Canvas(LENGTH, LENGTH, base)
    patches = ((18, 21, 20), (56, 58, 24), (64, 12, 10))

    def damp(x: float, y: float) -> float:
        """From 0 on dry wood to 1 in the middle of a patch of moss."""
        gaps = (
            math.hypot(math.remainder(x - px, LENGTH), 1.4 * math.remainder(y - py, LENGTH)) / reach
            for px, py, reach in patches
        )
        return max(0, 1 - min(gaps))

    lips = []
    for y in range(0, LENGTH, course):
        for x, width in runs(rng, LENGTH, 4, 7):
            wet = damp(x + width / 2, y + course / 2)
            tint = rng.choice((WOOD[2], WOOD[4], WOOD[4], STONE[1]))
            tone = mix(mix(base, tint, rng.uniform(0.05, 0.3)), MOSS[2], min(0.75, wet * 1.2))
            canvas.paint(block(x, y, width, course), tone)
            canvas.paint(block(x + rng.randrange(2, width), y + 3, 1, 3), darker(tone, 0.1))
            canvas.paint(block(x, y, width, 3), darker(tone, 0.16))
            canvas.paint(block(x, y, 1, course), darker(tone, 0.28))
            canvas.paint(block(x, y, width, 1), darker(tone, 0.48))
            lip = block(x + 1, y + course - 1, width - 1, 1 + (rng.random() < 0.3))
            if wet > rng.uniform(0.2, 0.75):
                cx, cy = x + rng.uniform(1, width), y + course - rng.uniform(0, 3)
                cushion = oval(cx, cy, 2 + 2 * wet, 1.8) | oval(cx + 1, cy - 2, 2, 1 + 2 * wet)
                lips.append((cushion, MOSS[2], mix(MOSS[2], MOSS[3], 0.4 + 0.6 * wet)))
            else:
                lips.append((lip, lighter(tone, 0.1), lighter(tone, 0.22)))
    # Lips and cushions go last, because they overhang the next course.
    for lip, tone, lit in lips:
        canvas.paint(moved(lip, 0, 1), darker(tone, 0.36))
        canvas.paint(lip, tone)
        canvas.paint(lip - moved(lip, 1, 2), lit)
    return canvas


def board(rng: Random, canvas: Canvas, x: int, width: int, tone: Colour) -> None:
    """An upright board as tall as the canvas, with the gap on its left."""
    canvas.paint(block(x, 0, width, canvas.height), tone)
    for grain in (darker(tone, 0.14), lighter(tone, 0.14)) * 2:
        at = (x + rng.randrange(1, width), rng.randrange(canvas.height))
        canvas.paint(block(*at, 1, rng.randint(6, 15)), grain)
    canvas.paint(block(x, 0, 1, canvas.height), darker(tone, 0.42))


def gable(rng: Random) -> Canvas:
    base = mix(WOOD[3], STONE[0], 0.08)
    canvas = Canvas(LENGTH, 40, base)
    for index, (x, width) in enumerate(runs(rng, LENGTH, 5, 7)):
        tone = mix(base, WOOD[2 + index % 2 * 2], rng.uniform(0.05, 0.45))
        board(rng, canvas, x, width, tone)
        if index % 3 == 0:
            inks = {"d": darker(tone, 0.18), "k": darker(tone, 0.45)}
            canvas.stamp(".d dk dk .d", (x + 2, rng.randrange(40)), inks)
    return canvas


def trim(rng: Random) -> Canvas:
    base = mix(WOOD[4], WOOD[3], 0.3)
    canvas = Canvas(LENGTH, 6, base)
    canvas.paint(block(0, 0, LENGTH, 1), lighter(base, 0.5))
    canvas.paint(block(0, 5, LENGTH, 1), darker(base, 0.42))
    for y, grain in ((1, lighter(base, 0.25)), (3, darker(base, 0.13)), (4, darker(base, 0.2))):
        for x, length in runs(rng, LENGTH, 12, 28):
            canvas.paint(block(x, y, length // 2, 1), grain)
    for x in (19, 59):
        canvas.stamp("fc cb", (x, 2), KEY)
    return canvas


def stone(rng: Random) -> Canvas:
    canvas = Canvas(20, 40, mix(STONE[0], WOOD[1], 0.55))
    for y, height in runs(rng, canvas.height, 5, 7):
        for x, width in runs(rng, canvas.width, 5, 9):
            tint = rng.choice((STONE[0], STONE[2], WOOD[4], WOOD[3], GRASS[1]))
            tone = mix(mix(STONE[1], WOOD[4], 0.15), tint, 0.35)
            corners = {(x + i, y + j) for i in (0, width - 2) for j in (0, height - 2)}
            face = block(x, y, width - 1, height - 1) - set(rng.sample(sorted(corners), 2))
            canvas.paint(face, tone)
            canvas.paint(face - moved(face, 0, -1), mix(tone, NIGHT[3], 0.35))
            canvas.paint(face - moved(face, 0, 1), mix(tone, STONE[3], 0.35))
    for left, top in spots(rng, canvas, 3):
        canvas.stamp(".aa abb", (int(left), int(top)), {"a": MOSS[3], "b": MOSS[1]})
    return canvas


def door(rng: Random) -> Canvas:
    paint = mix(FIRE[1], FIRE[2], 0.12)
    shade = mix(paint, FIRE[0], 0.7)
    canvas = Canvas(24, 42, paint)
    for index, x in enumerate(range(0, 24, 6)):
        board(rng, canvas, x, 6, mix(paint, shade, index % 2 * 0.22))
        # Boots have worn the paint off the foot of each board.
        for column in range(x + 1, x + 6):
            worn = rng.randint(1, 3)
            canvas.paint(block(column, 41 - worn, 1, worn), mix(paint, WOOD[4], 0.6))
    canvas.paint(block(0, 0, 24, 42) - block(1, 1, 22, 40), darker(shade, 0.4))
    canvas.paint(block(1, 1, 22, 1), mix(paint, FIRE[3], 0.35))
    inks = KEY | {"s": shade}
    hinge = "1n............ nn11111111.1n. mmm2mmm2mmmmmm mmssssssss.mms ss..........s."
    for y in (6, 30):
        canvas.stamp(hinge, (0, y), inks)
    canvas.stamp(".mm... 4mm33n nmmnnm .yYs.s .YOs.. .YOs.. .mms.. ..ss..", (18, 18), inks)
    canvas.stamp("..b.. .bab. baaab ObaaO .OaO. ..O..", (10, 12), KEY)
    return canvas


def glazed(shades: list[Colour], glint: Colour) -> Canvas:
    """A window whose four panes run through `shades` from top to bottom."""
    pale = mix(STONE[3], WOOD[5], 0.45)
    canvas = Canvas(24, 20, mix(pale, WOOD[2], 0.55))
    canvas.paint(block(0, 0, 23, 19), pale)
    canvas.paint(block(0, 0, 23, 1) | block(0, 17, 24, 1), mix(pale, STONE[4], 0.6))
    canvas.paint(block(3, 18, 5, 1) | block(14, 18, 3, 1), mix(pale, WOOD[3], 0.35))
    for x in (2, 13):
        for y, height, first in ((2, 7, 0), (10, 7, 1)):
            pane = block(x, y, 9, height)
            canvas.paint(pane, shades[first + 1])
            canvas.paint(pane & oval(12, 17 if first else 10, 8, 5), shades[first + 2])
            canvas.paint(pane - moved(pane, 1, 1), shades[first])
    for x, y in ((4, 7), (15, 15)):
        stroke = line((x, y), (x + 4, y - 4))
        canvas.paint(stroke | moved(stroke, 1, 0) | line((x + 4, y), (x + 6, y - 2)), glint)
    return canvas


def window(_: Random) -> Canvas:
    return glazed([NIGHT[1], NIGHT[2], mix(NIGHT[2], WATER[0], 0.8), NIGHT[3]], WATER[2])


def window_lit(_: Random) -> Canvas:
    return glazed(
        [FIRE[2], mix(FIRE[2], FIRE[3], 0.6), FIRE[3], FIRE[4]], mix(FIRE[3], FIRE[4], 0.6)
    )


def main() -> None:
    for draw in (log, log_end, floor, roof, gable, trim, stone, door, window, window_lit):
        draw(Random(draw.__name__)).save(f"cabin/{draw.__name__}")


if __name__ == "__main__":
    main()
