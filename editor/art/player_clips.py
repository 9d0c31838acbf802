"""The player's clips. The figure is thirty pixels tall, so every pose is larger than life.

`grip` turns in the model's space: a pitch of 0 holds a tool upright, and 90 points it ahead.
"""

import math
from dataclasses import dataclass

from posing import LIMP, SIDES, Clip, Gait, Pose, Step, added, at, keyed, layered, wave


def hand(side: str, out: float, ahead: float, up: float, elbow: float = 20) -> Pose:
    """Move a hand from its place beside the hip, and swing its elbow outwards."""
    sign = SIDES[side]
    return {at(f"hand_{side}"): (out * sign, ahead, up), f"arm_{side}": (0, elbow * sign, 0)}


def hands(out: float, ahead: float, up: float, elbow: float = 20) -> Pose:
    return hand("left", out, ahead, up, elbow) | hand("right", out, ahead, up, elbow)


def body(ahead: float, up: float, lean: float, twist: float = 0, nod: float = 0) -> Pose:
    """Share a lean and a twist between hips and chest. The head undoes most of both."""
    return {
        at("hips"): (0, ahead, up),
        "hips": (lean * 0.35, twist * 0.4, 0),
        "chest": (lean * 0.65, twist * 0.6, 0),
        "head": (nod - lean * 0.7, -twist * 0.7, 0),
    }


SHUT: Pose = {at("eyes"): (0, -0.06, -0.02), at("lids"): (0, 0.06, 0.023)}
STAND: Pose = {
    **body(0, -0.02, 0),
    **hand("left", -0.01, 0.03, 0.01),
    **hand("right", 0.0, 0.05, 0.02),
    "grip": (68, -20, 0),
    at("foot_left"): (0.04, 0.06, 0),
    "foot_left": (0, 12, 0),
    at("foot_right"): (-0.04, -0.06, 0),
    "foot_right": (0, -16, 0),
}


def breathing(phase: float) -> Pose:
    breath = (1 - wave(2 * phase)) / 2
    return {
        at("hips"): (0.02 * wave(phase, 0.25), 0, -0.035 * breath),
        "chest": (3 * breath, 0, -2 * wave(phase, 0.25)),
        at("hand_left"): (0.02 * breath, 0.02 * breath, 0.02 * breath),
        "scarf": (8 * wave(3 * phase, 0.25), 8 * wave(2 * phase, 0.25), 0),
    }


def idle() -> Clip:
    left: Pose = {"head": (-3, 32, 0), "chest": (0, 7, 0)}
    right: Pose = {"head": (0, -28, 0), "chest": (0, -6, 0)}
    blink = {22: {}, 23: SHUT, 26: SHUT, 27: {}}
    glances = {0: {}, **blink, 44: {}, 52: left, 72: left, 82: right, 102: right, 112: {}, 120: {}}
    return layered(keyed(STAND, glances), breathing)


@dataclass(frozen=True)
class Carriage:
    """What the rest of the body does over a gait's feet."""

    gait: Gait
    crouch: float
    bounce: float  # Positive is highest over the planted foot; negative, between steps.
    lean: float
    swing: float  # Of the arms, in degrees.
    arm: float  # From shoulder to wrist: the shorter, the more the elbow bends.
    wind: float  # How far the scarf lifts, in degrees.

    def pose(self, phase: float) -> Pose:
        over_foot = self.gait.planted / self.gait.frames / 2
        bob = wave(2 * phase, 2 * over_foot)
        # What hangs loose follows a beat behind.
        lag = wave(2 * phase, 2 * over_foot + 0.25) * math.copysign(1, self.bounce)
        sway, left_ahead = wave(phase, over_foot), wave(phase, over_foot - 0.25)
        twist = self.swing * 0.22 * left_ahead
        pose = self.gait.feet(phase) | {
            at("hips"): (0.02 * sway, self.lean * 0.002, self.bounce * bob - self.crouch),
            "hips": (self.lean * 0.5, -twist * 0.6, -3 * sway),
            "chest": (self.lean * 0.5, twist * 1.6, 5 * sway),
            "head": (-self.lean * 0.85 - 2 * lag, -twist * 0.85, -2 * sway),
            "bobble": (14 * lag - self.lean * 0.6, 0, 0),
            "pack": (self.wind * 0.2 * (1 + lag), 0, -5 * sway),
            "scarf": (self.wind + 16 * lag, 12 * left_ahead, 0),
            "grip": (68 - self.lean * 0.5 - self.swing * 0.2 * left_ahead, -12, 0),
        }
        for side, sign in SIDES.items():
            angle = math.radians(self.lean * 0.6 + 6 - self.swing * left_ahead * sign)
            ahead, drop = self.arm * math.sin(angle), self.arm * math.cos(angle)
            pose |= hand(side, -0.1 * ahead, ahead, 0.42 - drop, elbow=10)
        return pose

    def clip(self) -> Clip:
        return Clip(self.gait.frames, self.pose)


