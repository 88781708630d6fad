#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""Times AF_ALG, dm-crypt and ESP with our GCM AEADs beside AES-256-GCM, in one boot of uml."""

import argparse
import re
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent / "scripts"))

from testbed import guest, host, system

PEER, CONTENDER, TARGET = "gcm(aes)", "loldouble_gcm", 0.9
IV_SIZES = {PEER: 12, CONTENDER: 32, "lolmini_gcm": 16, "snowv_gcm": 16, "snowvi_gcm": 16}
CONSUMERS = {"af_alg": "AF_ALG", "disk_write": "dm-crypt write", "disk_read": "dm-crypt read",
             "esp": "ESP"}


def driver(output: str, name: str) -> str:
    """The driver that a request for this name gets, from /proc/crypto."""
    found = re.findall(rf"^name +: {re.escape(name)}\ndriver +: (\S+)\n.*\npriority +: (\d+)",
                       output, re.MULTILINE)
    return str(max(found, key=lambda entry: int(entry[1]))[0])


def report(output: str) -> str:
    def best(consumer: str, name: str) -> float:
        pattern = rf"^{consumer} {re.escape(name)} ([\d.]+)$"
        return max(map(float, re.findall(pattern, output, re.MULTILINE)))

    def ratio(consumer: str, name: str) -> float:
        return best(consumer, name) / best(consumer, PEER)

    lines = ["Gbit/s, and the ratio to AES-256-GCM",
             f"{'driver':28}" + "".join(f"{title:>16}" for title in CONSUMERS.values())]
    lines += [f"{driver(output, name):28}"
              + "".join(f"{best(c, name):9.2f} {ratio(c, name):4.2f} x" for c in CONSUMERS)
              for name in IV_SIZES]
    missed = [title for c, title in CONSUMERS.items() if ratio(c, CONTENDER) < TARGET]
    verdict = f"missed in {', '.join(missed)}" if missed else "met in each"
    return "\n".join([*lines, f"{CONTENDER}'s target of {TARGET} x: {verdict}"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=30, help="keep the best of this many")
    parser.add_argument("--mib", type=int, default=32, help="per sample, 1 to 128; ESP takes 1/4")
    args = parser.parse_args()
    if args.rounds < 1 or not 1 <= args.mib <= 128:
        raise host.Error("--rounds must be 1 or more, and --mib from 1 to 128")

    prepared = system.prepare("uml")
    host.say(f"timing the consumers (about {2 * args.rounds} seconds)")
    result = guest.run(
        prepared, ["bench/consumers.sh", str(args.rounds), str(args.mib),
                   *(f"{name}:{size}" for name, size in IV_SIZES.items())],
        guest.Options(timeout=300 + 60 * args.rounds))
    if not result.ok:
        raise host.Error(result.problem or result.stderr)
    print(report(result.stdout))
    return 0


if __name__ == "__main__":
    host.main(main)
