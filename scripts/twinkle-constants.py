#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""Derive Twinkle's round constants from pi and print generic/twinkle/constants.h."""

import hashlib
import sys

ROUNDS = 18
STATE_BITS = 1280
LANES = 16
HALF_BITS = 40
# Of the memory image of RC[1] .. RC[18].
SHA256 = "88266f271aafddfbe5ccc883f6d352f37068fb99ec37241b5492f5e44044bd8f"

HEADER = """\
/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Twinkle's round constants, written by scripts/twinkle-constants.py.
 *
 * Each entry is bits 0..39 and bits 40..79 of one lane, and the lanes of a
 * round are in TWINKLE_SLOT() order. The includer defines RC_LANE.
 */"""


def arctan_of_inverse(x: int, one: int) -> int:
    """Return arctan(1/x) in fixed point, where `one` stands for 1."""
    total, power, n = 0, one // x, 1
    while power:
        total += power // n if n % 4 == 1 else -(power // n)
        power //= x * x
        n += 2
    return total


def pi_fraction(bits: int) -> int:
    """Return the first bits of the fraction of pi, by Machin's formula."""
    guard = 64
    one = 1 << (bits + guard)
    pi = 16 * arctan_of_inverse(5, one) - 4 * arctan_of_inverse(239, one)
    return (pi - 3 * one) >> guard


def round_constants() -> list[int]:
    """Return RC[1] .. RC[18]: consecutive runs of pi's bits, high bit first."""
    digits = pi_fraction(ROUNDS * STATE_BITS)
    return [(digits >> (STATE_BITS * i)) % (1 << STATE_BITS) for i in reversed(range(ROUNDS))]


def lane(state: int, p: int) -> int:
    """Return the integer whose bit z is bit p of slice z."""
    return sum((state >> (LANES * z + p) & 1) << z for z in range(2 * HALF_BITS))


def slot(p: int) -> int:
    """Mirror TWINKLE_SLOT() in generic/twinkle/twinkle.h."""
    return 4 * (p % 4) + 2 * (p // 4 % 2) + p // 8


def main() -> None:
    constants = round_constants()
    image = b"".join(rc.to_bytes(STATE_BITS // 8, "little") for rc in constants)
    if hashlib.sha256(image).hexdigest() != SHA256:
        sys.exit("the derived constants do not have the expected SHA-256")
    print(HEADER)
    for number, rc in enumerate(constants, 1):
        print(f"\n/* RC[{number}] */")
        halves = [divmod(lane(rc, p), 1 << HALF_BITS) for p in sorted(range(LANES), key=slot)]
        entries = [f"RC_LANE({low:#012x}, {high:#012x})" for high, low in halves]
        for i in range(0, LANES, 2):
            print(*entries[i : i + 2])


if __name__ == "__main__":
    main()