def two_steps(frames: int, lift: float, curl: float, ahead: float) -> dict[str, Step]:
    return {
        "foot_left": Step(0, lift, curl, ahead),
        "foot_right": Step(frames // 2, lift, curl, ahead),
    }


WALK = Carriage(
    Gait(2.6, 20, planted=8, kick=0.07, steps=two_steps(20, 0.13, 45, 0)),
    crouch=0.06,
    bounce=0.035,
    lean=6,
    swing=42,
    arm=0.38,
    wind=16,
)
RUN = Carriage(
    Gait(5.5, 16, planted=3, kick=0.28, steps=two_steps(16, 0.33, 95, 0)),
    crouch=0.035,
    bounce=-0.055,
    lean=25,
    swing=68,
    arm=0.31,
    wind=26,
)


def rummage(phase: float) -> Pose:
    """Four digs, with the head searching from side to side."""
    dig = wave(2 * phase)
    pose = STAND | body(-0.08, -0.11 + 0.02 * wave(4 * phase), 56 + 5 * wave(4 * phase), 14 * dig)
    for side, sign in SIDES.items():
        pull = sign * wave(2 * phase, 0.25)
        pose |= hand(
            side, -0.03 + 0.15 * dig * sign, 0.3 - 0.12 * dig * sign, 0.55 + 0.16 * pull, 65
        )
    return added(
        pose | {"grip": (75, -30, 0)},
        {
            "head": (6, 20 * wave(phase, 0.25), 0),
            "hips": (0, 0, 4 * dig),
            "bobble": (0, 0, 16 * wave(2 * phase, 0.2)),
            "pack": (4 + 4 * wave(4 * phase, 0.2), 0, 0),
        },
    )


def sleep(phase: float) -> Pose:
    """Curled on one side and leaning back on the pack, so that the face shows from above."""
    breath = (1 - wave(phase)) / 2
    return {
        LIMP: (1, 0, 0),
        at("hips"): (0, 0.1, -0.47),
        "hips": (-90, 0, 58),
        at("chest"): (-0.03 * breath, 0.03 * breath, 0.02 * breath),
        "chest": (12 - 4 * breath, 0, 0),
        "head": (12 + 4 * breath, -8, 6),
        "bobble": (0, 0, 25),
        "scarf": (0, 40, 0),
        "grip": (100, 55, -90),
        at("foot_left"): (0.04, 0.08, 0.05),
        at("foot_right"): (0.2, 0.26, 0.16),
        "thigh_right": (0, 18, 0),
        **hand("left", -0.24, 0.3, 0.5, -15),
        **hand("right", -0.3, 0.3, 0.27, 30),
        **SHUT,
    }


def chop() -> Clip:
    """From over the right shoulder, with both hands behind the blow. It bites on frame 14."""

    def swing(trunk: Pose, right: tuple[float, float, float], pitch: float) -> Pose:
        out, ahead, up = right
        left = hand("left", -0.72 - out, ahead + 0.02, up - 0.12)
        return trunk | left | hand("right", *right) | {"grip": (pitch, 0, -18)}

    raised = swing(body(-0.08, 0, -14, -48), (0.02, 0.14, 0.8), -42)
    # The left arm is too short to pass the head, so it lets go and sights the target.
    raised |= hand("left", 0.04, 0.34, 0.34)
    bitten = swing(body(0.12, -0.17, 34, 26), (-0.24, 0.36, 0.42), 92)
    return keyed(
        STAND,
        {
            0: {},
            4: swing(body(0, -0.06, 4, -18), (-0.16, 0.32, 0.36), 20),
            9: raised,
            11: raised | body(-0.06, 0.01, -18, -54) | {"grip": (-62, 0, -18)},
            13: swing(body(0.07, -0.08, 14, 2), (-0.2, 0.38, 0.62), 35),
            14: bitten | body(0.11, -0.14, 28, 22) | {"grip": (84, 0, -18)},
            16: bitten | {"bobble": (30, 0, 0), "pack": (16, 0, 0), "scarf": (50, 0, 0)},
            20: bitten | body(0.09, -0.14, 27, 20),
            27: {},
        },
    )


def attack() -> Clip:
    """One hand, slashing across from the right. The edge passes straight ahead on frame 7."""
    drawn = body(-0.1, -0.07, -6, -55) | hand("right", 0.2, -0.05, 0.5, 60)
    drawn |= hand("left", -0.1, 0.32, 0.36) | {"grip": (-50, 0, -62)}
    struck = body(0.18, -0.15, 24, 18) | hand("right", -0.02, 0.42, 0.5, 60)
    struck |= hand("left", 0.08, -0.15, 0.15) | {"grip": (85, 0, -72)}
    spent = body(0.2, -0.18, 28, 52) | hand("right", -0.28, 0.4, 0.4, 60)
    spent |= hand("left", 0.1, -0.26, 0.22) | {"grip": (158, 0, -68), "scarf": (50, -30, 0)}
    held = spent | body(0.16, -0.15, 22, 44) | {"grip": (145, 0, -55)}
    return keyed(
        STAND,
        {
            0: {},
            4: drawn,
            5: drawn | {"grip": (-58, 0, -62)},
            7: struck,
            9: spent,
            12: held,
            18: {},
        },
    )


def eat() -> Clip:
    """Two bites from the left hand, which leaves the right to its tool."""
    lifted = body(0, -0.03, 3, -8, nod=8) | hand("left", -0.14, 0.36, 0.3, 35)
    bite = body(0, -0.05, 6, -14, nod=12) | hand("left", -0.28, 0.36, 0.54, 55) | SHUT
    chew = body(0, -0.01, -4, -6, nod=-8) | hand("left", -0.12, 0.36, 0.38, 45)
    gulp = body(0, 0, -9, nod=-18) | hand("left", -0.16, 0.24, 0.14, 50) | SHUT
    return keyed(
        STAND, {0: {}, 5: lifted, 10: bite, 15: chew, 20: bite, 25: chew, 30: gulp, 38: {}}
    )


STRUCK: Pose = {
    **body(-0.13, -0.04, -26, 14, nod=-30),
    **hands(0.16, 0.2, 0.42, 50),
    **SHUT,
    "grip": (25, -30, 0),
    "bobble": (30, 0, 0),
}


def hurt() -> Clip:
    doubled = body(-0.1, -0.16, 24, -10, nod=16) | hand("left", -0.24, 0.24, 0.2, 50) | SHUT
    return keyed(STAND, {0: {}, 2: STRUCK, 4: STRUCK | body(-0.16, -0.07, -20), 9: doubled, 16: {}})


def die() -> Clip:
    """Reel, drop to the knees, and fall on the face."""
    knees: Pose = {
        **body(0.12, -0.33, 4, nod=20),
        **hands(0.02, 0.02, 0),
        **SHUT,
        at("foot_left"): (0.04, -0.2, 0.08),
        at("foot_right"): (-0.04, -0.22, 0.08),
        "foot_left": (75, 0, 0),
        "foot_right": (75, 0, 0),
    }
    flat: Pose = {
        **knees,
        **hand("left", 0.14, 0.12, 0.72, 70),
        **hand("right", 0.12, 0.1, 0.06, 40),
        at("hips"): (0, 0.28, -0.54),
        "hips": (86, 0, 0),
        "chest": (4, 0, 0),
        "head": (4, 62, 0),
        "grip": (90, -60, 90),
        at("foot_left"): (0.16, -0.36, 0.06),
        at("foot_right"): (-0.08, -0.4, 0.06),
        "foot_left": (130, 20, 0),
        "foot_right": (130, -10, 0),
    }
    jolt: Pose = {
        at("hips"): (0, 0, 0.05),
        "chest": (-9, 0, 0),
        "pack": (18, 0, 0),
        at("foot_left"): (0, 0.04, 0.2),
        at("foot_right"): (0, 0.04, 0.3),
    }
    reeling = body(-0.1, -0.1, -12, -16, nod=-10) | hands(0.08, 0.1, 0.12) | SHUT
    swaying = knees | body(0.14, -0.33, 18, nod=34)
    return keyed(
        STAND,
        {
            0: {},
            3: STRUCK,
            9: reeling,
            16: knees,
            22: swaying,
            29: flat,
            32: added(flat, jolt),
            37: flat,
            42: flat,
        },
    )


CLIPS = {
    "idle": idle(),
    "walk": WALK.clip(),
    "run": RUN.clip(),
    "rummage": Clip(40, rummage),
    "sleep": Clip(100, sleep),
    "chop": chop(),
    "attack": attack(),
    "eat": eat(),
    "hurt": hurt(),
    "die": die(),
}
