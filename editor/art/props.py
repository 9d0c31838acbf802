"""The camp's props: its furnishings, and the items that can stand in the world."""

import math
import sys
from collections.abc import Callable
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))

from consoles import consoles
from finishes import HONEY, LINEN, bark, boards, end_grain, metal, picture, shaded, sided
from modelling import Model, Point, Texel, chance, export, octagon, rectangle
from palette import Colour, mix, ramp

NIGHT, STONE, PINE, GRASS = ramp("night"), ramp("stone"), ramp("pine"), ramp("grass")
WOOD, FIRE, WATER = ramp("wood"), ramp("fire"), ramp("water")
SAPWOOD = mix(WOOD[5], STONE[4], 0.2)
CANVAS = mix(GRASS[3], STONE[3], 0.3)


def planks(texel: Texel) -> Colour:
    lid = texel.normal.z > 0.9
    light, dark = (WOOD[5], WOOD[4]) if lid else (WOOD[4], WOOD[3])
    if not lid and texel.at.z > 0.68:
        return WOOD[4] if texel.row == 0 else WOOD[5]
    if not lid and texel.at.z > 0.62:
        return WOOD[1]
    if texel.row % 4 == 0 and texel.row > 0:
        return dark
    if lid and texel.inset == 0:
        return mix(light, FIRE[4], 0.5)
    warm = 0.35 if texel.row // 4 % 2 else 0.18
    return mix(light, FIRE[3], warm)


def crate() -> Model:
    model = Model("crate")
    model.box((0, 0, 0), (1.1, 0.8, 0.68), planks)
    model.box((0, 0, 0.67), (1.2, 0.88, 0.1), planks)
    for x in (-1, 1):
        model.box((0.38 * x, 0, 0.68), (0.12, 0.9, 0.12), WOOD[3])
        model.box((0.57 * x, 0, 0.36), (0.05, 0.3, 0.08), WOOD[1])
        for y in (-1, 1):
            model.box((0.51 * x, 0.36 * y, 0), (0.15, 0.15, 0.67), WOOD[2])
    model.box((0, -0.425, 0.5), (0.2, 0.05, 0.28), lambda t: FIRE[4] if t.row > 2 else FIRE[3])
    return model


def timber(texel: Texel) -> Colour:
    return WOOD[2] if chance(texel.column, texel.row / 7 + texel.column * 0.4) < 0.3 else WOOD[3]


def pane(texel: Texel) -> Colour:
    return FIRE[4] if texel.inset > 0 else FIRE[3]


def lantern_post() -> Model:
    model = Model("lantern_post")
    model.loft([rectangle(0, 0, 0, 0.4, 0.4), rectangle(0, 0, 0.16, 0.28, 0.28)], STONE[0])
    model.box((0, 0, 0.1), (0.16, 0.16, 2.2), lambda t: WOOD[5] if t.normal.z > 0.9 else timber(t))
    model.box((0.27, 0, 2.1), (0.9, 0.1, 0.1), lambda t: WOOD[4] if t.normal.z > 0.9 else WOOD[3])
    model.rod((0.04, 0, 1.78), (0.34, 0, 2.12), 0.05, WOOD[2])
    x = 0.58
    model.box((x, 0, 1.84), (0.05, 0.05, 0.26), NIGHT[2])
    model.loft([rectangle(x, 0, 1.77, 0.33, 0.33), rectangle(x, 0, 1.89, 0.1, 0.1)], NIGHT[3])
    glass = [rectangle(x, 0, 1.43, 0.24, 0.24), rectangle(x, 0, 1.77, 0.29, 0.29)]
    model.loft(glass, pane, ends=NIGHT[2], glows=True)
    model.box((x, 0, 1.38), (0.26, 0.26, 0.05), NIGHT[2])
    return model


def canvas(texel: Texel) -> Colour:
    x, y, z = texel.at
    along = y if abs(texel.normal.x) > 0.4 else x
    patch_y, patch_z = (0.45, 0.85) if x > 0 else (-0.6, 0.7)
    edge = max(abs(y - patch_y) - 0.28, abs(z - patch_z) - 0.2)
    if edge < 0:
        stitch = edge > -0.045 and (texel.column + texel.row) % 3 == 0
        return CANVAS if stitch else mix(WATER[2], STONE[0], 0.4)
    damp = 0.24 + 0.07 * math.sin(along * 5) + 0.05 * math.sin(along * 13 + 1)
    if z < damp:
        return GRASS[1] if z < damp - 0.14 else GRASS[2]
    if 0.42 < z < 0.52 and abs(texel.normal.x) > 0.4:
        return mix(FIRE[1], CANVAS, 0.3)
    if abs(abs(y) - 0.45) < 0.028 or z > 1.47:
        return mix(CANVAS, GRASS[1], 0.45)
    tone = mix(CANVAS, LINEN, 0.4) if abs(y) < 0.45 else CANVAS
    # Folds hang in curves between the seams.
    fold = (z - 1.3 * math.remainder(along, 0.9) ** 2) % 0.5
    return mix(tone, GRASS[1], 0.17) if 0.08 < fold < 0.24 else tone


