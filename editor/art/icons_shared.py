"""Colours and strokes that several groups of icons use."""

from PIL import ImageOps

from palette import Colour, mix
from sprite import FIRE, KEY, STONE, WATER, WOOD, Sprite

# The palette has no flesh, tan, copper or glass, so these letters mix them, dark to light.
MIXED = KEY | {
    "p": mix(FIRE[1], STONE[4], 0.3),
    "P": mix(FIRE[1], STONE[4], 0.6),
    "s": mix(WOOD[1], FIRE[0], 0.5),
    "t": mix(WOOD[2], FIRE[1], 0.4),
    "T": mix(WOOD[3], FIRE[2], 0.45),
    "g": mix(WOOD[5], STONE[4], 0.4),
    "h": mix(FIRE[4], STONE[4], 0.6),
    "W": mix(WATER[2], STONE[4], 0.5),
}


def painted(drawing: str) -> Sprite:
    """A sprite just large enough for a drawing in the letters of `MIXED`."""
    rows = drawing.split()
    s = Sprite(max(map(len, rows)), len(rows))
    s.stamp(0, 0, drawing, MIXED)
    return s


def shades(letters: str) -> list[Colour]:
    return [MIXED[letter] for letter in letters]


def fur(s: Sprite, letters: str) -> None:
    """Breaks the areas painted in a ramp, given dark to light, into short hanging tufts."""
    ramp = shades(letters)
    before = s.image.copy()
    for row, y in enumerate(range(1, before.height - 2, 4)):
        for column, x in enumerate(range(row % 2 * 2, before.width - 1, 4)):
            top = y + (column * 3 + row) % 2
            under = before.getpixel((x, top))
            for index, colour in enumerate(ramp[1:-1], 1):
                if under != colour:
                    continue
                for dx, dy, step in ((0, 0, 1), (0, 1, 1), (1, 1, -1)):
                    if before.getpixel((x + dx, top + dy)) == colour:
                        s.dots(ramp[index + step], x + dx, top + dy)


def symmetric(s: Sprite) -> None:
    """Mirrors the left half onto the right."""
    width, height = s.image.size
    left = s.image.crop((0, 0, width // 2, height))
    s.image.paste(ImageOps.mirror(left), (width - left.width, 0))


def log_end(s: Sprite, x: int, y: int) -> None:
    """The sawn end of a log, seven pixels across."""
    s.stamp(x, y, "..ddd.. .dfffc. dfeeefc dfefefc dfeeefc .cffec. ..ccb..", KEY)
