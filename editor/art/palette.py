"""The colours of data/palette.toml, and where generated art goes."""

import tomllib
from pathlib import Path

DATA = Path(__file__).resolve().parents[2] / "data"

Colour = tuple[int, int, int, int]
CLEAR: Colour = (0, 0, 0, 0)

_RAMPS: dict[str, list[str]] = tomllib.loads((DATA / "palette.toml").read_text())["ramps"]


def ramp(name: str) -> list[Colour]:
    """The colours of one ramp, dark to light."""
    return [(r, g, b, 255) for r, g, b in map(bytes.fromhex, _RAMPS[name])]


def mix(first: Colour, second: Colour, amount: float) -> Colour:
    """A step between two palette colours, for surfaces that need less contrast than a ramp has."""
    r, g, b, a = (round(x + (y - x) * amount) for x, y in zip(first, second, strict=True))
    return (r, g, b, a)
