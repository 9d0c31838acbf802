"""A small pixel canvas, shared by the icon, skin and font scripts."""

from collections.abc import Mapping
from pathlib import Path

from PIL import Image, ImageDraw

from palette import CLEAR, Colour, ramp

NIGHT, STONE, PINE, GRASS = ramp("night"), ramp("stone"), ramp("pine"), ramp("grass")
WATER, WOOD, FIRE = ramp("water"), ramp("wood"), ramp("fire")
# For images that the game tints.
WHITE: Colour = (255, 255, 255, 255)

# The letters of icon drawings, each group from dark to light.
KEY = dict(
    zip(
        "klmn" + "12345" + "uvw" + "abcdef" + "RrOYy" + "GHIJ",
        NIGHT + STONE + WATER + WOOD + FIRE + GRASS,
        strict=True,
    )
)


class Sprite:
    """An image drawn without anti-aliasing. Boxes include both of their corners."""

    def __init__(self, width: int, height: int, fill: Colour = CLEAR) -> None:
        self.image = Image.new("RGBA", (width, height), fill)
        self._draw = ImageDraw.Draw(self.image)

    def box(self, colour: Colour, x0: int, y0: int, x1: int, y1: int, cut: int = 0) -> None:
        """A filled rectangle with `cut` pixels taken off each corner."""
        for inset in range(cut + 1):
            self._draw.rectangle(
                (x0 + inset, y0 + cut - inset, x1 - inset, y1 - cut + inset), colour
            )

    def raised(
        self, shades: list[Colour], x0: int, y0: int, x1: int, y1: int, cut: int = 0
    ) -> None:
        """A box lit from the top left, in three shades from dark to light."""
        dark, middle, light = shades
        self.box(dark, x0, y0, x1, y1, cut)
        self.box(light, x0, y0, x1 - 1, y1 - 1, cut)
        self.box(middle, x0 + 1, y0 + 1, x1 - 1, y1 - 1, cut)

    def line(self, colour: Colour, *coordinates: int, width: int = 1) -> None:
        """A line through the points x, y, x, y and so on."""
        self._draw.line(coordinates, colour, width)

    def shape(self, colour: Colour, *coordinates: int) -> None:
        """A filled polygon with the corners x, y, x, y and so on."""
        self._draw.polygon(coordinates, colour, colour)

    def ring(self, colour: Colour, x0: int, y0: int, x1: int, y1: int, width: int = 1) -> None:
        """The rim of the ellipse that fills a box."""
        self._draw.ellipse((x0, y0, x1, y1), None, colour, width)

    def disc(self, colour: Colour, x0: int, y0: int, x1: int, y1: int) -> None:
        """The filled ellipse that fills a box."""
        self._draw.ellipse((x0, y0, x1, y1), colour)

    def dots(self, colour: Colour, *coordinates: int) -> None:
        """Single pixels at x, y, x, y and so on."""
        self._draw.point(coordinates, colour)

    def stamp(self, left: int, top: int, drawing: str, key: Mapping[str, Colour]) -> None:
        """A drawing with one word a row and one letter of `key` a pixel; dots are skipped."""
        for y, row in enumerate(drawing.split()):
            for x, letter in enumerate(row):
                if letter != ".":
                    self.dots(key[letter], left + x, top + y)

    def outlined(self) -> Image.Image:
        """The image with a dark line one pixel wide around it, cropped tight."""
        result = Image.new("RGBA", (self.image.width + 2, self.image.height + 2), CLEAR)
        for offset in ((0, 1), (2, 1), (1, 0), (1, 2)):
            result.paste(NIGHT[0], offset, self.image)
        result.paste(self.image, (1, 1), self.image)
        return result.crop(result.getbbox())


def drawn(drawing: str) -> Sprite:
    """A sprite just large enough for a drawing in the letters of `KEY`."""
    rows = drawing.split()
    s = Sprite(max(map(len, rows)), len(rows))
    s.stamp(0, 0, drawing, KEY)
    return s


def save(image: Image.Image, path: Path) -> None:
    """Writes a PNG, making its folder if needed."""
    path.parent.mkdir(parents=True, exist_ok=True)
    image.save(path, optimize=True)
