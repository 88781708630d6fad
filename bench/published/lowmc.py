# SPDX-License-Identifier: GPL-2.0-only
"""The LowMC paper's Tables 3 and 5."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from targets import ratio
from testbed import host

from . import HERE, Claim, Paper, Table, claim, series

CPU = "Core i7-4790"
PLAIN, KEYS, BOTH = "plain", "reduced keys only", "optimised"
# Each is named by its bits of block, its bits that go through S-boxes, and its rounds.
INSTANCES = ("128-30-20", "192-30-30", "256-30-38", "128-3-182", "192-3-284", "256-3-363")
MICROS = {PLAIN: (3.29, 10.03, 16.41, 30.93, 90.99, 167.05),
          KEYS: (2.36, 5.64, 9.21, 17.13, 47.32, 78.64),
          BOTH: (2.33, 4.04, 5.81, 4.71, 7.91, 10.32)}
GAINS = (1.41, 2.48, 2.82, 6.57, 11.50, 16.18)
KILOBYTES = {PLAIN: (84.2, 369.8, 620.8, 749.9, 3449.5, 5861.4),
             KEYS: (55.0, 211.2, 353.5, 383.9, 1743.2, 2963.7),
             BOTH: (35.4, 92.8, 128.3, 45.4, 108.3, 148.5)}

CIRCUITS = ("128-3-287", "192-3-413", "256-3-537")
SECONDS = {PLAIN: (8.46, 25.26, 66.50), "plain, four Russians": (8.01, 20.59, 40.88),
           BOTH: (0.69, 1.54, 2.69)}
# The second is not printed in the paper, and comes from dividing its times.
CIRCUIT_GAINS = (12.26, 16.40, 24.72)

DIFFERENCES = (
    "Table 3 is timed in a program, as in the paper, with the fastest code that this CPU runs. "
    "The plain cipher uses the same matrix product as the optimised one.",
    "The optimised form has both reduced round keys and compact linear layers. We have no form "
    "with reduced keys only, so those rows are the paper's alone.",
    "For Table 5 we count the gates of one block's circuit, key schedule included. We do not time "
    "a protocol, so our ratio of XOR gates and the paper's ratio of seconds differ in kind.",
)

# For PLAIN and BOTH, a figure for each instance
Forms = Mapping[str, Sequence[float]]


class Measured(NamedTuple):
    micros: Forms
    kilobytes: Forms
    ands: Forms
    xors: Forms


def measure() -> Measured:
    host.need("make", "gcc", "libc6-dev")
    host.say("timing LowMC, and counting its gates (under a minute)")
    with host.lock(host.BUILD / "lowmc"):
        host.run(["make", "-s", f"-j{host.JOBS}", "build/lowmc/lowmc-gains", "lowmc-sample"],
                 host.CHECKOUT)
    # Its first table has a row for each instance and kind of code, and its second the sizes.
    times, sizes, *_ = (
        [[cell.strip() for cell in row.split("|")[1:]] for row in block.splitlines()[2:]]
        for block in host.run([host.BUILD / "lowmc/lowmc-gains"]).split("\n\n")
        if block.startswith("|"))

    def least(rows: list[list[str]], column: int) -> list[float]:
        return [min(float(row[column]) for row in rows if row[0] == name) for name in INSTANCES]

    gates = {form: [dict(line.split() for line in host.run(
        [host.BUILD / "lowmc/lowmc-sample", "--bristol", "--count", *option, *name.split("-")]
    ).splitlines()) for name in CIRCUITS] for form, option in ((PLAIN, ["--plain"]), (BOTH, []))}
    ands, xors = ({form: [int(count[gate]) for count in counts] for form, counts in gates.items()}
                  for gate in ("AND", "XOR"))
    return Measured({PLAIN: least(times, 2), BOTH: least(times, 3)},
                    {PLAIN: least(sizes, 1), BOTH: least(sizes, 2)}, ands, xors)


def gains(forms: Forms) -> list[float | None]:
    return list(map(ratio, forms[PLAIN], forms[BOTH]))


def compare(title: str, unit: str, names: Sequence[str], published: Forms, here: Forms) -> Table:
    return Table(title, unit, "instance", names, [
        series(form, machine, names, forms[form]) for form in {**published, **here}
        for machine, forms in ((CPU, published), (HERE, here)) if form in forms])


def claims(here: Measured) -> list[Claim]:
    def each(names: Sequence[str], values: Sequence[float | None]) -> dict[str, float | None]:
        return dict(zip(names, values, strict=True))

    # Each S-box takes three bits, and three AND gates.
    ands = [int(bits) * int(rounds) for _, bits, rounds in (name.split("-") for name in CIRCUITS)]
    return [
        claim("The optimised cipher is the faster", each(INSTANCES, gains(here.micros)), 1),
        claim("It gains at least as much as in Table 3 (our gain over the paper's)",
              each(INSTANCES, list(map(ratio, gains(here.micros), GAINS))), 1),
        claim("Its tables are no larger than in Table 3, to 1% (ours over the paper's)",
              each(INSTANCES, list(map(ratio, here.kilobytes[BOTH], KILOBYTES[BOTH]))),
              most=1.01, noise=1),
        claim("Its circuit has far fewer XOR gates: a tenth or less (plain over optimised)",
              each(CIRCUITS, gains(here.xors)), 10, noise=1),
        *(claim(f"The {form} circuit has three AND gates for each S-box (ours over that)",
                each(CIRCUITS, list(map(ratio, here.ands[form], ands))), 1, 1, noise=1)
          for form in (PLAIN, BOTH))]


def paper(here: Measured) -> Paper:
    def gain(name: str, values: Sequence[float | None]) -> Forms:
        return {name: [value or 0 for value in values]}

    tables = [
        compare("Table 3, one block under a new key", "microseconds", INSTANCES, MICROS,
                here.micros),
        compare("Table 3, the gain", "times as fast", INSTANCES, {"gain": GAINS},
                gain("gain", gains(here.micros))),
        compare("Table 3, stored tables", "kilobytes", INSTANCES, KILOBYTES, here.kilobytes),
        compare("Table 5, 1024 garbled circuits", "seconds", CIRCUITS, SECONDS, {}),
        compare("Beside Table 5, AND gates", "gates", CIRCUITS, {}, here.ands),
        compare("Beside Table 5, XOR gates", "gates", CIRCUITS, {}, here.xors),
        compare("Table 5, the gain", "plain over optimised", CIRCUITS,
                {"in seconds": CIRCUIT_GAINS}, gain("in XOR gates", gains(here.xors)))]
    return Paper("LowMC", 'Dinur et al., "Linear Equivalence of Block Ciphers with Partial '
                 'Non-Linear Layers: Application to LowMC"', tables, claims(here), DIFFERENCES)
