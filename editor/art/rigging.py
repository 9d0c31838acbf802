"""Turns poses into bone rotations, and exports a figure with its armature and clips.

Every bone points up at rest, so its axes are glTF's: X to the left, Y up, Z forward.
"""

import json
import math
import struct
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import bpy
from mathutils import Euler, Matrix, Quaternion, Vector

from figure import Figure
from modelling import Point, export
from palette import DATA
from posing import FPS, LIMP, ZERO, Clip, Pose, at

# A straight limb snaps as it starts to bend, so none is stretched beyond this share of its length.
STRETCH = 0.99
# A body that must sink for a foot eases there and back, by this many metres per frame squared.
SETTLE = 0.012
BONE_AXES = Matrix.Rotation(math.pi / 2, 4, "X")


@dataclass(frozen=True)
class Limb:
    """Two bones that bend to bring `end` to where a pose moves it.

    A foot moves and turns over the ground; any other end, in the space of the limb's parent.
    The yaw of `upper` swings the middle joint about the line from the limb's top to its end.
    """

    upper: str
    lower: str
    end: str
    bends: int  # 1 puts the middle joint ahead, like a knee; -1 behind, like an elbow.

    @property
    def is_leg(self) -> bool:
        return self.end.startswith("foot_")


def _turn(pose: Pose, bone: str) -> Quaternion:
    pitch, yaw, roll = map(math.radians, pose.get(bone, ZERO))
    return Euler((pitch, roll, yaw)).to_quaternion()


def _move(pose: Pose, bone: str) -> Vector:
    left, ahead, up = pose.get(at(bone), ZERO)
    return Vector((left, -ahead, up))


def _frame(along: Vector, hinge: Vector) -> Quaternion:
    along = along.normalized()
    across = (hinge - hinge.project(along)).normalized()
    return Matrix((across, along, across.cross(along))).transposed().to_quaternion()


@dataclass(frozen=True)
class Skeleton:
    """Each bone's parent and joint, parents first, and the limbs among them."""

    bones: Mapping[str, tuple[str, Point]]
    limbs: Sequence[Limb]
    # Bones that keep the turn a pose gives them whatever their parents do.
    steady: Sequence[str] = ()

    def joint(self, bone: str) -> Vector:
        return Vector(self.bones[bone][1])

    def solve(self, clip: Clip) -> list[dict[str, Matrix]]:
        """Each bone's place and turn in the model's space, on every frame and at the end."""
        poses = [clip.pose(frame / clip.frames) for frame in range(clip.frames + (not clip.loops))]
        known = {LIMP, *self.bones, *map(at, self.bones)}
        if unknown := {name for pose in poses for name in pose} - known:
            raise ValueError(f"the skeleton has no {sorted(unknown)}")

        # The body comes down to a planted foot that is out of reach; the foot never gives way.
        shortfalls = [self._shortfall(pose) for pose in poses]

        def sink(frame: int) -> float:
            gaps = [abs(frame - other) for other in range(len(poses))]
            if clip.loops:
                gaps = [min(gap, clip.frames - gap) for gap in gaps]
            return max(need - SETTLE * gap**2 for need, gap in zip(shortfalls, gaps, strict=True))

        frames = [self._place(pose, sink(frame)) for frame, pose in enumerate(poses)]
        return [*frames, frames[0]] if clip.loops else frames

    def _place(self, pose: Pose, sink: float) -> dict[str, Matrix]:
        placed = {"": Matrix.Translation((0, 0, -sink))}
        limbs = {limb.upper: limb for limb in self.limbs}
        for bone, (parent, _) in self.bones.items():
            if bone in placed:
                continue
            offset = self.joint(bone) - (self.joint(parent) if parent else Vector())
            head = placed[parent] @ (offset + _move(pose, bone))
            if bone in limbs:
                placed |= self._bend(limbs[bone], pose, head, placed[parent])
                continue
            inherited = Quaternion() if bone in self.steady else placed[parent].to_quaternion()
            placed[bone] = Matrix.LocRotScale(head, inherited @ _turn(pose, bone), None)
        return placed

    def _halves(self, limb: Limb) -> tuple[Vector, Vector]:
        top, middle, end = map(self.joint, (limb.upper, limb.lower, limb.end))
        return middle - top, end - middle

    def _reach(self, limb: Limb) -> float:
        return STRETCH * float(sum(half.length for half in self._halves(limb)))

    def _shortfall(self, pose: Pose) -> float:
        placed, most = self._place(pose, 0), 0.0
        for limb in self.limbs:
            move = _move(pose, limb.end)
            if limb.is_leg and move.z <= 0 and pose.get(LIMP, ZERO)[0] <= 0:
                span = placed[limb.upper].translation - self.joint(limb.end) - move
                most = max(most, span.z - math.sqrt(self._reach(limb) ** 2 - span.xy.length**2))
        return most

    def _bend(self, limb: Limb, pose: Pose, top: Vector, parent: Matrix) -> dict[str, Matrix]:
        carried = pose.get(LIMP, ZERO)[0] if limb.is_leg else 1
        goal = self.joint(limb.end) + _move(pose, limb.end)
        goal = goal.lerp(parent @ (goal - self.joint(self.bones[limb.upper][0])), carried)

        halves = self._halves(limb)
        upper, lower = (half.length for half in halves)
        line = (goal - top).normalized()
        span = min((goal - top).length, self._reach(limb))
        sideways = Vector((1, 0, 0))
        swivel = Quaternion(line, -math.radians(pose.get(limb.upper, ZERO)[1]))
        facing = parent.to_quaternion()
        # The hinge swings with the limb from down and ahead, so it flips only at up and behind.
        hinge = (
            swivel @ (facing @ Vector((0, -1, -1))).rotation_difference(line) @ facing @ sideways
        )
        along = (span**2 + upper**2 - lower**2) / (2 * span)
        bulge = math.sqrt(max(0, upper**2 - along**2)) * limb.bends
        middle = top + line * along + line.cross(hinge).normalized() * bulge
        end = top + line * span

        first, second = (
            _frame(posed, hinge) @ _frame(rest, sideways).inverted()
            for posed, rest in zip((middle - top, end - middle), halves, strict=True)
        )
        last = Quaternion().slerp(second, carried) @ _turn(pose, limb.end)
        return {
            limb.upper: Matrix.LocRotScale(top, first, None),
            limb.lower: Matrix.LocRotScale(middle, second, None),
            limb.end: Matrix.LocRotScale(end, last, None),
        }


