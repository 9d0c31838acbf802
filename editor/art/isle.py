"""The heightmap of a small island, for new levels to start from.

A cell is a metre. X runs right and Z down the picture, both from its middle.
"""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Field = NDArray[np.float64]

SIZE = 129
# How far white lies above black. The import in `dev` must give the same as `--height`.
HEIGHT = 20.0
SEA_LEVEL = 4.0
# The level patch in the middle: its height above the sea, and its radius.
CLEARING, CLEARING_RADIUS = 2.5, 8.5
# The middle of the bay, and how much wider it is than long.
BAY = (4, 43, 1.15)

Z, X = np.indices((SIZE, SIZE), dtype=np.float64) - SIZE // 2


def ease(low: float, high: float, value: Field) -> Field:
    share = np.clip((value - low) / (high - low), 0, 1)
    return share * share * (3 - 2 * share)


def distance(x: float, z: float, stretch: float = 1) -> Field:
    return np.asarray(np.hypot((X - x) / stretch, Z - z))


def swell(length: float, seed: int) -> Field:
    """Waves about `length` apart, mostly within -1 to 1. The golden angle keeps them unaligned."""
    total = np.zeros_like(X)
    for i in range(6):
        turn = (i + seed) * 2.39996
        along = X * np.cos(turn) + Z * np.sin(turn)
        total += np.sin(along * 2 * np.pi / (length * (0.7 + 0.13 * i)) + seed * i * i)
    return total / 3


def inland() -> Field:
    """Roughly how far each point lies from the shore, and negative at sea."""
    coast = 51 - distance(0, 2) + 3 * swell(46, 1) + 1.5 * swell(19, 2)
    bay = distance(*BAY) - 18 + swell(23, 7)
    # A smooth minimum rounds the bay's two horns.
    return np.asarray(-4 * np.logaddexp(-coast / 4, -bay / 4))


def lowland(shore: Field) -> Field:
    """Metres above the sea. The game lays sand up to about 1.5, so a slow rise widens the beach."""
    bay = 1 - ease(22, 38, distance(*BAY))
    beach = CLEARING * np.tanh(shore / (6 + 8 * bay))
    knolls = 3 * (1 - ease(0, 20, distance(28, -8))) + 1.6 * (1 - ease(0, 15, distance(-30, 12)))
    meadows = (0.5 + 0.55 * swell(27, 3) + knolls) * ease(4, 17, shore) * (1 - bay)
    floor = -SEA_LEVEL * np.tanh(-shore / (9 + 13 * bay))
    return np.where(shore > 0, beach + meadows, floor)


def hill() -> Field:
    """A cliff faces the clearing and the bay, and a ramp on the east leads to the top."""
    reach = distance(-19, -25, 1.15) + 1.3 * swell(13, 4) + 0.5 * swell(6, 5)
    crag = 5.4 * (1 - ease(9.5, 14, reach)) + 2.2 * (1 - ease(0, 11, reach))
    crag += 0.7 * swell(5, 8) * ease(7, 11, reach) * (1 - ease(13, 16, reach)) * ease(-8, -14, X)
    tor = 2.8 * (1 - ease(2.5, 5, distance(-23, -28) + swell(6, 6)))
    ramp = 6.6 * np.clip((9 - X) / 23, 0, 1) * ease(-24, -16, X)
    ramp *= 1 - ease(2.5, 9, np.abs(Z + 27))
    return np.asarray(np.maximum(crag, ramp) + tor)


def heights() -> Field:
    land = lowland(inland()) + hill()
    land += (CLEARING - land) * (1 - ease(CLEARING_RADIUS, 17, distance(0, 0)))
    border = ease(56, SIZE // 2, np.maximum(np.abs(X), np.abs(Z)))
    return (land + SEA_LEVEL) * (1 - border)


def main() -> None:
    shades = np.rint(heights() / HEIGHT * 0xFFFF).astype(np.uint16)
    Image.fromarray(shades).save(Path(__file__).with_suffix(".png"))


if __name__ == "__main__":
    main()
