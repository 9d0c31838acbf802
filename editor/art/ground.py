"""Draws the seamless ground tiles, and the bark, rock and moss of solid things."""

import math
from collections.abc import Iterator
from random import Random

from palette import Colour, mix, ramp
from texels import Canvas, Point, Shape, line, moved, oval, tidied

PINE, GRASS, WOOD, STONE = ramp("pine"), ramp("grass"), ramp("wood"), ramp("stone")
TILE = 160


def spots(rng: Random, canvas: Canvas, count: int) -> list[Point]:
    """Places spread evenly over a tile, so that no clump betrays the repeat."""
    width, height = canvas.width, canvas.height
    places: list[Point] = []

    def room(place: Point) -> float:
        gaps = ((abs(place[0] - x), abs(place[1] - y)) for x, y in places)
        return min((math.hypot(min(x, width - x), min(y, height - y)) for x, y in gaps), default=0)

    for _ in range(count):
        tries = [(rng.uniform(0, width), rng.uniform(0, height)) for _ in range(4)]
        places.append(max(tries, key=room))
    return places


def blobs(rng: Random, canvas: Canvas, count: int, reach: float, lobe: float) -> Iterator[Shape]:
    """Lumpy patches, each of round lobes scattered about a centre."""
    for x, y in spots(rng, canvas, count):
        shape: Shape = set()
        for _ in range(2 + round(1.5 * (reach / lobe) ** 2)):
            radius = lobe * rng.uniform(0.75, 1.2)
            dx, dy = rng.gauss(0, reach / 2), rng.gauss(0, reach / 2)
            shape |= oval(x + dx, y + dy, radius, radius)
        yield tidied(shape)


def mottled(rng: Random, base: Colour, dark: Colour, light: Colour) -> Canvas:
    """A ground tile with faint broad patches under smaller, firmer ones."""
    canvas = Canvas(TILE, TILE, base)
    for tone, count, reach, lobe in (
        (mix(base, dark, 0.5), 26, 8, 2.6),
        (mix(base, light, 0.5), 26, 8, 2.4),
        (dark, 40, 2.5, 1.7),
        (light, 46, 3, 1.7),
    ):
        for blob in blobs(rng, canvas, count, reach, lobe):
            canvas.paint(blob, tone)
    return canvas


def lumps(rng: Random, canvas: Canvas, count: int, size: float, top: Colour, rim: Colour) -> None:
    """Pebbles or cushions. The dark rim goes all round, as the tile is seen from any side."""
    for x, y in spots(rng, canvas, count):
        rx, ry = size * rng.uniform(0.7, 1.3), size * rng.uniform(0.7, 1.3)
        canvas.paint(oval(x, y, rx + 1, ry + 1), rim)
        canvas.paint(oval(x, y, rx, ry), top)


def strands(rng: Random, canvas: Canvas, count: int, colour: Colour) -> None:
    """Short, thick strokes of straw or fallen needles."""
    for x, y in spots(rng, canvas, count):
        angle, length = rng.uniform(0, math.pi), rng.uniform(2, 5)
        stroke = line((x, y), (x + length * math.cos(angle), y + length * math.sin(angle)))
        canvas.paint(stroke | moved(stroke, 1, 0) | moved(stroke, 0, 1), colour)


def grass(rng: Random) -> Canvas:
    base = mix(GRASS[0], GRASS[1], 0.7)
    return mottled(rng, base, mix(GRASS[0], GRASS[1], 0.4), mix(GRASS[1], GRASS[2], 0.05))


def meadow(rng: Random) -> Canvas:
    base = mix(mix(GRASS[1], GRASS[2], 0.4), WOOD[5], 0.08)
    canvas = mottled(rng, base, mix(base, GRASS[1], 0.5), mix(base, GRASS[3], 0.16))
    strands(rng, canvas, 45, mix(base, WOOD[5], 0.16))
    return canvas


def moss(rng: Random) -> Canvas:
    base = mix(PINE[3], GRASS[0], 0.5)
    canvas = mottled(rng, base, mix(base, PINE[2], 0.25), mix(base, GRASS[1], 0.2))
    lumps(rng, canvas, 40, 2.8, mix(base, GRASS[1], 0.24), mix(base, PINE[2], 0.1))
    return canvas


def needles(rng: Random) -> Canvas:
    base = mix(mix(PINE[3], GRASS[0], 0.4), WOOD[2], 0.26)
    canvas = mottled(rng, base, mix(base, PINE[2], 0.25), mix(base, GRASS[0], 0.4))
    strands(rng, canvas, 70, mix(base, WOOD[1], 0.16))
    strands(rng, canvas, 90, mix(base, WOOD[4], 0.14))
    return canvas


