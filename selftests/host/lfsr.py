#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""Test scripts/lfsr.py, above all on the constants that generic/ compiles."""

import math
import random
import re
import runpy
import subprocess
import sys
import traceback
from pathlib import Path
from types import SimpleNamespace

ROOT = Path(__file__).resolve().parents[2]
TOOL = ROOT / "scripts/lfsr.py"

# An import would find this file, which has the same name.
lfsr = SimpleNamespace(**runpy.run_path(str(TOOL)))


def c_source(name):
    return re.sub(r"/\*.*?\*/", "", (ROOT / name).read_text(), flags=re.DOTALL)


def lol_array(name):
    (body,) = re.findall(rf"\b{name}\[\w*\] = {{([^}}]*)}}", c_source("generic/lol.c"))
    return [int(number, 0) for number in re.findall(r"\w+", body)]


def snowvi_constants():
    source = c_source("generic/snow.h")
    return [
        int(re.findall(rf"#define SNOWVI_{name}\s+(\w+)", source)[0], 0)
        for name in ("ALPHA", "BETA", "TAP_A", "TAP_B")
    ]


def lol(cells, permutation):
    cells = ",".join(f"{cell:x}" for cell in cells)
    return f"lol --cells {cells} --permutation {','.join(map(str, permutation))}"


def snowvi(alpha, beta, tap_a, tap_b):
    return f"snowvi --alpha {alpha:x} --beta {beta:x} --tap-a {tap_a} --tap-b {tap_b}"


def run(arguments, status):
    result = subprocess.run([TOOL, *arguments.split()], capture_output=True, text=True, check=False)
    assert result.returncode == status, result
    if status == 2:
        assert not result.stdout, result
        return result.stderr.splitlines()[-1]
    return dict(line.split(": ") for line in result.stdout.splitlines())


def expect_primitive(arguments, terms, leading):
    report = run(arguments, 0)
    exponents = [int(exponent) for exponent in report["exponents"].split()]
    assert report["verdict"] == f"primitive, the period is 2^{leading[0]} - 1"
    assert int(report["terms"]) == len(exponents) == terms
    assert exponents[:5] == leading


def test_lolmini_is_primitive():
    arguments = lol(lol_array("lol_c")[:8], lol_array("lolmini_p"))
    expect_primitive(arguments, 139, [256, 252, 251, 250, 246])


def test_loldouble_is_primitive():
    arguments = lol(lol_array("lol_c"), lol_array("loldouble_p"))
    expect_primitive(arguments, 243, [512, 511, 510, 509, 505])


def test_snowvi_is_primitive():
    expect_primitive(snowvi(*snowvi_constants()), 209, [512, 496, 488, 480, 472])


def test_changed_constants_are_refuted():
    cells, mini = lol_array("lol_c"), lol_array("lolmini_p")
    alpha, beta, tap_a, tap_b = snowvi_constants()
    for arguments in (
        lol([cells[0] ^ 2, *cells[1:8]], mini),
        lol(cells[:8], [mini[1], mini[0], *mini[2:]]),
        lol([*cells[:15], cells[15] ^ 0x100], lol_array("loldouble_p")),
        snowvi(alpha ^ 4, beta, tap_a, tap_b),
        snowvi(alpha, beta, tap_a + 1, tap_b),
    ):
        assert run(arguments, 1)["verdict"].startswith("not primitive"), arguments


def test_irreducible_is_not_enough():
    cells = [0xBB6F, 0xC2C1, 0x0587, 0x6715, 0x8561, 0xEB41, 0xBC89, 0xA9ED]
    report = run(lol(cells, [4, 2, 3, 7, 6, 1, 5, 0]), 1)
    assert report["verdict"] == "not primitive, the period divides (2^256 - 1) / 5"


def test_register_that_falls_apart():
    # Eight equal registers of 32 bits: no single orbit spans the state.
    report = run(lol([0x35C9] * 8, range(8)), 1)
    exponents = [int(exponent) for exponent in report["exponents"].split()]
    assert exponents[0] == 256
    assert all(exponent % 8 == 0 for exponent in exponents)


def test_verdict_agrees_with_stepping():
    # Random maps on 8 bits are small enough to count the period.
    rng = random.Random(1)
    maximal = 0
    for _ in range(500):
        rows = [rng.getrandbits(8) for _ in range(8)]

        def step(state, rows=rows):
            return sum(((row & state).bit_count() & 1) << i for i, row in enumerate(rows))

        seen, state = set(), 1
        while state not in seen:
            seen.add(state)
            state = step(state)
        full = state == 1 and len(seen) == 255
        poly = lfsr.characteristic_polynomial(step, 8)
        assert poly.bit_length() == 9, rows
        assert (lfsr.refutation(poly) is None) == full, rows
        maximal += full
    assert maximal


def test_factors_are_complete_and_prime():
    for bits in (256, 512):
        assert math.prod(lfsr.period_factors(bits)) == 2**bits - 1
    for factor in lfsr.period_factors(512):
        # Base 2 would prove nothing: every Fermat number passes it.
        assert all(pow(base, factor, factor) == base % factor for base in (3, 5, 7, 11)), factor


def test_search():
    # These seeds succeed early; most need hundreds of candidates.
    for bits, seed, candidates in ((256, 71, 7), (512, 184, 3)):
        found = run(f"search --bits {bits} --seed {seed}", 0)
        assert int(found["candidates"]) == candidates
        checked = run(f"lol --cells {found['cells']} --permutation {found['permutation']}", 0)
        assert checked["exponents"] == found["exponents"]
        assert checked["verdict"] == f"primitive, the period is 2^{bits} - 1"


def test_malformed_parameters():
    cells, order = [1] * 8, list(range(8))
    for arguments, message in (
        (lol(cells[:7], order), "--cells needs 8 or 16 polynomials, not 7"),
        (lol([0x135C9] * 8, order), "--cells: 135c9 exceeds 16 bits"),
        ("lol --cells 35c9,xyz --permutation 0", "--cells: 'xyz' is not hexadecimal"),
        (lol(cells, order[:7]), "--permutation has 7 entries for 8 cells"),
        (lol(cells, [*order[:7], 8]), "--permutation: 8 is beyond 7"),
        (lol(cells, [*order[:7], 3]), "--permutation names word 3 more than once"),
        (lol(cells, [*order[:7], -1]), "--permutation: '-1' is not a decimal index"),
        (snowvi(1, 1, 7, 16), "--tap-b: 16 is beyond 15"),
        ("search --bits 384 --seed 1", "--bits: invalid choice"),
    ):
        assert message in run(arguments, 2), arguments


def main():
    tests = {name[5:]: test for name, test in globals().items() if name.startswith("test_")}
    failed = False
    print(f"KTAP version 1\n1..{len(tests)}")
    for number, (name, test) in enumerate(tests.items(), 1):
        try:
            test()
        except (AssertionError, LookupError, OSError, ValueError):
            failed = True
            for line in traceback.format_exc().splitlines():
                print("#", line)
            print("not ", end="")
        print(f"ok {number} {name}")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
