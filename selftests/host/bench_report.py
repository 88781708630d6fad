#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml
# timeout: 1800
"""make bench times what it is asked to, beside the right peers, and judges the figures rightly."""

import csv
import re
import sys

from testbed import host, selfcheck, source

sys.path.insert(0, str(host.CHECKOUT / "bench"))

import targets
from results import Key, Results

FILES = [host.BUILD / f"bench{end}" for end in (".csv", "-extra.csv", "-facts.json", ".svg")]


def make(*args):
    return host.attempt(["make", "-s", "bench", *args], host.CHECKOUT)


def run_checks():
    status, output = make("ONLY=^loldouble_x4(-generic|-aesni)$", "SIZES=4096, 33", "DURATION=0")
    yield "a run of some drivers and sizes", status == 0, output
    yield "names the newest AES", f"AES is that of Linux {source.newest_series()}" in output, output
    with open(FILES[0], newline="") as file:
        head, *rows = csv.reader(file)
    yield "the columns", head == ["algorithm", "driver", "operation", "bytes", "gbit_s"], head
    timed = {(row[0], row[3]) for row in rows}
    wanted = {(name, size) for name in ("loldouble_x4", "ctr(aes)", "xts(aes)")
              for size in ("33", "4096")}
    yield "those sizes, beside CTR and XTS", timed == wanted, timed
    sections = re.findall(r"^\| lol +\| (\S+).*-aesni +\| +(?!0\.00)\d", output, re.MULTILINE)
    yield "sections, cut both ways", sections == ["flat", "one-byte"], output

    for setting in ("SIZES=0", "SIZES=4k", "SIZES=99999999", "ONLY=(", "DURATION=soon",
                    "SIZES=$(error expanded)", "SIZES=1';true '"):
        status, output = make(setting)
        lines = [line for line in output.splitlines() if not line.startswith("make: ")]
        refused = status != 0 and len(lines) == 1 and "streamcrypt: " in output
        yield f"refuses {setting}", refused, lines


def verdict_checks():
    def judge(ours):
        results = Results([4096])
        for algorithm, driver, speed in (
                ("xts(aes)", "slow", 10), ("xts(aes)", "fast", 100), ("hctr2(aes)", "h", 10),
                ("adiantum(xchacha12,aes)", "a", 20), ("loldouble", "l", ours),
                ("hbsh(loldouble_x4)", "b", ours)):
            results[Key(algorithm, driver, "encrypt", 4096)] = speed
        return [(target.ratio, target.missed) for target in targets.check(results) if target.ratio]

    seen = judge(70)
    yield "ratios are to the fastest peer", seen == [(3.5, False), *[(0.7, False)] * 2], seen
    seen = judge(50)
    yield "a slower driver misses", [missed for _, missed in seen] == [True] * 3, seen


def checks():
    # The user's own last results must outlive the test.
    saved = {path: path.read_bytes() for path in FILES if path.exists()}
    try:
        yield from run_checks()
    finally:
        for path in FILES:
            path.unlink(missing_ok=True)
        for path, data in saved.items():
            path.write_bytes(data)
    yield from verdict_checks()


host.main(lambda: selfcheck.report(list(checks())))
