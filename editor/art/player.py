"""The player: a figure in a red parka, its rig, and the idle, walk and run clips."""

import math
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import bpy
from mathutils import Euler, Vector

sys.path.insert(0, str(Path(__file__).parent))

from modelling import Model, Point, Texel, export, octagon, rectangle
from palette import Colour, mix, ramp

NIGHT, STONE, WOOD, FIRE = ramp("night"), ramp("stone"), ramp("wood"), ramp("fire")
SKIN = mix(FIRE[4], FIRE[2], 0.35)

FPS = 30
HIP, KNEE, ANKLE = 0.74, 0.43, 0.12
SIDES = {"left": 1, "right": -1}


def parka(texel: Texel) -> Colour:
    if texel.normal.z < -0.9 or texel.at.z < 0.66:
        return FIRE[0]
    if texel.normal.y < -0.9:
        if texel.column == texel.width // 2:
            return FIRE[0]
        if 0.72 < texel.at.z < 0.82 and abs(texel.at.x) > 0.08:
            return FIRE[2]
    return FIRE[1]


def sleeve(texel: Texel) -> Colour:
    return mix(FIRE[1], FIRE[2], 0.4) if texel.at.z > 1.1 else FIRE[1]


def fur(texel: Texel) -> Colour:
    return STONE[3] if texel.normal.z < -0.1 and texel.column % 3 == 0 else STONE[4]


def head(texel: Texel) -> Colour:
    if texel.normal.y < -0.9:
        eye = texel.column in (1, texel.width - 2) and texel.row in (2, 3)
        return NIGHT[1] if eye else SKIN
    return SKIN if texel.at.y < -0.1 else WOOD[1]


def hat(texel: Texel) -> Colour:
    if texel.at.z < 1.64:
        return FIRE[0]
    return FIRE[3] if texel.at.z < 1.7 else FIRE[2]


def backpack(texel: Texel) -> Colour:
    if texel.normal.y > 0.9 and texel.column in (1, texel.width - 2):
        return FIRE[3] if texel.row == 3 else WOOD[1]
    return WOOD[4] if texel.at.z > 0.98 else WOOD[3]


def figure() -> Model:
    model = Model("player")
    model.bone = "chest"
    coat = [(0.6, 0.64, 0.46), (1.24, 0.54, 0.4)]
    model.loft([octagon(0, 0, *ring) for ring in coat], parka)
    collar = [(1.14, 0.48, 0.44), (1.23, 0.64, 0.58), (1.31, 0.56, 0.48)]
    model.loft([octagon(0, 0.03, *ring) for ring in collar], fur)
    model.box((0, 0.32, 0.76), (0.4, 0.26, 0.38), backpack)

    model.bone = "head"
    model.loft([octagon(0, -0.05, z, 0.48, 0.42) for z in (1.28, 1.6)], head)
    crown = [(-0.04, 1.58, 0.52, 0.45), (-0.02, 1.7, 0.48, 0.42), (0.03, 1.77, 0.26, 0.22)]
    model.loft([octagon(0, *ring) for ring in crown], hat)
    model.box((0, 0.05, 1.75), (0.13, 0.13, 0.1), STONE[4])

    for side, sign in SIDES.items():
        model.bone = f"arm_{side}"
        upper = [rectangle(0.38 * sign, 0, 0.92, 0.18, 0.2)]
        model.loft([*upper, rectangle(0.32 * sign, 0, 1.21, 0.18, 0.22)], sleeve)
        model.bone = f"forearm_{side}"
        model.box((0.39 * sign, 0, 0.76), (0.17, 0.18, 0.22), FIRE[1])
        model.box((0.39 * sign, 0, 0.61), (0.16, 0.2, 0.16), FIRE[2])
        x = 0.15 * sign
        model.bone = f"thigh_{side}"
        model.box((x, 0, KNEE - 0.05), (0.22, 0.23, 0.38), NIGHT[2])
        model.bone = f"shin_{side}"
        model.box((x, 0, ANKLE), (0.19, 0.2, 0.35), lambda t: NIGHT[2] if t.row > 2 else WOOD[4])
        model.bone = f"foot_{side}"
        boot = [rectangle(x, -0.05, 0, 0.22, 0.35), rectangle(x, -0.03, 0.16, 0.21, 0.29)]
        model.loft(boot, lambda t: WOOD[2] if t.at.z > 0.05 else WOOD[0])
    return model


def skeleton() -> list[tuple[str, str, Point]]:
    """Each bone's name, parent and joint, parents first."""
    bones: list[tuple[str, str, Point]] = [
        ("hips", "", (0, 0, HIP)),
        ("chest", "hips", (0, 0, HIP + 0.02)),
        ("head", "chest", (0, 0, 1.3)),
    ]
    for side, sign in SIDES.items():
        bones += [
            (f"arm_{side}", "chest", (0.32 * sign, 0, 1.14)),
            (f"forearm_{side}", f"arm_{side}", (0.39 * sign, 0, 0.94)),
            (f"thigh_{side}", "hips", (0.15 * sign, 0, HIP)),
            (f"shin_{side}", f"thigh_{side}", (0.15 * sign, 0, KNEE)),
            (f"foot_{side}", f"shin_{side}", (0.15 * sign, 0, ANKLE)),
        ]
    return bones


