#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""Prove or refute that a LOL or SNOW-Vi LFSR has maximum period, or find one.

Exit status: 0 for maximum period, 1 for less, 2 for malformed parameters.
"""

import argparse
import itertools
import random
import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass

# A polynomial over GF(2) is an int whose bit i is the coefficient of x^i.
X = 0b10
CELL_BITS = 16
CELL_MASK = (1 << CELL_BITS) - 1

# 2^(2^k) - 1 is the product of the Fermat numbers F0 to F(k-1).
FERMAT_FACTORS = (
    (3,),
    (5,),
    (17,),
    (257,),
    (65537,),
    (641, 6700417),
    (274177, 67280421310721),
    (59649589127497217, 5704689200685129054721),
    (1238926361552897, (2**256 + 1) // 1238926361552897),
)


class ParameterError(ValueError):
    """The parameters describe no register."""


def period_factors(bits: int) -> list[int]:
    """Return the prime factors of 2^bits - 1, for a power of two up to 512."""
    return list(itertools.chain(*FERMAT_FACTORS[: bits.bit_length() - 1]))


def multiply(a: int, b: int) -> int:
    product = 0
    for i in range(b.bit_length()):
        if b >> i & 1:
            product ^= a << i
    return product


def remainder(a: int, modulus: int) -> int:
    length = modulus.bit_length()
    while (excess := a.bit_length() - length) >= 0:
        a ^= modulus << excess
    return a


def square(a: int) -> int:
    # Squaring doubles each exponent, and so does reading binary in base 4.
    return int(f"{a:b}", 4)


def gcd(a: int, b: int) -> int:
    while b:
        a, b = b, remainder(a, b)
    return a


def power_of_x(exponent: int, modulus: int) -> int:
    result = 1
    for digit in f"{exponent:b}":
        result = remainder(square(result) << int(digit), modulus)
    return result


def least_factor_degree(poly: int) -> int:
    """Return the least degree of a factor: poly's own if it is irreducible."""
    degree = poly.bit_length() - 1
    power = X
    for d in range(1, degree // 2 + 1):
        # x^(2^d) - x is the product of the irreducibles whose degree divides d.
        power = remainder(square(power), poly)
        if gcd(poly, power ^ X) != 1:
            return d
    return degree


def refutation(poly: int) -> str | None:
    """Say why poly is not primitive, or return None if it is."""
    bits = poly.bit_length() - 1
    degree = least_factor_degree(poly)
    if degree < bits:
        return f"the polynomial has a factor of degree {degree}"
    for prime in period_factors(bits):
        if power_of_x((2**bits - 1) // prime, poly) == 1:
            return f"the period divides (2^{bits} - 1) / {prime}"
    return None


def characteristic_polynomial(step: Callable[[int], int], bits: int) -> int:
    """Return the characteristic polynomial of a linear map on bit vectors.

    The orbit of a vector is followed until it depends on what came before.
    Each such orbit is a companion block on the diagonal of a block-triangular
    form, so the product of the dependencies is the polynomial.
    """
    poly = 1
    # By leading bit: a vector, with the powers of step that sum to it below.
    basis: dict[int, int] = {}
    low = bits + 1
    for start in range(bits):
        vector = 1 << start
        for power in itertools.count():
            row = vector << low | 1 << power
            while pivot := basis.get(row.bit_length()):
                row ^= pivot
            if not row >> low:
                break
            basis[row.bit_length()] = row
            vector = step(vector)
        poly = multiply(poly, row)
        if len(basis) == bits:
            break
        basis = {lead: row >> low << low for lead, row in basis.items()}
    return poly


def split(state: int, count: int) -> list[int]:
    return [state >> CELL_BITS * i & CELL_MASK for i in range(count)]


def join(cells: Sequence[int]) -> int:
    return sum(cell << CELL_BITS * i for i, cell in enumerate(cells))


def times_x(cell: int, poly: int) -> int:
    return (cell << 1 & CELL_MASK) ^ (poly if cell >> CELL_BITS - 1 else 0)


@dataclass(frozen=True)
class LolRegister:
    """H'[i] = x H[i] mod (x^16 + cells[i]) ^ L[permutation[i]], and L' = H."""

    cells: Sequence[int]
    permutation: Sequence[int]

    def __post_init__(self) -> None:
        words = len(self.cells)
        if words not in (8, 16):
            raise ParameterError(f"--cells needs 8 or 16 polynomials, not {words}")
        if len(self.permutation) != words:
            raise ParameterError(
                f"--permutation has {len(self.permutation)} entries for {words} cells"
            )
        for word in self.permutation:
            if word >= words:
                raise ParameterError(f"--permutation: {word} is beyond {words - 1}")
            if self.permutation.count(word) > 1:
                raise ParameterError(f"--permutation names word {word} more than once")

    @property
    def bits(self) -> int:
        return 2 * CELL_BITS * len(self.cells)

    def step(self, state: int) -> int:
        words = len(self.cells)
        both = split(state, 2 * words)
        high, low = both[:words], both[words:]
        feedback = [
            times_x(high[i], self.cells[i]) ^ low[self.permutation[i]]
            for i in range(words)
        ]
        return join(feedback + high)


@dataclass(frozen=True)
class SnowViRegister:
    """Two registers of 16 cells that feed each other, clocked by one cell."""

    alpha: int
    beta: int
    tap_a: int
    tap_b: int
    bits = 512

    def __post_init__(self) -> None:
        for option, tap in (("--tap-a", self.tap_a), ("--tap-b", self.tap_b)):
            if tap > 15:
                raise ParameterError(f"{option}: {tap} is beyond 15")

    def step(self, state: int) -> int:
        both = split(state, 32)
        a, b = both[:16], both[16:]
        new_a = b[0] ^ times_x(a[0], self.alpha) ^ a[self.tap_a]
        new_b = a[0] ^ times_x(b[0], self.beta) ^ b[self.tap_b]
        return join([*a[1:], new_a, *b[1:], new_b])


def random_register(rng: random.Random, words: int) -> LolRegister:
    """Draw distinct irreducible cell polynomials and a cyclic permutation."""

    def below(limit: int) -> int:
        # Python keeps only random() the same from one version to the next.
        return int(rng.random() * limit)

    cells: list[int] = []
    while len(cells) < words:
        cell = below(1 << CELL_BITS) | 1
        irreducible = least_factor_degree(1 << CELL_BITS | cell) == CELL_BITS
        if irreducible and cell not in cells:
            cells.append(cell)

    # Sattolo's shuffle.  Several cycles would be several separate registers.
    permutation = list(range(words))
    for i in range(words - 1, 0, -1):
        j = below(i)
        permutation[i], permutation[j] = permutation[j], permutation[i]
    return LolRegister(cells, permutation)


def search(bits: int, seed: int) -> LolRegister:
    """Draw registers until one has maximum period, and print its parameters."""
    rng = random.Random(seed)
    candidates = 0
    while True:
        candidates += 1
        register = random_register(rng, bits // (2 * CELL_BITS))
        if refutation(characteristic_polynomial(register.step, bits)) is None:
            break
    print(f"candidates: {candidates}")
    print("cells:", ",".join(f"{cell:04x}" for cell in register.cells))
    print("permutation:", ",".join(map(str, register.permutation)))
    return register


def report(register: LolRegister | SnowViRegister) -> bool:
    """Print the polynomial and the verdict; return whether it is primitive."""
    bits = register.bits
    poly = characteristic_polynomial(register.step, bits)
    exponents = [i for i in range(bits, -1, -1) if poly >> i & 1]
    print(f"terms: {len(exponents)}")
    print("exponents:", *exponents)
    reason = refutation(poly)
    if reason:
        print(f"verdict: not primitive, {reason}")
    else:
        print(f"verdict: primitive, the period is 2^{bits} - 1")
    return reason is None


def cell_polynomial(text: str) -> int:
    if not re.fullmatch("(0x)?[0-9a-f]+", text.strip().lower()):
        raise argparse.ArgumentTypeError(f"{text!r} is not hexadecimal")
    if int(text, 16) > CELL_MASK:
        raise argparse.ArgumentTypeError(f"{text} exceeds 16 bits; leave out x^16")
    return int(text, 16)


def index(text: str) -> int:
    if not re.fullmatch("[0-9]+", text.strip()):
        raise argparse.ArgumentTypeError(f"{text!r} is not a decimal index")
    return int(text)


def list_of(parse: Callable[[str], int]) -> Callable[[str], list[int]]:
    return lambda text: [parse(item) for item in text.split(",")]


def argument_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)

    lol = commands.add_parser("lol", help="check a register of the LOL family")
    lol.add_argument(
        "--cells",
        required=True,
        type=list_of(cell_polynomial),
        help="8 or 16 polynomials in hexadecimal, without x^16: 35c9,952b,...",
    )
    lol.add_argument(
        "--permutation",
        required=True,
        type=list_of(index),
        help="for each cell, the word of L that is added to it: 1,2,7,...",
    )

    snow = commands.add_parser("snowvi", help="check a register like SNOW-Vi's")
    for option, name in (("--alpha", "A"), ("--beta", "B")):
        snow.add_argument(
            option,
            required=True,
            type=cell_polynomial,
            help=f"polynomial of register {name} in hexadecimal, without x^16",
        )
        snow.add_argument(
            f"--tap-{name.lower()}",
            required=True,
            type=index,
            help=f"the cell of {name} that is added to its feedback",
        )

    find = commands.add_parser("search", help="find a LOL register of maximum period")
    find.add_argument("--bits", required=True, type=int, choices=(256, 512))
    find.add_argument("--seed", required=True, type=int)
    return parser


def main() -> int:
    parser = argument_parser()
    args = parser.parse_args()
    register: LolRegister | SnowViRegister
    try:
        if args.command == "lol":
            register = LolRegister(args.cells, args.permutation)
        elif args.command == "snowvi":
            register = SnowViRegister(args.alpha, args.beta, args.tap_a, args.tap_b)
        else:
            register = search(args.bits, args.seed)
    except ParameterError as error:
        parser.error(str(error))
    return 0 if report(register) else 1


if __name__ == "__main__":
    sys.exit(main())
