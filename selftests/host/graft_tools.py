#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml
# timeout: 3600
# slow: builds a kernel
"""The kernel's own kunit.py and kselftest run our tests in a grafted tree."""

import re
import tempfile
from pathlib import Path

from testbed import grafted, guest, host, selfcheck, system


def kunit_checks(tree):
    status, output = host.attempt(
        ["tools/testing/kunit/kunit.py", "run", "--kunitconfig=crypto/streamcrypt",
         f"--jobs={host.JOBS}", "--timeout=1800"], tree)
    yield "kunit.py passes", status == 0, output[-4000:]
    passed = re.findall(r"\[PASSED\] (\w+)_drivers", output)
    yield "every family's template ran", {"lol", "snow", "twinkle", "lowmc"} <= set(passed), passed


def kselftest_checks(tree, installed):
    host.need("rsync")
    status, output = host.attempt(
        ["make", "-s", f"-j{host.JOBS}", "-C", tree / "tools/testing/selftests",
         "TARGETS=streamcrypt", f"INSTALL_PATH={installed}", "install"])
    yield "kselftest builds them cleanly", status == 0 and "warning" not in output, output
    listed = set((installed / "kselftest-list.txt").read_text().split())
    wanted = {f"streamcrypt:{path.stem}" for path in host.CHECKOUT.glob("selftests/*.c")}
    yield "every C test is listed", listed == wanted, listed ^ wanted

    # These two read a shell library and the vectors.
    result = guest.run(system.prepare("uml"), [
        str(installed / "run_kselftest.sh"), "-t", "streamcrypt:format", "-t", "streamcrypt:twinkle"
    ], guest.Options(shares=[installed]))
    verdicts = re.findall(r"^(ok|not ok) \d+ selftests: streamcrypt: \w+$", result.stdout, re.M)
    yield "its runner passes them", result.ok and verdicts == ["ok", "ok"], result


def checks(work):
    tree = grafted.writable_tree(work / "linux")
    host.run([host.CHECKOUT / "scripts/graft", tree])
    yield from kselftest_checks(tree, work / "installed")
    yield from kunit_checks(tree)


with tempfile.TemporaryDirectory() as directory:
    host.main(lambda: selfcheck.report(list(checks(Path(directory)))))
