# SPDX-License-Identifier: GPL-2.0-only
"""The project's speed targets, each as a ratio to a peer in the same run."""

from collections.abc import Iterator
from typing import NamedTuple

from results import BATCH, IPSEC_MB, LONG_SIZES, MIXED_BYTES, PEERS, Key, Results

XTS, GCM = "xts(aes)", "gcm(aes)"

# Work, operation, bytes, least ratio, peer. An algorithm stands for its fastest driver.
RATIOS = (
    ("loldouble", "encrypt", 4096, 1.10, XTS),
    ("loldouble", "encrypt", 16384, 1.10, XTS),
    ("lolmini", "encrypt", 16384, 0.70, XTS),
    ("snowvi", "encrypt", 16384, 0.65, XTS),
    ("snow5g", "encrypt", 16384, 0.65, XTS),
    ("snowv", "encrypt", 16384, 0.42, XTS),
    ("loldouble_gcm", "encrypt", 1420, 0.95, GCM),
    ("loldouble_gcm", "encrypt", 16384, 0.95, GCM),
    ("lolmini_gcm", "encrypt", 16384, 0.65, GCM),
    ("snowvi_gcm", "encrypt", 16384, 0.55, GCM),
    ("loldouble_nmh", "encrypt", 16384, 0.50, GCM),
    ("lolmini", "batch", 4096, 1.7, XTS),
    ("loldouble", "batch", 4096, 1.7, XTS),
    ("snow5g", "batch", 4096, 1.4, XTS),
    ("lolmini_gcm", "batch", 1420, 1.3, GCM),
    ("lolmini_gcm", "batch", 4096, 1.15, GCM),
    ("snowv", "encrypt", 16384, 1.25, IPSEC_MB),
    ("snowv_gcm", "encrypt", 16384, 1.25, IPSEC_MB),
    ("lolmini-generic", "encrypt", 16384, 1.0, "ctr(aes-generic)"),
    ("loldouble-generic", "encrypt", 16384, 1.0, "ctr(aes-generic)"),
    ("ctr(twinkle128)", "encrypt", 16384, 0.5, "chacha20"),
    ("twinkle512b", "encrypt", 64, 1.0, "rfc7539(chacha20,poly1305)"),
    ("twinkle512b-avx512", "encrypt", 64, 3.0, "twinkle512b-generic"),
    ("lesca", "encrypt", 16384, 1.5, "lesca-generic"),
    ("lesca", "encrypt", 16384, 3.6, "ctr(aes-generic)"),
)
WITHIN = 0.95


class Target(NamedTuple):
    work: str
    against: str
    least: float
    # None if one side could not run here
    ratio: float | None


def speed(results: Results, name: str, size: int, operation: str = "encrypt") -> float | None:
    """Of the algorithm, or else of the driver, with this name."""
    return results.fastest(name, size, operation) or next(
        (value for key, value in results.items() if key[1:] == (name, operation, size)), None)


def ratio(a: float | None, b: float | None) -> float | None:
    return a / b if a and b else None


def growth(results: Results, name: str, size: int) -> float | None:
    return ratio(speed(results, name, size), speed(results, name, 16384))


def check(results: Results) -> Iterator[Target]:
    for name, operation, size, least, peer in RATIOS:
        theirs = (results.get(Key(name, peer, "encrypt", size)) if peer == IPSEC_MB
                  else speed(results, peer, size))
        work = f"{'batch ' if operation == 'batch' else ''}{name}, {size} bytes"
        yield Target(work, peer, least, ratio(speed(results, name, size, operation), theirs))

    for name in ("lolmini", "loldouble", "snow5g", "lolmini_gcm"):
        together, singly = (speed(results, name, MIXED_BYTES // BATCH, f"mixed-{how}")
                            for how in ("batch", "singly"))
        yield Target(f"batch {name}, mixed lengths", "sent singly", 1.5, ratio(together, singly))

    names = {key.algorithm for key in results if key.algorithm not in PEERS}
    both = [(value, name) for name in names if name.startswith(("lol", "snow")) and (
        value := ratio(speed(results, name, 16384, "decrypt"), speed(results, name, 16384)))]
    if both:
        yield Target(f"slowest decryption ({min(both)[1]}), 16384 bytes", "its encryption",
                     WITHIN, min(both)[0])

    # Speed at the long size over speed at 16384 bytes, ours against the peer's
    for name, peer in (("loldouble", XTS), ("loldouble_gcm", GCM)):
        for size in LONG_SIZES:
            yield Target(f"{name}, speed kept at {size // 1024} KiB", peer, 1.0,
                         ratio(growth(results, name, size), growth(results, peer, size)))
