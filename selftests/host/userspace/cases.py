# SPDX-License-Identifier: GPL-2.0-only
"""Runs test functions, each in an empty directory of its own, and prints KTAP."""

import os
import sys
import tempfile
import traceback
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "scripts"))

from testbed import host

CASES = []


class Skip(Exception):
    pass


def case(function):
    CASES.append(function)
    return function


def make(*arguments):
    """Run the top Makefile as a user would."""
    host.need("gcc", "make", "libc6-dev")
    with host.lock(host.BUILD / "tools"):
        return host.run(["make", f"-j{host.JOBS}", *arguments], host.CHECKOUT)


def run_cases():
    """The command line may name some of them."""
    chosen = [function for function in CASES if function.__name__ in sys.argv[1:]] or CASES
    failed = False
    print(f"KTAP version 1\n1..{len(chosen)}", flush=True)
    for number, function in enumerate(chosen, 1):
        verdict, note = "ok", ""
        with tempfile.TemporaryDirectory() as directory:
            os.chdir(directory)
            try:
                function()
            except Skip as reason:
                note = f" # SKIP {reason}"
            except Exception:
                print(*(f"# {line[:300]}" for line in traceback.format_exc().splitlines()),
                      sep="\n")
                verdict, failed = "not ok", True
            os.chdir(host.CHECKOUT)
        print(f"{verdict} {number} {function.__name__.replace('_', ' ')}{note}", flush=True)
    return int(failed)
