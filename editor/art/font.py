"""Draws data/ui/font.png: code points 32 to 255 in 16 columns of 8x12 cells.

font_glyphs.txt holds blocks of drawings. A block's first line names its characters, and the
drawings below start at the top of a capital. Accented letters are composed here.
"""

import unicodedata
from pathlib import Path

from PIL import Image

from palette import CLEAR, DATA
from sprite import WHITE, save

Glyph = set[tuple[int, int]]

FIRST, COLUMNS, ROWS = 32, 16, 14
CELL_WIDTH, CELL_HEIGHT = 8, 12
CAPITAL_TOP, DESCENDER_TOP = 2, 9

CEDILLA = "\u0327"
# Each combining mark, drawn for letters of odd width and of even width.
MARKS = {
    "\u0300": ("#.. .#.", "#. .#"),
    "\u0301": ("..# .#.", ".# #."),
    "\u0302": (".#. #.#", ".##. #..#"),
    "\u0303": (".##.# #..#.", ".#.# #.#."),
    "\u0308": ("... #.#", ".... #..#"),
    "\u030a": ("### #.#", ".##. .##."),
    CEDILLA: (".#. ##.", ".# ##"),
}
DIAERESIS = "\u0308"


def inked(rows: list[str], left: int, top: int) -> Glyph:
    """The cell positions of a drawing's pixels."""
    return {
        (left + x, top + y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "#"
    }


def drawn_glyphs() -> dict[str, Glyph]:
    """Every drawing in font_glyphs.txt."""
    glyphs = {}
    text = Path(__file__).with_name("font_glyphs.txt").read_text(encoding="utf-8")
    for block in text.strip().split("\n\n"):
        lines = [line.split() for line in block.splitlines()]
        for character, *rows in zip(*lines, strict=True):
            glyphs[character] = inked(rows, 0, CAPITAL_TOP)
    return glyphs


def accented(character: str, glyphs: dict[str, Glyph]) -> Glyph:
    """A base letter with its mark, or nothing if the character is not such a pair."""
    parts = unicodedata.normalize("NFD", character)
    if len(parts) != 2 or parts[1] not in MARKS:
        return set()
    letter, mark = parts[0], parts[1]
    base = glyphs["ı" if letter == "i" else letter]
    width = 3 if letter == "i" else max(x for x, _ in base) + 1
    rows = MARKS[mark][width % 2 == 0].split()
    if mark == CEDILLA:
        top = DESCENDER_TOP
    elif letter.islower():
        top = 1
    else:
        # Dots that touched a capital would read as part of it.
        top = -1 if mark == DIAERESIS else 0
    return base | inked(rows, (width - len(rows[0])) // 2, top)


def main() -> None:
    glyphs = drawn_glyphs()
    sheet = Image.new("RGBA", (COLUMNS * CELL_WIDTH, ROWS * CELL_HEIGHT), CLEAR)
    for index in range(COLUMNS * ROWS):
        character = chr(FIRST + index)
        glyph = glyphs.get(character) or accented(character, glyphs)
        left = min((x for x, _ in glyph), default=0)
        row, column = divmod(index, COLUMNS)
        for x, y in glyph:
            if x - left >= CELL_WIDTH - 1 or not 0 <= y < CELL_HEIGHT:
                raise ValueError(f"{character!r} does not fit its cell")
            sheet.putpixel((column * CELL_WIDTH + x - left, row * CELL_HEIGHT + y), WHITE)
    save(sheet, DATA / "ui" / "font.png")


if __name__ == "__main__":
    main()
