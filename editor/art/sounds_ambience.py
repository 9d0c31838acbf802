"""The loops: weather, fire, and the forest by day and by night."""

from collections.abc import Iterable

import numpy as np

from synthesis import (
    Random,
    Signal,
    Track,
    band,
    bubble,
    burst,
    convolved,
    creak,
    crunch,
    curve,
    drift,
    duration,
    echoed,
    faded,
    grains,
    noise,
    softened,
    struck,
    swell,
    swept,
    times,
    voice,
)

# A bird's note: its length, the rest after it, and the pitches that it slides through.
Note = tuple[float, float, tuple[float, ...]]

_GREAT_TIT: list[Note] = [(0.09, 0.04, (4700, 4950, 4800)), (0.13, 0.1, (3500, 3300, 3350))] * 4
_REDWING: list[Note] = [
    (0.13, 0.045, (p * 0.92, p * 1.08, p * 0.9)) for p in range(3100, 2100, -170)
]
_WILLOW_WARBLER: list[Note] = [
    *((0.07, 0.06, (p * 0.85, p * 1.08, p)) for p in range(4900, 4300, -120)),
    *((0.11, 0.05, (p * 1.2, p * 0.9, p)) for p in range(3900, 2900, -170)),
    (0.16, 0.04, (2500, 2800, 3600)),
    (0.13, 0.0, (3500, 2700, 2500)),
]
_CHAFFINCH: list[Note] = [
    *[(0.05, 0.055, (5200, 3900))] * 5,
    *[(0.045, 0.035, (3000, 4200, 3200))] * 6,
    *[(0.035, 0.025, (3300, 2300))] * 6,
    (0.08, 0.03, (2600, 4300)),
    (0.17, 0.0, (3300, 4600, 3100, 2300)),
]

_TRUNK = [(210, 0.014, 0.8), (390, 0.012, 1), (670, 0.008, 0.7), (1130, 0.005, 0.3)]
_LEAF = [(1000, 0.0016, 1), (1750, 0.001, 0.8), (3100, 0.0006, 0.6)]


def wind(rng: Random) -> Signal:
    seconds = 12
    # Shallow gusts, since the ear soon learns a strong one and hears the loop.
    gust = curve(seconds, 0.3, 0.6, 0.85, 0.45, 0.2, 0.55, 0.4, 0.75, 0.5, 0.3)
    gust += 0.05 * drift(rng, seconds, 1.2)
    # Needles shed eddies at a pitch that rises with the speed of the air.
    sough = swept(rng, 380 + 480 * gust, 1.1) * (0.4 + gust)
    needles = swept(rng, 1700 + 900 * gust, 1.2) * (0.15 + gust) ** 2
    needles *= 1 + 0.12 * drift(rng, seconds, 7)
    return sough + 0.35 * needles + 0.35 * noise(rng, seconds, 60, 200)


def _song(rng: Random, notes: Iterable[Note]) -> Signal:
    key = rng.uniform(0.96, 1.02)
    parts = []
    for seconds, rest, pitches in notes:
        pitch = curve(seconds, *pitches) * key * rng.uniform(0.99, 1.01)
        pitch *= 1 + 0.008 * drift(rng, seconds, 90)
        note = faded(voice(pitch, (1, 0.04)), seconds * 0.35, seconds * 0.5)
        parts += [note * rng.uniform(0.7, 1), np.zeros_like(times(rest * rng.uniform(0.9, 1.1)))]
    song = np.concatenate(parts)
    return song * curve(duration(song), 0.4, 0.9, 1, 0.75)


def birds(rng: Random) -> Signal:
    near, far = Track(16, loops=True), Track(16, loops=True)
    near.add(_song(rng, _WILLOW_WARBLER), 1, 0.6)
    near.add(_song(rng, _GREAT_TIT), 0.6, 5.2)
    far.add(_song(rng, _CHAFFINCH), 0.9, 8.6)
    near.add(_song(rng, _REDWING), 0.7, 12.4)
    far.add(_song(rng, _GREAT_TIT[:4]), 0.35, 14.3)
    return echoed(rng, near.signal, 1.2, 0.35) + echoed(rng, band(far.signal, 500, 4000), 1.6, 0.7)


def _hoot(rng: Random, seconds: float, pitches: tuple[float, ...], quaver: float = 0) -> Signal:
    tremor = quaver * np.sin(2 * np.pi * 12 * times(seconds)) * curve(seconds, 1, 0.7, 0.1)
    pitch = curve(seconds, *pitches) * (1 + 0.035 * tremor + 0.004 * drift(rng, seconds, 30))
    call = voice(pitch, (1, 0.07, 0.025)) + 0.05 * swept(rng, pitch, 0.4)
    return faded(call * (1 + 0.7 * tremor), min(0.12, seconds * 0.4), seconds * 0.45)


def night(rng: Random) -> Signal:
    seconds = 12
    track = Track(seconds, loops=True)
    # A tawny owl: one long hoot, a pause, a short catch, then the quavering hoot.
    track.add(_hoot(rng, 0.75, (660, 800, 810, 780, 670)), 0.9, 1.4)
    track.add(_hoot(rng, 0.11, (620, 720, 640)), 0.45, 4.7)
    track.add(_hoot(rng, 1.4, (660, 750, 790, 785, 750, 640), 1), 1, 5.2)
    track.add(creak(rng, curve(1.0, 16, 36, 44, 21), _TRUNK), 0.9, 8.6)
    track.add(creak(rng, curve(0.55, 55, 34, 18), _TRUNK), 0.6, 10.3)
    air = noise(rng, seconds, 90, 450) * (1 + 0.15 * drift(rng, seconds, 0.3))
    return echoed(rng, track.signal, 2, 0.7) + 0.04 * air


def rain(rng: Random) -> Signal:
    seconds = 6
    shower = 1 + 0.06 * drift(rng, seconds, 0.6)
    track = Track(seconds, loops=True)
    track.add(noise(rng, seconds, 250, 2200) * shower, 0.45)
    track.add(band(grains(rng, 1400 * shower), 1300, 4500), 0.6)
    for size in np.geomspace(0.6, 2, 9):
        track.add(convolved(grains(rng, 7 * shower), struck(_LEAF, size)), 0.6)
    # Drips stay faint, because a clear one would mark each turn of the loop.
    for at in rng.uniform(0, seconds, 40):
        track.add(bubble(rng.uniform(1100, 3200)), rng.uniform(0.04, 0.16), at)
    return softened(track.signal, 1.5)


def fire(rng: Random) -> Signal:
    seconds = 6
    flutter = np.exp(0.3 * drift(rng, seconds, 10) + 0.1 * drift(rng, seconds, 0.8))
    track = Track(seconds, loops=True)
    track.add(band(noise(rng, seconds, 55, 220) * flutter, 40, 500), 0.42)
    track.add(noise(rng, seconds, 300, 1100) * flutter**1.5, 0.11)
    track.add(band(grains(rng, 45 * np.exp(0.8 * drift(rng, seconds, 3))), 1500, 6000), 0.4)
    # Each pocket of sap pops, then spits for a moment.
    for at in (np.arange(16) + rng.uniform(-0.7, 0.7, 16)) * seconds / 16:
        peak, hertz = rng.uniform(0.3, 1), rng.uniform(600, 2000)
        track.add(burst(rng, hertz, hertz * 2.5, 0.0003, rng.uniform(0.001, 0.004)), peak, at)
        track.add(crunch(rng, swell(0.2, 0.005, 0.04), 350, 1500, 5500), peak * 0.4, at)
    return softened(track.signal, 1.2)
