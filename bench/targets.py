# SPDX-License-Identifier: GPL-2.0-only
"""The project's speed targets, each as a ratio to a peer in the same run."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from results import (
    BATCH,
    CHACHA_POLY,
    CTR,
    GCM,
    HBSH,
    IPSEC_MB,
    LONG_SIZES,
    MIXED_BYTES,
    SIZES,
    VARIANT_SIZE,
    VARIANTS,
    WIDE_BLOCK,
    XTS,
    Key,
    Results,
)
from tables import figure, table
from testbed import families

X4, X4_GCM = "loldouble_x4", "loldouble_x4_gcm"

# In both tables a row is work, operation, bytes, ratio and peers. An algorithm stands for its
# fastest driver, and several peers for the fastest of them.
Row = tuple[str, str, int, float, tuple[str, ...]]

# The least ratios that the design asks for, on Zen 5
GOALS: tuple[Row, ...] = (
    *((name, "encrypt", size, least, (peer,))
      for name, peer, ratios in ((X4, XTS, (1.4, 1.5, 1.7)), (X4, CTR, (1.0, 1.3, 1.6)),
                                 (X4_GCM, GCM, (1.05, 1.25, 1.5)))
      for size, least in zip((1420, 4096, 16384), ratios, strict=True)),
    (f"{X4}-avx2", "encrypt", 16384, 1.2, ("xts-aes-vaes-avx2",)),
    (f"{X4}-aesni", "encrypt", 16384, 1.2, ("xts-aes-aesni", "xts-aes-aesni-avx")),
    *((f"{X4_GCM}-{level}", "encrypt", 16384, 0.85, (f"loldouble_gcm-{level}",))
      for level in ("avx2", "aesni")),
    *((HBSH, operation, 4096, least, peers) for least, peers in ((3.5, WIDE_BLOCK), (0.55, (XTS,)))
      for operation in ("encrypt", "decrypt")),
    ("loldouble_gcm-avx2", "encrypt", 1420, 1.0, ("generic-gcm-vaes-avx2",)),
    ("lolmini", "batch", 4096, 1.6, (XTS,)),
    ("snowv", "encrypt", 16384, 1.25, (IPSEC_MB,)),
    ("snowv_gcm", "encrypt", 16384, 1.25, (IPSEC_MB,)),
    ("lolmini-generic", "encrypt", 16384, 1.0, ("ctr(aes-generic)",)),
    ("loldouble-generic", "encrypt", 16384, 1.0, ("ctr(aes-generic)",)),
    ("ctr(twinkle128)", "encrypt", 16384, 0.5, ("chacha20",)),
    ("twinkle512b", "encrypt", 64, 1.0, (CHACHA_POLY,)),
    ("twinkle512b-avx512", "encrypt", 64, 3.0, ("twinkle512b-generic",)),
    ("lesca", "encrypt", 16384, 1.5, ("lesca-generic",)),
    ("lesca", "encrypt", 16384, 3.6, ("ctr(aes-generic)",)),
)

# What the first release measures on Zen 5 against Linux 7.3. HELD of each must remain.
RELEASED: tuple[Row, ...] = (
    ("loldouble", "encrypt", 4096, 0.63, (XTS,)),
    ("loldouble", "encrypt", 16384, 0.60, (XTS,)),
    ("loldouble", "encrypt", 16384, 0.62, (CTR,)),
    ("lolmini", "encrypt", 16384, 0.34, (XTS,)),
    ("snowvi", "encrypt", 16384, 0.35, (XTS,)),
    ("snow5g", "encrypt", 16384, 0.35, (XTS,)),
    ("snowv", "encrypt", 16384, 0.25, (XTS,)),
    ("loldouble_gcm", "encrypt", 1420, 0.64, (GCM,)),
    ("loldouble_gcm", "encrypt", 16384, 0.80, (GCM,)),
    ("lolmini_gcm", "encrypt", 16384, 0.51, (GCM,)),
    ("snowvi_gcm", "encrypt", 16384, 0.52, (GCM,)),
    ("loldouble_nmh", "encrypt", 16384, 0.47, (GCM,)),
    ("loldouble", "batch", 4096, 1.69, (XTS,)),
    ("snow5g", "batch", 4096, 1.36, (XTS,)),
    ("lolmini_gcm", "batch", 1420, 1.16, (GCM,)),
    ("lolmini_gcm", "batch", 4096, 1.03, (GCM,)),
)
HELD = 0.9
RATIOS = (*GOALS, *((*row[:3], round(HELD * row[3], 2), row[4]) for row in RELEASED))

DECRYPTION = 0.95
# Of a request that may sleep or is out of place, against the plain one
VARIANT = 0.9
MAX_SECTION_MICROS = 100


class Target(NamedTuple):
    work: str
    against: str
    least: float
    # None if one side could not run here
    ratio: float | None

    @property
    def missed(self) -> bool:
        return self.ratio is not None and round(self.ratio, 2) < self.least


def show(checked: Sequence[Target]) -> int:
    """Print a table; return the number missed."""
    print("Targets\n")
    table(["work", "against", "at least", "measured", ""],
          ([target.work, target.against, f"{target.least:.2f}", figure(target.ratio),
            "MISSED" if target.missed else "met"] for target in checked), 2)
    return sum(target.missed for target in checked)


def peers_of(names: Collection[str]) -> set[str]:
    """What the targets of these algorithms and drivers compare them with."""
    return {peer for name, *_, peers in RATIOS if name in names for peer in peers}


def speed(results: Results, name: str, size: int, operation: str = "encrypt") -> float | None:
    """Of the algorithm, or else of the driver, with this name."""
    return results.fastest(name, size, operation) or next(
        (value for key, value in results.items() if key[1:] == (name, operation, size)), None)


def ratio(a: float | None, b: float | None) -> float | None:
    return a / b if a and b else None


def growth(results: Results, name: str, size: int) -> float | None:
    return ratio(speed(results, name, size), speed(results, name, 16384))


def slowest_variant(results: Results, words: str, algorithm: str = "") -> tuple[float, Key] | None:
    """Of all drivers and both directions, the one that loses most against its plain request."""
    ratios = [(value / results[plain], plain) for key, value in results.items()
              if key.operation.endswith(f", {words}") and algorithm in ("", key.algorithm)
              for plain in [key._replace(operation=key.operation.partition(",")[0])]]
    return min(ratios, default=None)


def check(results: Results) -> Iterator[Target]:
    for name, operation, size, least, peers in RATIOS:
        way = "decrypt" if operation == "decrypt" else "encrypt"
        theirs = [results.get(Key(name, peer, way, size)) if peer == IPSEC_MB
                  else speed(results, peer, size, way) for peer in peers]
        work = f"{'' if operation == 'encrypt' else f'{operation} '}{name}, {size} bytes"
        fastest = max(value or 0 for value in theirs) if all(theirs) else None
        yield Target(work, " or ".join(peers), least,
                     ratio(speed(results, name, size, operation), fastest))

    for words in VARIANTS.values():
        value, plain = slowest_variant(results, words) or (None, None)
        which = f" ({plain.operation} {plain.driver})" if plain else ""
        yield Target(f"{words}, at its worst{which}, {VARIANT_SIZE} bytes", "the plain request",
                     VARIANT, value)

    for name in ("lolmini", "loldouble", "snow5g", "lolmini_gcm"):
        together, singly = (speed(results, name, MIXED_BYTES // BATCH, f"mixed-{how}")
                            for how in ("batch", "singly"))
        yield Target(f"batch {name}, mixed lengths", "sent singly", 1.5, ratio(together, singly))

    streams = tuple(family.name for family in families.ALL if family.kind == "stream")
    names = {key.algorithm for key in results if key.algorithm.startswith(streams)}
    for size in SIZES:
        both = [(value, name) for name in names if (
            value := ratio(speed(results, name, size, "decrypt"), speed(results, name, size)))]
        if both:
            yield Target(f"slowest decryption ({min(both)[1]}), {size} bytes", "its encryption",
                         DECRYPTION, min(both)[0])

    # Speed at the long size over speed at 16384 bytes, ours against the peer's
    for name, peer in (("loldouble", XTS), ("loldouble_gcm", GCM)):
        for size in LONG_SIZES:
            yield Target(f"{name}, speed kept at {size // 1024} KiB", peer, HELD,
                         ratio(growth(results, name, size), growth(results, peer, size)))
