"""Sounds that play once: tools, belongings, devices and the wolf."""

import numpy as np

from synthesis import (
    Random,
    Signal,
    Track,
    band,
    burst,
    creak,
    crunch,
    curve,
    drift,
    duration,
    echoed,
    faded,
    noise,
    softened,
    struck,
    swell,
    swept,
    times,
    voice,
)

_LOG = [(150, 0.03, 0.7), (310, 0.028, 1), (540, 0.02, 0.9), (870, 0.014, 0.7), (1420, 0.008, 0.5)]
_AXE_HEAD = [(2650, 0.014, 1), (4180, 0.009, 0.5)]
_TIN = [
    (640, 0.03, 0.7),
    (1090, 0.035, 1),
    (1730, 0.025, 0.7),
    (2560, 0.018, 0.5),
    (3690, 0.01, 0.3),
]
_TRINKET = [(1250, 0.006, 1), (2330, 0.005, 0.7), (3900, 0.003, 0.4)]
_LATCH = [(480, 0.012, 0.7), (1370, 0.014, 1), (2410, 0.01, 0.7), (3820, 0.007, 0.4)]
_DOOR = [
    (190, 0.02, 0.5),
    (470, 0.012, 0.9),
    (830, 0.01, 1),
    (1390, 0.007, 0.6),
    (2250, 0.004, 0.3),
]
_CASING = [(420, 0.006, 0.6), (1550, 0.004, 1), (2900, 0.003, 0.8), (4700, 0.002, 0.4)]
_CHIME_BAR = [(1, 0.2, 1), (2, 0.12, 0.18), (2.76, 0.07, 0.12), (5.4, 0.03, 0.04)]


def chop(rng: Random) -> Signal:
    track = Track(0.65)
    track.add(burst(rng, 700, 4500, 0.0005, 0.01), 0.9)
    track.add(struck(_LOG, rng.uniform(0.85, 1.15), 0.001), 1)
    track.add(burst(rng, 350, 1500, 0.001, 0.022), 0.7)
    # The wood grips the head, so it barely rings.
    track.add(struck(_AXE_HEAD, rng.uniform(0.97, 1.03)), 0.14)
    track.add(crunch(rng, swell(0.2, 0.004, 0.035), 900, 900, 4200), 0.5, 0.008)
    return echoed(rng, softened(track.signal, 2.2), 0.5, 0.16)


def _cloth(rng: Random, pressure: Signal) -> Signal:
    seconds = duration(pressure)
    folds = pressure * np.exp(0.35 * drift(rng, seconds, 22))
    return 0.06 * noise(rng, seconds, 450, 2400) * folds + crunch(rng, folds, 900, 1200, 4500)


def rummage(rng: Random) -> Signal:
    track = Track(0.65)
    track.add(_cloth(rng, curve(0.62, 0, *rng.uniform(0.4, 1, 5) * (1, 0.4, 1, 0.3, 0.8), 0)), 0.6)
    track.add(burst(rng, 110, 380, 0.02, 0.03), 0.45, rng.uniform(0.03, 0.3))
    for at in (rng.uniform(0.06, 0.16), rng.uniform(0.27, 0.37)):
        tin, peak = struck(_TIN, rng.uniform(0.75, 1.3), 0.001), rng.uniform(0.45, 0.8)
        track.add(tin, peak, at)
        track.add(tin, peak * 0.35, at + rng.uniform(0.03, 0.05))
    for at in rng.uniform(0.04, 0.52, 8):
        track.add(struck(_TRINKET, 2 ** rng.uniform(-0.7, 0.9)), rng.uniform(0.15, 0.55), at)
    return track.signal


def howl(hertz: float, breaks_at: float, rng: Random) -> Signal:
    seconds = rng.uniform(2.5, 2.8)
    contour = curve(seconds, 0.66, 0.97, *rng.uniform(0.95, 1.08, 4), 0.93, 0.9, 0.72)
    # Part of the way through, a wolf's voice breaks to a lower register.
    contour *= 1 - 0.07 * np.tanh((times(seconds) - breaks_at) / 0.03)
    pitch = hertz * contour * (1 + 0.005 * drift(rng, seconds, 8))
    # The formant rises as the mouth opens, from "oo" towards "oh", and falls as it closes.
    mouth = curve(seconds, 0, 1, 0.8, 0.3, 0)
    call = voice(pitch, (1, 0.12, 0.03)) + mouth * voice(pitch, (0, 0.4, 0.16, 0.04, 0.015))
    call += 0.04 * swept(rng, pitch * 2, 0.9)
    track = Track(3.9)
    track.add(faded(call * (1 + 0.08 * drift(rng, seconds, 5)), 0.4, 0.8))
    return faded(echoed(rng, band(track.signal, 200, 1700), 1.7, 0.65), 0.05, 0.4)


