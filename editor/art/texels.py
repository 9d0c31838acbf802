"""A small canvas for drawing shapes texel by texel, with no smoothing."""

import math
from collections.abc import Iterable, Mapping

from PIL import Image

from palette import CLEAR, DATA, Colour

Texel = tuple[int, int]
Point = tuple[float, float]
Shape = set[Texel]


class Canvas:
    """A picture. One with a background is a tile: shapes that leave an edge wrap round."""

    def __init__(self, width: int, height: int, background: Colour = CLEAR) -> None:
        self.width = width
        self.height = height
        self._wraps = background != CLEAR
        self._image = Image.new("RGBA", (width, height), background)

    def paint(self, shape: Iterable[Texel], colour: Colour) -> None:
        for x, y in shape:
            if self._wraps or (0 <= x < self.width and 0 <= y < self.height):
                self._image.putpixel((x % self.width, y % self.height), colour)

    def stamp(self, rows: str, at: Texel, inks: Mapping[str, Colour]) -> None:
        """Paints a drawing written as rows of letters, parted by spaces. A dot paints nothing."""
        for y, row in enumerate(rows.split()):
            for x, letter in enumerate(row):
                if letter != ".":
                    self.paint([(at[0] + x, at[1] + y)], inks[letter])

    def save(self, name: str) -> None:
        """Writes data/textures/NAME.png."""
        path = DATA / "textures" / f"{name}.png"
        path.parent.mkdir(parents=True, exist_ok=True)
        self._image.save(path, optimize=True)


def moved(shape: Iterable[Texel], dx: int, dy: int) -> Shape:
    return {(x + dx, y + dy) for x, y in shape}


def oval(x: float, y: float, rx: float, ry: float) -> Shape:
    return {
        (i, j)
        for i in range(math.floor(x - rx), math.ceil(x + rx))
        for j in range(math.floor(y - ry), math.ceil(y + ry))
        if math.hypot((i + 0.5 - x) / rx, (j + 0.5 - y) / ry) <= 1
    }


def line(start: Point, end: Point) -> Shape:
    """A stroke one texel thick."""
    x, y = math.floor(start[0]), math.floor(start[1])
    dx, dy = math.floor(end[0]) - x, math.floor(end[1]) - y
    steps = max(abs(dx), abs(dy), 1)
    return {(x + round(dx * i / steps), y + round(dy * i / steps)) for i in range(steps + 1)}


def tidied(shape: Shape) -> Shape:
    """The shape with its pinholes filled and its lone texels dropped."""
    sides = [moved(shape, dx, dy) for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))]
    return (shape & set.union(*sides)) | set.intersection(*sides)
