"""Sounds of staying alive: fights, gathering, building, signals and the rescue."""

import numpy as np

from synthesis import (
    Random,
    Signal,
    Track,
    band,
    bubble,
    burst,
    creak,
    crunch,
    curve,
    drift,
    echoed,
    faded,
    noise,
    softened,
    struck,
    swell,
    swept,
    voice,
)

_THROAT = [(170, 0.012, 0.8), (410, 0.007, 1), (880, 0.004, 0.6), (1900, 0.002, 0.25)]
_TEETH = [(950, 0.007, 0.7), (1900, 0.005, 1), (3300, 0.003, 0.6)]
_RIBS = [(95, 0.04, 1), (180, 0.028, 0.8), (330, 0.016, 0.5)]
_PICK = [(1870, 0.04, 1), (2960, 0.03, 0.7), (4510, 0.018, 0.4)]
_ROCK = [(390, 0.012, 0.8), (760, 0.008, 1), (1500, 0.005, 0.7), (2700, 0.003, 0.4)]
_BEAM = [(175, 0.04, 0.8), (390, 0.03, 1), (690, 0.018, 0.6), (1180, 0.009, 0.3)]
_BELL = [(1, 0.22, 1), (2, 0.13, 0.25), (3, 0.07, 0.08), (4.2, 0.03, 0.03)]


def growl(rng: Random) -> Signal:
    seconds = 1.0
    # The folds flap slowly enough to be heard one by one, and faster as the threat builds.
    rattle = creak(rng, curve(seconds, 30, 42, 36, 52, 34), _THROAT, jitter=0.15)
    pitch = curve(seconds, 78, 92, 86, 108, 80) * np.exp(0.06 * drift(rng, seconds, 45))
    flutter = (1 + 0.7 * voice(pitch / 3)) * curve(seconds, 0, 0.8, 0.7, 1, 0.9, 0)
    track = Track(1.08)
    track.add(rattle)
    track.add(band(voice(pitch, [1 / n for n in range(1, 20)]), 150, 1100) * flutter, 0.8)
    track.add(swept(rng, curve(seconds, 600, 900, 1300, 800), 0.7) * flutter, 0.3)
    return softened(track.signal, 2)


def bite(rng: Random) -> Signal:
    track = Track(0.38)
    track.add(swept(rng, curve(0.09, 600, 1500), 0.8) * curve(0.09, 0, 1, 0.3), 0.35)
    track.add(struck(_TEETH), 1, 0.07)
    track.add(struck(_TEETH, 1.2), 0.5, 0.085)
    track.add(struck(_RIBS, 0.8, 0.002), 0.7, 0.07)
    track.add(crunch(rng, swell(0.26, 0.02, 0.06), 1300, 700, 3600), 0.6, 0.09)
    return softened(track.signal, 2)


def hit(rng: Random) -> Signal:
    track = Track(0.3)
    track.add(struck(_RIBS, rng.uniform(0.75, 1.1), 0.002))
    # Fur takes the edge off the slap.
    track.add(burst(rng, 400, 2000, 0.001, 0.014), 0.9)
    track.add(burst(rng, 150, 600, 0.003, 0.035), 0.7)
    track.add(crunch(rng, swell(0.14, 0.005, 0.03), 700, 800, 2800), 0.25, 0.01)
    return softened(track.signal, 2.4)


def hurt(rng: Random) -> Signal:
    track = Track(0.5)
    track.add(voice(curve(0.3, 190, 75, 55, 50), (1, 0.5, 0.25)) * swell(0.3, 0.003, 0.07))
    track.add(burst(rng, 300, 1800, 0.001, 0.02), 0.7)
    # The breath that is knocked out.
    track.add(swept(rng, curve(0.4, 1300, 750, 500), 0.45) * swell(0.4, 0.04, 0.1), 0.45, 0.05)
    return softened(track.signal, 1.8)


def mine(rng: Random) -> Signal:
    track = Track(0.65)
    track.add(burst(rng, 1200, 6500, 0.0003, 0.005))
    track.add(struck(_PICK, rng.uniform(0.88, 1.12)), 0.6)
    track.add(struck(_ROCK, rng.uniform(0.85, 1.15)), 0.9)
    track.add(burst(rng, 110, 420, 0.001, 0.02), 0.5)
    track.add(crunch(rng, swell(0.3, 0.005, 0.06), 700, 1200, 5000), 0.4, 0.01)
    for at in rng.uniform(0.13, 0.4, 4):
        track.add(struck(_ROCK, rng.uniform(0.35, 0.6)), rng.uniform(0.06, 0.16), at)
    return echoed(rng, softened(track.signal, 2), 0.5, 0.16)