def _click(rng: Random, size: float) -> Signal:
    """A sprung contact: it snaps over, then bounces once."""
    track = Track(0.08)
    track.add(burst(rng, 1200, 5500, 0.0003, 0.0015), 0.5)
    track.add(struck(_CASING, size))
    track.add(struck(_CASING, size * 0.9), 0.35, 0.014)
    return track.signal


def door(rng: Random) -> Signal:
    track = Track(0.95)
    for size, peak, at in ((0.9, 0.5, 0.0), (1.05, 1.0, 0.085)):
        track.add(struck(_LATCH, size), peak * 0.8, at)
        track.add(burst(rng, 900, 4000, 0.0005, 0.004), peak * 0.5, at)
    track.add(struck(_LOG, 1.6, 0.003), 0.5, 0.085)
    track.add(creak(rng, curve(0.6, 45, 130, 210, 170, 70), _DOOR, jitter=0.03), 0.8, 0.2)
    return track.signal


def eat(rng: Random) -> Signal:
    track = Track(0.85)
    # One crisp bite, then chews that a closed mouth muffles more each time.
    for at, peak, top in ((0.0, 1.0, 4200), (0.3, 0.6, 1900), (0.57, 0.4, 1200)):
        track.add(crunch(rng, swell(0.24, 0.02, 0.04), 1100, top / 5, top), peak, at)
        track.add(burst(rng, 110, 330, 0.015, 0.025), peak * 0.45, at)
        track.add(faded(swept(rng, curve(0.14, 750, 420), 0.35), 0.05, 0.08), 0.12, at + 0.04)
    return softened(track.signal, 1.3)


def swing(rng: Random) -> Signal:
    # Both the pitch and the loudness of shed air follow the speed of the head.
    speed = curve(0.36, 0, 0.55, 1, 0.45, 0.15, 0)
    centre = 220 + 750 * speed
    return (swept(rng, centre, 0.35) + 0.55 * swept(rng, centre * 1.7, 1.2)) * speed**2


def pick_up(rng: Random) -> Signal:
    track = Track(0.3)
    track.add(_cloth(rng, curve(0.22, 0, 1, 0.4, 0)), 0.6)
    track.add(struck(_TRINKET, 1.5, 0.001), 0.45, 0.02)
    track.add(burst(rng, 160, 600, 0.005, 0.016), 0.9, 0.11)
    track.add(struck(_TRINKET, 1.1, 0.001), 0.4, 0.115)
    return softened(track.signal, 1.6)


def _whine(rng: Random, speed: Signal) -> Signal:
    """A device's coil and fan, at a speed from 0 to 1."""
    seconds = duration(speed)
    pitch = (90 + 1300 * speed) * (1 + 0.003 * drift(rng, seconds, 25))
    hum = voice(pitch / 4, (0.5, 0.25, 0.12))
    return voice(pitch, (1, 0.22, 0.1, 0.03)) + hum + 0.2 * swept(rng, pitch * 1.5, 1)


def wake(rng: Random) -> Signal:
    track = Track(2.2)
    track.add(_click(rng, 1.25), 0.9)
    track.add(faded(_whine(rng, curve(0.85, 0.05, 1)), 0.3, 0.25), 0.22, 0.06)
    # G5 up to C6: a rising fourth sounds like a greeting.
    for hertz, at in ((784.0, 0.82), (1046.5, 1.02)):
        track.add(struck(_CHIME_BAR, 1 / hertz, 0.004), 0.45, at)
    return faded(track.signal, 0.0003, 0.3)


def switch(rng: Random) -> Signal:
    return _click(rng, 1)


def power_down(rng: Random) -> Signal:
    seconds = 1.2
    track = Track(seconds + 0.02)
    track.add(_click(rng, 1.4), 1)
    track.add(faded(_whine(rng, np.exp(-times(seconds) / 0.38)), 0.04, 0.95), 0.5, 0.02)
    return track.signal
