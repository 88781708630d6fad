#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""Times our drivers beside the kernel's own, and reports in Markdown.

Writes bench.csv, bench-extra.csv and bench.svg under build/.
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent / "scripts"))

import chart
import report
from results import SIZES, Results
from testbed import guest, host, system

# With its associated data, this fits in BENCH_MAX_BYTES of bench.h.
MAX_SIZE = 2000 * 1024


def measure_in_guest(command: list[str]) -> None:
    host.need("libipsec-mb-dev")
    prepared = system.prepare("uml")
    peer = host.BUILD / "ipsec_mb"
    host.run(["cc", "-O2", "-o", peer, host.CHECKOUT / "bench/ipsec_mb.c", "-lIPSec_MB"])
    host.say("timing")
    result = guest.run(prepared, [*command, "--ipsec-mb", str(peer), "/run/exchange"],
                       guest.Options(exchange=host.BUILD, timeout=0))
    if not result.ok:
        raise host.Error(result.problem or result.stderr.strip())
    host.say(result.stderr.strip())


def measure_here(command: list[str]) -> None:
    sudo = ["sudo"] if os.geteuid() else []
    if subprocess.run([*sudo, *command, "--modules", host.CHECKOUT, host.BUILD],
                      check=False).returncode:
        raise host.Error("the measurement failed; under Secure Boot, sign the modules first")


def parse_sizes(text: str) -> list[int]:
    words = text.replace(",", " ").split()
    if not words or not all(re.fullmatch("[0-9]{1,7}", word) and 0 < int(word) <= MAX_SIZE
                            for word in words):
        raise host.Error(f"sizes must be numbers of bytes from 1 to {MAX_SIZE}, not {text!r}")
    return sorted(set(map(int, words)))


def main() -> int:
    parser = host.Parser(description=__doc__)
    add = parser.add_argument
    add("--here", action="store_true", help="load the built modules into this machine's own kernel")
    add("--seconds", type=host.seconds, help="how long to measure (default 150, or 10 with --only)")
    add("--only", default="", help="a regular expression for our algorithms or drivers")
    add("--sizes", default=",".join(map(str, SIZES)), help="in bytes (default %(default)s)")
    add("--strict", action="store_true", help="fail if a target is missed")
    args = parser.parse_args()
    sizes = parse_sizes(args.sizes)
    try:
        re.compile(args.only)
    except re.error as error:
        raise host.Error(f"{args.only!r} is not a regular expression: {error}") from error
    seconds = args.seconds if args.seconds is not None else 10 if args.only else 150

    host.BUILD.mkdir(exist_ok=True)
    command = [os.path.realpath(sys.executable), "-B", str(host.CHECKOUT / "bench/measure.py"),
               f"--seconds={seconds}", f"--only={args.only}", *(f"--size={size}" for size in sizes)]
    (measure_here if args.here else measure_in_guest)(command)
    results = Results.load(host.BUILD, sizes)
    facts = report.Facts(**json.loads((host.BUILD / "bench-facts.json").read_text()))
    (host.BUILD / "bench.svg").write_text(
        chart.draw(results, f"Solid lines are single messages. {facts.peers}."))
    missed = report.report(results, facts)
    print(f"Targets missed: {missed}. Every driver's figures are in build/bench.csv.")
    if args.strict and not args.here and not facts.aes:
        raise host.Error("the targets are set against the newest AES, which did not build")
    return int(args.strict and missed > 0)


if __name__ == "__main__":
    host.main(main)
