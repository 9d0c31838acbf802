"""The wolf, the deer and the hare. Each has a dark back, a pale underside and one feature, drawn
large, that names it from above: a ruff and brush, antlers, or ears."""

import sys
from collections.abc import Mapping
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))

from animal_clips import DEER, HARE, WOLF
from figure import Figure, Ring
from modelling import Paint, Point, Texel
from palette import Colour, mix, ramp
from posing import SIDES
from rigging import Limb, Skeleton, export_rigged

NIGHT, STONE, WOOD, FIRE = ramp("night"), ramp("stone"), ramp("wood"), ramp("fire")

# Halves of the spine turn about the same point, so that the back can arch and curl.
PARENTS = {
    "body": "",
    "hips": "body",
    "chest": "body",
    "neck": "chest",
    "head": "neck",
    "jaw": "head",
    "ears": "head",
    "eyes": "head",
    "tail": "hips",
    "tail_tip": "tail",
}

# The top, middle and foot joints of a left leg.
Leg = tuple[Point, Point, Point]


def mirrored(point: Point, sign: int) -> Point:
    return (point[0] * sign, point[1], point[2])


def skeleton(joints: Mapping[str, Point], front: Leg, hind: Leg) -> Skeleton:
    """A leg bends the way its middle joint points at rest."""
    joints = {"hips": joints["body"], "chest": joints["body"], "eyes": joints["head"], **joints}
    bones = {name: (parent, joints[name]) for name, parent in PARENTS.items() if name in joints}
    limbs = []
    for pair, parent, leg in (("front", "chest", front), ("hind", "hips", hind)):
        for side, sign in SIDES.items():
            names = [f"{part}_{pair}_{side}" for part in ("thigh", "shin", "foot")]
            limbs.append(Limb(names[0], names[1], names[2], 1 if leg[1][1] < leg[0][1] else -1))
            for name, above, joint in zip(names, [parent, *names], leg, strict=False):
                bones[name] = (above, mirrored(joint, sign))
    return Skeleton(bones, limbs)


def coat(back: Colour, flank: Colour, belly: Colour) -> Paint:
    def paint(texel: Texel) -> Colour:
        if texel.normal.z > 0.75:
            return back
        return belly if texel.normal.z < -0.4 else flank

    return paint


def pair(model: Figure, rings: list[Ring], sides: int = 4) -> None:
    """A tube on the left, and its like on the right."""
    for sign in SIDES.values():
        model.tube(
            [Ring(mirrored(r.centre, sign), r.width, r.depth, r.bones, r.paint) for r in rings],
            sides,
        )


def eyes(model: Figure, centre: Point, paint: Paint) -> None:
    x, y, z = centre
    pair(model, [Ring((x, y, z + up), 0.055, 0.055, "eyes", paint) for up in (-0.03, 0.03)])


def legs(
    model: Figure,
    rig: Skeleton,
    paints: tuple[Colour, Colour, Colour],
    thickness: float,
    haunch: float,
    paws: tuple[float, float],
) -> None:
    """Four legs. `paints` go from thigh to paw; `paws` are the front and hind paws' lengths."""
    for limb in rig.limbs:
        top, middle, ankle = map(rig.joint, (limb.upper, limb.lower, limb.end))
        is_hind = "hind" in limb.end
        depth = haunch if is_hind else haunch * 0.7
        # The swell of a hind thigh stands in for the knee that these legs lack.
        swell = top.lerp(middle, 0.35)
        swell.y -= 0.2 * haunch * is_hind
        model.tube(
            [
                Ring(top.lerp(middle, -0.2), thickness, depth * 0.7, limb.upper, paints[0]),
                Ring(swell, thickness + 0.07, depth),
                Ring(middle, thickness, thickness * 1.1, f"{limb.upper} {limb.lower}", paints[1]),
                Ring(ankle, thickness * 0.85, thickness * 0.85, limb.lower),
            ]
        )
        length = paws[is_hind]
        model.bone = limb.end
        base = (ankle.x, ankle.y - (length - thickness) / 2, 0)
        model.box(base, (thickness, length, ankle.z + 0.01), paints[2])


