"""Builds flat-shaded models from painted faces and exports them as GLB.

Every face gets its own patch of one small atlas, so texel density is the same everywhere.
Coordinates are Blender's: metres, Z up, the front towards -Y.
"""

import hashlib
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import bpy
from mathutils import Vector

from palette import DATA, Colour

TEXELS_PER_METRE = 20
BLACK: Colour = (0, 0, 0, 255)

Point = tuple[float, float, float]


@dataclass(frozen=True)
class Texel:
    """One texel: its column and row on its face (row 0 is lowest), and where it is on the model."""

    column: int
    row: int
    width: int
    height: int
    at: Vector
    normal: Vector

    @property
    def inset(self) -> int:
        """How many texels lie between this one and the edge of the face's rectangle."""
        return min(self.column, self.row, self.width - 1 - self.column, self.height - 1 - self.row)


Paint = Colour | Callable[[Texel], Colour]


def chance(*keys: float) -> float:
    """A number in [0, 1) that depends only on the whole parts of the keys."""
    return hashlib.sha256(str([math.floor(key) for key in keys]).encode()).digest()[0] / 256


def octagon(x: float, y: float, z: float, width: float, depth: float) -> list[Point]:
    """A level rectangle with its corners cut, anticlockwise from above."""
    corners = [(0.6, -1), (1, -0.6), (1, 0.6), (0.6, 1), (-0.6, 1), (-1, 0.6), (-1, -0.6)]
    return [(x + u * width / 2, y + v * depth / 2, z) for u, v in [(-0.6, -1), *corners]]


def rectangle(x: float, y: float, z: float, width: float, depth: float) -> list[Point]:
    """A level rectangle, anticlockwise from above."""
    corners = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    return [(x + u * width / 2, y + v * depth / 2, z) for u, v in corners]


class Face:
    """A polygon, anticlockwise from outside, with its painted patch."""

    def __init__(self, points: Sequence[Point], paint: Paint, bone: str, glows: bool) -> None:
        self.points, self.bone, self.glows = list(points), bone, glows
        corners = [Vector(point) for point in points]
        normal = Vector()
        for first, second in zip(corners, corners[1:] + corners[:1], strict=True):
            normal += first.cross(second)
        normal.normalize()
        self.normal = normal
        across = Vector((1, 0, 0)) if abs(normal.z) > 0.999 else Vector((0, 0, 1)).cross(normal)
        across.normalize()
        up = normal.cross(across)
        us = [(corner - corners[0]).dot(across) for corner in corners]
        vs = [(corner - corners[0]).dot(up) for corner in corners]
        span_u, span_v = max(us) - min(us), max(vs) - min(vs)
        self.width = max(1, round(span_u * TEXELS_PER_METRE))
        self.height = max(1, round(span_v * TEXELS_PER_METRE))
        step_u, step_v = span_u / self.width, span_v / self.height
        self.uvs = [
            ((u - min(us)) / step_u, (v - min(vs)) / step_v) for u, v in zip(us, vs, strict=True)
        ]
        origin = corners[0] + across * min(us) + up * min(vs)

        def colour(column: int, row: int) -> Colour:
            at = origin + across * (column + 0.5) * step_u + up * (row + 0.5) * step_v
            texel = Texel(column, row, self.width, self.height, at, normal)
            return paint(texel) if callable(paint) else paint

        self.rows = [[colour(x, y) for x in range(self.width)] for y in range(self.height)]


