"""Footsteps. Each ground says how one contact sounds; a step is the heel's, then the toe's."""

from collections.abc import Callable

import numpy as np

from synthesis import (
    Random,
    Signal,
    Track,
    bubble,
    burst,
    creak,
    crunch,
    curve,
    drift,
    faded,
    softened,
    struck,
    swell,
    swept,
)

Ground = Callable[[Random, Track], None]

_CONTACT = 0.34
_SOIL = [(85, 0.018, 1), (140, 0.013, 0.8), (230, 0.008, 0.5)]
_PEBBLE = [(1900, 0.0022, 1), (3050, 0.0016, 0.7), (4600, 0.001, 0.4)]
_PLANK = [
    (125, 0.035, 0.8),
    (215, 0.032, 1),
    (365, 0.024, 0.9),
    (590, 0.016, 0.6),
    (930, 0.01, 0.3),
]
_PACKED_SNOW = [(520, 0.003, 0.8), (930, 0.003, 1), (1550, 0.002, 0.6)]


def step(ground: Ground, rng: Random) -> Signal:
    track = Track(_CONTACT + 0.1)
    for peak, at in ((1.0, 0.0), (rng.uniform(0.4, 0.6), rng.uniform(0.065, 0.095))):
        contact = Track(_CONTACT)
        ground(rng, contact)
        track.add(faded(softened(contact.signal, 1.2), 0.001, 0.05), peak, at)
    return track.signal


def _weight(rng: Random, contact: float) -> Signal:
    return struck(_SOIL, rng.uniform(0.85, 1.1), contact)


def _grass(rng: Random, track: Track) -> None:
    """Blades brush the boot over a cushioned thud."""
    track.add(_weight(rng, 0.014), 0.45, 0.01)
    track.add(burst(rng, 300, 1200, 0.015, 0.025), 0.22)
    track.add(burst(rng, 1600, 4200, 0.035, 0.035), 0.55)
    track.add(crunch(rng, swell(0.25, 0.03, 0.04), 1200, 2500, 7000), 0.45)


def _dirt(rng: Random, track: Track) -> None:
    """A dull pat with a little grit."""
    track.add(_weight(rng, 0.005), 0.55)
    track.add(burst(rng, 220, 800, 0.005, 0.025), 1)
    track.add(crunch(rng, swell(0.2, 0.01, 0.035), 1100, 800, 2400), 0.45)


def _leaves(rng: Random, track: Track) -> None:
    """Dry leaves crumple in bright fits, and go on settling."""
    track.add(_weight(rng, 0.014), 0.25, 0.01)
    pressure = swell(_CONTACT, 0.025, 0.07) * np.exp(0.5 * drift(rng, _CONTACT, 45))
    track.add(crunch(rng, pressure, 1500, 1800, 6000), 1)
    track.add(crunch(rng, pressure, 1500, 700, 2500), 0.35)


def _gravel(rng: Random, track: Track) -> None:
    """Pebbles of many sizes knock together."""
    track.add(_weight(rng, 0.008), 0.5)
    track.add(crunch(rng, swell(0.3, 0.012, 0.05), 1600, 400, 1800), 0.7)
    for at in np.minimum(rng.gamma(1.6, 0.035, 45), 0.25):
        peak = rng.uniform(0.15, 0.8) * np.exp(-at / 0.11)
        track.add(struck(_PEBBLE, 2 ** rng.uniform(-0.6, 1.1)), peak, at)


def _stone(rng: Random, track: Track) -> None:
    """Rock does not give or ring, so all that sounds is the sole's short clack."""
    heel = [(170, 0.008, 0.8), (720, 0.005, 0.8), (1280, 0.005, 1), (2150, 0.003, 0.6)]
    track.add(struck(heel, rng.uniform(0.9, 1.1)), 1)
    track.add(burst(rng, 700, 3800, 0.001, 0.011), 0.9)
    track.add(burst(rng, 1500, 4000, 0.01, 0.025), 0.14)


def _sand(rng: Random, track: Track) -> None:
    """The foot sinks with no impact, and the grains are too fine to hear singly."""
    track.add(burst(rng, 100, 300, 0.03, 0.03), 0.5)
    slide = swept(rng, curve(0.3, 1500, 900, 750) * rng.uniform(0.9, 1.1), 1.3)
    track.add(slide * swell(0.3, 0.05, 0.045), 1)


def _mud(rng: Random, track: Track) -> None:
    """A wet slap, then a squelch whose formant rises as the hollow closes."""
    track.add(_weight(rng, 0.01), 0.8)
    track.add(burst(rng, 250, 900, 0.004, 0.012), 0.5)
    suck = swept(rng, curve(0.2, 330, 620, 1500) * rng.uniform(0.85, 1.15), 0.3)
    track.add(faded(suck * np.exp(0.7 * drift(rng, 0.2, 70)), 0.05, 0.09), 0.8, 0.025)
    track.add(crunch(rng, curve(0.2, 0, 0.4, 1, 0), 160, 1200, 3500), 0.3, 0.02)
    for at in rng.uniform(0.04, 0.19, 4):
        track.add(bubble(rng.uniform(350, 800), 3), rng.uniform(0.1, 0.3), at)


def _water(rng: Random, track: Track) -> None:
    """A plunge and spray, then the bubbles of drops falling back."""
    track.add(bubble(rng.uniform(260, 340), 3), 0.4, 0.015)
    splash = swept(rng, curve(0.3, 900, 2400, 2800), 1.2) * swell(0.3, 0.025, 0.055)
    track.add(splash * np.exp(0.4 * drift(rng, 0.3, 60)), 1)
    for at in rng.uniform(0.02, 0.27, 26):
        peak = rng.uniform(0.15, 0.6) * np.exp(-at / 0.2)
        track.add(bubble(650 * 2 ** rng.uniform(0, 2.2)), peak, at)


def _wood(rng: Random, track: Track) -> None:
    """A hollow floor, whose modes sound more or less by where the foot lands."""
    modes = [(hertz, decay, strength * rng.uniform(0.6, 1)) for hertz, decay, strength in _PLANK]
    track.add(struck(modes, rng.uniform(0.93, 1.07), 0.002), 1)
    # The boards' higher modes lie too close together to tell apart.
    track.add(burst(rng, 400, 1500, 0.001, 0.016), 0.55)


def _snow(rng: Random, track: Track) -> None:
    """Cold snow packs down in jerks, which is what makes it squeak."""
    track.add(burst(rng, 80, 260, 0.025, 0.03), 0.5)
    jerks = curve(0.17, 90, 210, 120) * rng.uniform(0.8, 1.2)
    track.add(creak(rng, jerks, _PACKED_SNOW, jitter=0.4), 0.9)
    track.add(crunch(rng, swell(0.25, 0.04, 0.045), 1500, 900, 3200), 0.55)


# Each ground's peak in dBFS. At one peak, a long crunch would be much louder than a short knock.
GROUNDS: dict[str, tuple[Ground, float]] = {
    "grass": (_grass, -19),
    "dirt": (_dirt, -17),
    "leaves": (_leaves, -17.5),
    "gravel": (_gravel, -19),
    "stone": (_stone, -17),
    "sand": (_sand, -20),
    "mud": (_mud, -18.5),
    "water": (_water, -20),
    "wood": (_wood, -17),
    "snow": (_snow, -20),
}
