"""Tools for the player's `grip` bone. The fist is at the origin, the handle runs up through it,
and the edge faces the front. No part is thinner than a pixel."""

import sys
from collections.abc import Sequence
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))

from figure import Figure, Ring
from modelling import Paint, Texel, chance, export, octagon
from palette import Colour, mix, ramp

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


def shaft(model: Figure, foot: float, top: float, paint: Paint) -> None:
    """A handle with a dark butt, like the axe's."""
    model.tube(
        [
            Ring((0, 0, foot), 0.08, 0.09, paint=WOOD[2]),
            Ring((0, 0, foot + 0.1), 0.075, 0.075, paint=paint),
            Ring((0, 0, top), 0.07, 0.07),
        ],
        sides=4,
    )


def cord(texel: Texel) -> Colour:
    return mix(WOOD[5], FIRE[4], 0.5) if texel.row % 2 else WOOD[3]


def flint(texel: Texel) -> Colour:
    return STONE[0] if chance(*(texel.at * 14)) < 0.3 else STONE[1]


def stone_axe(model: Figure) -> None:
    shaft(model, -0.2, 0.64, WOOD[4])
    model.tube(
        [
            Ring((0, 0.17, 0.5), 0.08, 0.1, paint=flint),
            Ring((0, 0.07, 0.5), 0.14, 0.18),
            Ring((0, -0.17, 0.49), 0.15, 0.27, paint=STONE[3]),
            Ring((0, -0.3, 0.48), 0.05, 0.17),
        ]
    )
    model.box((0, 0, 0.37), (0.165, 0.1, 0.25), cord)


def pickaxe(model: Figure) -> None:
    shaft(model, -0.2, 0.68, WOOD[5])
    model.tube(
        [
            Ring((0, 0.36, 0.48), 0.1, 0.05, paint=STONE[4]),
            Ring((0, 0.23, 0.56), 0.09, 0.08, paint=STONE[2]),
            Ring((0, 0, 0.6), 0.11, 0.12),
            Ring((0, -0.24, 0.55), 0.08, 0.09, paint=STONE[4]),
            Ring((0, -0.43, 0.42), 0.04, 0.04),
        ],
        sides=4,
    )
    model.box((0, 0, 0.51), (0.14, 0.13, 0.16), STONE[0])


def spear(model: Figure) -> None:
    shaft(model, -0.5, 1.0, WOOD[5])
    model.box((0, 0, 0.8), (0.1, 0.1, 0.06), FIRE[1])
    model.box((0, 0, 0.86), (0.1, 0.1, 0.15), cord)
    # The point is thick as well as broad, or it would vanish when seen edge on.
    model.tube(
        [
            Ring((0, 0, 1.0), 0.07, 0.07, paint=STONE[2]),
            Ring((0, 0, 1.12), 0.13, 0.18, paint=STONE[4]),
            Ring((0, 0, 1.4), 0, 0),
        ]
    )


def fishing_rod(model: Figure) -> None:
    model.tube(
        [
            Ring((0, 0, -0.22), 0.08, 0.08, paint=WOOD[2]),
            Ring((0, 0, 0.16), 0.08, 0.08, paint=lambda t: WOOD[3 if t.row == 0 else 5]),
            Ring((0, -0.01, 0.55), 0.06, 0.06),
            Ring((0, -0.06, 0.95), 0.055, 0.055),
            Ring((0, -0.15, 1.25), 0.05, 0.05, paint=FIRE[1]),
            Ring((0, -0.21, 1.38), 0.05, 0.05),
        ],
        sides=4,
    )
    model.rod((-0.05, -0.1, 0.22), (0.05, -0.1, 0.22), 0.09, STONE[4], STONE[1], sides=6)
    # The line hangs ahead of the tip, which is downwards when the rod is carried.
    model.rod((0, -0.21, 1.36), (0, -0.45, 1.27), 0.032, STONE[3])
    model.rod((0, -0.45, 1.27), (0, -0.52, 1.245), 0.07, FIRE[1], sides=6)
    model.rod((0, -0.52, 1.245), (0, -0.58, 1.22), 0.07, STONE[4], sides=6)


def brand(model: Figure) -> None:
    def rags(texel: Texel) -> Colour:
        wrap = (texel.row + texel.column // 2) % 3
        return mix(WOOD[5] if wrap else WOOD[3], WOOD[0], 0.7 * (texel.at.z > 0.52))

    shaft(model, -0.2, 0.4, WOOD[4])
    head = [(0.34, 0.11), (0.41, 0.19), (0.57, 0.2)]
    model.loft([octagon(0, 0, z, width, width) for z, width in head], rags, ends=WOOD[0])
    flame = [(0.57, 0.16), (0.66, 0.2), (0.76, 0.12), (0.88, 0.02)]
    model.loft(
        [octagon(0, 0, z, width, width) for z, width in flame],
        lambda t: FIRE[4 if t.at.z < 0.66 else 3 if t.at.z < 0.76 else 2],
        glows=True,
    )


def main() -> None:
    for draw in (axe, knife, torch, stone_axe, pickaxe, spear, fishing_rod, brand):
        model = Figure(draw.__name__)
        draw(model)
        model.build()
        export(f"held/{model.name}")


if __name__ == "__main__":
    main()
