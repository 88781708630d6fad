# SPDX-License-Identifier: GPL-2.0-only
"""The manual's tables of measured figures. A figure is compared only with those of its own CPU."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import aegis
import consumers
import report
from results import (
    CHACHA_POLY,
    CTR,
    GCM,
    HBSH,
    IPSEC_MB,
    SIZES,
    WIDE_BLOCK,
    XTS,
    Key,
    Results,
    label,
)
from tables import figure, markdown
from targets import X4, X4_GCM, ratio


class Machine(NamedTuple):
    file: str
    facts: dict[str, str]
    results: Results

    @property
    def name(self) -> str:
        return self.facts["name"]


Rows = Iterable[Sequence[str]]
Maker = Callable[[Sequence[Machine]], str]

SHORT, LONG = SIZES[-2:]
HEADLINE = (CTR, XTS, X4, HBSH, GCM, X4_GCM, "loldouble_gcm", "snow5g_nca4")
AGAINST_AES = ((X4, CTR), (X4, XTS), ("loldouble", CTR), ("snow5g", CTR), (X4_GCM, GCM),
               ("loldouble_gcm", GCM), ("snow5g_nca4", GCM), (HBSH, XTS),
               *((HBSH, peer) for peer in WIDE_BLOCK))
CIPHERS = (CTR, XTS, "chacha20", X4, HBSH, "loldouble", "lolmini", "snow5g", "snowvi", "snowv",
           "ctr(twinkle128)", "ctr(twinkle256)", "ctr(lowmc_128_3_287)", "ctr(lowmc_256_3_537)",
           "lesca")
AEADS = (GCM, "aegis128", CHACHA_POLY, X4_GCM, "loldouble_gcm", "lolmini_gcm", "snowvi_gcm",
         "snowv_gcm", "snow5g_nca4", "snow5g_nia4", "loldouble_nmh", "lolmini_nmh")
BATCHES = ("loldouble", "lolmini", "snow5g", "snowv", "loldouble_gcm", "lolmini_gcm",
           "snow5g_nca4", "snowv_gcm")
BY_INSTRUCTIONS = (CTR, XTS, X4, HBSH, "loldouble", "snow5g", GCM, X4_GCM, "loldouble_gcm")
TWINKLE = {
    "seal a `twinkle512b` line through the crypto API": ("twinkle512b", "encrypt", 64),
    "seal it through the library": ("twinkle512b", "seal", 64),
    "open it through the library": ("twinkle512b", "open", 64),
    "seal each line in a run of 64": ("twinkle512b", "seal, in a run of 64", 64),
    "seal a line, once prepared": ("twinkle512b", "seal, once prepared", 64),
    "open a line, once prepared": ("twinkle512b", "open, once prepared", 64),
    "sign a pointer": ("twinkle_pa", "sign", 16),
}
# The fewest cycles a byte that Zen 5 allows, as the manual derives them, and what sets each
BOUNDS = {
    (XTS, "encrypt"): (0.109, "AES pipes"),
    (X4, "encrypt"): (0.047, "latency"),
    ("loldouble", "encrypt"): (0.172, "latency"),
    ("lolmini", "encrypt"): (0.292, "latency"),
    ("snowvi", "encrypt"): (0.250, "latency"),
    ("snowv", "encrypt"): (0.375, "latency"),
    (GCM, "encrypt"): (0.141, "multiplier"),
    (X4_GCM, "encrypt"): (0.102, "multiplier"),
    ("loldouble_gcm", "encrypt"): (0.172, "latency"),
    ("lolmini_gcm", "encrypt"): (0.292, "latency"),
    ("snowv_gcm", "encrypt"): (0.375, "latency"),
    ("loldouble_nmh", "encrypt"): (0.344, "latency"),
    ("lolmini", "batch"): (0.055, "vector pipes"),
    ("snowvi", "batch"): (0.070, "vector pipes"),
    ("lolmini_gcm", "batch"): (0.141, "multiplier"),
}


def by_cpu(names: Sequence[str], columns: Iterable[object],
           rows: Callable[[Results], Rows]) -> Maker:
    """A table with each CPU's rows in turn. A row that was not measured there is left out."""
    head = ["CPU", *names, *columns]

    def make(machines: Sequence[Machine]) -> str:
        body = []
        for machine in machines:
            measured = [row for row in rows(machine.results) if set(row[len(names):]) != {"-"}]
            body += [["" if index else machine.name, *row] for index, row in enumerate(measured)]
        return markdown(head, body, 1 + len(names), pad=False)

    return make