def blanket(texel: Texel) -> Colour:
    stripes = (texel.column % 6 < 2) + (texel.row % 6 < 2)
    return shaded(FIRE[0], -0.25 * stripes)


def tent() -> Model:
    model = Model("tent")
    front, back, ridge = -1.35, 1.35, 1.56
    # Each station along the tent, and how far the canvas sags there.
    stations = [(front, 0.0), (-0.45, 0.08), (0.45, 0.08), (back, 0.0)]
    for sign in (1, -1):
        ribs: list[list[Point]] = [
            [(1.2 * sign, y, 0), ((0.58 - sag) * sign, y, 0.72), (0, y, ridge - sag)]
            for y, sag in stations
        ]
        for near, far in zip(ribs, ribs[1:], strict=False):
            for i in (0, 1):
                model.cloth([near[i], far[i], far[i + 1], near[i + 1]][::sign], canvas, NIGHT[1])
        model.cloth([(0, back, 0), *ribs[-1][::-1]][::sign], canvas, NIGHT[1])
        tie: Point = (0.46 * sign, front, 0.42)
        hem: Point = (0.52 * sign, front, 0)
        model.cloth([hem, *ribs[0], tie][::sign], canvas, NIGHT[1])
        flap: list[Point] = [tie, (0.68 * sign, front - 0.04, 0.48), (0, front - 0.01, ridge)]
        model.face(flap[::sign], lambda t: FIRE[1] if t.row < 3 else LINEN)
        for y in (-1.45, 1.45):
            model.rod((1.1 * sign, y, 0.01), (1.17 * sign, y, 0.22), 0.045, WOOD[3], WOOD[5])
    model.face(rectangle(0, 0, 0.03, 2.3, 2.7), NIGHT[0])
    model.box((-0.1, -0.4, 0.03), (0.6, 1.6, 0.1), blanket)
    for y in (front - 0.05, back + 0.05):
        model.box((0, y, 0), (0.08, 0.08, 1.7), boards(WOOD[3]))
    model.rod((0, -1.5, 1.57), (0, 1.5, 1.57), 0.055, bark(WOOD[3]), WOOD[5])
    return model


def circle(x: float, y: float, z: float, radius: float, sides: int, turn: float) -> list[Point]:
    angles = [turn + math.tau * i / sides for i in range(sides)]
    return [(x + radius * math.cos(a), y + radius * math.sin(a), z) for a in angles]


def embers(texel: Texel) -> Colour:
    heat = texel.at.xy.length + 0.16 * chance(texel.column / 2, texel.row / 2)
    return (FIRE[3], FIRE[2], FIRE[1], FIRE[0], NIGHT[1])[min(4, max(0, int((heat - 0.12) / 0.06)))]


def charred(texel: Texel) -> Colour:
    """Bark at the outer end, then charcoal, then ash."""
    distance = texel.at.xy.length + 0.05 * chance(texel.row, texel.column / 2)
    return STONE[0] if distance < 0.08 else WOOD[0] if distance < 0.2 else WOOD[2 + texel.row % 2]


def sooty(tone: Colour) -> Callable[[Texel], Colour]:
    """A hearthstone, blackened towards the fire."""

    def paint(texel: Texel) -> Colour:
        if texel.at.xy.length < 0.42:
            return mix(tone, WOOD[0], 0.55)
        return shaded(tone, 0.2 if texel.normal.z > 0.9 else -0.2 * (texel.row == 0))

    return paint


def fire_pit() -> Model:
    model = Model("fire_pit")
    model.face(circle(0, 0, 0.03, 0.48, 9, 0), embers, glows=True)
    for i, (x, y, _) in enumerate(circle(0, 0, 0, 0.47, 9, 0)):
        radius, height = 0.13 + 0.04 * chance(i, 1), 0.11 + 0.08 * chance(i, 2)
        rings = [circle(x, y, 0, radius, 5, i), circle(x, y, height, radius * 0.68, 5, i)]
        model.loft(rings, sooty(mix(STONE[1 + i % 2], WOOD[4], 0.3 * chance(i, 3))))
    for i, (x, y, _) in enumerate(circle(0, 0, 0, 0.33, 3, 0.5)):
        model.rod((x, y, 0.07), (0.1 * x, 0.1 * y, 0.13 + 0.02 * i), 0.065, charred)
    return model


def birch(texel: Texel) -> Colour:
    scar = chance(texel.column, texel.row / 3, texel.at.z * 3) < 0.2
    return WOOD[2] if scar else mix(CANVAS, STONE[2], 0.3 * (texel.row == 0))