def rig(body: "bpy.types.Object") -> "bpy.types.Object":
    armature = bpy.data.objects.new("rig", bpy.data.armatures.new("rig"))
    bpy.context.collection.objects.link(armature)
    bpy.context.view_layer.objects.active = armature
    bpy.ops.object.mode_set(mode="EDIT")
    for name, parent, joint in skeleton():
        bone = armature.data.edit_bones.new(name)
        # All bones point up, so their axes are glTF's: X to the left, Y up, Z forward.
        bone.head, bone.tail = joint, Vector(joint) + Vector((0, 0, 0.1))
        bone.parent = armature.data.edit_bones.get(parent)
    bpy.ops.object.mode_set(mode="OBJECT")
    body.parent = armature
    body.modifiers.new("rig", "ARMATURE").object = armature
    return armature


@dataclass
class Pose:
    """How far the hips rise, and each bone's pitch (top forward), yaw and roll in radians."""

    rise: float
    turns: dict[str, Point]


@dataclass(frozen=True)
class Gait:
    """One stride. A planted foot moves back at `speed`, so it does not slide at that speed."""

    speed: float
    frames: int
    stance: float  # The share of the stride that a foot is planted for.
    lift: float
    crouch: float
    bounce: float  # Positive is highest over the planted foot; negative, between steps.
    lean: float
    swing: float
    elbow: float


WALK = Gait(
    2.6, 18, stance=0.45, lift=0.16, crouch=0.07, bounce=0.04, lean=0.06, swing=0.6, elbow=0.4
)
RUN = Gait(
    5.5, 16, stance=0.25, lift=0.36, crouch=0.06, bounce=-0.06, lean=0.3, swing=1.15, elbow=1.3
)


def leg(side: str, ahead: float, lift: float, rise: float, toe: float = 0) -> dict[str, Point]:
    """Bend a leg, whose halves are equally long, to put its foot ahead of and above its rest."""
    drop = HIP - ANKLE + rise - lift
    bend = math.acos(min(1, math.hypot(ahead, drop) / (HIP - ANKLE)))
    aim = math.atan2(ahead, drop)
    return {
        f"thigh_{side}": (-aim - bend, 0, 0),
        f"shin_{side}": (2 * bend, 0, 0),
        f"foot_{side}": (aim - bend + toe, 0, 0),
    }


def idle(phase: float) -> Pose:
    breath = (1 - math.cos(2 * math.tau * phase)) / 2
    rise = -0.04 * breath
    turns: dict[str, Point] = {
        "chest": (0.03 * breath, 0, 0),
        "head": (-0.14, 0.35 * math.sin(math.tau * phase) ** 3, 0),
    }
    for side, sign in SIDES.items():
        turns |= leg(side, 0.05 * sign, 0, rise)
        turns[f"arm_{side}"] = (0.05, 0, sign * (0.06 + 0.08 * breath))
        turns[f"forearm_{side}"] = (-0.25 - 0.15 * breath, 0, 0)
    return Pose(rise, turns)


def stride(gait: Gait, phase: float) -> Pose:
    reach = gait.speed * gait.frames / FPS * gait.stance / 2
    rise = gait.bounce * math.cos(2 * math.tau * (phase - gait.stance / 2)) - gait.crouch
    beat = math.cos(math.tau * (phase + 0.25 - gait.stance / 2))
    turns: dict[str, Point] = {
        "chest": (gait.lean, 0.16 * beat, 0),
        "head": (-0.1 - gait.lean * 0.9, -0.13 * beat, 0),
    }
    for side, sign in SIDES.items():
        step = (phase + (0 if sign > 0 else 0.5)) % 1
        if step <= gait.stance:
            turns |= leg(side, reach * (1 - 2 * step / gait.stance), 0, rise)
        else:
            flight = math.tau * (step - gait.stance) / (1 - gait.stance)
            # The foot kicks out behind, then reaches past its landing place.
            ahead = -reach * math.cos(flight / 2) - gait.lift * 0.6 * math.sin(flight)
            lift = gait.lift * math.sin(flight / 2)
            turns |= leg(side, ahead, lift, rise, toe=lift * (1.5 + 2.5 * math.sin(flight)))
        turns[f"arm_{side}"] = (gait.swing * beat * sign, 0, 0.15 * sign)
        turns[f"forearm_{side}"] = (-gait.elbow + 0.25 * beat * sign, 0, 0)
    return Pose(rise, turns)


def clip(
    armature: "bpy.types.Object", name: str, frames: int, pose_at: Callable[[float], Pose]
) -> None:
    """Key every bone on every frame of a loop."""
    animation = armature.animation_data or armature.animation_data_create()
    animation.action = bpy.data.actions.new(name)
    for frame in range(frames + 1):
        pose = pose_at(frame % frames / frames)
        for bone in armature.pose.bones:
            bone.location = (0, pose.rise if bone.name == "hips" else 0, 0)
            bone.rotation_quaternion = Euler(pose.turns.get(bone.name, (0, 0, 0))).to_quaternion()
            bone.keyframe_insert("location", frame=frame)
            bone.keyframe_insert("rotation_quaternion", frame=frame)
    track = animation.nla_tracks.new()
    track.name = name
    track.strips.new(name, 0, animation.action)
    animation.action = None


def main() -> None:
    armature = rig(figure().build())
    bpy.context.scene.render.fps = FPS
    clip(armature, "idle", 4 * FPS, idle)
    clip(armature, "walk", WALK.frames, partial(stride, WALK))
    clip(armature, "run", RUN.frames, partial(stride, RUN))
    export("player")


if __name__ == "__main__":
    main()