def _armature(skeleton: Skeleton, body: "bpy.types.Object") -> "bpy.types.Object":
    armature = bpy.data.objects.new("rig", bpy.data.armatures.new("rig"))
    bpy.context.collection.objects.link(armature)
    bpy.context.view_layer.objects.active = armature
    bpy.ops.object.mode_set(mode="EDIT")
    for name, (parent, joint) in skeleton.bones.items():
        bone = armature.data.edit_bones.new(name)
        bone.head, bone.tail = joint, Vector(joint) + Vector((0, 0, 0.1))
        bone.parent = armature.data.edit_bones.get(parent)
    bpy.ops.object.mode_set(mode="OBJECT")
    body.parent = armature
    body.modifiers.new("rig", "ARMATURE").object = armature
    return armature


def _record(armature: "bpy.types.Object", skeleton: Skeleton, name: str, clip: Clip) -> None:
    """Key every bone on every frame, so that no clip inherits anything from the one before."""
    animation = armature.animation_data or armature.animation_data_create()
    animation.action = bpy.data.actions.new(name)
    for frame, placed in enumerate(skeleton.solve(clip)):
        for bone in armature.pose.bones:
            parent = skeleton.bones[bone.name][0]
            above = Matrix()
            if parent:
                above = placed[parent] @ Matrix.Translation(-skeleton.joint(parent))
            rest = above @ Matrix.Translation(skeleton.joint(bone.name)) @ BONE_AXES
            change = rest.inverted() @ placed[bone.name] @ BONE_AXES
            bone.location, bone.rotation_quaternion, _ = change.decompose()
            bone.keyframe_insert("location", frame=frame)
            bone.keyframe_insert("rotation_quaternion", frame=frame)
    track = animation.nla_tracks.new()
    track.name = name
    track.strips.new(name, 0, animation.action)
    animation.action = None


def _keep_signs(path: Path) -> None:
    """Blender negates a quaternion as it passes a half turn. The engine blends keys one component
    at a time, and would spin the bone the long way round there."""
    glb = bytearray(path.read_bytes())
    (length,) = struct.unpack_from("<I", glb, 12)
    document = json.loads(glb[20 : 20 + length])
    tracks = {sampler["output"] for clip in document["animations"] for sampler in clip["samplers"]}
    for track in (document["accessors"][index] for index in tracks):
        if track["type"] == "VEC4":
            start = 28 + length + document["bufferViews"][track["bufferView"]]["byteOffset"]
            for key in range(start + 16, start + 16 * track["count"], 16):
                pair = struct.unpack_from("<8f", glb, key - 16)
                if Vector(pair[:4]).dot(pair[4:]) < 0:
                    struct.pack_into("<4f", glb, key, *(-part for part in pair[4:]))
    path.write_bytes(glb)


def export_rigged(figure: Figure, skeleton: Skeleton, clips: Mapping[str, Clip]) -> None:
    """Write data/models/NAME.glb, named after the figure."""
    armature = _armature(skeleton, figure.build())
    bpy.context.scene.render.fps = FPS
    for name, clip in clips.items():
        _record(armature, skeleton, name, clip)
    export(figure.name)
    _keep_signs(DATA / "models" / f"{figure.name}.glb")
