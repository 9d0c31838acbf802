"""Draws the ground and water of shores, marshes and hills, and cliff and timber for solids."""

import math
from random import Random

from ground import GRASS, PINE, STONE, TILE, WOOD, blobs, lumps, mottled, spots, strands
from palette import Colour, mix, ramp
from texels import Canvas, Shape, line, moved, oval, tidied

WATER, FIRE, NIGHT = ramp("water"), ramp("fire"), ramp("night")
LICHEN = mix(GRASS[3], STONE[2], 0.3)
# How thick each bed of a cliff is, from the top. They add up to its texture's height.
BEDS = (14, 9, 17, 11, 15, 8, 18, 10, 14, 12)


def sand(rng: Random) -> Canvas:
    base = mix(mix(WOOD[5], STONE[2], 0.5), GRASS[1], 0.16)
    canvas = mottled(rng, base, mix(base, WOOD[3], 0.11), mix(base, STONE[3], 0.14))
    lumps(rng, canvas, 12, 1.3, mix(base, STONE[1], 0.55), mix(base, STONE[0], 0.18))
    lumps(rng, canvas, 8, 1.7, mix(base, STONE[3], 0.4), mix(base, STONE[0], 0.25))
    return canvas


def mud(rng: Random) -> Canvas:
    base = mix(mix(WOOD[2], PINE[2], 0.35), STONE[0], 0.12)
    canvas = mottled(rng, base, mix(base, WOOD[0], 0.17), mix(base, WOOD[3], 0.22))
    for puddle in blobs(rng, canvas, 13, 3, 1.9):
        canvas.paint(grown(puddle), mix(base, WOOD[0], 0.24))
        canvas.paint(puddle, mix(base, WATER[1], 0.33))
    strands(rng, canvas, 22, mix(base, WOOD[4], 0.2))
    return canvas


def sedge(rng: Random) -> Canvas:
    base = mix(mix(GRASS[0], GRASS[1], 0.3), WOOD[4], 0.44)
    canvas = mottled(rng, base, mix(base, PINE[3], 0.22), mix(base, WOOD[4], 0.24))
    strands(rng, canvas, 50, mix(base, PINE[2], 0.2))
    strands(rng, canvas, 80, mix(base, WOOD[5], 0.17))
    return canvas


def heath(rng: Random) -> Canvas:
    base = mix(mix(GRASS[0], WOOD[3], 0.44), STONE[1], 0.2)
    canvas = mottled(rng, base, mix(base, WOOD[2], 0.2), mix(base, GRASS[1], 0.4))
    mauve = mix(FIRE[0], STONE[1], 0.5)
    for blob in blobs(rng, canvas, 30, 3.5, 1.6):
        canvas.paint(blob, mix(base, mauve, 0.33))
    for blob in blobs(rng, canvas, 16, 1.5, 1.3):
        canvas.paint(blob, mix(base, LICHEN, 0.2))
    return canvas


def leaves(rng: Random) -> Canvas:
    base = mix(mix(GRASS[1], GRASS[2], 0.12), WOOD[5], 0.12)
    canvas = mottled(rng, base, mix(base, GRASS[0], 0.25), mix(base, WOOD[5], 0.14))
    tones = (mix(base, WOOD[4], 0.45), mix(base, FIRE[3], 0.22), mix(base, FIRE[3], 0.4))
    for x, y in spots(rng, canvas, 34):
        for _ in range(rng.randint(2, 7)):
            at = (round(rng.gauss(x, 4.5)), round(rng.gauss(y, 4.5)))
            leaf = rng.choice(("##. .##", ".## ##.", "## ##", ".#. ### .#."))
            canvas.stamp(leaf, at, {"#": rng.choice(tones)})
    return canvas


def grown(shape: Shape) -> Shape:
    """The shape with one more texel on every side."""
    return shape.union(*(moved(shape, dx, dy) for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))))


