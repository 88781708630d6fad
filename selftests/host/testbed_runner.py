#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# timeout: 1800
"""Every way in which a test can go wrong must fail it, and must spare the next test."""

import runpy
import subprocess
import tempfile
from pathlib import Path

from testbed import catalog, host, ktap, selfcheck
from testbed.selfcheck import PASS, commit

# Output, and how many passes, failures and skips it holds.
OUTPUTS = {
    "plain results": ("1..3\nok 1 a\nnot ok 2 b\nok 3 c # SKIP why", (1, 1, 1)),
    "a plan at the end": ("ok 1 a\n1..1", (1, 0, 0)),
    "everything skipped": ("1..0 # SKIP why", (0, 0, 1)),
    "an empty plan": ("1..0", (0, 1, 0)),
    "fewer results than planned": ("1..2\nok 1 a", (1, 1, 0)),
    "giving up": ("1..1\nok 1 a\nBail out! why", (1, 1, 0)),
    "parameters without a plan": (
        "1..1\n    1..1\n        ok 1 x\n        ok 2 y\n    ok 1 case\nok 1 suite", (2, 0, 0)),
    "a failure under a passing parent": ("1..1\n    1..1\n    not ok 1 a\nok 1 s", (0, 1, 0)),
    "a failing parent of passes": ("1..1\n    1..1\n    ok 1 a\nnot ok 1 s", (1, 1, 0)),
    "a short suite": ("1..1\n    1..2\n    ok 1 a\nok 1 s", (1, 1, 0)),
    "a suite that never ends": ("1..1\nok 1 s\n    1..1\n    ok 1 a", (2, 1, 0)),
    "the kernel's log": ("[    1.5] 1..1\n[    1.6] noise\n[    1.7] ok 1 - a", (1, 0, 0)),
}

# A script, and its last failure, if it is to have one.
SCRIPTS = {
    "silent": ("true", "no tests ran"),
    "no_plan": ("echo ok 1 fine", "no plan (1..N)"),
    "bad_exit": (f"{PASS}; exit 3", "exit status 3"),
    "warning": (commit("warn"), "the kernel reported a fault"),
    "after_warning": (commit("none"), None),
    "kunit": ("dmesg -c >/dev/null; insmod verdicts.ko; dmesg", "verdicts: fails"),
    "hang": (f"{PASS}; sleep 1000", "the guest timed out"),
    "panic": (f"{PASS}; insmod fault.ko panic=1", "the kernel reported a fault"),
    "power_off": (f"{PASS}; /run/testbed/busybox poweroff -f",
                  "the guest stopped before the command ended"),
    "after_crash": (PASS, None),
}


def parser_checks():
    for name, (text, expected) in OUTPUTS.items():
        tally = ktap.parse(text)
        yield name, (tally.passed, len(tally.failed), len(tally.skipped)) == expected, tally


def plan_checks():
    script = runpy.run_path(str(host.CHECKOUT / "scripts/run-tests"))
    tests = [test for test in catalog.find() if not test.slow]
    _, planned = script["plan"](script["EVERY"], tests, named=False, short=True)
    left_out = [test.name for test in tests if test.name not in planned]
    yield "CI runs every test that is not slow", not left_out, left_out


def runner_checks():
    outcomes = selfcheck.run("uml", {name: script for name, (script, _) in SCRIPTS.items()})
    yield "each test has one outcome", list(outcomes) == list(SCRIPTS), list(outcomes)
    for name, (_, expected) in SCRIPTS.items():
        failed = outcomes[name].tally.failed
        yield name, failed[-1:] == ([expected] if expected else []), outcomes[name]


def vm(script, *options):
    done = subprocess.run([host.CHECKOUT / "scripts/vm", "uml", *options, "--", "sh", "-c", script],
                          capture_output=True, text=True, check=False)
    return done.returncode, done.stdout, done.stderr


def vm_checks():
    with tempfile.TemporaryDirectory() as directory:
        seen = vm("echo out; echo err >&2; echo file >/run/exchange/f; exit 7",
                  "--exchange", directory)
        yield "vm returns status and output", seen[:2] == (7, "out\n"), seen
        yield "vm keeps standard error apart", seen[2].endswith("err\n"), seen
        files = [path.read_text() for path in Path(directory).iterdir()]
        yield "vm hands files back", files == ["file\n"], files
    load = f"insmod {selfcheck.modules('uml')}/fault.ko"
    seen = vm(f"{load}; for i in 1 2 3; do echo out $i; echo err $i >&2; done; "
              "echo 1 >/sys/module/fault/parameters/panic")
    yield "vm keeps all that was printed before a panic", (
        seen[:2] == (125, "out 1\nout 2\nout 3\n") and "err 3\n" in seen[2]), seen
    seen = vm(f"{load} kind=warn")
    yield "vm fails on a warning", seen[0] == 125 and "WARNING" in seen[2], seen
    seen = vm("sleep 1000", "--timeout", "1")
    yield "vm fails on a hang", seen[0] == 124, seen


host.main(lambda: selfcheck.report(
    [*parser_checks(), *plan_checks(), *runner_checks(), *vm_checks()]))
