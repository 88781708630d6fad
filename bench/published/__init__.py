# SPDX-License-Identifier: GPL-2.0-only
"""Each paper's published figures and claims, and the measurements that answer them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from chart import X
from results import Key, Results

HERE = "this machine"
# Two runs differ by up to this much, so a smaller difference proves nothing.
NOISE = 1.05
# Two speeds within this factor are level.
LEVEL = 1.1


class Series(NamedTuple):
    name: str
    # A paper's machine, or HERE
    machine: str
    values: Mapping[X, float]


class Table(NamedTuple):
    title: str
    unit: str
    # What the columns are, such as "bytes", and each one
    across: str
    xs: Sequence[X]
    series: Sequence[Series]

    def here(self, name: str, x: X) -> float | None:
        return next((each.values.get(x) for each in self.series
                     if (each.name, each.machine) == (name, HERE)), None)


class Claim(NamedTuple):
    words: str
    verdict: str
    evidence: str


class Paper(NamedTuple):
    cipher: str
    citation: str
    tables: Sequence[Table]
    claims: Sequence[Claim]
    # How our measurement differs in kind from the paper's
    differences: Sequence[str]

    @property
    def stem(self) -> str:
        """For the names of its files"""
        return self.cipher.lower().replace("-", "")


def series(name: str, machine: str, xs: Sequence[X], values: Iterable[float | None]) -> Series:
    return Series(name, machine, {x: value for x, value in zip(xs, values, strict=True) if value})


def speeds(results: Results, algorithm: str, driver: str, sizes: Sequence[int],
           operation: str = "encrypt") -> list[float | None]:
    return [results.get(Key(algorithm, driver, operation, size)) for size in sizes]


def claim(words: str, ratios: Mapping[str, float | None], least: float = 0,
          most: float = float("inf"), noise: float = NOISE) -> Claim:
    """A claim that each of these ratios lies between least and most. None is one not measured."""
    known = {what: value for what, value in ratios.items() if value is not None}
    evidence = "; ".join(f"{what}: {value:.2f}" for what, value in known.items())

    def within(slack: float) -> bool:
        return all(least / slack <= value <= most * slack for value in known.values())

    if not within(noise):
        return Claim(words, "does not hold", evidence)
    if len(known) < len(ratios):
        return Claim(words, "not tested", "not measured: " + "; ".join(
            what for what in ratios if what not in known))
    return Claim(words, "holds" if within(1 / noise) else "too close to call", evidence)