def stone(rng: Random) -> Canvas:
    """Broad slabs. The cracks between them open and close, or they would look like paving."""
    base = mix(mix(STONE[1], GRASS[3], 0.3), WOOD[3], 0.17)
    canvas = mottled(rng, base, mix(base, STONE[0], 0.16), mix(base, STONE[2], 0.16))
    centres = spots(rng, canvas, 12)
    slabs: list[Shape] = [set() for _ in centres]
    for x in range(TILE):
        for y in range(TILE):
            u = x + 1.2 * math.sin(y * math.tau * 7 / TILE)
            v = y + 1.2 * math.sin(x * math.tau * 5 / TILE)
            offsets = [
                (math.remainder(u - i, TILE), math.remainder(v - j, TILE)) for i, j in centres
            ]
            gaps = [abs(dx + 0.3 * dy) ** 3 + abs(1.5 * dy - 0.3 * dx) ** 3 for dx, dy in offsets]
            slabs[gaps.index(min(gaps))].add((x, y))
    closed = wrapped(set().union(*blobs(rng, canvas, 20, 12, 6)))
    cracks: Shape = set()
    for index, slab in enumerate(slabs):
        tone = mix(base, (STONE[0], STONE[2])[index % 2], rng.uniform(0.1, 0.32))
        worn = wrapped(set().union(*blobs(rng, canvas, 22, 7, 3)))
        canvas.paint(slab - worn, tone)
        cracks |= (wrapped(moved(slab, 1, 0) | moved(slab, 0, 1)) - slab) - closed
    canvas.paint(moved(cracks, 1, 1) | moved(cracks, 0, 1), mix(base, STONE[2], 0.4))
    canvas.paint(cracks, mix(base, NIGHT[3], 0.55))
    for blob in blobs(rng, canvas, 16, 6, 3):
        canvas.paint(grown(cracks & blob), mix(base, GRASS[0], 0.7))
    for blob in blobs(rng, canvas, 22, 2.6, 1.4):
        canvas.paint(blob, mix(base, LICHEN, 0.4))
    return canvas


def wrapped(shape: Shape) -> Shape:
    return {(x % TILE, y % TILE) for x, y in shape}


def calm(rng: Random, base: Colour, dark: Colour, light: Colour) -> Canvas:
    """Water's smooth, broad patches, where land has lumpy ones."""
    canvas = Canvas(TILE, TILE, base)
    for tone in (dark, light):
        for blob in blobs(rng, canvas, 9, 10, 6.5):
            canvas.paint(blob, tone)
    return canvas


def ripples(rng: Random, canvas: Canvas, count: int, crest: Colour, glint: Colour) -> None:
    """Crescents. They lie level in the first view, and curve so as to be water from any other."""
    for index, (x, y) in enumerate(spots(rng, canvas, count)):
        for radius, reach in ((15, rng.uniform(6, 9)), (10, rng.uniform(3.5, 5)))[: 1 + index % 2]:
            middle = (x + radius * 0.7, y + radius * 0.7)
            wave = oval(x, y, radius, radius) & oval(*middle, reach, reach)
            wave -= oval(x - 2, y - 2, radius + 0.8, radius + 0.8)
            canvas.paint(tidied(wave), crest)
            if index % 3 == 0 and radius > 10:
                canvas.paint(tidied(wave & oval(*middle, 3, 3)), glint)


def shallows(rng: Random) -> Canvas:
    base = mix(mix(WATER[1], WATER[2], 0.68), GRASS[2], 0.1)
    canvas = calm(rng, base, mix(base, WATER[1], 0.12), mix(base, GRASS[3], 0.08))
    lumps(rng, canvas, 26, 1.8, mix(base, GRASS[3], 0.14), mix(base, WATER[1], 0.2))
    ripples(rng, canvas, 22, mix(base, STONE[3], 0.26), mix(base, STONE[4], 0.55))
    return canvas


