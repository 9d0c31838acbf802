"""Poses, the curves between them, and the strides that keep a planted foot from sliding."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from modelling import Point

FPS = 30
ZERO: Point = (0, 0, 0)
SIDES = {"left": 1, "right": -1}

# Under a bone's name, its turn in degrees: (pitch forward, yaw to the left, roll to the left).
# Under `at(bone)`, its move in metres: (left, ahead, up). What is left out is at rest.
Pose = dict[str, Point]

# A pose's entry whose first number takes the feet from the ground (0) to going with the body (1).
LIMP = "limp"


def at(bone: str) -> str:
    return f"{bone}_at"


@dataclass(frozen=True)
class Clip:
    """A length, and the pose at each phase from 0 to 1."""

    frames: int
    pose: Callable[[float], Pose]
    loops: bool = True


def wave(phase: float, peak: float = 0) -> float:
    """From -1 to 1, once a cycle, and highest at `peak`."""
    return math.cos(math.tau * (phase - peak))


def added(base: Pose, extra: Pose) -> Pose:
    total = dict(base)
    for name, (x, y, z) in extra.items():
        a, b, c = base.get(name, ZERO)
        total[name] = (a + x, b + y, c + z)
    return total


def _curve(times: list[int], values: list[float], time: float) -> float:
    """A monotone cubic: it flows through its keys, but never overshoots or drifts from a hold."""

    def slope(key: int) -> float:
        if key in (0, len(times) - 1):
            return 0
        before, after = (
            (values[i + 1] - values[i]) / (times[i + 1] - times[i]) for i in (key - 1, key)
        )
        return 2 * before * after / (before + after) if before * after > 0 else 0

    key = sum(start <= time for start in times[1:-1])
    span = times[key + 1] - times[key]
    t = (time - times[key]) / span
    eased = values[key] + (values[key + 1] - values[key]) * t * t * (3 - 2 * t)
    return eased + span * t * (1 - t) * (slope(key) * (1 - t) - slope(key + 1) * t)


def keyed(base: Pose, keys: Mapping[int, Pose]) -> Clip:
    """A clip that plays once through poses by frame, each given as its changes to `base`."""
    times = list(keys)
    poses = [base | changes for changes in keys.values()]

    def channel(name: str, phase: float) -> Point:
        # Halfway between open and shut, a face would have no eyes at all.
        if name in (at("eyes"), at("lids")):
            phase = min(times, key=lambda time: abs(time - phase * times[-1])) / times[-1]
        x, y, z = (
            _curve(times, [pose.get(name, ZERO)[axis] for pose in poses], phase * times[-1])
            for axis in range(3)
        )
        return (x, y, z)

    names = sorted({name for pose in poses for name in pose})
    return Clip(times[-1], lambda phase: {name: channel(name, phase) for name in names}, False)


def layered(clip: Clip, extra: Callable[[float], Pose]) -> Clip:
    """A loop of a clip with a second motion on top."""
    return Clip(clip.frames, lambda phase: added(clip.pose(phase), extra(phase)))


@dataclass(frozen=True)
class Step:
    """One foot's part in a gait."""

    lands: int  # A frame, so that a key catches the touch.
    lift: float
    curl: float  # How far the toe drops behind, in degrees.
    ahead: float = 0  # The middle of the planted stretch, from the foot's rest.
    out: float = 0


@dataclass(frozen=True)
class Gait:
    """One stride. A planted foot moves back at `speed`, so it does not slide at that speed."""

    speed: float
    frames: int
    planted: int  # For how many frames each foot stays down.
    kick: float  # How far a foot swings on behind after it lifts, and past its landing place.
    steps: Mapping[str, Step]

    def feet(self, phase: float) -> Pose:
        reach = self.speed * self.planted / FPS / 2
        pose: Pose = {}
        for foot, step in self.steps.items():
            frame = round(phase * self.frames - step.lands, 6) % self.frames
            ahead, up, toe = reach * (1 - 2 * frame / self.planted), 0.0, 0.0
            if frame > self.planted:
                swing = math.pi * (frame - self.planted) / (self.frames - self.planted)
                ahead = -reach * math.cos(swing) - self.kick * math.sin(2 * swing)
                # The root makes the foot leave and meet the ground steeply, without scuffing.
                up = step.lift * math.sqrt(math.sin(swing)) * (1 + 0.3 * math.cos(swing))
                toe = step.curl * math.sin(swing) * (0.5 + math.cos(swing))
            pose |= {at(foot): (step.out, step.ahead + ahead, up), foot: (toe, 0, 0)}
        return pose