def wolf() -> None:
    rig = skeleton(
        {
            "body": (0, 0.04, 0.78),
            "neck": (0, -0.26, 0.85),
            "head": (0, -0.52, 1.04),
            "jaw": (0, -0.66, 0.96),
            "ears": (0, -0.57, 1.17),
            "tail": (0, 0.46, 0.84),
            "tail_tip": (0, 0.64, 0.68),
        },
        front=((0.14, -0.23, 0.78), (0.14, -0.17, 0.42), (0.14, -0.24, 0.06)),
        hind=((0.13, 0.33, 0.78), (0.13, 0.52, 0.33), (0.13, 0.44, 0.06)),
    )
    # A little brown keeps the grey apart from rocks and blue shadows.
    dark, grey, pale = (mix(STONE[step], WOOD[3], 0.15) for step in (0, 2, 3))
    fur = coat(NIGHT[3], dark, pale)
    model = Figure("wolf")
    trunk = [
        Ring((0, 0.5, 0.78), 0.18, 0.18, "hips", fur),
        Ring((0, 0.35, 0.78), 0.35, 0.32),
        Ring((0, 0.12, 0.81), 0.29, 0.27, "hips chest"),
        Ring((0, -0.16, 0.76), 0.42, 0.48, "chest"),
        Ring((0, -0.38, 0.74), 0.26, 0.3),
    ]
    model.tube(trunk, sides=8)
    ruff = [
        Ring((0, -0.08, 0.85), 0.32, 0.28, "chest", coat(NIGHT[3], grey, pale)),
        Ring((0, -0.3, 0.89), 0.54, 0.54, "chest neck", coat(grey, STONE[4], STONE[4])),
        Ring((0, -0.57, 1.02), 0.3, 0.3, "head"),
    ]
    model.tube(ruff, sides=8)
    model.tube(
        [
            Ring((0, -0.48, 1.07), 0.28, 0.22, "head", coat(grey, pale, STONE[4])),
            Ring((0, -0.6, 1.04), 0.46, 0.32, paint=coat(dark, dark, STONE[4])),
            Ring((0, -0.75, 1.03), 0.2, 0.18, paint=coat(pale, STONE[4], STONE[4])),
            Ring((0, -0.9, 1.0), 0.15, 0.11, paint=NIGHT[0]),
            Ring((0, -0.96, 1.01), 0.1, 0.08),
        ]
    )
    mouth = coat(FIRE[1], STONE[4], STONE[3])
    jaw = [Ring((0, -0.66, 0.94), 0.16, 0.09, "jaw", mouth), Ring((0, -0.9, 0.94), 0.1, 0.06)]
    model.tube(jaw, sides=4)
    ear = [Ring((0.12, -0.56, 1.13), 0.15, 0.15, "ears", NIGHT[2]), Ring((0.18, -0.57, 1.37), 0, 0)]
    pair(model, ear)
    eyes(model, (0.09, -0.69, 1.11), FIRE[3])
    model.tube(
        [
            Ring((0, 0.44, 0.85), 0.11, 0.11, "tail", coat(grey, grey, pale)),
            Ring((0, 0.65, 0.69), 0.21, 0.2, "tail tail_tip"),
            Ring((0, 0.77, 0.5), 0.19, 0.18, "tail_tip", NIGHT[2]),
            Ring((0, 0.85, 0.32), 0, 0),
        ]
    )
    legs(model, rig, (dark, grey, pale), 0.125, haunch=0.3, paws=(0.17, 0.17))
    export_rigged(model, rig, WOLF)