def water(rng: Random) -> Canvas:
    base = mix(WATER[1], WATER[2], 0.2)
    canvas = calm(rng, base, mix(base, WATER[0], 0.09), mix(base, WATER[2], 0.09))
    ripples(rng, canvas, 6, mix(base, WATER[0], 0.2), mix(base, WATER[0], 0.2))
    ripples(rng, canvas, 18, mix(base, WATER[2], 0.6), mix(WATER[2], STONE[3], 0.4))
    return canvas


def deep_water(rng: Random) -> Canvas:
    base = mix(WATER[0], WATER[1], 0.66)
    canvas = calm(rng, base, mix(base, WATER[0], 0.18), mix(base, WATER[1], 0.18))
    ripples(rng, canvas, 6, mix(base, WATER[0], 0.4), mix(base, WATER[0], 0.4))
    ripples(rng, canvas, 13, mix(base, WATER[2], 0.3), mix(base, WATER[2], 0.75))
    return canvas


def bog_water(rng: Random) -> Canvas:
    base = mix(mix(WATER[0], WATER[1], 0.3), PINE[2], 0.45)
    canvas = calm(rng, base, mix(base, PINE[1], 0.2), mix(base, WATER[1], 0.18))
    ripples(rng, canvas, 11, mix(base, WATER[2], 0.24), mix(base, WATER[2], 0.55))
    weed = mix(GRASS[1], WOOD[4], 0.15)
    for x, y in spots(rng, canvas, 12):
        for _ in range(rng.randint(4, 9)):
            fleck = oval(rng.gauss(x, 3.5), rng.gauss(y, 3.5), rng.uniform(1, 2), 1.2)
            canvas.paint(tidied(fleck), mix(base, weed, rng.choice((0.45, 0.75))))
    return canvas


def crag(rng: Random, left: int, top: int, width: int, depth: int) -> Shape:
    """A slanting piece of a bed, with a stepped top and a ragged foot."""
    lean, dip = rng.uniform(-0.4, 0.4), rng.uniform(-0.12, 0.12)
    shape: Shape = set()
    rise = drop = 0
    for x in range(-1, width + 2):
        if rng.random() < 0.18:
            rise, drop = rng.randint(-1, 1), rng.randint(-3, 2)
        level = top + round(dip * (x - width / 2))
        shape |= {(left + x + round(lean * y), level + y) for y in range(rise, depth + drop)}
    return tidied(shape)


