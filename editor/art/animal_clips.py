"""The clips of the wolf, the deer and the hare."""

from dataclasses import dataclass

from posing import LIMP, SIDES, Clip, Gait, Pose, Step, added, at, keyed, layered, wave

FEET = ["foot_front_left", "foot_front_right", "foot_hind_left", "foot_hind_right"]

# Drawn into the head, the eyes look closed.
SHUT: Pose = {at("eyes"): (0, -0.06, -0.04)}


def pitched(**degrees: float) -> Pose:
    return {bone: (pitch, 0, 0) for bone, pitch in degrees.items()}


def moved(ahead: float, up: float) -> Pose:
    return {at("body"): (0, ahead, up)}


def feet(front: tuple[float, float], hind: tuple[float, float]) -> Pose:
    """Move each pair of feet ahead and up."""
    return {at(foot): (0, *(front if "front" in foot else hind)) for foot in FEET}


def steps(lands: tuple[int, int, int, int], front: Step, hind: Step) -> dict[str, Step]:
    """Give each of `FEET` its pair's step, landing on a frame of its own."""
    return {
        foot: Step(frame, step.lift, step.curl, step.ahead, step.out * sign)
        for foot, frame, step, sign in zip(
            FEET, lands, (front, front, hind, hind), (1, -1, 1, -1), strict=True
        )
    }


def pacing(gait: Gait, carriage: Pose, bounce: float) -> Clip:
    """A walk or trot, in which the sides take turns and the spine snakes between them."""

    def pose(phase: float) -> Pose:
        over_foot = gait.planted / gait.frames / 2
        swing = wave(phase)
        motion = moved(0, bounce * wave(2 * phase, 2 * over_foot)) | {
            "chest": (0, -4 * swing, 3 * wave(phase, over_foot)),
            "hips": (0, 5 * swing, 0),
            "neck": (5 * wave(2 * phase, 2 * over_foot + 0.2), 4 * swing, 0),
            "ears": (8 * wave(2 * phase, 0.8), 0, 0),
            "tail": (6 * wave(2 * phase, 0.7), 14 * wave(phase, 0.2), 0),
        }
        return added(carriage, motion) | gait.feet(phase)

    return Clip(gait.frames, pose)


def bounding(gait: Gait, carriage: Pose, leap: float, rock: float, arch: float) -> Clip:
    """A gallop, bound or hop: land on the front feet, gather, push off the hind ones, and fly."""
    gathered = (gait.steps["foot_hind_left"].lands + gait.planted / 2) / gait.frames * 0.7

    def pose(phase: float) -> Pose:
        height = leap * (1 - wave(phase, gathered)) / 2
        dive, bend = rock * wave(phase, gathered - 0.25), arch * wave(phase, gathered)
        motion = moved(0, height) | pitched(
            body=dive,
            chest=bend,
            hips=-1.3 * bend,
            neck=-0.6 * (dive + bend),
            head=-0.3 * (dive + bend),
            ears=16 * wave(phase, gathered + 0.05),
            tail=bend + 14 * wave(phase, gathered - 0.2),
        )
        return added(carriage, motion) | gait.feet(phase)

    return Clip(gait.frames, pose)


