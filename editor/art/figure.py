"""Rounded models made of tubes, whose skin stretches from bone to bone."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import bpy
from mathutils import Vector

from modelling import Model, Paint, Point


@dataclass(frozen=True)
class Ring:
    """A cross-section of a tube. One with no width is a point."""

    centre: Point
    width: float  # From left to right.
    depth: float
    bones: str = ""  # Names with spaces between, which pull equally. Empty keeps the last ring's.
    paint: Paint | None = None  # From here to the next ring. None keeps the last ring's.


def _outline(ring: Ring, heading: Vector, sides: int) -> list[Point]:
    """The corners of a ring, anticlockwise as seen from ahead."""
    across = Vector((1, 0, 0))
    across = (across - across.project(heading)).normalized()
    angles = [math.tau * (i + 0.5) / sides + math.pi / 2 for i in range(sides)]
    across, deep = (
        axis * size / 2 / max(map(share, angles))
        for axis, size, share in (
            (across, ring.width, math.cos),
            (heading.cross(across), ring.depth, math.sin),
        )
    )
    return [(Vector(ring.centre) + across * math.cos(a) + deep * math.sin(a))[:] for a in angles]


class Figure(Model):
    """A model in which a corner may follow several bones."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._bones: dict[Point, list[str]] = {}

    def tube(self, rings: Sequence[Ring], sides: int = 6) -> None:
        """A closed solid along a path that does not run from side to side."""
        centres = [Vector(ring.centre) for ring in rings]
        outlines: list[list[Point]] = []
        paints: list[Paint] = []
        bones = self.bone
        for index, ring in enumerate(rings):
            heading = centres[min(index + 1, len(rings) - 1)] - centres[max(index - 1, 0)]
            outlines.append(_outline(ring, heading.normalized(), sides))
            paints.append(ring.paint or paints[-1])
            bones = ring.bones or bones
            self._bones |= dict.fromkeys(outlines[-1], bones.split())
        faces = [(outlines[0][::-1], paints[0]), (outlines[-1], paints[-1])]
        for low, high, paint in zip(outlines, outlines[1:], paints, strict=False):
            faces += [([low[i - 1], low[i], high[i], high[i - 1]], paint) for i in range(sides)]
        for corners, paint in faces:
            if len(distinct := list(dict.fromkeys(corners))) > 2:
                self.face(distinct, paint)

    def build(self) -> "bpy.types.Object":
        body = super().build()
        groups = body.vertex_groups
        for vertex in body.data.vertices:
            if bones := self._bones.get(vertex.co[:]):
                for group in groups:
                    group.remove([vertex.index])
                for bone in bones:
                    group = groups.get(bone) or groups.new(name=bone)
                    group.add([vertex.index], 1 / len(bones), "ADD")
        return body
