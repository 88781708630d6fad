# SPDX-License-Identifier: GPL-2.0-only
"""The benchmark's figures, and the files that hold them."""

import csv
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

SIZES = (64, 256, 512, 1420, 4096, 16384)
LONG_SIZES = (160 * 1024, 1600 * 1024)
BATCH = 16
MIXED_BYTES = sum((64, 576, 1420)[i % 3] for i in range(BATCH))
CTR, XTS, GCM = "ctr(aes)", "xts(aes)", "gcm(aes)"
WIDE_BLOCK = ("hctr2(aes)", "adiantum(xchacha12,aes)")
CHACHA_POLY = "rfc7539(chacha20,poly1305)"
PEERS = (CTR, XTS, GCM, *WIDE_BLOCK, "chacha20", CHACHA_POLY, "aegis128")
HBSH = "hbsh(loldouble_x4)"
IPSEC_MB = "libipsec-mb"
COLUMNS = ("algorithm", "driver", "operation", "bytes", "gbit_s")


class Key(NamedTuple):
    algorithm: str
    driver: str
    operation: str
    bytes: int


def rivals(algorithm: str, aead: bool) -> tuple[str, ...]:
    """The peers that do the same job as one of our algorithms."""
    if aead:
        return (GCM,)
    return (XTS, *WIDE_BLOCK) if algorithm == HBSH else (CTR, XTS)


class Results(dict[Key, float]):
    """Gbit/s. bench.csv has the standard rows, and bench-extra.csv the others."""

    def __init__(self, sizes: Sequence[int]) -> None:
        super().__init__()
        self.sizes = sizes

    def _is_standard(self, key: Key) -> bool:
        return (key.operation in ("encrypt", "decrypt", "batch")
                and (key.bytes in self.sizes or key.bytes not in LONG_SIZES))

    def offer(self, key: Key, gbit_s: float) -> None:
        self[key] = max(self.get(key, 0.0), gbit_s)

    def fastest(self, algorithm: str, size: int, operation: str = "encrypt") -> float | None:
        """The best of an algorithm's kernel drivers."""
        wanted = (algorithm, operation, size)
        return max((speed for key, speed in self.items() if key.driver != IPSEC_MB
                    and (key.algorithm, key.operation, key.bytes) == wanted), default=None)

    def best_driver(self, algorithm: str, operation: str = "encrypt") -> str:
        """The fastest driver on the longest standard message."""
        keys = [key for key in self if (key.algorithm, key.operation) == (algorithm, operation)
                and key.driver != IPSEC_MB and self._is_standard(key)]
        return max(keys, key=lambda key: (key.bytes, self[key])).driver

    def save(self, directory: Path) -> None:
        for name, standard in (("bench.csv", True), ("bench-extra.csv", False)):
            with open(directory / name, "w", newline="") as file:
                writer = csv.writer(file, lineterminator="\n")
                writer.writerow(COLUMNS)
                writer.writerows(
                    (*key, f"{speed:.5g}") for key, speed in sorted(self.items())
                    if standard == self._is_standard(key))

    @classmethod
    def load(cls, directory: Path, sizes: Sequence[int]) -> "Results":
        results = cls(sizes)
        for name in ("bench.csv", "bench-extra.csv"):
            with open(directory / name, newline="") as file:
                for algorithm, driver, operation, size, speed in list(csv.reader(file))[1:]:
                    results[Key(algorithm, driver, operation, int(size))] = float(speed)
        return results