@dataclass(frozen=True)
class Habits:
    """What tells one animal's standing clips from another's."""

    height: float  # Of the middle of the body. Moves grow with it.
    flank: float  # How high that middle is when the animal lies on its side.
    slump: float  # The pitch that lays its neck out straight.
    alert: Pose
    feeding: Pose
    bite: Pose  # Added to `feeding` at each mouthful.
    lying: Pose

    def idle(self) -> Clip:
        def breathing(phase: float) -> Pose:
            breath = (1 - wave(3 * phase)) / 2
            wag: Pose = {"tail": (0, 16 * wave(2 * phase, 0.25), 0)}
            return moved(0, -0.03 * self.height * breath) | pitched(neck=2 * breath) | wag

        left, right = (
            added(self.alert, {"neck": (0, yaw, 0), "head": (0, yaw, -0.2 * yaw)})
            for yaw in (20, -17)
        )
        flick = {14: {}, 17: pitched(ears=-35), 20: {}}
        glances = {0: {}, **flick, 40: {}, 47: left, 70: left, 78: right, 100: right, 112: {}}
        return layered(keyed({}, glances | {120: {}}), breathing)

    def eat(self) -> Clip:
        def swaying(phase: float) -> Pose:
            return {"neck": (0, 7 * wave(phase), 0), "tail": (0, 20 * wave(2 * phase, 0.25), 0)}

        bite = added(self.feeding, self.bite)
        bites = {0: {}, 6: bite, 12: {}, 18: bite, 24: {}, 33: bite, 48: {}}
        return layered(keyed(self.feeding, bites), swaying)

    def sleep(self) -> Clip:
        breath = added(self.lying, moved(0, 0.035) | pitched(neck=3))
        return Clip(90, keyed(self.lying | SHUT, {0: {}, 40: breath, 90: {}}).pose)

    def _flinch(self) -> Pose:
        return SHUT | {
            at("body"): (0.06 * self.height, -0.18 * self.height, -0.1 * self.height),
            "body": (-4, 0, 12),
            "chest": (0, -14, 0),
            "hips": (-10, 12, 0),
            "neck": (-24, -16, 0),
            **pitched(head=-18, ears=-55, tail=-35),
        }

    def hurt(self) -> Clip:
        cower = moved(-0.12 * self.height, -0.22 * self.height)
        cower |= pitched(neck=22, head=-8, ears=-50, tail=-30)
        return keyed({}, {0: {}, 2: self._flinch(), 4: self._flinch(), 9: cower, 16: {}})

    def die(self) -> Clip:
        """The front legs give way, and the body keels over."""
        drop = self.flank - self.height
        buckled = moved(0, 0.4 * drop) | pitched(neck=16, ears=-40) | SHUT | {"body": (14, 0, -10)}
        fallen: Pose = {
            LIMP: (1, 0, 0),
            at("body"): (-0.3 * self.height, 0, drop),
            "body": (0, 0, -88),
            "neck": (self.slump, 0, 0),
            "head": (-0.8 * self.slump, 0, 35),
            "ears": (-30, 0, 0),
            at("foot_front_left"): (-0.2 * self.height, 0.3 * self.height, 0.2 * self.height),
            at("foot_front_right"): (0, -0.1 * self.height, 0.1 * self.height),
            at("foot_hind_left"): (-0.2 * self.height, -0.35 * self.height, 0.1 * self.height),
            at("foot_hind_right"): (0, 0.1 * self.height, 0.1 * self.height),
            **SHUT,
        }
        jolt = added(fallen, moved(0, 0.05) | {"body": (0, 0, -16), "neck": (0, 16, 0)})
        return keyed(
            {},
            {0: {}, 3: self._flinch(), 12: buckled, 21: fallen, 24: jolt, 30: fallen, 36: fallen},
        )

    def clips(self) -> dict[str, Clip]:
        return {c.__name__: c() for c in (self.idle, self.eat, self.sleep, self.hurt, self.die)}


def pounce() -> Clip:
    """The hind feet stay put. The jaws snap on frame 12."""
    crouch = moved(-0.18, -0.17) | pitched(body=8, neck=22, head=-28, jaw=14, ears=-50, tail=35)
    spring = moved(0.26, 0.16) | feet((0.6, 0.56), (0, 0))
    spring |= pitched(body=-24, neck=22, head=-30, jaw=60, ears=-55, tail=50)
    snap = moved(0.3, -0.1) | feet((0.42, 0), (0, 0))
    snap |= pitched(body=3, neck=24, head=-4, ears=-40, tail=55)
    left, right = (added(snap, {"neck": (0, yaw, 0), "head": (0, yaw, yaw)}) for yaw in (14, -14))
    back = moved(0.1, -0.02) | feet((0.2, 0.12), (0, 0)) | pitched(body=-5, neck=10, tail=20)
    return keyed(
        {},
        {0: {}, 5: crouch, 7: crouch, 10: spring, 12: snap, 15: left, 18: right, 22: back, 26: {}},
    )


def howl() -> Clip:
    breath = moved(-0.03, -0.06) | pitched(neck=18, head=10)
    call = moved(-0.08, -0.13) | pitched(
        body=-20, hips=-12, neck=-28, head=-22, jaw=26, ears=-30, tail=42
    )
    swell = added(call, pitched(neck=-5, head=-6, jaw=8))
    return keyed({}, {0: {}, 9: breath, 22: call, 45: swell, 62: call, 80: {}})


def growl() -> Clip:
    """The warning before a bite. From above, a crouch hardly shows, so the outline changes too:
    the feet splay, the tail lashes, and the head rolls to show the gape."""
    crouch = moved(-0.1, -0.27) | pitched(
        body=11, hips=-6, neck=36, head=-62, jaw=52, ears=-70, tail=52, tail_tip=10
    )
    # The jaw juts, or the muzzle would hide its red.
    crouch[at("jaw")] = (0, 0.06, -0.02)
    for side, sign in SIDES.items():
        crouch[at(f"foot_front_{side}")] = (0.19 * sign, 0.2, 0)
        crouch[at(f"foot_hind_{side}")] = (0.12 * sign, 0, 0)

    def pose(phase: float) -> Pose:
        # Four frames a shake, so that keys catch both extremes.
        shake, sway = wave(8 * phase), wave(phase, 0.25)
        motion: Pose = {
            at("body"): (0.018 * shake, 0.025 * wave(2 * phase), 0),
            "body": (0, 0, 2.5 * shake),
            "neck": (0, 7 * sway, 0),
            "head": (0, -3 * shake, 16 * sway),
            "jaw": (7 * wave(4 * phase), 0, 0),
            "tail": (0, 20 * wave(2 * phase), 0),
            "tail_tip": (0, 18 * wave(2 * phase, 0.2), 0),
        }
        return added(crouch, motion)

    return Clip(32, pose)


