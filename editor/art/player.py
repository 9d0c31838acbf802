"""The player: a figure in a red parka, and its skeleton."""

import math
import sys
from pathlib import Path

from mathutils import Matrix, Vector

sys.path.insert(0, str(Path(__file__).parent))

from figure import Figure, Ring
from modelling import Point, Texel, octagon
from palette import Colour, mix, ramp
from player_clips import CLIPS
from posing import SIDES
from rigging import Limb, Skeleton, export_rigged

NIGHT, STONE, WATER = ramp("night"), ramp("stone"), ramp("water")
WOOD, FIRE = ramp("wood"), ramp("fire")
SKIN = mix(mix(FIRE[4], FIRE[2], 0.28), STONE[4], 0.15)
BLUSH = mix(SKIN, FIRE[1], 0.35)
RED = mix(FIRE[1], FIRE[2], 0.12)
GOLD = mix(FIRE[3], FIRE[2], 0.4)
FUR = STONE[4]
# Darker than grass in the sun, lighter than the forest floor in shade.
WOOL = mix(WATER[1], WATER[2], 0.3)

# The head leans back, so that a camera overhead sees the face and not only the hat.
HEAD = Matrix.Translation((0, -0.07, 1.46)) @ Matrix.Rotation(math.radians(-21), 4, "X")


def on_head(x: float, y: float, z: float) -> Point:
    x, y, z = HEAD @ Vector((x, y, z))
    return (x, y, z)


def skeleton() -> Skeleton:
    bones: dict[str, tuple[str, Point]] = {
        "hips": ("", (0, 0, 0.78)),
        "chest": ("hips", (0, 0, 0.84)),
        "head": ("chest", (0, -0.04, 1.28)),
        "eyes": ("head", on_head(0, -0.2, 0)),
        "lids": ("head", on_head(0, -0.15, 0)),
        "bobble": ("head", on_head(0, 0.03, 0.24)),
        "scarf": ("chest", (0.17, 0.12, 1.3)),
        "pack": ("chest", (0, 0.18, 1.15)),
    }
    limbs = []
    for side, sign in SIDES.items():
        arm = Limb(f"arm_{side}", f"forearm_{side}", f"hand_{side}", -1)
        leg = Limb(f"thigh_{side}", f"shin_{side}", f"foot_{side}", 1)
        limbs += [arm, leg]
        bones |= {
            arm.upper: ("chest", (0.26 * sign, 0, 1.15)),
            arm.lower: (arm.upper, (0.34 * sign, 0.02, 0.94)),
            arm.end: (arm.lower, (0.4 * sign, 0, 0.73)),
            leg.upper: ("hips", (0.13 * sign, 0, 0.78)),
            leg.lower: (leg.upper, (0.13 * sign, -0.03, 0.45)),
            leg.end: (leg.lower, (0.13 * sign, 0, 0.11)),
        }
    bones["grip"] = ("hand_right", (-0.42, 0, 0.65))
    return Skeleton(bones, limbs, steady=["grip"])


SKELETON = skeleton()


def parka(texel: Texel) -> Colour:
    return FIRE[0] if texel.normal.y < -0.8 and abs(texel.at.x) < 0.03 else RED


def hem(texel: Texel) -> Colour:
    return FIRE[0] if texel.normal.z < -0.9 else FUR


def face(texel: Texel) -> Colour:
    x, y, z = HEAD.inverted() @ texel.at
    if y > 0 or (z > 0.03 and abs(x) > 0.19):
        return WOOD[2]
    return BLUSH if 0.14 < abs(x) < 0.21 and -0.12 < z < -0.04 and y < -0.12 else SKIN


def canvas(texel: Texel) -> Colour:
    if texel.normal.y > 0.8 and abs(texel.at.x) < 0.05 and 0.88 < texel.at.z < 0.98:
        return FIRE[3]
    return WOOD[4] if texel.at.z > 0.96 else WOOD[2]


def trunk(model: Figure) -> None:
    model.tube(
        [
            Ring((0, 0, 0.63), 0.58, 0.44, "hips", hem),
            Ring((0, 0, 0.72), 0.57, 0.43, paint=parka),
            Ring((0, 0, 0.9), 0.48, 0.38, "hips chest"),
            Ring((0, 0, 1.14), 0.52, 0.38, "chest"),
            Ring((0, 0, 1.25), 0.36, 0.28),
        ],
        sides=8,
    )
    hood = [
        Ring((0, 0.1, 1.17), 0.5, 0.36, "chest", FUR),
        Ring((0, 0.085, 1.26), 0.62, 0.46),
        Ring((0, 0.07, 1.34), 0.5, 0.36),
    ]
    model.tube(hood, sides=8)
    model.tube(
        [
            Ring((0, -0.1, 1.15), 0.36, 0.3, "chest", FIRE[2]),
            Ring((0, -0.1, 1.22), 0.46, 0.42, paint=GOLD),
            Ring((0, -0.1, 1.29), 0.42, 0.38, "chest head"),
        ],
        sides=8,
    )
    tail = [
        Ring((0.17, 0.12, 1.32), 0.12, 0.05, "scarf", GOLD),
        Ring((0.27, 0.34, 1.24), 0.14, 0.05),
        Ring((0.3, 0.41, 1.06), 0.15, 0.05, paint=FIRE[2]),
        Ring((0.31, 0.43, 0.96), 0.15, 0.05),
    ]
    model.tube(tail, sides=4)
    model.tube(
        [
            Ring((0, 0.27, 0.8), 0.32, 0.2, "pack", canvas),
            Ring((0, 0.28, 1.06), 0.38, 0.26),
            Ring((0, 0.28, 1.15), 0.3, 0.2),
        ],
        sides=8,
    )


