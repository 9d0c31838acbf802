"""Draws the plants' cards, one texel to a screen pixel. Light is from above; the game adds sun."""

import math
from random import Random

from palette import Colour, mix, ramp
from texels import Canvas, Point, Shape, line, moved, oval, tidied

PINE, GRASS, WOOD, STONE = ramp("pine"), ramp("grass"), ramp("wood"), ramp("stone")
WATER, FIRE = ramp("water"), ramp("fire")

# Each plant's tones, dark to light.
SPRUCE = [
    mix(PINE[0], PINE[1], 0.6),
    mix(PINE[1], PINE[2], 0.35),
    PINE[2],
    mix(PINE[2], PINE[3], 0.75),
    mix(PINE[3], GRASS[1], 0.35),
]
FIR = [mix(tone, WATER[i // 3], 0.38 if i else 0.2) for i, tone in enumerate(SPRUCE)]
BUSH = [
    mix(PINE[1], PINE[2], 0.8),
    mix(PINE[2], PINE[3], 0.55),
    mix(PINE[3], GRASS[0], 0.65),
    GRASS[1],
]
BIRCH = [
    mix(PINE[3], WOOD[4], 0.3),
    mix(GRASS[0], FIRE[3], 0.26),
    mix(GRASS[2], FIRE[3], 0.22),
    mix(GRASS[3], FIRE[3], 0.22),
]

SPRUCE_SIZES = [(64, 40), (56, 38), (48, 34), (40, 32), (32, 28), (24, 24), (14, 22)]
FIR_SIZES = [(50, 38), (44, 36), (38, 32), (32, 30), (26, 26), (20, 24), (12, 22)]
# Odd and even by turns, so that a tier's boughs hang between those of the next.
BOUGHS = (9, 8, 7, 6, 5, 4, 3)
LEADER = """
    ....3... ....3... ...43... ...332.. ..4332.. ..1323.. ...232.. ..33233. .4323234 .2143121
    ..1331.. ...21..."""

# A few leaves (#) and their shade (-). Turning by the golden angle spreads them evenly.
SPRIGS = (".##.. ####. -#### .--#-", "..##. .#### ####- -#--.", "##.## ##### -##-. .-#..")
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))

# How far a blade's tip leans in each frame of a tuft's flipbook.
SWAY = (0, 1, 0, -1)

UPRIGHT_FROND = """
    ...#... ..##... ..-+#.. .##+-.. ..-+##. ###+--. .--+### .##+--. ..-+##.
    ...+-.. ...+... ...-..."""
LEANING_FROND = """
    ......###. ...#.##+-# ...##++#.- .#.#+-+#.. .##++#.-.. .-#+-+#... .#++#.-... .-+-+#....
    .+-..-.... +-........ +........."""
DROOPING_FROND = """
    ....#.#.... ..#######.. .##++++###. #++-+-+-+## +-.-+-+-+-# -...-.-.-.-"""
FERNS = [
    [
        (UPRIGHT_FROND, 8, 0, False),
        (LEANING_FROND, 13, 3, False),
        (LEANING_FROND, 1, 4, True),
        (DROOPING_FROND, 13, 10, False),
        (DROOPING_FROND, 0, 10, True),
    ],
    [
        (LEANING_FROND, 2, 2, True),
        (LEANING_FROND, 12, 4, False),
        (DROOPING_FROND, 1, 9, True),
        (DROOPING_FROND, 12, 10, False),
    ],
]

SMALL_INKS = {
    "g": PINE[3],
    "G": GRASS[0],
    "W": STONE[4],
    "w": STONE[3],
    "y": mix(FIRE[3], GRASS[3], 0.4),
    "B": mix(WATER[2], STONE[4], 0.45),
    "b": mix(WATER[2], STONE[3], 0.15),
    "0": mix(STONE[0], PINE[2], 0.45),
    "1": mix(STONE[0], STONE[1], 0.5),
    "2": mix(STONE[1], STONE[2], 0.3),
    "3": STONE[2],
    "d": mix(WOOD[1], PINE[3], 0.4),
    "m": mix(WOOD[2], GRASS[0], 0.25),
    "l": mix(WOOD[3], GRASS[1], 0.2),
    "L": WOOD[4],
    "T": WOOD[5],
}
SMALL_THINGS = {
    "flowers_0": "..W..... .WyW.... ..w...W. ..g..WyW ..g...w. G.g..g.. .Gg.gG.. ..ggg...",
    "flowers_1": ".....B.. ....BBb. .B...b.. BBb..g.. .b...g.. .g..g..G ..g.g.G. ..Gggg..",
    "mushrooms_0": ".LTL.... LTLLl... lllll... .dwd.TL. ..w.Llll ..w..w.. .gwg.wg.",
    "pebbles_0": "..33.... .3322... 12221.32 01110.11 .000..00",
    "pebbles_1": "....332. ...32221 32.11110 211.000. 000.....",
    "twigs_0": """
        .........l.... ........lm.... Ll.....lm...lL
        dmlll.lmllllmd ..ddmllmdddd.. .....ddd......""",
}


def bough(root: Point, tip: Point, girth: float) -> Shape:
    """A tapering spray whose side twigs sweep towards its tip, leaving a toothed edge."""
    dx, dy = tip[0] - root[0], tip[1] - root[1]
    length = math.hypot(dx, dy)
    ux, uy = dx / length, dy / length
    shape = line(root, tip)
    for x, y in oval(root[0] + dx / 2, root[1] + dy / 2, length, length):
        px, py = x + 0.5 - root[0], y + 0.5 - root[1]
        along, across = px * ux + py * uy, abs(px * uy - py * ux)
        left = length - along
        if along > 0 and left > 0:
            tooth = (left + across * 1.1) % 4 / 4
            if across < min(girth, along * 0.45, 0.6 + left * 0.6) * (1.2 - 0.55 * tooth):
                shape.add((x, y))
    return tidied(shape)


def tier(
    rng: Random, size: tuple[int, int], count: int, tones: list[Colour], is_tip: bool
) -> Canvas:
    """A ring of boughs, drawn back to front. They darken inwards, under the tier above."""
    width, height = size
    canvas = Canvas(width, height)
    middle = width / 2
    depth = width * 0.25
    rim = height - depth - 3
    apex = (middle, 5.0 if is_tip else 1.0)
    core = oval(middle, rim - 1, middle * 0.68, depth * 0.85 + 1)
    for texel in sorted(core):
        core |= line(apex, texel)
    canvas.paint(core, tones[0])

    spread = 0.05
    angles = [
        -spread + (math.pi + 2 * spread) * (i + rng.uniform(-0.25, 0.25)) / (count - 1)
        for i in range(count)
    ]
    for angle in sorted(angles, key=math.sin):
        reach = rng.uniform(0.8 + 0.18 * math.cos(angle) ** 2, 1.02)
        dx = math.cos(angle) * (middle - 0.5) * reach
        tip = (middle + dx, rim + math.sin(angle) * depth * reach + rng.uniform(-1, 1))
        root = (middle + dx * 0.1, apex[1] + (tip[1] - apex[1]) * min(0.1 + width / 130, 0.4))
        body = bough(root, tip, 2.8 + width / 24)
        fringe = {(x, y + 2) for x, y in body if x % 2 == 0}
        canvas.paint(moved(body, 0, 1) | fringe, tones[0])
        canvas.paint(body, tones[1])
        for tone, start, girth in ((2, 0.3, 3.6), (3, 0.5, 2.6), (4, 0.68, 1.3)):
            base = (root[0] + (tip[0] - root[0]) * start, root[1] + (tip[1] - root[1]) * start - 1)
            canvas.paint(bough(base, (tip[0], tip[1] - 1), girth) & body, tones[tone])
    if is_tip:
        canvas.stamp(LEADER, (width // 2 - 4, 0), {str(i): tone for i, tone in enumerate(tones)})
    return canvas


def leaves(rng: Random, width: int, height: int, tones: list[Colour]) -> Canvas:
    """A ragged clump of sprigs, laid from the bottom up, each shading the ones beneath."""
    canvas = Canvas(width, height)
    rx, ry = width / 2 - 2.5, height / 2 - 2
    canvas.paint(oval(width / 2, height / 2 + 0.5, rx, ry), tones[0])
    count = width * height // 13
    turn = rng.uniform(0, math.tau)
    places = [
        (math.sin(turn + i * GOLDEN_ANGLE) * out, math.cos(turn + i * GOLDEN_ANGLE) * out)
        for i in range(count)
        for out in [math.sqrt((i + 1) / count)]
    ]
    for down, across in sorted(places, reverse=True):
        level = 1 + (down + rng.uniform(-0.3, 0.3) < 0.3) + (down + rng.uniform(-0.3, 0.3) < -0.55)
        at = (round(width / 2 + across * rx - 2.5), round(height / 2 + down * ry - 2))
        canvas.stamp(rng.choice(SPRIGS), at, {"#": tones[level], "-": tones[level - 1]})
    return canvas


def berry_leaves(rng: Random) -> Canvas:
    canvas = leaves(rng, 16, 13, BUSH)
    inks = {"h": mix(FIRE[1], FIRE[2], 0.5), "r": FIRE[1], "d": FIRE[0]}
    for x, y in rng.sample([(3, 5), (7, 8), (10, 4)], 2):
        canvas.stamp("hr rd", (x + rng.randint(0, 1), y - rng.randint(0, 1)), inks)
    return canvas


def tuft(rng: Random, width: int, height: int, count: int) -> Canvas:
    """A strip of frames of swaying blades, as multipliers of the ground: 128 leaves it as it is."""
    canvas = Canvas(width * len(SWAY), height)
    behind: list[Colour] = [(128, 128, 128, 255)] + [(108, 110, 112, 255)] * 3
    front: list[Colour] = [
        (128, 128, 128, 255),
        (140, 140, 136, 255),
        (153, 152, 143, 255),
        (168, 164, 150, 255),
    ]
    for tones, blades in ((behind, count - 2), (front, count)):
        for blade in range(blades):
            side = 2 * (blade + rng.uniform(0.2, 0.8)) / blades - 1
            length = round(height * rng.uniform(0.65, 1) * (1 - 0.4 * abs(side)))
            lag = rng.randint(0, 1)
            for frame in range(len(SWAY)):
                lean = side * 2 + SWAY[frame - lag] * length / 9
                for step in range(length):
                    up = step / (length - 1)
                    x = math.floor(width / 2 + side * (width / 2 - 3) + lean * up * up)
                    columns = {x, x + 1} if up < 0.45 else {x}
                    canvas.paint(
                        [(frame * width + c, height - 1 - step) for c in columns if 0 <= c < width],
                        tones[min(int(up * 4), 3)],
                    )
    return canvas


def fern(fronds: list[tuple[str, int, int, bool]]) -> Canvas:
    """Fronds from one crown, back to front: each a drawing, its corner, and if it is mirrored."""
    canvas = Canvas(24, 16)
    inks = {"#": mix(GRASS[1], GRASS[2], 0.75), "+": PINE[3], "-": mix(PINE[2], PINE[3], 0.25)}
    canvas.paint(oval(12, 14, 3.5, 2), inks["-"])
    for rows, x, y, mirrored in fronds:
        drawing = " ".join(row[::-1] if mirrored else row for row in rows.split())
        canvas.stamp(drawing, (x, y), inks)
    return canvas


def small_thing(rows: str) -> Canvas:
    canvas = Canvas(len(rows.split()[0]), len(rows.split()))
    canvas.stamp(rows, (0, 0), SMALL_INKS)
    return canvas


def main() -> None:
    for kind, sizes, tones in (("pine", SPRUCE_SIZES, SPRUCE), ("fir", FIR_SIZES, FIR)):
        for i, size in enumerate(sizes):
            name = f"{kind}_tier_{i}"
            tier(Random(name), size, BOUGHS[i], tones, size == sizes[-1]).save(f"plants/{name}")
    for i in range(3):
        leaves(Random(i), 16, 13, BUSH).save(f"plants/leaves_{i}")
        leaves(Random(10 + i), 20, 16, BIRCH).save(f"plants/birch_leaves_{i}")
        tuft(Random(20 + i), 12, 10, 3 + (i > 0)).save(f"plants/grass_{i}")
    for i in range(2):
        berry_leaves(Random(30 + i)).save(f"plants/berry_leaves_{i}")
        tuft(Random(40 + i), 14, 16, 5).save(f"plants/tall_grass_{i}")
        fern(FERNS[i]).save(f"plants/fern_{i}")
    for name, rows in SMALL_THINGS.items():
        small_thing(rows).save(f"plants/{name}")


if __name__ == "__main__":
    main()
