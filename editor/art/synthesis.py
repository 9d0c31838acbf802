"""The parts that sounds are built from: noise, envelopes, resonances and a mixing track.

Filters and convolutions are circular. That makes a loop seamless with no crossfade, and a sound
that plays once only has to leave room at its end for whatever rings on.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

RATE = 22050

Signal = NDArray[np.float64]
Random = np.random.Generator
# One resonance: its frequency in hertz, its decay time in seconds and its strength.
Mode = tuple[float, float, float]


class Track:
    """A mix of layers. In a loop, what runs past the end comes back in at the start."""

    def __init__(self, seconds: float, *, loops: bool = False) -> None:
        self.signal: Signal = np.zeros_like(times(seconds))
        self._loops = loops

    def add(self, layer: Signal, peak: float = 1.0, at: float = 0.0) -> None:
        """Mixes in a layer, scaled to reach `peak`, starting `at` seconds in."""
        start = round(at * RATE)
        if not self._loops:
            layer = layer[: len(self.signal) - start]
        places = (start + np.arange(len(layer))) % len(self.signal)
        self.signal[places] += layer * (peak / np.abs(layer).max())


def times(seconds: float) -> Signal:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def duration(signal: Signal) -> float:
    return len(signal) / RATE


def rms(signal: Signal) -> float:
    return float(np.sqrt(np.mean(signal**2)))


def curve(seconds: float, *values: float) -> Signal:
    """Eases through values that are evenly spaced in time."""
    place = times(seconds) / seconds * (len(values) - 1)
    eased = np.floor(place) + np.sin(place % 1 * np.pi / 2) ** 2
    return np.asarray(np.interp(eased, np.arange(len(values)), values))


def swell(seconds: float, attack: float, decay: float) -> Signal:
    """An envelope that rises for `attack` seconds and then dies away."""
    t = times(seconds)
    return faded(np.exp(-np.maximum(t - attack, 0) / decay), attack, seconds / 4)


def faded(signal: Signal, rise: float, fall: float) -> Signal:
    """The signal with both ends eased to zero, over times in seconds."""
    t = times(duration(signal))
    ramps = np.minimum(t / rise, 1) * np.minimum(t[::-1] / fall, 1)
    return np.asarray(signal * np.sin(ramps * np.pi / 2) ** 2)


def softened(signal: Signal, drive: float) -> Signal:
    """Rounds off the tallest peaks, which leaves more body at the same peak level."""
    return np.asarray(np.tanh(drive * signal / np.abs(signal).max()))


def band(signal: Signal, low: float, high: float) -> Signal:
    """Falls by 12 dB an octave on each side. Causal, so that nothing sounds before a strike."""
    s = 1j * np.fft.rfftfreq(len(signal), 1 / RATE)
    below, above = s / low, s / high
    response = below**2 / (below**2 + 2**0.5 * below + 1) / (above**2 + 2**0.5 * above + 1)
    # A response cut off at the top of the spectrum would ring there.
    response *= 1 - (s.imag / (RATE / 2)) ** 12
    return np.fft.irfft(np.fft.rfft(signal) * response, len(signal))


def convolved(signal: Signal, response: Signal) -> Signal:
    size = len(signal)
    return np.fft.irfft(np.fft.rfft(signal) * np.fft.rfft(response, size), size)


def noise(rng: Random, seconds: float, low: float, high: float) -> Signal:
    """A band of noise with an RMS of 1."""
    signal = band(rng.standard_normal(round(seconds * RATE)), low, high)
    return signal / rms(signal)


def drift(rng: Random, seconds: float, rate: float) -> Signal:
    """A smooth wander about zero, up to about `rate` hertz, that ends where it began."""
    size = round(seconds * RATE)
    weights = np.exp(-((np.fft.rfftfreq(size, 1 / RATE) / rate) ** 2))
    weights[0] = 0
    signal = np.fft.irfft(weights * np.exp(2j * np.pi * rng.random(len(weights))), size)
    return signal / rms(signal)


def burst(rng: Random, low: float, high: float, attack: float, decay: float) -> Signal:
    """A puff of noise: a scuff, a slap or a tick."""
    seconds = attack + 7 * decay
    return noise(rng, seconds, low, high) * swell(seconds, attack, decay)


def swept(rng: Random, centre: Signal, octaves: float) -> Signal:
    """Noise whose band, about `octaves` wide, follows a moving centre frequency."""
    white = np.fft.rfft(rng.standard_normal(len(centre)))
    pitches = np.log2(np.maximum(np.fft.rfftfreq(len(centre), 1 / RATE), 1))
    signal = np.zeros_like(centre)
    for pitch in np.arange(6, 13.4, 0.25):
        strip = np.fft.irfft(white * np.exp(-(((pitches - pitch) / 0.15) ** 2)), len(centre))
        signal += strip / 2 ** (pitch / 2) * np.exp(-(((np.log2(centre) - pitch) / octaves) ** 2))
    return signal / rms(signal)


def grains(rng: Random, density: Signal) -> Signal:
    """Random impulses, `density` of them a second. Most are small, as when things fracture."""
    size = len(density)
    strengths = rng.choice([-1.0, 1.0], size) * (0.12 + rng.random(size) ** 3)
    return np.asarray(strengths * (rng.random(size) < density / RATE))


def crunch(rng: Random, pressure: Signal, density: float, low: float, high: float) -> Signal:
    """Many small things giving way: more of them, and louder, as the pressure rises."""
    return faded(band(grains(rng, density * pressure) * pressure**0.5, low, high), 0.001, 0.01)


def struck(modes: Sequence[Mode], size: float = 1.0, contact: float = 0.0005) -> Signal:
    """A body ringing after a blow. A larger one is lower; a longer contact is softer."""
    seconds = contact + 7 * max(decay for _, decay, _ in modes)
    t = times(seconds)
    signal = np.zeros_like(t)
    for hertz, decay, strength in modes:
        signal += strength * np.sin(2 * np.pi * hertz / size * t) * np.exp(-t / decay)
    return faded(signal, contact, seconds / 4)


def voice(pitch: Signal, harmonics: Sequence[float] = (1.0,)) -> Signal:
    """A tone that follows a pitch. Harmonics drop out before they would alias."""
    phase = 2 * np.pi * np.cumsum(pitch) / RATE
    signal = np.zeros_like(pitch)
    for number, strength in enumerate(harmonics, 1):
        room = np.clip((RATE / 2 - number * pitch) / 1000, 0, 1)
        signal += strength * room * np.sin(number * phase)
    return signal


def bubble(hertz: float, damping: float = 1.0) -> Signal:
    """A bubble's note rises as it nears the surface, and small ones die soonest."""
    decay = 1 / damping / (0.043 * hertz + 0.0014 * hertz**1.5)
    seconds = 7 * decay
    return voice(hertz * (1 + 0.1 * times(seconds) / decay)) * swell(seconds, 0.001, decay)