def deer() -> None:
    rig = skeleton(
        {
            "body": (0, 0.03, 0.95),
            "neck": (0, -0.36, 0.98),
            "head": (0, -0.6, 1.46),
            "ears": (0, -0.58, 1.56),
            "tail": (0, 0.56, 1.08),
        },
        front=((0.12, -0.32, 0.92), (0.12, -0.35, 0.46), (0.12, -0.32, 0.07)),
        hind=((0.13, 0.4, 0.96), (0.13, 0.57, 0.47), (0.13, 0.48, 0.07)),
    )
    tan, cream = mix(WOOD[4], FIRE[2], 0.35), mix(WOOD[5], STONE[4], 0.65)
    saddle = mix(WOOD[3], FIRE[2], 0.2)
    hide = coat(saddle, tan, cream)
    model = Figure("deer")
    trunk = [
        Ring((0, 0.62, 0.97), 0.22, 0.24, "hips", cream),
        Ring((0, 0.5, 0.96), 0.4, 0.4, paint=hide),
        Ring((0, 0.08, 0.93), 0.38, 0.37, "hips chest"),
        Ring((0, -0.3, 0.93), 0.42, 0.5, "chest"),
        Ring((0, -0.5, 0.95), 0.24, 0.3),
    ]
    model.tube(trunk, sides=8)
    # A dark mane parts the head from the back when one is seen against the other.
    model.tube(
        [
            Ring((0, -0.33, 0.96), 0.3, 0.36, "chest neck", coat(WOOD[2], WOOD[2], WOOD[3])),
            Ring((0, -0.52, 1.22), 0.23, 0.26, "neck"),
            Ring((0, -0.61, 1.5), 0.18, 0.19, "neck head"),
        ]
    )
    model.tube(
        [
            Ring((0, -0.51, 1.53), 0.17, 0.15, "head", coat(tan, tan, cream)),
            Ring((0, -0.66, 1.52), 0.28, 0.24),
            Ring((0, -0.84, 1.46), 0.15, 0.14, paint=cream),
            Ring((0, -0.9, 1.445), 0.13, 0.12, paint=WOOD[0]),
            Ring((0, -0.95, 1.44), 0.09, 0.08),
        ]
    )
    eyes(model, (0.095, -0.72, 1.56), NIGHT[0])
    ear = [
        Ring((0.09, -0.57, 1.55), 0.06, 0.05, "ears", saddle),
        Ring((0.21, -0.54, 1.6), 0.12, 0.06),
        Ring((0.34, -0.52, 1.66), 0, 0),
    ]
    pair(model, ear)
    beam = [
        Ring((0.06, -0.62, 1.6), 0.06, 0.06, "head", cream),
        Ring((0.25, -0.44, 1.8), 0.065, 0.065),
        Ring((0.32, -0.3, 2.06), 0.04, 0.04),
    ]
    pair(model, beam, sides=3)
    for root, tip in (
        ((0.12, -0.56, 1.68), (0.17, -0.78, 1.84)),
        (beam[1].centre, (0.42, -0.58, 2.02)),
    ):
        pair(model, [Ring(root, 0.06, 0.06, "head", cream), Ring(tip, 0.04, 0.04)], sides=3)
    tail = [
        Ring((0, 0.54, 1.1), 0.09, 0.07, "tail", saddle),
        Ring((0, 0.66, 1.05), 0.17, 0.1, paint=STONE[4]),
        Ring((0, 0.8, 0.92), 0, 0),
    ]
    model.tube(tail, sides=4)
    legs(model, rig, (tan, WOOD[3], WOOD[0]), 0.085, haunch=0.3, paws=(0.1, 0.1))
    export_rigged(model, rig, DEER)


def hare() -> None:
    """Twice life size, and half into its winter coat, or it would be lost in the grass."""
    rig = skeleton(
        {
            "body": (0, 0.02, 0.28),
            "neck": (0, -0.14, 0.34),
            "head": (0, -0.2, 0.46),
            "ears": (0, -0.21, 0.6),
            "tail": (0, 0.29, 0.26),
        },
        front=((0.07, -0.14, 0.3), (0.07, -0.07, 0.16), (0.07, -0.17, 0.04)),
        hind=((0.13, 0.12, 0.28), (0.13, 0.29, 0.13), (0.13, 0.14, 0.04)),
    )
    pale = mix(WOOD[5], STONE[4], 0.6)
    fur = coat(WOOD[4], WOOD[5], STONE[4])
    model = Figure("hare")
    trunk = [
        Ring((0, 0.31, 0.23), 0.18, 0.18, "hips", fur),
        Ring((0, 0.19, 0.27), 0.35, 0.36),
        Ring((0, 0.02, 0.29), 0.32, 0.32, "hips chest"),
        Ring((0, -0.14, 0.31), 0.25, 0.27, "chest"),
        Ring((0, -0.22, 0.38), 0.16, 0.18, "chest neck"),
    ]
    model.tube(trunk, sides=8)
    skull = [
        Ring((0, -0.13, 0.52), 0.16, 0.15, "head", coat(pale, STONE[4], STONE[4])),
        Ring((0, -0.25, 0.51), 0.29, 0.26),
        Ring((0, -0.4, 0.48), 0.13, 0.12, paint=mix(FIRE[1], STONE[4], 0.35)),
        Ring((0, -0.43, 0.48), 0, 0),
    ]
    model.tube(skull, sides=8)
    eyes(model, (0.088, -0.3, 0.55), NIGHT[0])
    ear = [
        Ring((0.055, -0.21, 0.59), 0.06, 0.06, "ears", STONE[4]),
        Ring((0.12, -0.17, 0.76), 0.1, 0.1),
        Ring((0.165, -0.12, 0.87), 0.085, 0.085, paint=WOOD[1]),
        Ring((0.19, -0.08, 0.95), 0.04, 0.04),
    ]
    pair(model, ear)
    scut = [(0.28, 0.08), (0.36, 0.17), (0.43, 0.08)]
    model.tube([Ring((0, y, y - 0.04), w, w, "tail", STONE[4]) for y, w in scut])
    legs(model, rig, (WOOD[5], pale, STONE[4]), 0.065, haunch=0.22, paws=(0.1, 0.22))
    export_rigged(model, rig, HARE)


if __name__ == "__main__":
    wolf()
    deer()
    hare()