def head(model: Figure) -> None:
    model.bone = "head"
    skull = [(-0.2, 0.36, 0.39), (-0.11, 0.48, 0.43), (0.16, 0.48, 0.43)]
    model.loft([[on_head(*corner) for corner in octagon(0, 0, *ring)] for ring in skull], face)
    nose = [(-0.2, 0.07), (-0.255, 0.04)]
    model.tube([Ring(on_head(0, y, -0.075), w, w, paint=BLUSH) for y, w in nose], sides=4)
    model.tube(
        [
            Ring(on_head(0, 0, 0.12), 0.55, 0.5, paint=WATER[0]),
            Ring(on_head(0, 0.01, 0.19), 0.54, 0.48, paint=FIRE[4]),
            Ring(on_head(0, 0.02, 0.24), 0.47, 0.42, paint=WOOL),
            Ring(on_head(0, 0.03, 0.31), 0.36, 0.32),
            Ring(on_head(0, 0.04, 0.35), 0.16, 0.14, "head bobble"),
        ],
        sides=8,
    )
    model.bone = "bobble"
    bobble = [(0.33, 0.1), (0.4, 0.19), (0.47, 0.1)]
    model.tube([Ring(on_head(0, 0.05, z), w, w, paint=FUR) for z, w in bobble])
    # A painted eye one texel wide vanishes at a slant. A solid one always covers a pixel.
    # The lids wait inside the head until a pose swaps them for the eyes.
    for sign in SIDES.values():
        eye = [on_head(0.1 * sign, -0.213, z) for z in (-0.06, 0.045)]
        model.tube([Ring(end, 0.051, 0.036, "eyes", NIGHT[0]) for end in eye], sides=4)
        lid = [on_head(0.1 * sign, -0.15, z) for z in (-0.055, 0.01)]
        model.tube([Ring(end, 0.11, 0.03, "lids", WOOD[2]) for end in lid], sides=4)


def arm(model: Figure, limb: Limb) -> None:
    shoulder, elbow, wrist = map(SKELETON.joint, (limb.upper, limb.lower, limb.end))
    down = (wrist - elbow).normalized()
    model.tube(
        [
            Ring(shoulder.lerp(elbow, -0.35), 0.12, 0.14, limb.upper, RED),
            Ring(shoulder.lerp(elbow, 0.1), 0.2, 0.21),
            Ring(elbow, 0.18, 0.18, f"{limb.upper} {limb.lower}"),
            Ring(wrist - down * 0.06, 0.18, 0.18, limb.lower, FUR),
            Ring(wrist, 0.2, 0.2),
        ]
    )
    mitten = [(-0.01, 0.13), (0.09, 0.18), (0.17, 0.1)]
    model.tube([Ring(wrist + down * far, w, w, limb.end, GOLD) for far, w in mitten])


def leg(model: Figure, limb: Limb) -> None:
    hip, knee, ankle = map(SKELETON.joint, (limb.upper, limb.lower, limb.end))
    model.tube(
        [
            Ring(hip, 0.22, 0.24, limb.upper, NIGHT[3]),
            Ring(knee, 0.2, 0.21, f"{limb.upper} {limb.lower}"),
            Ring(knee.lerp(ankle, 0.45), 0.17, 0.18, limb.lower, WOOD[5]),
            Ring(knee.lerp(ankle, 0.62), 0.2, 0.21, paint=WOOD[2]),
            Ring(ankle, 0.17, 0.18, f"{limb.lower} {limb.end}"),
        ]
    )
    boot = [(0.1, 0.16, 0.15), (-0.12, 0.2, 0.15), (-0.22, 0.15, 0.09)]
    model.tube([Ring((ankle.x, y, h / 2), w, h, limb.end, WOOD[2]) for y, w, h in boot], sides=4)


def main() -> None:
    model = Figure("player")
    trunk(model)
    head(model)
    for limb in SKELETON.limbs:
        (leg if limb.is_leg else arm)(model, limb)
    export_rigged(model, SKELETON, CLIPS)


if __name__ == "__main__":
    main()
