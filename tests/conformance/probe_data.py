"""The inputs of probes. They come from a hash, so that no release of numpy can change them."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tests.support.launch import TILE_BYTES

Words = NDArray[Any]


class Random:
    def __init__(self, key: str) -> None:
        self.key = key

    def words(self, count: int) -> Words:
        self.key += "+"
        return np.frombuffer(hashlib.shake_128(self.key.encode()).digest(4 * count), "<u4")

    def between(self, low: int, high: int, count: int) -> Words:
        """Both ends are included, and a negative number is in two's complement."""
        return (self.words(count).astype(np.int64) % (high - low + 1) + low).astype(np.uint32)

    def among(self, choices: list[int], count: int) -> Words:
        return np.array(choices, np.int64).astype(np.uint32)[self.between(0, len(choices) - 1, count)]

    def floats(self, lowest: int, highest: int, count: int) -> Words:
        """The bits of float32 values of either sign, with exponents in that range."""
        return self.words(count) & 0x807FFFFF | self.between(127 + lowest, 127 + highest, count) << 23


# A style gives the values of one tile, as float32 bits or as integers.
Style = Callable[[Random, int], Words]


def ordinary(random: Random, count: int) -> Words:
    return random.floats(-3, 2, count)


def positive(random: Random, count: int) -> Words:
    return random.floats(-4, 4, count) & 0x7FFFFFFF


def small(random: Random, count: int) -> Words:
    return random.floats(-9, -1, count)


def large(random: Random, count: int) -> Words:
    return random.floats(1, 7, count)


def wide(random: Random, count: int) -> Words:
    return random.floats(-26, 33, count)


def halves(random: Random, count: int) -> Words:
    return (random.between(-24, 24, count).view(np.int32) / 2).astype(np.float32).view(np.uint32)


def any_bits(random: Random, count: int) -> Words:
    return random.words(count)


def edges(random: Random, count: int) -> Words:
    exponents = random.among([0, 0, 0, 1, 2, 64, 126, 127, 127, 128, 150, 158, 190, 253, 254, 255, 255, 255], count)
    fractions = random.among([0, 0, 0, 0, 0, 1, 0x8000, 0x10000, 0x400000, 0x7F0000, 0x7FFFFF], count)
    return random.words(count) & 0x80000000 | exponents << 23 | fractions


def integers(low: int, high: int) -> Style:
    return lambda random, count: random.between(low, high, count)


def any_size(random: Random, count: int) -> Words:
    return (random.words(count).view(np.int32) >> random.between(0, 31, count).view(np.int32)).view(np.uint32)


def integer_edges(random: Random, count: int) -> Words:
    corners = random.among(
        [0, 0, 0, 32, 128, 256, 1 << 15, 1 << 16, 1 << 23, 1 << 24, -1 << 24, 1 << 31, 1 << 31], count
    )
    return corners + random.among([-1, 0, 0, 1], count)


FLOATS = (ordinary, edges, wide, any_bits, positive, small, large, halves)
INTEGERS = (
    integers(-4, 4),
    integer_edges,
    any_size,
    any_bits,
    integers(0, 40),
    integers(-300, 300),
    any_size,
    integer_edges,
)


@dataclass(frozen=True)
class Tiles:
    """The contents of a CB. Tile after tile takes the next of `styles`, which by default suit the dtype.

    `exhaustive` gives all 65,536 patterns of 16 bits instead.
    """

    dtype: str = "bfloat16"
    count: int = 8
    styles: tuple[Style, ...] = ()
    shape: tuple[int, int] = (32, 32)
    exhaustive: bool = False

    @property
    def exponent_bytes(self) -> int:
        return -(-self.shape[0] * self.shape[1] // 256) * 16 if self.dtype.endswith("_b") else 0

    @property
    def page_bytes(self) -> int:
        value_bytes = TILE_BYTES[self.dtype] - (64 if self.dtype.endswith("_b") else 0)
        return self.exponent_bytes + value_bytes * self.shape[0] * self.shape[1] // 1024

    @property
    def element(self) -> str:
        """The numpy type in which a difference is shown."""
        return {2048: "<u2", 4096: "<u4"}.get(TILE_BYTES[self.dtype], "u1")


ALL_BFLOAT16 = Tiles("bfloat16", 64, exhaustive=True)
ALL_UINT16 = Tiles("uint16", 64, exhaustive=True)


@cache
def contents(tiles: Tiles, key: str) -> bytes:
    if tiles.exhaustive:
        return np.arange(1 << 16, dtype="<u2").tobytes()
    styles = tiles.styles or (FLOATS if "float" in tiles.dtype else INTEGERS)
    pages = []
    for index in range(tiles.count):
        random = Random(f"{key} {index}")
        values = styles[index % len(styles)](random, tiles.shape[0] * tiles.shape[1])
        if tiles.exponent_bytes:  # The style gives the shared exponents.
            pages.append((values[: tiles.exponent_bytes] >> 23).astype("u1").tobytes())
            pages.append(random.words((tiles.page_bytes - tiles.exponent_bytes) // 4).tobytes())
        else:
            pages.append((values >> 16 if tiles.dtype == "bfloat16" else values).astype(tiles.element).tobytes())
    return b"".join(pages)
