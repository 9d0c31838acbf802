"""Writes every sound in data/sounds, at levels that let all of them play together at gain 1."""

import wave
import zlib
from collections.abc import Callable
from functools import partial

import numpy as np

import sounds_ambience as ambience
import sounds_effects as effects
import sounds_survival as survival
from palette import DATA
from sounds_steps import GROUNDS, step
from synthesis import RATE, Random, Signal, band, faded, rms

Recipe = Callable[[Random], Signal]

# Each loop's RMS in dBFS. Sparse ones sit lower, since their energy comes all at once.
_LOOPS: list[tuple[Recipe, float]] = [
    (ambience.wind, -32),
    (ambience.birds, -36),
    (ambience.night, -36),
    (ambience.rain, -32),
    (ambience.fire, -33),
]
# Each effect's variants and its peak in dBFS. Held tones sound louder, so sit lower.
_EFFECTS: dict[str, tuple[list[Recipe], float]] = {
    "chop": ([effects.chop] * 3, -9),
    "rummage": ([effects.rummage] * 3, -11),
    "howl": ([partial(effects.howl, 370, 1.9), partial(effects.howl, 470, 1.2)], -12),
    "door": ([effects.door], -10),
    "eat": ([effects.eat], -10),
    "swing": ([effects.swing], -13),
    "pick_up": ([effects.pick_up], -11),
    "wake": ([effects.wake], -10),
    "switch": ([effects.switch], -11),
    "power_down": ([effects.power_down], -11),
    "growl": ([survival.growl], -11),
    "bite": ([survival.bite], -9),
    "hit": ([survival.hit] * 2, -9),
    "hurt": ([survival.hurt], -9),
    "mine": ([survival.mine] * 2, -9),
    "forage": ([survival.forage], -12),
    "drink": ([survival.drink], -13),
    "build": ([survival.build], -10),
    "ignite": ([survival.ignite], -11),
    "objective": ([survival.objective], -13),
    "warning": ([survival.warning], -16),
    "horn": ([survival.horn], -11),
}
_STEP_VARIANTS = 3


def _random(name: str) -> Random:
    """Seeded by name, so that changing one sound leaves the others' bytes alone."""
    return np.random.default_rng(zlib.crc32(name.encode()))


def _save(name: str, signal: Signal) -> None:
    path = DATA / "sounds" / f"{name}.wav"
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(np.round(signal * 32767).astype(np.int16).tobytes())


def _save_loop(recipe: Recipe, level: float) -> None:
    signal = recipe(_random(recipe.__name__))
    signal -= signal.mean()
    # A loop can start anywhere, so it starts near silence and will not click on its first play.
    signal = np.roll(signal, -np.abs(signal[: RATE // 20]).argmin())
    _save(recipe.__name__, signal * 10 ** (level / 20) / rms(signal))


def _save_variants(stem: str, recipes: list[Recipe], peak: float) -> None:
    for variant, recipe in enumerate(recipes):
        name = f"{stem}_{variant}"
        # The filter takes out DC, and the padding gives the fades silence to work on.
        signal = band(np.pad(recipe(_random(name)), (RATE // 500, RATE // 50)), 35, 9000)
        signal = faded(signal, 0.002, 0.03)
        _save(name, signal * 10 ** (peak / 20) / np.abs(signal).max())


def main() -> None:
    for recipe, level in _LOOPS:
        _save_loop(recipe, level)
    for kind, (ground, peak) in GROUNDS.items():
        _save_variants(f"step_{kind}", [partial(step, ground)] * _STEP_VARIANTS, peak)
    for stem, (recipes, peak) in _EFFECTS.items():
        _save_variants(stem, recipes, peak)


if __name__ == "__main__":
    main()
