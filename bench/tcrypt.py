#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""Times algorithms with the kernel's tcrypt in a guest, and prints a table."""

import re
import shlex
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

sys.path.append(str(Path(__file__).resolve().parent.parent / "scripts"))

from testbed import guest, host, patched, peers, system, targets

# The modes of patches/tcrypt.patch
SKCIPHER, AEAD = 500, 211

# Each algorithm's mode and key size
ALGORITHMS = {
    "ctr(aes)": (SKCIPHER, 32),
    "xts(aes)": (SKCIPHER, 64),
    **dict.fromkeys(("loldouble_x4", "hbsh(loldouble_x4)"), (SKCIPHER, 32)),
    **dict.fromkeys(("lolmini", "loldouble", "snowv", "snowvi", "snow5g", "lesca"), (SKCIPHER, 32)),
    **dict.fromkeys(("ctr(twinkle128)", "ctr(twinkle256)"), (SKCIPHER, 160)),
    **{f"ctr(lowmc_{bits}_3_{rounds})": (SKCIPHER, bits // 8)
       for bits, rounds in ((128, 287), (192, 413), (256, 537))},
    **dict.fromkeys(("gcm(aes)", "loldouble_x4_gcm", "lolmini_gcm", "lolmini_nmh", "loldouble_gcm",
                     "loldouble_nmh", "loldouble_gcm_iv16", "snowv_gcm", "snowv_nmh", "snowvi_gcm",
                     "snowvi_nmh", "snow5g_nca4"), (AEAD, 32)),
}
# The sizes that both modes try
SIZES = (16, 64, 256, 1024, 1420, 4096)
DIRECTIONS = ("encryption", "decryption")

HEADING = re.compile(r"testing speed of (?:async )?(\S+) \((\S+)\) (\w+)")
SAMPLE = re.compile(r"(\d+) byte blocks\):.*?(\d+) operations? in (\d+) (?:cycles|seconds)", re.S)


class Row(NamedTuple):
    name: str
    driver: str
    direction: str


def parameters(name: str) -> str:
    """tcrypt's parameters for an algorithm, or for one of our drivers."""
    for known, (mode, key_size) in ALGORITHMS.items():
        if name == known or name.rpartition("-")[0] == known.replace("(", "-").rstrip(")"):
            return f"mode={mode} alg={shlex.quote(name)} klen={key_size}"
    raise host.Error(f"cannot time {name}; choose from {', '.join(ALGORITHMS)}, or their drivers")


def measure(target: str, names: Sequence[str], seconds: int, rounds: int) -> str:
    """Load tcrypt once for each name in each round; return the kernel's log."""
    runs = [f"{parameters(name)} sec={seconds}" for name in names]
    prepared = system.prepare(target)
    module = shlex.quote(str(patched.tcrypt(prepared)))
    # Or a request for AES could settle for the generic code. Each machine has only some.
    script = ["modprobe -qa aesni-intel aes-ce-blk ghash-ce", "dmesg -c >/dev/null"]
    if any(name.startswith("lesca") for name in names):
        script.insert(0, "modprobe lesca allow_insecure=1")
    # So as not to stay loaded, tcrypt fails even when all went well.
    script += [f"insmod {module} {run} 2>/dev/null" for run in runs] * rounds
    cost = 16 * seconds * len(runs) * rounds
    host.say(f"running tcrypt on {target} ({f'about {cost} ' if cost else ''}seconds)")
    result = guest.run(prepared, ["sh", "-c", "\n".join([*script, "dmesg"])],
                       guest.Options(timeout=600 + 2 * cost))
    if not result.ok:
        raise host.Error(result.problem or result.stderr)
    return result.stdout


def samples(log: str) -> Iterator[tuple[Row, int, float]]:
    """Each measurement's row, size, and bytes per cycle or per second."""
    for section in re.split(r"(?=testing speed of)", log):
        if heading := HEADING.match(section):
            for size, operations, elapsed in SAMPLE.findall(section):
                if not int(elapsed):
                    raise host.Error("this machine's cycle counter is too coarse; set SEC=1")
                # tcrypt rounds up to whole blocks.
                column = 1420 if size == "1424" else int(size)
                yield Row(*heading.groups()), column, int(size) * int(operations) / int(elapsed)


def table(log: str, names: Sequence[str], timed: bool) -> str:
    best: dict[Row, dict[int, float]] = {}
    for row, size, rate in samples(log):
        rates = best.setdefault(row, {})
        rates[size] = max(rate, rates.get(size, 0))
    complete = {(row.name, row.direction) for row in best if best[row].keys() >= set(SIZES)}
    if failed := [name for name in names if {(name, way) for way in DIRECTIONS} - complete]:
        reasons = dict.fromkeys(re.findall(r"tcrypt: (.*[Ff]ailed.*)", log))
        raise host.Error("\n".join([f"tcrypt could not time {', '.join(failed)}", *reasons]))

    width = max(len(row.driver) for row in best)
    lines = [f"{'Gbit/s' if timed else 'Cycles per byte'}, by bytes per message",
             f"{'algorithm':21} {'driver':{width}} {'':7}" + "".join(f"{s:9}" for s in SIZES)]
    for row, rates in best.items():
        figures = (8e-9 * rates[size] if timed else 1 / rates[size] for size in SIZES)
        lines.append(f"{row.name:21} {row.driver:{width}} {row.direction[:7]}"
                     + "".join(f" {figure:8.2f}" for figure in figures))
    return "\n".join(lines)


def main() -> int:
    parser = host.Parser(description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help="an algorithm or driver (default: all, and AES)")
    add("--target", default="uml", help="a target of scripts/vm; all but uml are emulated")
    add("--seconds", type=int, default=0, help="time each size this long, and count no cycles")
    add("--rounds", type=int, help="keep the best of this many (default: 10, or 1 with --seconds)")
    args = parser.parse_args()
    rounds = args.rounds if args.rounds is not None else 1 if args.seconds else 10
    if args.seconds < 0 or rounds < 1:
        raise host.Error("--seconds must be 0 or more, and --rounds 1 or more")
    if not targets.find(args.target).machine:
        raise host.Error(f"{args.target} cannot boot; choose another target")
    names = " ".join(args.names).replace(",", " ").lower().split() or list(ALGORITHMS)
    print(table(measure(args.target, names, args.seconds, rounds), names, bool(args.seconds)))
    kernel = system.kernel(targets.find(args.target))
    newest = peers.newest_version(kernel) if args.target == "uml" else ""
    print(f"AES is that of Linux {newest or kernel.release}.")
    return 0


if __name__ == "__main__":
    host.main(main)
