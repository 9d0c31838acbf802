"""Draws the cards of the plants that grow in marshes, on shores and on the hills."""

import math
from random import Random

from foliage import FIRE, GRASS, PINE, STONE, SWAY, WATER, WOOD, bough
from palette import mix
from texels import Canvas, Point, Shape, line, moved, oval, tidied

# Each plant's tones, dark to light.
REED = [
    PINE[3],
    mix(GRASS[0], WOOD[4], 0.15),
    mix(GRASS[1], WOOD[5], 0.25),
    mix(GRASS[2], WOOD[5], 0.5),
]
SEDGE = [
    mix(PINE[3], WOOD[2], 0.45),
    mix(GRASS[0], WOOD[3], 0.55),
    mix(GRASS[1], WOOD[4], 0.65),
    mix(GRASS[2], WOOD[5], 0.6),
]
WILLOW = [
    mix(PINE[2], GRASS[0], 0.5),
    mix(GRASS[0], STONE[1], 0.2),
    mix(GRASS[1], STONE[2], 0.25),
    mix(GRASS[2], STONE[3], 0.25),
]
JUNIPER = [
    mix(PINE[1], WATER[0], 0.25),
    mix(PINE[2], WATER[0], 0.4),
    mix(PINE[3], WATER[1], 0.4),
    mix(GRASS[1], WATER[1], 0.45),
]
MAUVE = mix(FIRE[0], mix(STONE[1], STONE[2], 0.6), 0.63)
HEATHER = [
    mix(PINE[3], WOOD[1], 0.35),
    mix(GRASS[0], WOOD[2], 0.5),
    mix(MAUVE, WOOD[2], 0.45),
    mix(MAUVE, STONE[3], 0.08),
]
DEAD = [mix(tone, WOOD[4], 0.2) for tone in (mix(STONE[0], WOOD[0], 0.3), STONE[2], STONE[3])]

INKS = {
    "d": WOOD[1],
    "b": WOOD[2],
    "B": WOOD[3],
    "t": REED[3],
    "p": mix(WOOD[4], STONE[2], 0.4),
    "P": mix(WOOD[5], STONE[3], 0.35),
    "W": STONE[4],
    "w": mix(STONE[3], STONE[2], 0.3),
    "y": FIRE[3],
}
# What tops a stem. The stem meets the middle of the lowest row.
CATTAIL = ".t. .t. .Bb .Bb .Bd .bd .bd"
PLUME = "...PP ..PPp .PPp. .Pp.. ..p.."
COTTON = ".WW WWW Ww."

# The pads of each card: the middle, the half width, and where the notch points.
LILY_PADS = [
    [(6, 4, 4.6, 0.6), (16, 7, 5.4, 2.4), (7, 11, 3.2, 5.4)],
    [(14, 3, 3.6, 3.6), (6, 8, 5.2, 0.9)],
    [(5, 6, 4.2, 2.2), (14, 9, 6.0, 0.5)],
]
LILY = "...W... .W.W.W. WwWyWwW .WWWWW. ..www.."

# A dead tree's limbs, as chains of points from the trunk's axis at the middle of the card.
SNAG_TOP: list[list[Point]] = [
    [(0, -3), (7, -8), (10, -16), (9, -20)],
    [(7, -8), (14, -9), (17, -13)],
    [(0, -10), (-6, -14), (-8, -21)],
    [(0, 4), (-9, 0), (-13, -7), (-17, -9)],
    [(-9, 0), (-15, 1)],
]
SNAG_LIMBS: list[list[Point]] = [
    [(2, -1), (9, -3), (14, -8)],
    [(9, -3), (15, -1)],
    [(-2, 7), (-8, 5), (-10, 2)],
]


def blade(root: Point, lean: float, length: float, droop: float = 0) -> list[Shape]:
    """A curved blade in four parts, from its root to its tip."""
    points = [
        (root[0] + lean * up * up, root[1] - length * (up - droop * up**3))
        for up in (0, 0.3, 0.55, 0.8, 1)
    ]
    return [line(start, end) for start, end in zip(points, points[1:], strict=False)]


