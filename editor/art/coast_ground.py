"""Draws the rock and the sand of the sea coast."""

import math
from collections.abc import Callable
from itertools import pairwise
from random import Random

from ground import GRASS, STONE, TILE, WOOD, blobs, lumps, mottled, spots
from palette import mix, ramp
from texels import Canvas, Shape, line, moved, oval, tidied
from wilds_ground import wrapped

FIRE, NIGHT = ramp("fire"), ramp("night")
# The rows at which beds part. Uneven beds do not look like masonry.
PARTINGS = (0, 24, 33, 63, 77, 84, 110, 121, 147)
SHELLS = (".##. #### .ss.", "###. #### .##s .ss.", "##. s## .ss")


def wave(rng: Random, *terms: tuple[int, float]) -> Callable[[float], float]:
    """A sum of sines that repeats with the tile. Each term is a count of cycles and a height."""
    phased = [(cycles, height, rng.uniform(0, math.tau)) for cycles, height in terms]
    return lambda t: sum(h * math.sin(t * math.tau * n / TILE + phase) for n, h, phase in phased)


def sea_cliff(rng: Random) -> Canvas:
    """Beds and joints. Their cracks open and close, so that from above they are a worn shelf."""
    base = mix(mix(STONE[1], STONE[2], 0.4), WOOD[4], 0.12)
    gap = mix(base, NIGHT[3], 0.62)
    canvas = Canvas(TILE, TILE, base)
    seams = []
    for row in PARTINGS:
        bend = wave(rng, (1, 2.2), (2, 1.6), (5, 0.9), (11, 0.5))
        seams.append([row + round(bend(x - x % 4)) for x in range(TILE)])
    seams.append([y + TILE for y in seams[0]])
    cracks: Shape = set()
    lips: Shape = set()
    for index, (upper, lower) in enumerate(pairwise(seams)):
        bed = mix(base, (STONE[2], STONE[0], mix(WOOD[5], STONE[1], 0.5))[index % 3], 0.2)
        start = rng.randrange(TILE)
        cuts = [start + TILE * i // 4 + rng.randint(-13, 13) for i in range(4)]
        lean = rng.uniform(-0.35, 0.35)
        for left, right in pairwise([*cuts, cuts[0] + TILE]):
            slab: Shape = set()
            for y in range(min(upper), max(lower)):
                shift = round(lean * (y - y % 3 - min(upper)))
                row_of = range(left + shift, right + shift)
                slab |= {(x, y) for x in row_of if upper[x % TILE] <= y < lower[x % TILE]}
            tone = mix(bed, rng.choice((STONE[0], STONE[2])), rng.uniform(0.04, 0.26))
            canvas.paint(slab, tone)
            for _ in range(len(slab) // 110):
                x, y = rng.choice(sorted(slab))
                flake = oval(x, y, rng.uniform(5, 13), rng.uniform(1.2, 3)) & slab
                canvas.paint((moved(flake, 1, 1) - flake) & slab, mix(tone, gap, 0.25))
                canvas.paint(flake, mix(tone, *rng.choice(((STONE[3], 0.13), (gap, 0.14)))))
            canvas.paint(slab - moved(slab, 0, -3), mix(tone, gap, 0.24))
            cracks |= (slab - moved(slab, 0, -1)) | (slab - moved(slab, -1, 0))
            lips |= slab - moved(slab, 0, rng.choice((1, 2)))
    closed = wrapped(set().union(*blobs(rng, canvas, 22, 9, 5)))
    cracks = wrapped(cracks) - closed
    canvas.paint(wrapped(lips) - closed, mix(base, STONE[3], 0.36))
    canvas.paint(cracks, mix(base, gap, 0.75))
    for blob in blobs(rng, canvas, 20, 7, 4):
        wide = cracks & wrapped(blob)
        canvas.paint(wide | moved(wide, 0, -1), gap)
    for place in spots(rng, canvas, 7):
        for _ in range(rng.randint(2, 4)):
            onward = (place[0] + rng.randint(-4, 4), place[1] + rng.randint(4, 8))
            canvas.paint(line(place, onward), mix(base, gap, 0.7))
            place = onward
    ochre = mix(FIRE[3], WOOD[4], 0.4)
    for index, (a, b) in enumerate(spots(rng, canvas, 15)):
        ink = ochre if index % 3 else GRASS[3]
        for _ in range(rng.randint(3, 6)):
            crust = oval(rng.gauss(a, 3.5), rng.gauss(b, 2), rng.uniform(1.2, 2.8), 1.5)
            canvas.paint(tidied(crust), mix(base, ink, rng.choice((0.3, 0.5))))
    return canvas


def beach(rng: Random) -> Canvas:
    base = mix(mix(WOOD[5], STONE[3], 0.52), GRASS[2], 0.04)
    shade = mix(WOOD[4], STONE[0], 0.55)
    canvas = mottled(rng, base, mix(base, shade, 0.07), mix(base, STONE[4], 0.1))
    rippled = wrapped(set().union(*blobs(rng, canvas, 24, 11, 6.5)))
    sway = wave(rng, (4, 1.8), (7, 1.2))
    # The ripples run on the diagonal, which lies level in the first view.
    for row in range(0, TILE, 10):
        bend = wave(rng, (3, 1), (9, 0.7))
        levels = [row - x + sway(x) + bend(x) for x in range(TILE + 1)]
        crest: Shape = set()
        for x in range(TILE):
            crest |= line((x, levels[x]), (x + 1, levels[x + 1]))
        crest = wrapped(crest) & rippled
        canvas.paint(tidied(moved(crest, 1, 1) | moved(crest, 1, 2)), mix(base, shade, 0.17))
        canvas.paint(tidied(crest | moved(crest, 0, 1)), mix(base, STONE[4], 0.26))
    lumps(rng, canvas, 6, 1.1, mix(base, STONE[1], 0.55), mix(base, shade, 0.15))
    for a, b in spots(rng, canvas, 12):
        for _ in range(rng.randint(2, 4)):
            speck = (round(rng.gauss(a, 3)), round(rng.gauss(b, 3)))
            canvas.stamp(rng.choice(("##", "# #")), speck, {"#": mix(base, shade, 0.36)})
    for a, b in spots(rng, canvas, 7):
        shell = mix(STONE[4], FIRE[2], rng.choice((0.04, 0.2)))
        inks = {"#": mix(base, shell, 0.8), "s": mix(base, shade, 0.45)}
        canvas.stamp(rng.choice(SHELLS), (round(a), round(b)), inks)
    return canvas


def main() -> None:
    for draw in (sea_cliff, beach):
        draw(Random(draw.__name__)).save(f"ground/{draw.__name__}")


if __name__ == "__main__":
    main()