def dirt(rng: Random) -> Canvas:
    base = mix(mix(WOOD[3], WOOD[4], 0.4), mix(GRASS[1], STONE[1], 0.35), 0.42)
    canvas = mottled(rng, base, mix(base, WOOD[2], 0.18), mix(base, WOOD[5], 0.13))
    lumps(rng, canvas, 26, 1.8, mix(base, STONE[2], 0.45), mix(base, WOOD[2], 0.3))
    return canvas


def gravel(rng: Random) -> Canvas:
    base = mix(mix(GRASS[1], STONE[1], 0.33), WOOD[3], 0.13)
    canvas = mottled(rng, base, mix(base, GRASS[0], 0.4), mix(base, STONE[2], 0.12))
    rim = mix(base, PINE[2], 0.17)
    lumps(rng, canvas, 130, 1.9, mix(base, STONE[2], 0.2), rim)
    lumps(rng, canvas, 45, 2.8, mix(base, STONE[2], 0.33), rim)
    return canvas


def pine_bark(rng: Random) -> Canvas:
    """Long plates between dark furrows."""
    canvas = Canvas(32, 64, mix(WOOD[2], PINE[2], 0.3))
    for x, y in spots(rng, canvas, 44):
        plate = oval(x, y, rng.uniform(1.2, 2), rng.uniform(4, 9))
        tone = mix(mix(WOOD[2], WOOD[3], rng.choice((0.1, 0.4, 0.7))), GRASS[0], 0.22)
        canvas.paint(moved(plate, 1, 1), WOOD[1])
        canvas.paint(plate, tone)
    return canvas


def birch_bark(rng: Random) -> Canvas:
    """Pale streaks, crossed by dark scars."""
    base = mix(STONE[3], GRASS[3], 0.4)
    canvas = Canvas(32, 64, base)
    for tone in (mix(base, STONE[2], 0.45), mix(base, STONE[4], 0.5)):
        for x, y in spots(rng, canvas, 12):
            canvas.paint(oval(x, y, 1.6, rng.uniform(5, 11)), tone)
    for x, y in spots(rng, canvas, 22):
        canvas.paint(line((x, y), (x + rng.randint(2, 4), y)), STONE[1])
    for x, y in spots(rng, canvas, 13):
        canvas.paint(oval(x, y, rng.uniform(2, 4), 1.2), mix(WOOD[0], STONE[0], 0.4))
    return canvas


def rock(rng: Random) -> Canvas:
    """Flat facets, some with a chipped edge, and spots of lichen."""
    size = 48
    canvas = Canvas(size, size, STONE[1])
    centres = spots(rng, canvas, 13)
    facets: list[Shape] = [set() for _ in centres]
    for x in range(size):
        for y in range(size):
            gaps = [
                math.hypot(math.remainder(x - cx, size), 1.4 * math.remainder(y - cy, size))
                for cx, cy in centres
            ]
            facets[gaps.index(min(gaps))].add((x, y))
    tones = (mix(STONE[1], STONE[0], 0.25), STONE[1], mix(STONE[1], STONE[2], 0.25))
    for index, facet in enumerate(facets):
        tone = mix(tones[index % 3], GRASS[2], 0.12)
        canvas.paint(facet, tone)
        if index % 2:
            below = {(x, (y + 1) % size) for x, y in facet}
            canvas.paint(facet - below, mix(tone, STONE[2], 0.45))
            canvas.paint(moved(below - facet, 0, -1), mix(tone, STONE[0], 0.55))
    for blob in blobs(rng, canvas, 5, 2.4, 1.4):
        canvas.paint(blob, mix(STONE[1], GRASS[3], 0.55))
    return canvas


def moss_top(rng: Random) -> Canvas:
    base = mix(mix(PINE[3], GRASS[0], 0.7), WOOD[4], 0.12)
    canvas = Canvas(48, 48, base)
    for tone, count in ((mix(base, PINE[3], 0.55), 12), (mix(base, GRASS[2], 0.25), 14)):
        for blob in blobs(rng, canvas, count, 3, 2):
            canvas.paint(blob, tone)
    for blob in blobs(rng, canvas, 8, 1.5, 1.4):
        canvas.paint(blob, mix(base, GRASS[3], 0.38))
    return canvas


def log_end(_: Random) -> Canvas:
    canvas = Canvas(16, 16, WOOD[2])
    pale, ring = mix(WOOD[4], WOOD[5], 0.6), mix(WOOD[3], WOOD[4], 0.8)
    for radius, tone in ((8, ring), (7, pale), (5.2, ring), (4.2, pale), (2.4, ring), (1, WOOD[3])):
        canvas.paint(oval(8, 8, radius, radius), tone)
    canvas.paint(line((9, 6), (12, 2)), WOOD[3])
    return canvas


def main() -> None:
    for folder, drawings in (
        ("ground", (grass, meadow, moss, needles, dirt, gravel)),
        ("solids", (pine_bark, birch_bark, rock, moss_top, log_end)),
    ):
        for draw in drawings:
            draw(Random(draw.__name__)).save(f"{folder}/{draw.__name__}")


if __name__ == "__main__":
    main()