def woodpile() -> Model:
    model = Model("woodpile")
    for layer, count in enumerate((4, 3, 2)):
        for i in range(count):
            log = layer * 5 + i
            x, z = (i - (count - 1) / 2) * 0.37, 0.16 + layer * 0.255
            y = 0.05 * (layer - 1) + 0.04 * (chance(log, 3) - 0.5)
            tone = mix(WOOD[2], WOOD[3], (1, 0.3, 0.7)[log % 3])
            sides = birch if log in (0, 7) else bark(tone, log)
            ends = end_grain(WOOD[2])
            model.rod((x, y - 0.35, z), (x, y + 0.35, z), 0.18, sides, ends, sides=6)
    for x in (-0.77, 0.77):
        for y in (-0.22, 0.22):
            model.box((x, y, 0), (0.08, 0.1, 0.58), sided(bark(WOOD[3]), SAPWOOD))
    return model


def topped(top: Colour, sides: Colour) -> Callable[[Texel], Colour]:
    return lambda texel: top if texel.normal.z > 0.7 else sides


def workbench() -> Model:
    model = Model("workbench")
    frame = boards(WOOD[3])
    saw = """
        ............ccc.
        .2333333333dd.dc
        44444444444dd.dc
        .1.1.1.1.1.cccc.
    """
    bench_top = picture(saw + " ................" * 8, boards(mix(WOOD[5], FIRE[3], 0.2)))
    model.box((0, 0, 0.68), (1.6, 0.7, 0.12), sided(boards(HONEY), bench_top))
    model.box((0, 0, 0.56), (1.3, 0.5, 0.12), boards(WOOD[2]))
    model.box((0, 0, 0.15), (1.3, 0.5, 0.06), boards(WOOD[4]))
    model.box((-0.25, -0.1, 0.21), (0.5, 0.28, 0.18), metal(FIRE[1]))
    for x in (-0.66, 0.66):
        for y in (-0.25, 0.25):
            model.box((x, y, 0), (0.15, 0.15, 0.68), frame)
    model.box((0.25, -0.29, 0.5), (0.4, 0.1, 0.17), boards(HONEY))
    model.box((0.25, -0.35, 0.54), (0.1, 0.04, 0.06), FIRE[3])
    # The vice.
    model.box((-0.47, -0.08, 0.8), (0.42, 0.2, 0.07), WATER[0])
    for x, jaw in ((-0.62, -0.535), (-0.32, -0.405)):
        model.box((x, -0.08, 0.8), (0.13, 0.28, 0.17), metal(WATER[1]))
        model.box((jaw, -0.08, 0.88), (0.04, 0.28, 0.1), STONE[3])
    model.rod((-0.2, -0.24, 0.86), (-0.2, 0.08, 0.86), 0.035, STONE[1])
    # The hammer.
    model.rod((0.1, -0.2, 0.84), (0.56, -0.12, 0.84), 0.055, FIRE[1])
    model.rod((0.62, -0.26, 0.85), (0.57, 0.04, 0.85), 0.08, STONE[0], STONE[2])
    return model


def flap(texel: Texel) -> Colour:
    if 0.1 < abs(texel.at.x) < 0.16:
        return WOOD[4]
    if abs(texel.at.x) < 0.06 and texel.normal.y < -0.3 and texel.at.z > 0.46:
        return FIRE[1]
    # Darker than the icon, or it would vanish against grass.
    return GRASS[0] if texel.normal.z > 0.7 else PINE[3]


def backpack() -> Model:
    model = Model("backpack")
    model.loft([octagon(0, 0, 0, 0.44, 0.3), octagon(0, 0, 0.08, 0.48, 0.34)], WOOD[3])
    model.loft([octagon(0, 0, 0.08, 0.48, 0.34), octagon(0, 0, 0.4, 0.44, 0.3)], PINE[2])
    lid = [(0.38, 0.5, 0.38), (0.5, 0.5, 0.38), (0.58, 0.4, 0.25)]
    model.loft([rectangle(0, 0, z, width, depth) for z, width, depth in lid], flap)
    model.box((0, -0.19, 0.08), (0.26, 0.1, 0.18), topped(GRASS[1], PINE[3]))
    for side in (-1, 1):
        model.box((0.27 * side, 0, 0.06), (0.1, 0.2, 0.22), topped(GRASS[1], PINE[3]))
        model.box((0.13 * side, -0.19, 0.32), (0.1, 0.05, 0.1), FIRE[3])
        model.rod((0.12 * side, 0.19, 0.48), (0.14 * side, 0.24, 0.26), 0.05, WOOD[4])
        model.rod((0.14 * side, 0.24, 0.28), (0.15 * side, 0.16, 0.05), 0.05, WOOD[3])
    model.box((0, 0.06, 0.58), (0.16, 0.05, 0.04), WOOD[4])
    return model


def main() -> None:
    props = (crate, lantern_post, tent, fire_pit, woodpile, workbench, backpack)
    for model in [prop() for prop in props] + consoles():
        model.build()
        export(model.name)


if __name__ == "__main__":
    main()