def origins(machines: Sequence[Machine]) -> str:
    return markdown(
        ["CPU", "Processor", "Built with", "AES from", "Commit", "Command"],
        ([f"[{each.name}](figures/{each.file})", f"{each.facts['cpu']}, {each.facts['ghz']} GHz",
          each.facts["compiler"], f"Linux {each.facts['aes']}", each.facts["commit"],
          f"`{each.facts['command']}`"] for each in machines), 6, pad=False)


def headline(machines: Sequence[Machine]) -> str:
    first, sizes = machines[0], (256, 1420, 4096, 16384)
    return markdown([f"Gbit/s on {first.name}, by bytes per message", *sizes],
                    ([f"`{name}`" + ", for disks" * (name == HBSH),
                      *(figure(first.results.fastest(name, size)) for size in sizes)]
                     for name in HEADLINE), 1, pad=False)


def against_aes(results: Results) -> Rows:
    return ([ours, peer, *(figure(ratio(results.fastest(ours, size), results.fastest(peer, size)))
                           for size in SIZES)] for ours, peer in AGAINST_AES)


def against_ipsec_mb(results: Results) -> Rows:
    return ([name, *(figure(ratio(results.fastest(name, size),
                                  results.get(Key(name, IPSEC_MB, "encrypt", size))))
                     for size in SIZES)] for name in ("snowv", "snowv_gcm"))


def speeds(names: Sequence[str], operation: str = "encrypt") -> Maker:
    return by_cpu(["Algorithm"], SIZES, lambda results: (
        [name, *(figure(results.fastest(name, size, operation)) for size in SIZES)]
        for name in names))


def twinkle(machines: Sequence[Machine]) -> str:
    def nanoseconds(results: Results, name: str, operation: str, size: int) -> str:
        speed = results.fastest(name, size, operation)
        return f"{8 * size / speed:.0f}" if speed else "-"

    return markdown(["Nanoseconds to", *(each.name for each in machines)],
                    ([words, *(nanoseconds(each.results, *work) for each in machines)]
                     for words, work in TWINKLE.items()), 1, pad=False)


def cycles(machines: Sequence[Machine]) -> str:
    first = machines[0]

    def rows() -> Iterator[list[str]]:
        for (name, operation), (bound, cause) in BOUNDS.items():
            key = Key(name, first.results.best_driver(name, operation), operation, LONG)
            yield [label(name, operation), cause, f"{bound:.3f}",
                   *report.cycles_per_byte(first.results, key, SHORT, float(first.facts["ghz"]))]

    return markdown([f"Cycles per byte on {first.name}", "Bound by", "Bound",
                     f"Measured at {LONG} bytes", f"Each byte after {SHORT}"], rows(), 2, pad=False)


def jobs(setups: Sequence[consumers.Setup], kinds: Sequence[str]) -> Maker:
    return by_cpu(["Algorithm"], (consumers.CONSUMERS[kind] for kind in kinds), lambda results: (
        [setup.label, *consumers.cells(results, setup, setups[0], kinds)] for setup in setups))


def files(results: Results) -> Rows:
    return ([key.algorithm, f"{8e-9 * key.bytes / speed:.2g}"]
            for key, speed in sorted(results.items(), reverse=True) if key.operation == "file")


TABLES: dict[str, Maker] = {
    "origins": origins,
    "headline": headline,
    "against-aes": by_cpu(["Algorithm", "Against"], SIZES, against_aes),
    "against-aegis": by_cpu(["Gbit/s, or ratio"], SIZES,
                            lambda results: aegis.rows(results, SIZES)),
    "against-ipsec-mb": by_cpu(["Algorithm"], SIZES, against_ipsec_mb),
    "ciphers": speeds(CIPHERS),
    "aeads": speeds(AEADS),
    "batches": speeds(BATCHES, "batch"),
    "instructions": by_cpu(["Algorithm"], report.INSTRUCTIONS, lambda results: (
        [name, *report.by_instructions(results, name, LONG)] for name in BY_INSTRUCTIONS)),
    "twinkle": twinkle,
    "cycles": cycles,
    "aead-jobs": jobs(consumers.AEADS, list(consumers.CONSUMERS)),
    "disks": jobs(consumers.DISKS, ("write", "read")),
    "files": by_cpu(["Command"], ["Seconds"], files),
}
