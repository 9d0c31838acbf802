"""A wrecked fishing ship. It is built and painted upright, bow towards +X, and heeled last."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from mathutils import Matrix, Vector

from finishes import FIRE, GRASS, LINEN, NIGHT, PINE, STONE, WATER, WOOD, picture, shaded
from landmarks import WEATHERED
from modelling import TEXELS_PER_METRE, Model, Paint, Point, Texel, chance, rectangle
from palette import Colour, mix

SETTLED = Matrix.Translation((0, 0.5, -0.6)) @ Matrix.Rotation(math.radians(15), 4, "X")
STERN, BOW = -5.8, 5.9
STATIONS = (STERN, -5.2, -4.3, -3.2, -2.0, -0.6, 0.8, 2.0, 3.0, 3.9, 4.7, 5.4, BOW)
# The seams from keel to rail, as shares of the half beam and of the sheer.
# The topsides lean inwards, or the heel would hide them from a camera that looks down.
SEAMS = (
    (0.04, 0.0),
    (0.55, 0.1),
    (0.85, 0.23),
    (0.97, 0.36),
    (1.0, 0.49),
    (0.99, 0.62),
    (0.97, 0.75),
    (0.94, 0.875),
    (0.9, 1.0),
)
RAIL, DECK = len(SEAMS) - 1, 6.8
PLANK = 0.35
# The stretch of X that each strake has lost, on the low and the high side, and each deck plank.
STOVE_IN = {4: (-0.3, 1.8), 5: (-1.3, 2.2), 6: (-0.9, 2.7), 7: (-1.6, 2.3)}
SPRUNG = {4: (-2.6, -1.2), 5: (-2.0, -0.2), 7: (-0.6, 1.4)}
TORN_UP = {-6: (-1.3, 2.5), -5: (-1.3, 2.5), -4: (-1.7, 2.0), -3: (-0.9, 2.4), -2: (-1.3, 1.5)}
TORN_UP |= {-1: (-0.6, 1.8), 0: (-0.9, 0.8), 1: (0.0, 1.2), 3: (-1.6, -0.2)}

BLEACHED = mix(WOOD[5], STONE[4], 0.45)
DECKING = mix(WOOD[3], STONE[1], 0.3)
BLUE = mix(WATER[2], STONE[0], 0.2)
WHITE = mix(LINEN, STONE[4], 0.4)
RED = mix(FIRE[1], STONE[1], 0.2)
RUST = mix(WOOD[3], FIRE[2], 0.3)
ROPE = mix(WOOD[4], STONE[2], 0.4)
TANBARK = mix(FIRE[1], WOOD[5], 0.33)
STRAKES = (FIRE[0], FIRE[0], FIRE[0], RED, BLUE, BLUE, BLUE, WHITE)


def blotch(at: Vector, size: float) -> float:
    """Smooth noise in [0, 1), for stains about `size` across."""
    x, y, z = at / size
    waves = math.sin(x * 2.1 + 1.7 * math.sin(y * 1.7 + z)) + math.sin(y * 2.3 + z * 1.9 + x * 0.7)
    return (waves + 2) * 0.21 + 0.16 * chance(*(at * 9))


def move(model: Model, matrix: Matrix, first: int = 0) -> None:
    """Move the faces from `first` on, with their paint."""
    for face in model.faces[first:]:
        face.points = [(matrix @ Vector(point))[:] for point in face.points]


def hull(x: float, seam: float, side: int, out: float = 0) -> Vector:
    """A point of the planking, moved `out` metres outboard. The low side is -1."""
    aft, fore = max(0, -x / -STERN), max(0, x / BOW)
    beam = 2 * (1 - 0.42 * aft**2.6 - 0.96 * fore**2.5)
    sheer = 2.7 + 0.45 * aft**2 + 1.15 * fore**2
    below = min(int(seam), RAIL - 1)
    wide, high = Vector(SEAMS[below]).lerp(Vector(SEAMS[below + 1]), seam - below)
    rake = max(0, 1 - high) ** 2.4 * (1.5 * fore**3 - 0.7 * aft**3)
    return Vector((x - rake, side * max(0.01, beam * wide + out), sheer * high))


def on_deck(x: float, y: float, up: float = 0) -> Point:
    return (x, y, hull(x, DECK, 1).z + up)


def spans(gap: tuple[float, float] | None) -> Iterator[tuple[float, float]]:
    """The lengths between stations that are left of a plank with this gap."""
    start, end = gap or (BOW, BOW)
    yield from pairwise([*(x for x in STATIONS if x < start), start])
    yield from pairwise([end, *(x for x in STATIONS if x > end)])


def panel(model: Model, corners: Sequence[Vector], paint: Callable[[Texel], Colour]) -> None:
    """A quad whose rows of texels follow its first edge, so that seams curve with the hull."""
    a, b, c, d = corners
    width, height = (b - a).length, ((d - a).length + (c - b).length) / 2

    def placed(texel: Texel) -> Colour:
        u, v = (texel.column + 0.5) / texel.width, (texel.row + 0.5) / texel.height
        return paint(replace(texel, at=a.lerp(b, u).lerp(d.lerp(c, u), v)))

    model.face([(0, 0, 0), (width, 0, 0), (width, 0, height), (0, 0, height)], placed)
    model.faces[-1].points = [corner[:] for corner in corners]


def tube(model: Model, path: Sequence[Vector], radius: float, paint: Paint, sides: int = 4) -> None:
    """A bent rod. Its path must not double back along the line between its ends."""
    turn = (path[-1] - path[0]).to_track_quat("Z", "Y")
    angles = [math.tau * (i + 0.5) / sides for i in range(sides)]
    spokes = [turn @ Vector((math.cos(a), math.sin(a), 0)) * radius for a in angles]
    model.loft([[(at + spoke)[:] for spoke in spokes] for at in path], paint)


def rope(model: Model, start: Vector, end: Vector, sag: float) -> None:
    shares = (0, 0.3, 0.7, 1)
    path = [start.lerp(end, t) - Vector((0, 0, sag * 4 * t * (1 - t))) for t in shares]
    tube(model, path, 0.045, WEATHERED[1], sides=3)


def planking(strake: int, texel: Texel) -> Colour:
    x, _, z = texel.at
    tone = STRAKES[strake]
    if blotch(Vector((x * 0.3, strake * 1.3, z)), 0.3) + 0.3 * blotch(texel.at, 1.5) > 0.76:
        tone = mix(tone, WEATHERED[3], 0.75)
    if chance(x * 8, 3) < 0.1 and strake > 3 + 4 * chance(x * 8, 4):
        tone = mix(tone, RUST, 0.5)
    if (SETTLED @ texel.at).z < 0.1 + 0.45 * blotch(texel.at, 0.3):
        tone = mix(PINE[2], GRASS[0], 0.5)
    # The shadow under each lap is painted, since the lap itself is only a pixel deep.
    if texel.row >= texel.height - 2 and strake < RAIL - 1:
        return shaded(tone, -0.45)
    return shaded(tone, 0.14) if texel.row < 2 else tone


def lining(strake: int, texel: Texel) -> Colour:
    if strake >= 6:
        tone = mix(BLUE, WEATHERED[3], 0.7 if blotch(texel.at, 0.4) > 0.62 else 0.15)
    else:
        tone = mix(WEATHERED[0], WEATHERED[1], 0.4)
    if texel.at.x % 0.7 < 0.15:
        return shaded(tone, 0.16)
    return shaded(tone, -0.3) if texel.row == 0 else tone


def spar(tone: Colour, texel: Texel) -> Colour:
    return shaded(tone, -0.22) if blotch(texel.at, 0.3) > 0.66 else tone


def capping(texel: Texel) -> Colour:
    wear = blotch(texel.at, 0.55)
    return WEATHERED[2] if wear > 0.72 else mix(WHITE, STONE[1], 0.5 if wear > 0.55 else 0.15)


def hold(texel: Texel) -> Colour:
    if blotch(texel.at, 0.5) > 0.68:
        return mix(PINE[1], WATER[0], 0.5)
    return WEATHERED[1] if texel.at.x % 0.7 < 0.15 else WOOD[0]


def decking(texel: Texel) -> Colour:
    x, y, _ = texel.at
    plank = y // PLANK
    along = x / 2.6 + chance(plank)
    tone = shaded(DECKING, 0.3 * chance(plank, along) - 0.18)
    if blotch(texel.at, 0.7) - 0.13 * y > 0.86:
        tone = mix(tone, GRASS[0], 0.7)
    if y % PLANK < 0.06 or along % 1 < 0.02:
        return shaded(tone, -0.42)
    return shaded(tone, -0.1) if chance(y * 20, x * 2 + chance(y * 20)) < 0.15 else tone


def transom(texel: Texel) -> Colour:
    height = texel.at.z / hull(STERN, RAIL, 1).z
    strake = min(RAIL - 1, sum(high < height for _, high in SEAMS[1:]))
    row = int((height - SEAMS[strake][1]) * 3 * TEXELS_PER_METRE)
    return planking(strake, replace(texel, row=row, height=8))


def shell(model: Model) -> None:
    for side in (-1, 1):
        for strake in range(RAIL):
            for span in spans((STOVE_IN if side < 0 else SPRUNG).get(strake)):
                a, b = span[::-side]
                outline = [(a, strake), (b, strake), (b, strake + 1), (a, strake + 1)]
                outer = [hull(x, seam, side, 0.05 * (seam == strake)) for x, seam in outline]
                panel(model, outer, partial(planking, strake))
                inner = [hull(*outline[i], side, -0.06) for i in (1, 0, 3, 2)]
                panel(model, inner, partial(lining, strake))
                if strake > 1:
                    lap = [hull(a, strake, side), hull(b, strake, side), outer[1], outer[0]]
                    model.face([at[:] for at in lap], WEATHERED[1])
    start, end = STOVE_IN[RAIL - 1]
    rails = [(1, STATIONS), (-1, (*STATIONS[:5], start)), (-1, (end, *STATIONS[8:]))]
    for side, stations in rails:
        tube(model, [hull(x, RAIL, side, -0.02) for x in stations], 0.11, capping)
    for seam in range(RAIL):
        board = ((seam, -1), (seam + 1, -1), (seam + 1, 1), (seam, 1))
        model.cloth([hull(STERN, at, way, 0.03)[:] for at, way in board], transom, WEATHERED[2])
    model.rod(hull(STERN, RAIL, -1)[:], hull(STERN, RAIL, 1)[:], 0.11, capping)
    stem = [hull(BOW, seam, 1) for seam in (0, 1, 2, 4, 6, RAIL)]
    stem = [Vector((at.x + 0.04, 0, at.z)) for at in stem]
    tube(model, [*stem, stem[-1] + Vector((0.04, 0, 0.55))], 0.17, partial(spar, WEATHERED[2]))
    model.box((STERN - 0.05, 0, 0.3), (0.8, 0.12, 1.4), partial(spar, FIRE[0]))


def breach(model: Model) -> None:
    # A dark floor, just above the ground, for the ribs to stand out against.
    for a, b in pairwise(STATIONS[2:10]):
        floor = ((a, 3.95, -1), (b, 3.95, -1), (b, 2, 1), (a, 2, 1))
        panel(model, [hull(x, seam, side, -0.03) for x, seam, side in floor], hold)
    bone = partial(spar, BLEACHED)
    for x, top in ((-0.9, 9.2), (-0.2, 9.8), (0.5, 7.2), (1.2, 9.6), (1.9, 8.8)):
        # Freed of their planks, the ribs have sprung into a curve that shows from above.
        bends = ((3, -0.06), (4.2, 0.1), (5.4, 0.18), (top / 2 + 2.8, 0.1), (top, -0.25))
        tube(model, [hull(x, seam, -1, out) for seam, out in bends], 0.1, bone)
    for x in (-1.6, -0.9, -0.2, 0.5):
        tube(model, [hull(x, seam, 1, -0.1) for seam in (3, 5, RAIL)], 0.09, WEATHERED[4])
    for x, reach in ((-0.2, -1.8), (1.2, -0.7)):
        model.rod(on_deck(x, 1.7, -0.12), on_deck(x, reach, -0.12), 0.1, WEATHERED[3], BLEACHED)
    # Splinters, so that the planks do not look sawn off.
    for strake, ends in STOVE_IN.items():
        for x, way in zip(ends, (1, -1), strict=True):
            tip = hull(x + way * (0.3 + 0.3 * chance(strake, way)), strake + 0.2, -1, 0.12)
            corners = [hull(x, strake + 0.8, -1)[:], hull(x, strake, -1, 0.05)[:], tip[:]]
            model.cloth(corners, WEATHERED[4], WEATHERED[4])


def deck(model: Model) -> None:
    for plank in range(-6, 6):
        for near, far in spans(TORN_UP.get(plank)):
            corners = []
            for x, edge in ((near, 0), (far, 0), (far, 1), (near, 1)):
                side = hull(x, DECK, 1, -0.03)
                corners.append((side.x, max(-side.y, min(side.y, (plank + edge) * PLANK)), side.z))
            if len(distinct := list(dict.fromkeys(corners))) > 2:
                model.face(distinct, decking)
    model.rod(on_deck(4.3, -0.55, 0.3), on_deck(4.3, 0.55, 0.3), 0.2, partial(spar, ROPE), sides=6)
    for y in (-0.55, 0.55):
        model.box(on_deck(4.3, y, -0.1), (0.45, 0.14, 0.7), partial(spar, shaded(RUST, -0.35)))


def cabin_wall(texel: Texel) -> Colour:
    tone = WHITE if texel.row > 11 else BLUE
    if texel.row < 16 * chance(texel.column / 2, 8) ** 3 or blotch(texel.at, 0.35) > 0.8:
        tone = mix(tone, WEATHERED[3], 0.6)
    if 20 <= texel.row <= 33 and 2 < texel.column < texel.width - 3:
        pane = (texel.column - 3) % ((texel.width - 5) // 3)
        if pane in (0, 1) or texel.row in (20, 33):
            return WEATHERED[4]
        shard = pane + texel.row - 20 < 11 * chance((texel.column - 3) / 11, texel.width)
        return WATER[2] if shard else NIGHT[1]
    return shaded(tone, -0.13) if texel.column % 5 == 4 else tone


def cabin_roof(texel: Texel) -> Colour:
    faded = mix(RED, WEATHERED[3], 0.3)
    tone = mix(faded, WEATHERED[2], 0.75) if blotch(texel.at, 0.45) > 0.66 else faded
    x, y, _ = texel.at
    if -3.6 < x < -2.7 and abs(y + 0.2 - 0.5 * chance(x / 0.225)) < 0.2 + 0.3 * chance(x / 0.45):
        return WEATHERED[3] if abs(y) < 0.06 else NIGHT[1]
    return shaded(tone, -0.25) if x % 0.45 < 0.06 else tone


def wheelhouse(model: Model) -> None:
    x, _, z = on_deck(-3.5, 0, -0.1)
    model.loft([rectangle(x, 0, z, 2.1, 1.9), rectangle(x, 0, z + 2.05, 1.9, 1.7)], cabin_wall)
    camber = [(-1.0, 2.0), (1.0, 2.0), (1.0, 2.08), (0, 2.24), (-1.0, 2.08)]
    model.loft([[(x + u, y, z + v) for y, v in camber] for u in (-1.1, 1.05)], cabin_roof, WHITE)
    model.rod((x - 0.6, 0.45, z + 2), (x - 0.7, 0.5, z + 2.9), 0.14, NIGHT[3], NIGHT[0], sides=6)
    ring = """
        ...5555... .rr5555rr. .rrr..rrr. 555....555 55......55
        55......55 555....555 .rrr..rrr. .rr5555rr. ...5555...
    """
    corners = [(-0.25, 0.35), (0.25, 0.35), (0.25, 0.85), (-0.25, 0.85)]
    model.face([(x + 1.07 - 0.05 * v, y, z + v) for y, v in corners], picture(ring, BLUE))


def sailcloth(strip: int, texel: Texel) -> Colour:
    tone = shaded(TANBARK, 0.1 * (strip % 2))
    if blotch(texel.at, 0.5) > 0.7:
        tone = mix(tone, LINEN, 0.25)
    return shaded(tone, -0.2) if texel.column == 0 else tone


def rig(model: Model) -> None:
    foot = Vector(on_deck(3.0, 0.1, -0.1))
    head = foot + Vector((-0.1, 0.65, 5.4))
    model.rod(foot[:], head[:], 0.17, partial(spar, WOOD[3]), BLEACHED, sides=6)
    for x, y, length in ((-0.07, -0.05, 0.65), (0.08, 0.05, 0.35)):
        base = rectangle(head.x + x, head.y + y, head.z, 0.15, 0.17)
        for a, b in pairwise([*base, base[0]]):
            model.face([a, b, (head.x + x * 1.4, head.y + y, head.z + length)], BLEACHED)
    # The yard has swung across the ship, which turns the sail towards the camera.
    tack, peak = head + Vector((-0.35, -0.75, -1.2)), head + Vector((1.45, 1.9, -0.2))
    model.rod(tack[:], peak[:], 0.1, WEATHERED[2])
    drops = ((0.8, 1.5), (2.0, 2.9), (2.6, 1.9), (1.9, 0.7), (1.3, 3.1), (2.6, 1.0))

    def cloth(edge: int, drop: float) -> Point:
        belly = 0.1 + 0.15 * drop + 0.07 * drop * (edge % 2)
        top = tack.lerp(peak, 0.04 + 0.92 * edge / len(drops))
        return (top.x + 0.05 + belly, top.y - belly, top.z - drop)

    for strip, (left, right) in enumerate(drops):
        paint = partial(sailcloth, strip)
        for high, low in pairwise([(0, 0), (0.6, 0.6), (left, right)]):
            corners = [(strip, low[0]), (strip + 1, low[1]), (strip + 1, high[1]), (strip, high[0])]
            model.cloth([cloth(*corner) for corner in corners], paint, paint)
    hounds = head - Vector((0, 0, 0.25))
    rope(model, hounds, hull(BOW, RAIL + 0.8, 1), 0.3)
    rope(model, hounds, Vector(on_deck(-2.5, 0.3, 2.1)), 0.7)
    rope(model, hounds, hull(2.8, RAIL, -1), 0.1)
    rope(model, hounds, hull(2.0, RAIL, 1), 0.1)


def wreckage(model: Model) -> None:
    """What has fallen on the sand, and so is not heeled."""
    rail = SETTLED @ hull(-2.3, RAIL, -1) + Vector((0, 0, 0.2))
    tip = Vector((-3.8, -3.0, -0.05))
    model.rod(tip[:], tip.lerp(rail, 1.25)[:], 0.13, partial(spar, WOOD[3]), BLEACHED, sides=6)
    for x, y, turn, tone in ((0.3, -2.7, 0.3, BLUE), (1.6, -2.6, -0.6, WEATHERED[4])):
        first = len(model.faces)
        model.box((0, 0, -0.1), (1.5, 0.26, 0.18), partial(spar, tone))
        move(model, Matrix.Translation((x, y, 0)) @ Matrix.Rotation(turn, 4, "Z"), first)


def wreck() -> Model:
    model = Model("wreck")
    for part in (shell, breach, deck, wheelhouse, rig):
        part(model)
    move(model, SETTLED)
    wreckage(model)
    return model