def forage(rng: Random) -> Signal:
    seconds = 0.6
    pressure = curve(seconds, 0, 0.9, 0.3, 1, 0.5, 0) * np.exp(0.3 * drift(rng, seconds, 25))
    track = Track(seconds)
    track.add(crunch(rng, pressure, 1500, 1500, 6000))
    track.add(noise(rng, seconds, 900, 4000) * pressure, 0.4)
    # The stalk gives.
    track.add(struck(_TEETH, 1.3, 0.001), 0.7, 0.38)
    return softened(track.signal, 1.5)


def drink(rng: Random) -> Signal:
    track = Track(0.95)
    track.add(faded(swept(rng, curve(0.2, 1300, 2300), 0.4), 0.06, 0.1), 0.16)
    for at, hertz in ((0.16, 300), (0.42, 270), (0.68, 240)):
        gulp = voice(curve(0.13, hertz * 0.7, hertz, hertz * 1.7), (1, 0.25))
        track.add(gulp * swell(0.13, 0.025, 0.035), 0.9, at)
        track.add(burst(rng, 120, 420, 0.008, 0.018), 0.4, at)
        for late in rng.uniform(0.03, 0.16, 3):
            track.add(bubble(rng.uniform(550, 1300)), rng.uniform(0.12, 0.3), at + late)
    return track.signal


def build(rng: Random) -> Signal:
    track = Track(0.95)
    # The note rises as the joint tightens.
    for at, size, peak in ((0.0, 1.1, 0.7), (0.19, 1.0, 0.8), (0.4, 0.9, 1.0)):
        track.add(struck(_BEAM, size, 0.001), peak, at)
        track.add(burst(rng, 500, 3000, 0.0005, 0.006), peak * 0.55, at)
    track.add(struck(_BEAM, 1.8, 0.004), 0.5, 0.4)
    return echoed(rng, softened(track.signal, 1.6), 0.4, 0.14)


def ignite(rng: Random) -> Signal:
    track = Track(1.3)
    track.add(crunch(rng, swell(0.12, 0.02, 0.03), 3000, 2000, 6500), 0.55)
    flare = curve(1.1, 0, 1, 0.6, 0.3, 0.12, 0) * np.exp(0.2 * drift(rng, 1.1, 18))
    track.add(swept(rng, curve(1.1, 160, 620, 420, 300, 240), 1.1) * flare, 1, 0.08)
    track.add(crunch(rng, curve(1.0, 0.2, 1, 0.7, 0), 60, 1100, 5500), 0.7, 0.28)
    return track.signal


def objective(rng: Random) -> Signal:
    track = Track(1.2)
    # A major chord from C5, below the console's greeting so that the two are not confused.
    for hertz, peak, at in ((523.3, 0.8, 0.0), (659.3, 0.8, 0.09), (784.0, 1.0, 0.18)):
        track.add(struck(_BELL, 1 / hertz, 0.005), peak, at)
    track.add(struck(_BELL, 1 / 261.6, 0.02), 0.45, 0.18)
    return faded(echoed(rng, track.signal, 0.4, 0.1), 0.001, 0.4)


def warning(_rng: Random) -> Signal:
    track = Track(0.75)
    # A falling minor third, with enough harmonics for small speakers.
    for hertz, seconds, at in ((261.6, 0.26, 0.0), (220.0, 0.5, 0.24)):
        note = voice(curve(seconds, hertz, hertz), (1, 0.35, 0.15, 0.04))
        track.add(note * swell(seconds, 0.025, 0.2), 1, at)
    return track.signal


def horn(rng: Random) -> Signal:
    seconds = 1.45
    track = Track(2.0)
    # Two reeds a minor third apart, which come up to pitch with the air.
    air = 1 - 0.06 * swell(seconds, 0.001, 0.06)
    for hertz in (175, 208):
        pitch = hertz * air * (1 + 0.0015 * drift(rng, seconds, 7))
        track.add(faded(voice(pitch, [n**-0.8 for n in range(1, 15)]), 0.07, 0.18))
    # The padding keeps the echo from wrapping round to the start.
    padded = np.pad(band(track.signal, 160, 1300), (0, len(track.signal)))
    return faded(echoed(rng, padded, 1.2, 0.4)[: len(track.signal)], 0.01, 0.35)
