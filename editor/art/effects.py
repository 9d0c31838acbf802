"""Draws fire, weather and the glints on water. Each sprite is a strip of equal frames."""

import math
from random import Random

from ground import spots
from palette import Colour, mix
from sprite import FIRE, KEY, STONE, WATER, WOOD
from texels import Canvas, Shape, moved, oval, tidied

FRAMES = 6


def strip(inks: dict[str, Colour], *frames: str) -> Canvas:
    rows = frames[0].split()
    width = len(rows[0])
    canvas = Canvas(width * len(frames), len(rows))
    for index, frame in enumerate(frames):
        canvas.stamp(frame, (index * width, 0), inks)
    return canvas


def tongue(x: float, foot: float, radius: float, height: float, phase: float) -> Shape:
    """A teardrop whose bend travels upwards as the phase, in turns, grows."""
    shape: Shape = set()
    for y in range(math.floor(foot - height), math.ceil(foot)):
        rise = min(1, max(0, (foot - y - 0.5) / height))
        half = radius * math.sin(math.pi * (0.06 + 0.94 * rise) ** 0.58) ** 1.15
        middle = x + 1.7 * rise * math.sin(math.tau * (rise * 0.9 - phase))
        shape |= {(i, y) for i in range(16) if abs(i + 0.5 - middle) < half + 0.2}
    return shape


def flame() -> Canvas:
    canvas = Canvas(16 * FRAMES, 24)
    for frame in range(FRAMES):
        phase = frame / FRAMES
        # Each tongue stretches, then snaps back as its tip breaks away.
        tongues = [
            (x, radius, height + 6 * ((phase + lead) % 1), phase + lead)
            for x, radius, height, lead in (
                (8, 4.8, 16, 0),
                (4.4, 2.9, 9, 0.5),
                (11.6, 2.9, 8, 0.84),
            )
        ]
        for tone, thin, short in ((1, 0, 1), (2, 0.7, 0.86), (3, 1.8, 0.64), (4, 2.9, 0.4)):
            shape: Shape = set()
            for x, radius, height, bend in tongues:
                if radius > thin:
                    inward = x + (8 - x) * thin * 0.18
                    shape |= tongue(inward, 24 - (tone > 2), radius - thin, height * short, bend)
            canvas.paint(moved(tidied(shape), 16 * frame, 0), FIRE[tone])
    for frame, x, y, scrap in (
        (0, 8, 1, ".r rO OO .r"),
        (1, 9, 0, "r r"),
        (1, 13, 8, "r O"),
        (3, 3, 6, "r. Or Or"),
        (4, 3, 3, "r r"),
    ):
        canvas.stamp(scrap, (16 * frame + x, y), KEY)
    return canvas


def spark() -> Canvas:
    return strip(KEY, "yY YO", "Y. O.", "r. ..")


def smoke() -> Canvas:
    canvas = Canvas(14 * FRAMES, 14)
    # Warm, or moonlight would turn it bright blue.
    ash = mix(STONE[3], WOOD[4], 0.3)
    for frame, size in enumerate((0.36, 0.56, 0.78, 0.92, 1, 1)):
        puff: Shape = set()
        for dx, dy, radius in ((-0.5, -2.4, 4), (-3.4, 1.4, 3.4), (3.4, 0, 3.4), (1, 3, 3.4)):
            puff |= oval(7 + dx * size, 7 + dy * size, radius * size, radius * size)
        puff = tidied(puff)
        core = oval(6, 6, 4, 4)
        chequer = {(x, y) for x, y in puff if (x + y) % 2 == 0}
        sparse = {(x, y) for x, y in chequer - core if x % 2 == 0}
        kept = {4: chequer - core, 5: sparse}.get(frame, chequer) & puff
        for tone, part in (
            (ash, puff),
            (mix(ash, STONE[4], 0.5), puff - moved(puff, 1, 2)),
            (mix(ash, STONE[1], 0.4), puff - moved(puff, -1, -1 - (frame > 1))),
        ):
            canvas.paint(moved(part & kept, 14 * frame, 0), tone)
    return canvas


DROPS = {"a": mix(WATER[2], STONE[3], 0.3), "b": mix(WATER[2], STONE[4], 0.65)}


def rain() -> Canvas:
    return strip(
        DROPS, "a.. a.. a.. .a. .a. .b. ..b ..b ..b", "... ... a.. a.. .a. .a. .b. ..b ..b"
    )


def splash() -> Canvas:
    return strip(
        DROPS,
        "....... ....... ...b... ..aba..",
        ".b...b. ..b.b.. .a...a. ..aaa..",
        "....... a.....a ....... .a...a.",
    )


def snowflake() -> Canvas:
    return strip(KEY, "... .5. ...", "55. 54. ...", ".4. 454 .4.")


def ripples() -> Canvas:
    """Wavelets on black, where grey is the phase at which a texel glints."""
    rng = Random("ripples")
    canvas = Canvas(64, 64, (0, 0, 0, 255))
    wavelets: list[list[tuple[int, int]]] = []
    taken: Shape = set()
    for x, y in spots(rng, canvas, 200):
        length = rng.randint(3, 9)
        lift = length > 5 and rng.random() < 0.65
        tip = length // 4
        wavelet = [
            ((int(x) + i) % 64, (int(y) - (lift and not tip <= i < length - tip)) % 64)
            for i in range(length)
        ]
        if taken.isdisjoint(wavelet) and sum(map(len, wavelets)) < 0.12 * 64 * 64:
            wavelets.append(wavelet)
            around = [(dx, dy) for dx in range(-2, 3) for dy in range(-1, 2)]
            taken |= {((i + dx) % 64, (j + dy) % 64) for i, j in wavelet for dx, dy in around}
    rng.shuffle(wavelets)
    for index, wavelet in enumerate(wavelets):
        phase = 32 + 223 * index / (len(wavelets) - 1)
        # Tips lag behind the middle, or lead it where lagging would leave the range.
        lag = 12 if phase <= 243 else -12
        for i, texel in enumerate(wavelet):
            grey = round(phase + lag * abs(2 * i / (len(wavelet) - 1) - 1) ** 2)
            canvas.paint([texel], (grey, grey, grey, 255))
    return canvas


def main() -> None:
    for draw in (flame, spark, smoke, rain, splash, snowflake, ripples):
        draw().save(f"effects/{draw.__name__}")


if __name__ == "__main__":
    main()