WOLF = Habits(
    height=0.78,
    flank=0.22,
    slump=22,
    alert=pitched(neck=-8, head=6, ears=8),
    feeding=moved(-0.03, -0.11) | pitched(body=10, chest=9, neck=56, head=-26, jaw=26, tail=10),
    bite=moved(-0.07, 0) | {"neck": (-14, 0, 0), "head": (8, 0, 18), "jaw": (-26, 0, 0)},
    lying={
        **moved(0, -0.56),
        "chest": (-3, 30, 0),
        "hips": (-3, -32, 0),
        "neck": (38, 34, 0),
        "head": (-30, 30, 0),
        "ears": (-25, 0, 0),
        "tail": (30, -62, 0),
        "tail_tip": (22, -45, 0),
        at("foot_front_left"): (0.34, 0.16, 0),
        at("foot_front_right"): (0.36, 0.32, 0),
        at("foot_hind_left"): (0.3, 0.26, 0),
        at("foot_hind_right"): (0.38, 0.22, 0),
    },
).clips() | {
    "walk": pacing(
        Gait(2.4, 18, 6, 0.05, steps((0, 9, 9, 0), Step(0, 0.14, 70, 0.03), Step(0, 0.1, 45))),
        moved(0, -0.06) | pitched(neck=14, head=-10, tail=18),
        bounce=-0.028,
    ),
    "run": bounding(
        Gait(
            6.5, 14, 3, 0.22, steps((0, 2, 8, 6), Step(0, 0.3, 80, -0.04), Step(0, 0.28, 80, 0.1))
        ),
        moved(0, -0.11) | pitched(neck=22, head=-18, jaw=16, ears=-35, tail=42),
        leap=0.14,
        rock=9,
        arch=16,
    ),
    "attack": pounce(),
    "howl": howl(),
    "growl": growl(),
}

DEER = Habits(
    height=0.95,
    flank=0.22,
    slump=44,
    alert=pitched(neck=-10, head=8, ears=12, tail=40),
    feeding=pitched(body=3, chest=3, neck=112, head=-62) | {at("neck"): (0, 0.04, -0.1)},
    bite=pitched(neck=-7, head=10, ears=-20),
    lying={
        **moved(0, -0.72),
        "chest": (0, 16, 0),
        "hips": (0, -18, 0),
        "neck": (58, 62, 0),
        "head": (-48, 30, 0),
        "ears": (-25, 0, 0),
        "thigh_front_left": (0, 70, 0),
        "thigh_front_right": (0, 70, 0),
        "thigh_hind_left": (0, -60, 0),
        "thigh_hind_right": (0, -60, 0),
        **feet((-0.14, 0), (0.3, 0)),
    },
).clips() | {
    "walk": pacing(
        Gait(1.2, 28, 16, 0.02, steps((0, 14, 21, 7), Step(0, 0.15, 60), Step(0, 0.11, 40, 0.05))),
        moved(0, -0.055) | pitched(neck=12, head=-8),
        bounce=0.012,
    ),
    "run": bounding(
        Gait(7.0, 18, 3, 0.26, steps((0, 1, 6, 5), Step(0, 0.56, 80), Step(0, 0.52, 70, 0.12))),
        moved(0, -0.16) | pitched(neck=14, head=-16, ears=-25, tail=95),
        leap=0.48,
        rock=15,
        arch=8,
    ),
}

HARE = Habits(
    height=0.28,
    flank=0.16,
    slump=24,
    alert=pitched(chest=-8, neck=-16, head=16, ears=10),
    feeding=moved(0, -0.03) | pitched(chest=16, neck=48, head=-24, ears=-40),
    bite=pitched(neck=-10, head=12, ears=14),
    lying=moved(0, -0.12) | pitched(neck=44, head=-36, ears=-78) | feet((0.1, 0), (0.03, 0)),
).clips() | {
    "walk": bounding(
        Gait(1.2, 16, 6, 0.03, steps((0, 1, 5, 5), Step(0, 0.09, 40), Step(0, 0.12, 60, 0.03))),
        moved(0, -0.02) | pitched(neck=10, head=-8, ears=-10),
        leap=0.13,
        rock=13,
        arch=8,
    ),
    "run": bounding(
        Gait(5.0, 12, 2, 0.14, steps((0, 1, 4, 4), Step(0, 0.16, 40), Step(0, 0.28, 110, 0.08))),
        moved(0, -0.02) | pitched(neck=26, head=-22, ears=-45),
        leap=0.28,
        rock=12,
        arch=11,
    ),
}
