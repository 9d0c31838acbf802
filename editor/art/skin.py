"""Draws the window frames and small symbols in data/ui/skin, and the marks in data/ui/marks.

A container's frame is a 48x48 nine-slice with an 8 pixel border. Its edges and centre are tiled,
so whatever lies between pixels 8 and 39 must repeat every 32 pixels.
"""

from marks import save_marks
from palette import CLEAR, DATA, Colour, mix
from sprite import GRASS, NIGHT, PINE, STONE, WATER, WHITE, WOOD, Sprite, save

SIZE, BORDER, TILE = 48, 8, 32
LAST = SIZE - 1
CORNERS = [(x, y) for x in (0, SIZE - BORDER) for y in (0, SIZE - BORDER)]


def framed(floor: Sprite, bands: list[tuple[Colour, Colour]], cut: int) -> Sprite:
    """A floor inside eight bands, outermost first, each as (top and left, bottom and right)."""
    s = Sprite(SIZE, SIZE)
    for inset, (near, far) in enumerate(bands):
        end, corner = LAST - inset, max(cut - (inset + 1) // 2, 0)
        s.box(far, inset, inset, end, end, corner)
        s.box(near, inset, inset, end - 1, end - 1, corner)
    s.image.paste(floor.image, (BORDER, BORDER))
    return s


def on_edges(s: Sprite, colour: Colour, start: int, end: int, inset: int) -> None:
    """The same dash along all four edges."""
    for across in (inset, LAST - inset):
        s.line(colour, start, across, end, across)
        s.line(colour, across, start, across, end)


def wood() -> Sprite:
    base = mix(WOOD[0], WOOD[1], 0.4)
    grain, light = mix(base, WOOD[0], 0.55), mix(base, WOOD[1], 0.45)
    gap = mix(WOOD[0], NIGHT[0], 0.25)
    floor = Sprite(TILE, TILE, base)
    for y in (15, 31):
        floor.line(gap, 0, y, 31, y)
        floor.line(light, 0, (y + 1) % TILE, 31, (y + 1) % TILE)
    for x, y, length in (
        (0, 5, 13),
        (13, 6, 9),
        (19, 11, 12),
        (6, 20, 15),
        (0, 26, 7),
        (21, 27, 10),
    ):
        floor.line(grain, x, y, x + length, y)
    bands = [(NIGHT[0], NIGHT[0]), (WOOD[4], WOOD[1]), *[(WOOD[3], WOOD[3])] * 3]
    s = framed(floor, [*bands, (WOOD[2], WOOD[4]), (NIGHT[0], WOOD[0]), (gap, gap)], 1)
    on_edges(s, mix(WOOD[3], WOOD[2], 0.7), 10, 21, 3)
    on_edges(s, mix(WOOD[3], WOOD[2], 0.7), 21, 26, 4)
    on_edges(s, mix(WOOD[3], WOOD[4], 0.5), 29, 37, 2)
    for y in (6, LAST - 6):
        s.line(WOOD[1], 1, y, 5, y)
        s.line(WOOD[1], LAST - 5, y, LAST - 1, y)
    for x in (3, LAST - 4):
        for y in (3, LAST - 4):
            s.stamp(x, y, "ab bc", {"a": STONE[3], "b": STONE[1], "c": WOOD[0]})
    return s


def canvas() -> Sprite:
    base = mix(PINE[0], PINE[1], 0.35)
    floor = Sprite(TILE, TILE, base)
    weave = mix(base, PINE[2], 0.4)
    for y in range(0, TILE, 4):
        for x in range(0, TILE, 4):
            across = (x + y) % 8 == 0
            floor.line(weave, x + 1, y + 1, x + 1 + 2 * across, y + 3 - 2 * across)
    shadow = mix(PINE[0], NIGHT[0], 0.5)
    bands = [(NIGHT[0], NIGHT[0]), (GRASS[1], PINE[2]), *[(PINE[3], PINE[3])] * 3]
    s = framed(floor, [*bands, (PINE[2], GRASS[0]), (NIGHT[0], PINE[1]), (shadow, PINE[0])], 3)
    for start in range(BORDER + 2, BORDER + TILE, 8):
        on_edges(s, GRASS[3], start, start + 3, 3)
    for x, y in CORNERS:
        left, top = x + (x == 0), y + (y == 0)
        s.raised(WOOD[2:5], left, top, left + 6, top + 6, 1)
        s.stamp(left + 3, top + 3, "ab bb", {"a": WOOD[5], "b": WOOD[1]})
    return s


def metal() -> Sprite:
    base = mix(NIGHT[1], WATER[0], 0.15)
    floor = Sprite(TILE, TILE, base)
    for x, y, length in ((2, 3, 14), (18, 9, 12), (7, 15, 10), (0, 22, 8), (14, 27, 15)):
        floor.line(mix(base, NIGHT[2], 0.45), x, y, x + length, y)
    bands = [
        (NIGHT[0], NIGHT[0]),
        (WATER[2], WATER[0]),
        (WATER[1], WATER[1]),
        (STONE[3], STONE[1]),
        (STONE[2], STONE[3]),
        (STONE[0], STONE[1]),
        (NIGHT[0], NIGHT[3]),
        (NIGHT[1], NIGHT[2]),
    ]
    s = framed(floor, bands, 4)
    s.line(STONE[4], 3, 7, 3, 6, 6, 3, 7, 3)
    return s


def circuit() -> Sprite:
    base = mix(NIGHT[0], PINE[0], 0.55)
    trace = mix(PINE[0], PINE[1], 0.3)
    floor = Sprite(TILE, TILE, base)
    floor.line(trace, 0, 4, 8, 4, 12, 8, 20, 8, 24, 4, 31, 4)
    floor.line(trace, 0, 20, 5, 20, 9, 16, 13, 16)
    floor.line(trace, 31, 20, 27, 20, 23, 24, 23, 27)
    floor.line(trace, 0, 23, 7, 23, 11, 27)
    floor.line(trace, 31, 23, 29, 23)
    for x, y in ((15, 16), (23, 29), (12, 28), (28, 24), (26, 12)):
        floor.box(trace, x - 1, y - 1, x + 1, y + 1)
        floor.dots(base, x, y)
    bands = [(NIGHT[0], NIGHT[0]), (STONE[3], STONE[0]), *[(STONE[2], STONE[2])] * 2]
    inner = [(STONE[1], STONE[3]), (STONE[0], STONE[1]), (NIGHT[0], NIGHT[3]), (NIGHT[0], NIGHT[0])]
    s = framed(floor, bands + inner, 2)
    for start in (20, 23, 26):
        for inset in (2, 3):
            on_edges(s, STONE[1], start, start, inset)
    for x, y in CORNERS:
        left, top = x + (x == 0), y + (y == 0)
        s.raised(STONE[1:4], left, top, left + 6, top + 6, 1)
        screw = ".ddd. dlkld dkkkd dlkld .ddd."
        s.stamp(left + 1, top + 1, screw, {"d": STONE[0], "l": STONE[3], "k": NIGHT[2]})
    return s


def card() -> Sprite:
    s = Sprite(24, 24)
    s.box(NIGHT[0], 0, 0, 23, 23, 2)
    s.box(mix(NIGHT[3], STONE[0], 0.5), 1, 1, 22, 22, 2)
    s.box(NIGHT[1], 2, 2, 21, 21, 1)
    return s


def symbol(colour: Colour, drawing: str) -> Sprite:
    rows = drawing.split()
    s = Sprite(len(rows[0]), len(rows), CLEAR)
    s.stamp(0, 0, drawing, {"#": colour})
    return s


def main() -> None:
    close = """
        #.......# ##.....## .##...##. ..##.##.. ...###...
        ..##.##.. .##...##. ##.....## #.......#
    """
    take_all = """
        ...###... ...###... .#######. ..#####.. ...###...
        #...#...# #.......# ######### #########
    """
    tidy = """
        ####.#### ####.#### ####.#### ####.#### .........
        ####.#### ####.#### ####.#### ####.####
    """
    power = """
        ....#.... .##.#.##. ##..#..## ##..#..## ##..#..##
        ##.....## ##.....## .###.###. ..#####..
    """
    flame = """
        ....#.... ...##.... ...###..# #.####.## #########
        ####.#### ###...### .##...##. ..##.##..
    """
    crank = """
        .....#### ....##### ....##### ....##... ....##...
        #...##... ######... ######... #........
    """
    images = {
        "wood": wood(),
        "canvas": canvas(),
        "metal": metal(),
        "circuit": circuit(),
        "card": card(),
        "close": symbol(STONE[3], close),
        "lock": symbol(WHITE, "..###.. .#...#. .#...#. ####### ###.### ###.### ####### #######"),
        "tick": symbol(WHITE, "......# .....## ....### #..###. #####.. .###... ..#...."),
        "cross": symbol(WHITE, "##...## ###.### .#####. ..###.. .#####. ###.### ##...##"),
        "take_all": symbol(WHITE, take_all),
        "tidy": symbol(WHITE, tidy),
        "power": symbol(WHITE, power),
        "flame": symbol(WHITE, flame),
        "crank": symbol(WHITE, crank),
        "worn": symbol(WHITE, "...#... ...#... ####### .#####. ..###.. .##.##. .#...#."),
        "fill": Sprite(4, 4, WHITE),
    }
    for name, sprite in images.items():
        save(sprite.image, DATA / "ui" / "skin" / f"{name}.png")
    save_marks()


if __name__ == "__main__":
    main()
