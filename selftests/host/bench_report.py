#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml
# timeout: 1800
"""make bench times what it is asked to, beside the right peers, and judges the figures rightly."""

import csv
import itertools
import re
import sys
from pathlib import Path
from unittest import mock

from testbed import host, selfcheck, source

sys.path.insert(0, str(host.CHECKOUT / "bench"))

import measure
import report
import targets
from results import MIN_ROUNDS, Key, Results, kept

FILES = [host.BUILD / f"bench{end}" for end in (".csv", "-extra.csv", "-facts.json", ".svg")]


def make(*args):
    return host.attempt(["make", "-s", "bench", *args], host.CHECKOUT)


def run_checks():
    chosen = ("ONLY=^loldouble_x4(_gcm)?-aesni$", "SIZES=1420, 33")
    status, output = make(*chosen, "DURATION=0")
    refused = status != 0 and "leave DURATION out" in output and "|" not in output
    yield "too few rounds give no figure", refused and not any(map(Path.exists, FILES)), output

    status, output = make(*chosen)
    yield "a run of some drivers and sizes", status == 0, output
    yield "names the newest AES", f"AES is that of Linux {source.newest_series()}" in output, output
    with open(FILES[0], newline="") as file:
        head, *rows = csv.reader(file)
    yield "the columns", head == ["algorithm", "driver", "operation", "bytes", "gbit_s"], head
    timed = {(row[0], row[3]) for row in rows}
    wanted = {(name, size) for size in ("33", "1420") for name in (
        "loldouble_x4", "loldouble_x4_gcm", "loldouble_gcm", "ctr(aes)", "xts(aes)", "gcm(aes)")}
    yield "those sizes, beside their peers", timed == wanted, timed
    others = {(key.driver, key.operation, key.bytes) for key in Results.load(host.BUILD, [])
              if "," in key.operation and "x4" in key.driver}
    wanted = {(f"loldouble_x4{mode}-aesni", f"{way}, {words}", 1420) for mode in ("", "_gcm")
              for way in ("encrypt", "decrypt") for words in ("may sleep", "out of place")}
    yield "requests that may sleep, and out of place", others == wanted, others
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

    for words in ("may sleep", "out of place"):
        for speed, missed in ((90, False), (89, True)):
            results = Results([1420])
            for driver, operation, value in (
                    ("fast", "encrypt", 500), ("fast", f"encrypt, {words}", 500),
                    ("slow", "decrypt", 100), ("slow", f"decrypt, {words}", speed)):
                results[Key("toy", driver, operation, 1420)] = value
            seen = [(target.work, target.missed) for target in targets.check(results)
                    if target.ratio]
            yield f"{words}, at {speed}%", seen == [
                (f"{words}, at its worst (decrypt slow), 1420 bytes", missed)], seen


def count_rounds(seconds, extend):
    """With a clock by which each round takes a second"""
    with mock.patch("time.monotonic", itertools.count().__next__), mock.patch("measure.say"):
        try:
            return len(list(measure.rounds(seconds, extend)))
        except SystemExit:
            return "refused"


def sample_checks():
    seen = [count_rounds(seconds, extend) for seconds, extend in (
        (MIN_ROUNDS - 1, False), (MIN_ROUNDS, False), (2, True), (50, True))]
    yield "the least number of rounds", seen == ["refused", MIN_ROUNDS, MIN_ROUNDS, 50], seen
    yield "the second-best round is kept", kept([9, 0, 7, 8]) == 7, None

    results = Results([1000, 2000])
    long = Key("toy", "toy-generic", "encrypt", 2000)
    results[long._replace(bytes=1000)] = 8
    seen = []
    for results[long] in (10, 20):
        seen.append(report.cycles_per_byte(results, long, 1000, ghz=1))
    yield "no byte takes negative time", seen == [["0.800", "0.600"], ["0.400", "-"]], seen


def checks():
    # The user's own last results must outlive the test.
    saved = {path: path.read_bytes() for path in FILES if path.exists()}
    try:
        for path in saved:
            path.unlink()
        yield from run_checks()
    finally:
        for path in FILES:
            path.unlink(missing_ok=True)
        for path, data in saved.items():
            path.write_bytes(data)
    yield from verdict_checks()
    yield from sample_checks()


host.main(lambda: selfcheck.report(list(checks())))
