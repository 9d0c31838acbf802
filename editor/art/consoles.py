"""The video console as it lies in the world: broken, working and switched on."""

import math

from finishes import FIRE, STONE, picture
from modelling import Model, Point, rectangle

CONSOLE_TILT = math.radians(20)
CONSOLE_WIDTH, CONSOLE_DEPTH, CONSOLE_THICKNESS = 0.8, 0.5, 0.1


def tilted(points: list[Point]) -> list[Point]:
    """Points of a level console, once its back edge is raised."""
    sin, cos = math.sin(CONSOLE_TILT), math.cos(CONSOLE_TILT)
    lift = sin * CONSOLE_DEPTH / 2
    return [(x, y * cos - z * sin, y * sin + z * cos + lift) for x, y, z in points]


def console(name: str, front: str, screen: str, glows: bool = False) -> Model:
    """A console with a front of 16 by 10 texels and a screen of 8 by 6."""
    model = Model(name)
    paint = picture(front)
    levels = (0, CONSOLE_THICKNESS)
    case = [tilted(rectangle(0, 0, z, CONSOLE_WIDTH, CONSOLE_DEPTH)) for z in levels]
    model.loft(case, STONE[1], ends=lambda t: paint(t) if t.normal.z > 0 else STONE[0])
    glass = tilted(rectangle(0, 0.05, CONSOLE_THICKNESS + 0.01, 0.4, 0.3))
    model.face(glass, picture(screen), glows)
    for x in (-0.28, 0.28):
        model.loft([tilted(rectangle(x, 0.27, z, 0.16, 0.05)) for z in (0.02, 0.09)], FIRE[1])
    model.box((0, 0.17, 0), (0.5, 0.08, 0.14), STONE[0])
    return model


def consoles() -> list[Model]:
    whole = """
        4555555555555554
        5444nnnnnnnn4444
        5444nnnnnnnn44r4
        54m4nnnnnnnn44r4
        5mmmnnnnnnnn4r44
        54m4nnnnnnnn4r44
        5444nnnnnnnn4444
        5444444444444444
        5OO4441441444224
        3333333333333333
    """
    damaged = """
        4515555555555533
        5441nnnnnnnn4443
        5444nnnnnnnn44k4
        54m4nnnnnnnn4444
        5mmmnnnnnnnn4r44
        54m4nnnnnnnn4r44
        5444nnnnnnnn4444
        54444444kkOOkkk4
        5OO44414kYkOrrk4
        33333333kkkOkrk3
    """
    cracked = "kkkkk1mm kkkk2mmm k124mmmm kkk2k11m kk1kkkkk kkkkkkkk"
    dark = "PPPPPPPP PPPnPPPP PPnPPPPP PnPPPPPP PPPPPPPP PPPPPPPP"
    game = "SSSSS55S SSSSSSSS SSuSSSSS SSuSSSSS SSSSSSSS vvvSSvvv"
    return [
        console("video_console_broken", damaged, cracked),
        console("video_console_working", whole, dark),
        console("video_console_on", whole, game, glows=True),
    ]
