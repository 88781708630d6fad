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
from collections.abc import Sequence
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent / "scripts"))

import chart
import report
from results import SIZES, Results
from testbed import guest, host, system

# With its associated data, this fits in BENCH_MAX_BYTES of bench.h.
MAX_SIZE = 2000 * 1024


def cpu() -> str:
    """A virtual machine may give only the brand, so the family is needed too."""
    text = Path("/proc/cpuinfo").read_text()
    fields = dict(re.findall(r"^(model name|cpu family)\s*: (.*)", text, re.MULTILINE))
    if len(fields) < 2:
        return os.uname().machine
    return f"{fields['model name'].strip()}, family {fields['cpu family']}"


def script(name: str) -> list[str]:
    """The command for one of the scripts that run as root beside the modules."""
    return [os.path.realpath(sys.executable), "-B", str(host.CHECKOUT / "bench" / name)]


def measure_command(only: str, sizes: Sequence[int], seconds: float | None,
                    default: float) -> list[str]:
    """A time that the user gave is kept to. The default is stretched on a slow machine."""
    time = [f"--seconds={default}", "--extend"] if seconds is None else [f"--seconds={seconds}"]
    return [*script("measure.py"), *time, f"--only={only}", *(f"--size={size}" for size in sizes)]


def in_guest(command: Sequence[str], directory: Path) -> str:
    """Run a script in User-Mode Linux, with directory as /run/exchange; return its output.

    Its progress and its complaints go straight to the user.
    """
    def relay(data: bytes) -> None:
        sys.stderr.buffer.write(data)
        sys.stderr.flush()

    options = guest.Options(exchange=directory, timeout=0)
    with guest.start(system.prepare("uml"), command, options) as running:
        result = running.wait(stderr=relay)
    if result.problem:
        raise host.Error(result.problem)
    if result.status:
        sys.exit(1)
    return result.stdout


def load(directory: Path, sizes: Sequence[int]) -> tuple[Results, report.Facts]:
    """What measure.py left there."""
    facts = json.loads((directory / "bench-facts.json").read_text())
    return Results.load(directory, sizes), report.Facts(**facts)


def measure_in_guest(command: list[str]) -> None:
    host.need("libipsec-mb-dev")
    peer = host.BUILD / "ipsec_mb"
    host.run(["cc", "-O2", "-o", peer, host.CHECKOUT / "bench/ipsec_mb.c", "-lIPSec_MB"])
    in_guest([*command, "--ipsec-mb", str(peer), "/run/exchange"], host.BUILD)


def measure_here(command: list[str]) -> None:
    sudo = ["sudo"] if os.geteuid() else []
    if subprocess.run([*sudo, *command, "--modules", host.CHECKOUT, host.BUILD],
                      check=False).returncode:
        sys.exit(1)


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
    add("--seconds", type=host.seconds,
        help="how long to measure (default: 150, or 10 with --only, and longer if need be)")
    add("--only", default="", help="a regular expression for our algorithms or drivers")
    add("--sizes", default=",".join(map(str, SIZES)), help="in bytes (default %(default)s)")
    add("--strict", action="store_true", help="fail if a target is missed")
    args = parser.parse_args()
    sizes = parse_sizes(args.sizes)
    try:
        re.compile(args.only)
    except re.error as error:
        raise host.Error(f"{args.only!r} is not a regular expression: {error}") from error

    host.BUILD.mkdir(exist_ok=True)
    command = measure_command(args.only, sizes, args.seconds, 10 if args.only else 150)
    (measure_here if args.here else measure_in_guest)(command)
    results, facts = load(host.BUILD, sizes)
    (host.BUILD / "bench.svg").write_text(
        chart.draw([chart.Row(f"{cpu()}. {facts.peers}.", chart.throughput(results))]))
    missed = report.report(results, facts)
    print(f"Targets missed: {missed}. Every driver's figures are in build/bench.csv.")
    if args.strict and not args.here and not facts.aes:
        raise host.Error("the targets are set against the newest AES, which did not build")
    return int(args.strict and missed > 0)


if __name__ == "__main__":
    host.main(main)
