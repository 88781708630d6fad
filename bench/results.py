# SPDX-License-Identifier: GPL-2.0-only
"""The benchmark's figures, and the files that hold them."""

import csv
import io
from collections.abc import Callable, Sequence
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
# These stand in the column of drivers, for what is timed in a program.
IPSEC_MB, LIBAEGIS, LIBSTREAMCRYPT = USER_SPACE = ("libipsec-mb", "libaegis", "libstreamcrypt")
# Requests as AF_ALG and dm-crypt send them, by the module's word for each, are timed at one size.
VARIANTS = {"sleep": "may sleep", "apart": "out of place"}
VARIANT_SIZE = 1420
# With fewer, a figure may come from a round that other work disturbed.
MIN_ROUNDS = 20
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


def label(algorithm: str, operation: str) -> str:
    return algorithm + ", batch" * (operation == "batch")


def kept(picoseconds: Sequence[float]) -> float:
    """The time that is kept from a contender's rounds: the second best.

    Whatever else the machine does can only add time, so the truth is near the best. But a
    virtual machine's clock can stand still for a moment, so the very best is not trusted.
    """
    return sorted(picoseconds)[1]


class Results(dict[Key, float]):
    """Gbit/s. bench.csv has the standard rows, and bench-extra.csv the others."""

    def __init__(self, sizes: Sequence[int]) -> None:
        super().__init__()
        self.sizes = sizes

    def _is_standard(self, key: Key) -> bool:
        return (key.operation in ("encrypt", "decrypt", "batch")
                and (key.bytes in self.sizes or key.bytes not in LONG_SIZES))

    def fastest(self, algorithm: str, size: int, operation: str = "encrypt") -> float | None:
        """The best of an algorithm's kernel drivers."""
        wanted = (algorithm, operation, size)
        return max((speed for key, speed in self.items() if key.driver not in USER_SPACE
                    and (key.algorithm, key.operation, key.bytes) == wanted), default=None)

    def best_driver(self, algorithm: str, operation: str = "encrypt") -> str:
        """The fastest driver on the longest standard message."""
        keys = [key for key in self if (key.algorithm, key.operation) == (algorithm, operation)
                and key.driver not in USER_SPACE and self._is_standard(key)]
        return max(keys, key=lambda key: (key.bytes, self[key])).driver

    def as_csv(self, wanted: Callable[[Key], bool] = lambda key: True) -> str:
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows([COLUMNS, *(
            (*key, f"{speed:.5g}") for key, speed in sorted(self.items()) if wanted(key))])
        return text.getvalue()

    def read(self, path: Path) -> None:
        """Add a file's rows. Lines that begin with # are comments."""
        lines = [line for line in path.read_text().splitlines() if not line.startswith("#")]
        for algorithm, driver, operation, size, speed in csv.reader(lines[1:]):
            self[Key(algorithm, driver, operation, int(size))] = float(speed)

    def save(self, directory: Path) -> None:
        (directory / "bench.csv").write_text(self.as_csv(self._is_standard))
        (directory / "bench-extra.csv").write_text(
            self.as_csv(lambda key: not self._is_standard(key)))

    @classmethod
    def load(cls, directory: Path, sizes: Sequence[int]) -> "Results":
        results = cls(sizes)
        results.read(directory / "bench.csv")
        results.read(directory / "bench-extra.csv")
        return results