def creak(rng: Random, rate: Signal, modes: Sequence[Mode], jitter: float = 0.06) -> Signal:
    """Stick and slip: `rate` uneven jerks a second, each of which rings the body."""
    seconds = duration(rate)
    turns = np.cumsum(rate * np.exp(jitter * drift(rng, seconds, 90))) / RATE
    jerks = np.diff(np.floor(turns), prepend=0) * np.exp(0.3 * drift(rng, seconds, 25))
    body = struck(modes)
    return convolved(np.pad(faded(jerks, seconds / 3, seconds / 3), (0, len(body))), body)


def echoed(rng: Random, signal: Signal, seconds: float, wet: float) -> Signal:
    """Adds the forest: scatter from the trunks and a few slaps from the far tree line."""
    t = times(seconds)
    # Needles and air take the highs first.
    tail = noise(rng, seconds, 150, 1500) * np.exp(-6 * t / seconds)
    tail += noise(rng, seconds, 1500, 5000) * np.exp(-9 * t / seconds)
    for delay in (0.13, 0.24, 0.41):
        tail *= 1 + 1.5 * np.exp(-(((t / seconds - delay) / 0.012) ** 2))
    echo = convolved(signal, faded(tail, 0.04, seconds / 4))
    return signal + echo * (wet * rms(signal) / rms(echo))
