#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""Times what users see, beside what they would use otherwise, and reports in Markdown.

The parts are kernel (AF_ALG, dm-crypt and ESP, in one boot of uml), files (the command
against age) and library (libstreamcrypt against the kernel's library). The first two also
write their speeds to build/bench-consumers.csv.
"""

import itertools
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

sys.path.append(str(Path(__file__).resolve().parent.parent / "scripts"))

import targets
from results import BATCH, GCM, HBSH, WIDE_BLOCK, XTS, Key, Results, kept
from tables import figure, table
from targets import X4, X4_GCM, Target
from testbed import guest, host, peers, system

TOOLS = host.BUILD / "tools"
CSV = host.BUILD / "bench-consumers.csv"


class Setup(NamedTuple):
    """As consumers.sh describes it."""

    kind: str
    algorithm: str
    key_bytes: int = 32
    iv_bytes: int = 16

    @property
    def label(self) -> str:
        return self.algorithm + ", journalled" * (self.kind == "journalled")

    def operation(self, consumer: str) -> str:
        return f"{CONSUMERS[consumer]}, {self.kind}"


class Burst(NamedTuple):
    """As library.sh describes it."""

    how: str
    algorithm: str
    iv_bytes: int
    aad_bytes: int
    bytes: int


# In each, the first is what the others are compared with.
AEADS = (Setup("aead", GCM, iv_bytes=12), Setup("aead", X4_GCM),
         Setup("aead", "loldouble_gcm", iv_bytes=32),
         *(Setup("aead", f"{name}_gcm") for name in ("lolmini", "snowvi", "snowv")))
DISKS = (Setup("plain64", XTS, 64), Setup("plain64", HBSH),
         *(Setup("plain64", name) for name in WIDE_BLOCK),
         Setup("journalled", X4_GCM), Setup("journalled", GCM, iv_bytes=12))
CONSUMERS = {"af_alg": "AF_ALG", "write": "dm-crypt write", "read": "dm-crypt read", "esp": "ESP"}
DISK_TARGETS = ((AEADS[1], AEADS[0], {"write": 1.0, "read": 1.0}),
                (DISKS[1], DISKS[0], {"write": 0.78, "read": 0.8}))
SEAL_TARGET = 3.0
LIBRARY_TARGET = 0.95
BURSTS = (Burst("singly", X4, 16, 0, 4096), Burst("singly", X4_GCM, 16, 16, 1420),
          Burst("singly", X4_GCM, 16, 16, 16384), Burst("singly", "lolmini_gcm", 16, 16, 256),
          Burst("batch", "snow5g", 16, 0, 1420), Burst("batch", "snow5g_nca4", 16, 16, 1420))


def argument(fields: Sequence[object]) -> str:
    return ":".join(map(str, fields))


def readings(output: str, label: str) -> list[float]:
    """The figures of the lines that begin with this label, in rising order."""
    return sorted(map(float, re.findall(rf"^{re.escape(label)} ([\d.]+)$", output, re.MULTILINE)))


def in_guest(command: Sequence[str], rounds: int) -> str:
    result = guest.run(system.prepare("uml"), command, guest.Options(timeout=300 + 60 * rounds))
    if not result.ok:
        raise host.Error(result.problem or result.stderr.strip())
    return result.stdout


def driver(output: str, name: str) -> str:
    """The driver that a request for this name gets, from /proc/crypto."""
    found = re.findall(rf"^name +: {re.escape(name)}\ndriver +: (\S+)\n.*\npriority +: (\d+)",
                       output, re.MULTILINE)
    return str(max(found, key=lambda entry: int(entry[1]))[0])


def cells(results: Results, setup: Setup, first: Setup, consumers: Sequence[str]) -> list[str]:
    """For each consumer, Gbit/s and the ratio to the first set-up."""
    speeds = [[results.fastest(each.algorithm, 0, each.operation(c)) for each in (setup, first)]
              for c in consumers]
    return [f"{figure(a)}, {a / b:.2f} x" if a and b else "-" for a, b in speeds]


def report_kernel(output: str, disks: Sequence[Setup], results: Results) -> list[Target]:
    def best(setup: Setup, consumer: str) -> float:
        return readings(output, f"{setup.kind} {setup.algorithm} {consumer}")[-1]

    def show(setups: Sequence[Setup], consumers: Sequence[str]) -> None:
        for setup, c in itertools.product(setups, consumers):
            # A whole job has no one size of message, so its size is 0.
            key = Key(setup.algorithm, driver(output, setup.algorithm), setup.operation(c), 0)
            results[key] = best(setup, c)
        table(["algorithm", "driver", *(CONSUMERS[c] for c in consumers)],
              ([setup.label, driver(output, setup.algorithm),
                *cells(results, setup, setups[0], consumers)] for setup in setups), 2)

    print("AEADs: Gbit/s, and the ratio to AES-256-GCM. The disks have no journal.\n")
    show(AEADS, list(CONSUMERS))
    print("Disks as they are set up: Gbit/s, and the ratio to aes-xts-plain64\n")
    show(disks, ("write", "read"))
    return [Target(f"{ours.algorithm}, {CONSUMERS[c]}", peer.algorithm, least,
                   best(ours, c) / best(peer, c))
            for ours, peer, floors in DISK_TARGETS for c, least in floors.items()]


def time_kernel(rounds: int, mib: int, results: Results) -> list[Target]:
    kernel = system.prepare("uml").kernel
    newest = peers.newest_version(kernel)
    disks = [setup for setup in DISKS if newest or setup.algorithm not in WIDE_BLOCK]
    host.say(f"timing AF_ALG, dm-crypt and ESP (about {3 * rounds} seconds)")
    output = in_guest(["bench/consumers.sh", str(rounds), str(mib),
                       *map(argument, (*AEADS, *disks))], rounds)
    print(f"Timed in Linux {kernel.release}. AES is that of Linux {newest or kernel.release}.\n")
    return report_kernel(output, disks, results)


def elapsed(command: host.Command) -> float:
    start = time.perf_counter()
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True,
                          check=False)
    if done.returncode:
        raise host.Error(f"{command[0]} failed: {done.stderr.strip()}")
    return time.perf_counter() - start


def time_files(rounds: int, mib: int, results: Results) -> list[Target]:
    """On the host, since the cost of reading a file is most of what is timed."""
    host.need("age")
    host.say(f"sealing a file of {mib} MiB (seconds)")
    with tempfile.TemporaryDirectory(prefix="bench-", dir=host.BUILD) as name:
        text, key, identity = (Path(name, file) for file in ("text", "key", "identity"))
        host.pipeline('head -c "$1"M /dev/urandom >"$2" && sync "$2"', str(mib), text)
        host.run([TOOLS / "streamcrypt", "keygen", "-o", key])
        host.run(["age-keygen", "-o", identity])
        age = f"age {host.run(['age', '--version']).strip()}"
        commands: dict[str, host.Command] = {
            "streamcrypt seal": [TOOLS / "streamcrypt", "seal", "-k", key, text],
            age: ["age", "-r", host.run(["age-keygen", "-y", identity]).strip(), text]}
        times = [[elapsed(command) for command in commands.values()] for _ in range(rounds)]
    ours, theirs = map(min, zip(*times, strict=True))
    rows = []
    for title, seconds in zip(commands, (ours, theirs), strict=True):
        speed = results[Key(title, "command", "file", mib << 20)] = 8e-9 * (mib << 20) / seconds
        rows.append([title, f"{seconds:.3f}", figure(speed)])
    print(f"A cached file of {mib} MiB, to /dev/null\n")
    table(["command", "seconds", "Gbit/s"], rows, 1)
    return [Target("streamcrypt seal", age, SEAL_TARGET, theirs / ours)]


def report_library(output: str) -> list[Target]:
    def speed(burst: Burst, side: str) -> float:
        return 8000 * BATCH * burst.bytes / kept(readings(output, f"{argument(burst)} {side}"))

    rows = [(f"{burst.algorithm}{', batch' * (burst.how == 'batch')}, {burst.bytes} bytes",
             speed(burst, "kernel"), speed(burst, "program")) for burst in BURSTS]
    print("The library, in Gbit/s\n")
    table(["work", "in the kernel", "libstreamcrypt", "ratio"],
          ([work, figure(kernel), figure(program), figure(program / kernel)]
           for work, kernel, program in rows), 1)
    least, work = min((program / kernel, work) for work, kernel, program in rows)
    return [Target(f"libstreamcrypt at its worst ({work})", "the kernel's library",
                   LIBRARY_TARGET, least)]


def time_library(rounds: int) -> list[Target]:
    program = host.BUILD / "bench-library"
    host.run(["cc", "-O2", "-D_GNU_SOURCE", "-I.", "-Iinclude", "-o", program, "bench/library.c",
              f"-L{TOOLS}", f"-Wl,-rpath,{TOOLS}", "-lstreamcrypt", "-ldl"], host.CHECKOUT)
    host.say("timing the library (seconds)")
    return report_library(in_guest(
        ["bench/library.sh", str(rounds), str(program), *map(argument, BURSTS)], rounds))


def main() -> int:
    parser = host.Parser(description=__doc__)
    add = parser.add_argument
    add("--only", choices=("kernel", "files", "library"), type=str.lower, help="one part")
    add("--rounds", type=int, default=30, help="keep the best of this many; for files, of a sixth")
    add("--mib", type=int, default=32,
        help="per sample, 1 to 64; ESP takes a quarter, and the file has 32 times as much")
    add("--strict", action="store_true", help="fail if a target is missed")
    args = parser.parse_args()
    if args.rounds < 1 or not 1 <= args.mib <= 64:
        raise host.Error("--rounds must be 1 or more, and --mib from 1 to 64")

    if args.only != "kernel":
        host.need("make", "gcc", "libc6-dev")
        host.run(["make", "-s", f"-j{host.JOBS}", "tools"], host.CHECKOUT)
    results = Results([])
    parts: dict[str, Callable[[], list[Target]]] = {
        "kernel": lambda: time_kernel(args.rounds, args.mib, results),
        "files": lambda: time_files(-(-args.rounds // 6), 32 * args.mib, results),
        "library": lambda: time_library(3 * args.rounds)}
    missed = targets.show([target for name, part in parts.items() if args.only in (None, name)
                           for target in part()])
    CSV.write_text(results.as_csv())
    print(f"Targets missed: {missed}.")
    return int(args.strict and missed > 0)


if __name__ == "__main__":
    host.main(main)
