"""Sizes drawn at random, for which nothing has been tuned."""

from __future__ import annotations

import math
import random
from dataclasses import replace

from benchmark.plan import Series
from benchmark.results import elements

LEAST = 2


def number_up_to(most: int, source: random.Random) -> int:
    """From any octave. The higher ones are likelier, since the smallest calls all take as long."""
    least = min(LEAST, most)
    return min(most, int(least * math.pow((most + 1) / least, math.sqrt(source.random()))))


def size_like(model: str, source: random.Random) -> str:
    """No larger than the model. Its dimensions keep their order, so a square stays square and a
    tall matrix does not become wide."""
    shape, _, count = model.partition("@")
    dimensions = [int(part) for part in shape.split(",")]
    distinct = sorted(set(dimensions))
    drawn = dict(zip(distinct, sorted(number_up_to(most, source) for most in distinct)))
    size = ",".join(str(drawn[dimension]) for dimension in dimensions)
    return f"{size}@{number_up_to(int(count), source)}" if count else size


def with_random_sizes(series: Series, count: int, seed: int, largest: int | None) -> Series:
    """A series gets the same sizes for a seed, whichever others run."""
    source = random.Random(f"{seed} {series.name}")
    sizes: set[str] = set()
    for _ in range(100 * count):
        size = size_like(source.choice(series.sizes)[0], source)
        if len(sizes) < count and (not largest or elements(size) <= largest**2):
            sizes.add(size)
    in_order = sorted(sizes, key=lambda size: (elements(size), size))
    return replace(series, sizes=tuple((size, "random") for size in in_order))