def stems(seed: str, size: tuple[int, int], count: int, head: str, heads: int) -> Canvas:
    """A strip of frames of upright stems, some with a head, behind shorter arching leaves."""
    width, height = size
    strip = Canvas(width * len(SWAY), height)
    rows = head.split()
    for frame in range(len(SWAY)):
        rng = Random(seed)
        middle = (frame + 0.5) * width
        headed = [(2 * i + 1) * count // (2 * heads) for i in range(heads)]
        for index in range(count):
            side = 2 * (index + rng.uniform(0.3, 0.7)) / count - 1
            length = (height - len(rows)) * rng.uniform(0.68, 1) * (1 - 0.2 * abs(side))
            lean = side * 2 + SWAY[frame - rng.randint(0, 1)]
            x, foot = middle + side * (width / 2 - 5), height - rng.randint(1, 3)
            for level, part in enumerate(blade((x, foot), lean, length)):
                tone = REED[max(level - (index not in headed), 0)]
                strip.paint(part | moved(part, level == 1, 0), tone)
            if index in headed:
                left = math.floor(x + lean) - len(rows[0]) // 2
                strip.stamp(head, (left, math.floor(foot - length) - len(rows) + 1), INKS)
        for index in range(count - 1):
            side = 2 * (index + rng.uniform(0.2, 0.8)) / (count - 1) - 1
            lean = side * width * 0.2 + SWAY[frame - 1] * 0.6
            root = (middle + side * width * 0.25, height - 1 - index % 2)
            parts = blade(root, lean, height * rng.uniform(0.4, 0.68), 0.15)
            for level, part in enumerate(parts):
                strip.paint(part | moved(part, level in (1, 2), 0), REED[level])
    return strip


def tussock(rng: Random, width: int, height: int) -> Canvas:
    """A fountain of blades over a dark stool."""
    canvas = Canvas(width, height)
    canvas.paint(oval(width / 2, height - 3, width * 0.26, 3), SEDGE[0])
    for count, reach, tones in ((7, 1.0, (0, 1, 2, 3)), (6, 0.66, (0, 2, 3, 3))):
        for index in range(count):
            side = 2 * (index + rng.uniform(0.3, 0.7)) / count - 1
            root = (width / 2 + side * 3, height - 1.5)
            length = (height - 1) * reach * rng.uniform(0.85, 1.05)
            parts = blade(root, side * (width / 2 - 2.5), length, 0.1 + 0.5 * side * side)
            for level, part in enumerate(parts):
                canvas.paint(part | moved(part, 0, level < 3), SEDGE[tones[level]])
    return canvas


def lily_pads(pads: list[tuple[int, int, float, float]], flowers: bool) -> Canvas:
    canvas = Canvas(22, 15)
    for index, (x, y, radius, notch) in enumerate(pads):
        pad = oval(x, y, radius, radius * 0.62)
        pad -= line((x, y), (x + 8 * math.cos(notch), y + 5 * math.sin(notch)))
        tone = mix(GRASS[1], GRASS[2], 0.35 * (index % 2))
        canvas.paint(moved(pad, 0, 1), mix(PINE[1], WATER[0], 0.6))
        canvas.paint(pad, tone)
        canvas.paint(pad - moved(oval(x, y, radius + 0.6, radius * 0.62), 0, 1), GRASS[2])
    if flowers:
        canvas.stamp(LILY, (9, 3), INKS)
    return canvas


def heather(rng: Random, width: int, height: int) -> Canvas:
    """A mound of short flowering spikes, laid from the back to the front."""
    canvas = Canvas(width, height)
    mound = oval(width / 2, height - 4, width / 2 - 1, height - 6)
    mound &= oval(width / 2, 2, width * 0.62, height - 2)
    canvas.paint(mound, HEATHER[0])
    for row, y in enumerate(range(3, height - 2, 2)):
        for column in range(row % 2 * 2, width, 4):
            x = column + rng.randint(0, 1)
            if (x, y) in mound:
                level = 3 - (y + rng.uniform(-2, 2) > height * 0.5)
                inks = {"#": HEATHER[level], "+": HEATHER[level - 1], "-": HEATHER[1]}
                spike = rng.choice((".#.. ###. ##++ .+-.", "#.#. #### +##+ .++.", "..#. .### +##+"))
                canvas.stamp(spike, (x - 2, y - 2 + rng.randint(0, 1)), inks)
    return canvas


def willow_leaves(rng: Random) -> Canvas:
    """Narrow leaves that fan upwards, each shading the ones beneath."""
    canvas = Canvas(24, 22)
    canvas.paint(oval(12, 14, 8.5, 7), WILLOW[0])
    for level, count, reach in ((3, 9, 11), (2, 8, 8.5), (2, 5, 5), (1, 4, 2)):
        for index in range(count):
            angle = 3.6 * ((index + rng.uniform(0.2, 0.8)) / count - 0.5)
            x, y = 12 + math.sin(angle) * reach * 0.7, 17 - math.cos(angle) * reach
            leaf = line((x, y), (x + math.sin(angle * 0.6) * 3, y - rng.uniform(3.5, 5)))
            leaf |= moved(sorted(leaf, key=lambda texel: texel[1])[1:], 1, 0)
            tone = level - (abs(angle) > 1.1)
            canvas.paint(moved(leaf, 0, 2), WILLOW[max(tone - 1, 0)])
            canvas.paint(leaf, WILLOW[tone])
    return canvas


def juniper(rng: Random) -> Canvas:
    """Prickly sprays that spread low from one root, with a few blue berries."""
    canvas = Canvas(26, 18)
    canvas.paint(oval(13, 13, 8, 4.5), JUNIPER[0])
    for count, reach in ((5, 1.0), (4, 0.68)):
        for index in sorted(range(count), key=lambda i: abs(2 * i - count + 1)):
            angle = 2.4 * (index / (count - 1) - 0.5) + rng.uniform(-0.12, 0.12)
            tip = (13 + math.sin(angle) * 13 * reach, 16 - math.cos(angle) * 15 * reach)
            body = bough((13, 16), tip, 3.6)
            canvas.paint(moved(body, 0, 1), JUNIPER[0])
            for tone, spread in ((1, 20.0), (2, 6.5), (3, 3.5)):
                canvas.paint(tidied(body & oval(*tip, spread, spread)), JUNIPER[tone])
    for x, y in rng.sample([(7, 11), (12, 7), (17, 10), (13, 13)], 2):
        canvas.paint([(x, y), (x + 1, y)], WATER[2])
    return canvas


def bare_limbs(limbs: list[list[Point]], width: int, height: int, spire: int) -> Canvas:
    """Limbs that thin as they go. A spire carries the trunk on up to a broken point."""
    canvas = Canvas(width, height)
    for limb in limbs:
        for index, (start, end) in enumerate(zip(limb, limb[1:], strict=False)):
            stroke = moved(line(start, end), width // 2, height // 2)
            thick = stroke | moved(stroke, index < len(limb) - 2, 0)
            canvas.paint(moved(thick, 0, 1), DEAD[0])
            canvas.paint(thick, DEAD[2 if index else 1])
    for up in range(-4 if spire else 0, spire):
        girth = round(5.4 - 4.4 * max(up, 0) / spire)
        for step in range(girth):
            tone = DEAD[0] if step == girth - 1 > 0 else DEAD[1 + (step == 1 or girth < 3)]
            canvas.paint([(width // 2 - (girth + 1) // 2 + step, height // 2 - up)], tone)
    return canvas


def main() -> None:
    cards = {
        "reeds_0": stems("reeds 0", (24, 34), 6, CATTAIL, 3),
        "reeds_1": stems("reeds 1", (24, 31), 6, PLUME, 3),
        "reeds_2": stems("reeds 2", (22, 26), 5, "t t", 3),
        "cotton_grass_0": stems("cotton 0", (20, 14), 3, COTTON, 3),
        "cotton_grass_1": stems("cotton 1", (18, 12), 3, COTTON, 2),
        "snag_top": bare_limbs(SNAG_TOP, 38, 48, 23),
        "snag_limbs": bare_limbs(SNAG_LIMBS, 32, 20, 0),
    }
    for i, pads in enumerate(LILY_PADS):
        cards[f"lily_pads_{i}"] = lily_pads(pads, flowers=i == 2)
    for i in range(2):
        cards[f"sedge_{i}"] = tussock(Random(50 + i), 22 - 4 * i, 15 - 3 * i)
        cards[f"heather_{i}"] = heather(Random(60 + i), 22 - 6 * i, 13 - 2 * i)
        cards[f"willow_leaves_{i}"] = willow_leaves(Random(70 + i))
        cards[f"juniper_{i}"] = juniper(Random(80 + i))
    for name, card in cards.items():
        card.save(f"plants/{name}")


if __name__ == "__main__":
    main()
