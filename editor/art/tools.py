"""Tools for the player's `grip` bone. The fist is at the origin, the handle runs up through it,
and the edge faces the front. No part is thinner than a pixel."""

import sys
from collections.abc import Sequence
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))

from figure import Figure, Ring
from modelling import Paint, export, octagon
from palette import ramp

NIGHT, STONE, WATER = ramp("night"), ramp("stone"), ramp("water")
WOOD, FIRE = ramp("wood"), ramp("fire")


def axe(model: Figure) -> None:
    model.tube(
        [
            Ring((0, 0, -0.2), 0.08, 0.1, paint=WOOD[2]),
            Ring((0, 0, -0.1), 0.075, 0.075, paint=WOOD[5]),
            Ring((0, 0, 0.64), 0.075, 0.08),
        ],
        sides=4,
    )
    model.tube(
        [
            Ring((0, 0.1, 0.51), 0.13, 0.15, paint=STONE[2]),
            Ring((0, -0.06, 0.51), 0.14, 0.16, paint=STONE[3]),
            Ring((0, -0.19, 0.5), 0.1, 0.3, paint=STONE[4]),
            Ring((0, -0.29, 0.5), 0.055, 0.34),
        ],
        sides=4,
    )


def knife(model: Figure) -> None:
    model.box((0, 0, -0.13), (0.07, 0.08, 0.23), WOOD[2])
    model.box((0, -0.01, 0.1), (0.09, 0.18, 0.05), FIRE[2])
    model.tube(
        [
            Ring((0, -0.01, 0.15), 0.055, 0.11, paint=lambda t: STONE[2 if t.at.y > 0.02 else 4]),
            Ring((0, -0.015, 0.36), 0.055, 0.12),
            Ring((0, 0.04, 0.5), 0, 0),
        ],
        sides=4,
    )


def torch(model: Figure) -> None:
    def barrel(rings: Sequence[tuple[float, float]], paint: Paint, glows: bool = False) -> None:
        model.loft([octagon(0, 0, z, width, width) for z, width in rings], paint, glows=glows)

    barrel([(-0.16, 0.11), (-0.11, 0.11)], STONE[3])
    barrel([(-0.11, 0.11), (0.2, 0.11), (0.27, 0.18)], WATER[1])
    barrel([(0.27, 0.19), (0.33, 0.19)], STONE[3])
    # The lens bulges, so that its glow shows from the side and from above.
    barrel([(0.33, 0.17), (0.39, 0.13)], FIRE[4], glows=True)
    model.face(octagon(0, 0, 0.395, 0.13, 0.13), FIRE[4], glows=True)
    model.box((0, 0.06, 0.12), (0.06, 0.05, 0.06), FIRE[1])


def main() -> None:
    for draw in (axe, knife, torch):
        model = Figure(draw.__name__)
        draw(model)
        model.build()
        export(f"held/{model.name}")


if __name__ == "__main__":
    main()
