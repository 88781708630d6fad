#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""Times our drivers beside the kernel's own, and reports in Markdown.

Writes bench.csv, bench-extra.csv and bench.svg under build/.
"""

import argparse
import json
import os
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent / "scripts"))

import chart
import targets
from results import IPSEC_MB, PEERS, SIZES, Key, Results
from testbed import guest, host, system

MAX_REQUEST_SIZE = 384


def measure_in_guest(command: list[str]) -> None:
    host.need("libipsec-mb-dev")
    prepared = system.prepare("uml")
    peer = host.BUILD / "ipsec_mb"
    host.run(["cc", "-O2", "-o", peer, host.CHECKOUT / "bench/ipsec_mb.c", "-lIPSec_MB"])
    host.say("timing")
    result = guest.run(prepared, [*command, "--ipsec-mb", str(peer), "/run/exchange"],
                       guest.Options(exchange=host.BUILD, timeout=0))
    if not result.ok:
        raise host.Error(result.problem or result.stderr)
    host.say(result.stderr.strip())


def measure_here(command: list[str]) -> None:
    sudo = ["sudo"] if os.geteuid() else []
    if subprocess.run([*sudo, *command, "--modules", host.CHECKOUT, host.BUILD],
                      check=False).returncode:
        raise host.Error("the measurement failed; under Secure Boot, sign the modules first")


def table(head: Iterable[object], rows: Iterable[Iterable[object]], left: int) -> None:
    """The first columns are aligned left, and the others right."""
    cells = [[str(cell) for cell in row] for row in (head, *rows)]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * (width - 1) + "-:"[i >= left] for i, width in enumerate(widths)])
    for row in cells:
        print("|", " | ".join(cell.ljust(width) if i < left else cell.rjust(width) for i, (
            cell, width) in enumerate(zip(row, widths, strict=True))), "|")
    print()


def figure(speed: float | None) -> str:
    return "-" if speed is None else f"{speed:.{1 if speed >= 10 else 2}f}"


def cycles(results: Results, rows: list[tuple[str, str, str]], ghz: float) -> None:
    """The difference between two sizes leaves out what each message costs once."""
    short, long = SIZES[-2:]
    print(f"Cycles per byte, at a measured clock of {ghz:.2f} GHz\n")
    cells = []
    for name, driver, operation in rows:
        spent = [8 * ghz * size / speed for size in (short, long)
                 if (speed := results.get(Key(name, driver, operation, size)))]
        if len(spent) == 2 and driver != IPSEC_MB:
            cells.append([name + ", batch" * (operation == "batch"), f"{spent[1] / long:.3f}",
                          f"{(spent[1] - spent[0]) / (long - short):.3f}"])
    table(["algorithm", f"at {long} bytes", f"each byte after {short}"], cells, 1)


def report(results: Results, facts: dict[str, float]) -> int:
    """Returns the number of targets missed."""
    names = sorted({key.algorithm for key in results}, key=lambda name: (name not in PEERS, name))
    streams = [name for name in names if results.fastest(name, SIZES[2])]
    rows = [(name, results.best_driver(name), "encrypt") for name in streams]
    rows += [(name, IPSEC_MB, "encrypt") for name in streams
             if Key(name, IPSEC_MB, "encrypt", SIZES[0]) in results]
    rows += [(name, results.best_driver(name, "batch"), "batch") for name in streams
             if results.fastest(name, SIZES[0], "batch")]
    print("Gbit/s by bytes per message, for the driver that is fastest on the longest\n")
    table(["algorithm", "driver", *SIZES],
          ([name + ", batch" * (operation == "batch"), driver,
            *(figure(results.get(Key(name, driver, operation, size))) for size in SIZES)]
           for name, driver, operation in rows), 2)

    cycles(results, rows, facts["ghz"])

    print("Nanoseconds for one line, pointer or block\n")
    shortest = [min((key for key in results if key.algorithm == name),
                    key=lambda key: (key.operation != "encrypt", key.bytes, -results[key]))
                for name in names if name not in streams or name.startswith("ecb(")]
    shortest += [key for key in sorted(results) if key.driver == "library"]
    table(["algorithm", "driver", "operation", "bytes", "ns"],
          ([*key, f"{8 * key.bytes / results[key]:.0f}"] for key in shortest), 3)

    checked = list(targets.check(results))
    missed = [each for each in checked if each.ratio and round(each.ratio, 2) < each.least]
    print("Targets\n")
    table(["work", "against", "at least", "measured", ""],
          ([target.work, target.against, f"{target.least:.2f}", figure(target.ratio),
            "not run" if not target.ratio else "MISSED" if target in missed else "met"]
           for target in checked), 2)
    size = int(facts["request"])
    print(f"The largest request context has {size} bytes; the limit is {MAX_REQUEST_SIZE}.")
    return len(missed) + (size > MAX_REQUEST_SIZE)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--here", action="store_true",
                        help="load the built modules into this machine's own kernel")
    parser.add_argument("--seconds", type=float, default=100, help="how long to measure")
    parser.add_argument("--only", default="", help="a regular expression for our drivers")
    parser.add_argument("--strict", action="store_true", help="fail if a target is missed")
    args = parser.parse_args()

    host.BUILD.mkdir(exist_ok=True)
    command = [os.path.realpath(sys.executable), "-B", str(host.CHECKOUT / "bench/measure.py"),
               f"--seconds={args.seconds}", f"--only={args.only}"]
    (measure_here if args.here else measure_in_guest)(command)
    results = Results.load(host.BUILD)
    (host.BUILD / "bench.svg").write_text(chart.draw(results))
    missed = report(results, json.loads((host.BUILD / "bench-facts.json").read_text()))
    print(f"Targets missed: {missed}. Every driver's figures are in build/bench.csv.")
    return int(args.strict and missed > 0)


if __name__ == "__main__":
    host.main(main)