class Model:
    """Faces that become one mesh. New faces follow `bone`, if it is set."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.bone = ""
        self.faces: list[Face] = []

    def face(self, points: Sequence[Point], paint: Paint, glows: bool = False) -> None:
        self.faces.append(Face(points, paint, self.bone, glows))

    def cloth(self, points: Sequence[Point], outside: Paint, inside: Paint) -> None:
        """A face that shows from both sides. The lining sits just behind, so they never fight."""
        self.face(points, outside)
        behind = self.faces[-1].normal * -0.015
        lining = [(Vector(point) + behind)[:] for point in points]
        self.face([lining[0], *lining[:0:-1]], inside)

    def loft(
        self,
        rings: Sequence[Sequence[Point]],
        paint: Paint,
        ends: Paint | None = None,
        glows: bool = False,
    ) -> None:
        """A closed solid through rings, each anticlockwise as seen from the last one's side."""
        for low, high in zip(rings, rings[1:], strict=False):
            for i in range(len(low)):
                self.face([low[i - 1], low[i], high[i], high[i - 1]], paint, glows)
        self.face(rings[0][::-1], ends or paint)
        self.face(rings[-1], ends or paint)

    def box(self, base: Point, size: Point, paint: Paint, glows: bool = False) -> None:
        """A box that stands on `base`, the centre of its underside."""
        x, y, z = base
        rings = [rectangle(x, y, level, size[0], size[1]) for level in (z, z + size[2])]
        self.loft(rings, paint, glows=glows)

    def rod(
        self,
        start: Point,
        end: Point,
        radius: float,
        paint: Paint,
        ends: Paint | None = None,
        sides: int = 4,
    ) -> None:
        """A prism between two points."""
        turn = (Vector(end) - Vector(start)).to_track_quat("Z", "Y")
        angles = [math.tau * (i + 0.5) / sides for i in range(sides)]
        spokes = [turn @ Vector((math.cos(a), math.sin(a), 0)) * radius for a in angles]
        rings = [[(Vector(centre) + spoke)[:] for spoke in spokes] for centre in (start, end)]
        self.loft(rings, paint, ends)

    def build(self) -> "bpy.types.Object":
        """Replace the scene with this model, as one object with one material."""
        bpy.ops.wm.read_factory_settings(use_empty=True)
        size, places = _pack(self.faces)
        points: list[Point] = []
        polygons, uvs = [], []
        for face, (x, y) in zip(self.faces, places, strict=True):
            polygons.append(range(len(points), len(points) + len(face.points)))
            points += face.points
            uvs += [((x + u) / size, (y + v) / size) for u, v in face.uvs]
        mesh = bpy.data.meshes.new(self.name)
        mesh.from_pydata(points, [], polygons)
        for loop, uv in zip(mesh.uv_layers.new().data, uvs, strict=True):
            loop.uv = uv
        mesh.materials.append(self._material(size, places))
        model = bpy.data.objects.new(self.name, mesh)
        bpy.context.collection.objects.link(model)
        for face, polygon in zip(self.faces, polygons, strict=True):
            if face.bone:
                groups = model.vertex_groups
                group = groups.get(face.bone) or groups.new(name=face.bone)
                group.add(list(polygon), 1.0, "REPLACE")
        return model

    def _material(self, size: int, places: list[tuple[int, int]]) -> "bpy.types.Material":
        base = [[BLACK] * size for _ in range(size)]
        glow = [[BLACK] * size for _ in range(size)]
        for face, (left, bottom) in zip(self.faces, places, strict=True):
            # The patch's edge is repeated once, so that rounding never samples a neighbour.
            for y, row in enumerate([face.rows[0], *face.rows, face.rows[-1]], bottom - 1):
                for x, colour in enumerate([row[0], *row, row[-1]], left - 1):
                    base[y][x] = colour
                    glow[y][x] = colour if face.glows else BLACK
        material = bpy.data.materials.new(self.name)
        material.use_nodes = True
        material.use_backface_culling = True
        tree = material.node_tree
        inputs = tree.nodes["Principled BSDF"].inputs
        inputs["Roughness"].default_value = 1.0
        layers = [("Base Color", "colour", base)]
        if any(face.glows for face in self.faces):
            layers.append(("Emission", "glow", glow))
        for socket, suffix, rows in layers:
            node = tree.nodes.new("ShaderNodeTexImage")
            node.image = _image(f"{self.name}_{suffix}", rows)
            node.interpolation = "Closest"
            tree.links.new(node.outputs["Color"], inputs[socket])
        return material


def _pack(faces: Sequence[Face], size: int = 32) -> tuple[int, list[tuple[int, int]]]:
    """Shelve the patches in the smallest square that holds them: its size, and their corners."""
    places = [(0, 0)] * len(faces)
    x = y = top = 0
    for index, face in sorted(enumerate(faces), key=lambda entry: -entry[1].height):
        if x + face.width + 2 > size:
            x, y = 0, top
        places[index] = (x + 1, y + 1)
        x += face.width + 2
        top = max(top, y + face.height + 2)
        if max(x, top) > size:
            return _pack(faces, size * 2)
    return size, places


def _image(name: str, rows: list[list[Colour]]) -> "bpy.types.Image":
    """A square image packed as PNG, from rows listed bottom first."""
    image = bpy.data.images.new(name, len(rows), len(rows), alpha=True)
    image.pixels = [channel / 255 for row in rows for colour in row for channel in colour]
    image.pack()
    return image


def export(name: str) -> None:
    """Write the scene to data/models/NAME.glb."""
    path = DATA / "models" / f"{name}.glb"
    path.parent.mkdir(exist_ok=True)
    bpy.ops.export_scene.gltf(
        filepath=str(path),
        export_format="GLB",
        export_frame_range=False,
        export_optimize_animation_size=False,
    )
    # Blender always asks for mipmaps, which blend neighbouring patches. 9728 is plain NEAREST.
    path.write_bytes(path.read_bytes().replace(b'"minFilter":9984', b'"minFilter":9728'))