def cliff(rng: Random) -> Canvas:
    """Broken beds, laid from the bottom up so that each can shade the one beneath."""
    size = sum(BEDS)
    base = mix(mix(STONE[1], GRASS[3], 0.2), WOOD[3], 0.2)
    gap = mix(base, NIGHT[2], 0.68)
    canvas = Canvas(size, size, mix(base, STONE[0], 0.6))
    ledges: list[Shape] = []
    floor = size
    for depth in BEDS[::-1]:
        floor -= depth
        bed = mix(base, rng.choice((WOOD[3], STONE[0], STONE[1])), 0.22)
        left = rng.randrange(size)
        end = left + size
        while left < end:
            width = min(rng.randint(10, 34), end - left + 5)
            top = floor + rng.randint(-3, 3)
            block = crag(rng, left, top, width, depth)
            juts = rng.random() < 0.55
            tone = mix(bed, STONE[2] if juts else STONE[0], rng.uniform(0.08, 0.4))
            canvas.paint(moved(block, 1, 1 + 3 * juts), mix(tone, gap, 0.45))
            if juts:
                canvas.paint(moved(block, 0, 2), gap)
                lip = block - moved(block, 0, 3)
                ledges.append(lip & oval(left + width * rng.random(), top, width * 0.8, 14))
            canvas.paint(block, tone)
            for _ in range(width // 7):
                x = left + rng.randrange(width)
                facet = oval(x, top + depth, rng.uniform(1.5, 4), depth * rng.uniform(0.4, 0.9))
                canvas.paint(facet & block, mix(tone, gap, 0.22))
            left += width
    for ledge in ledges:
        canvas.paint(ledge, mix(base, STONE[3], 0.42))
    for start in spots(rng, canvas, 8):
        for _ in range(rng.randint(3, 6)):
            onward = (start[0] + rng.randint(-2, 2), start[1] + rng.randint(4, 8))
            canvas.paint(moved(line(start, onward), 1, 0), mix(base, gap, 0.55))
            canvas.paint(line(start, onward), gap)
            start = onward
    for ledge in rng.sample(ledges, 11):
        x, y = rng.choice(sorted(ledge))
        moss = ledge & oval(x, y, rng.uniform(5, 9), 4)
        drips = {(i, j + rng.randint(1, 3)) for i, j in sorted(moss)}
        canvas.paint(tidied(drips), PINE[3])
        canvas.paint(moss, GRASS[1])
    return canvas


def grained(rng: Random, base: Colour, dark: Colour, light: Colour, split: Colour) -> Canvas:
    """Bare wood: long streaks, a few splits, and two knots."""
    canvas = Canvas(32, 64, base)
    for tone in (dark, light):
        for x, y in spots(rng, canvas, 16):
            canvas.paint(oval(x, y, rng.uniform(0.9, 1.6), rng.uniform(7, 16)), tone)
    for x, y in spots(rng, canvas, 9):
        canvas.paint(line((x, y), (x + rng.randint(-1, 1), y + rng.randint(8, 18))), split)
    for x, y in spots(rng, canvas, 2):
        canvas.paint(oval(x, y, 2.4, 4), light)
        canvas.paint(oval(x, y, 1.3, 2), split)
    return canvas


def wall_log(rng: Random) -> Canvas:
    base = mix(WOOD[3], WOOD[4], 0.5)
    return grained(rng, base, mix(base, WOOD[3], 0.7), WOOD[4], mix(WOOD[2], WOOD[3], 0.4))


def dead_bark(rng: Random) -> Canvas:
    base = mix(mix(STONE[1], STONE[2], 0.6), WOOD[4], 0.22)
    dark, light = mix(base, STONE[0], 0.35), mix(base, STONE[3], 0.35)
    return grained(rng, base, dark, light, mix(STONE[0], WOOD[1], 0.4))


def planks(rng: Random) -> Canvas:
    """Four boards that run down the picture, each with one nailed joint."""
    base = mix(WOOD[4], WOOD[5], 0.15)
    seam = mix(WOOD[2], WOOD[3], 0.5)
    canvas = Canvas(32, 32, base)
    for board, (joint, wear) in enumerate(((4, 0.0), (20, 0.3), (11, 0.1), (27, 0.4))):
        left, tone = board * 8, mix(base, WOOD[3], wear)
        canvas.paint(((left + x, y) for x in range(8) for y in range(32)), tone)
        for x, ink in zip(rng.sample(range(2, 8), 4), (WOOD[3], WOOD[5]) * 2, strict=True):
            y = rng.randrange(32)
            canvas.paint(
                line((left + x, y), (left + x, y + rng.randint(6, 13))), mix(tone, ink, 0.3)
            )
        canvas.paint(line((left, 0), (left, 31)) | line((left, joint), (left + 7, joint)), seam)
        canvas.paint([(left + 2, joint + 2), (left + 6, joint + 2)], mix(tone, WOOD[1], 0.45))
    return canvas


def main() -> None:
    for folder, drawings in (
        ("ground", (sand, mud, sedge, stone, heath, leaves)),
        ("ground", (shallows, water, deep_water, bog_water)),
        ("solids", (cliff, wall_log, planks, dead_bark)),
    ):
        for draw in drawings:
            draw(Random(draw.__name__)).save(f"{folder}/{draw.__name__}")


if __name__ == "__main__":
    main()
