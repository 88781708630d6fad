# SPDX-License-Identifier: GPL-2.0-only
"""Finds the tests in the checkout, and reads where and for how long each may run."""

import fnmatch
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from . import host, targets, userland

Kind = Literal["kunit", "guest", "host"]

PATTERNS: dict[str, Kind] = {
    "kunit/*_kunit.c": "kunit", "selftests/*.c": "guest", "selftests/*.sh": "guest",
    "selftests/host/*.sh": "host", "selftests/host/*.py": "host"}


@dataclass(frozen=True)
class Test:
    name: str
    kind: Kind
    # A module's name, or a program's path.
    program: str
    targets: Sequence[str] = ("*",)
    timeout: float = 300
    # Why the test runs only when named or with --slow; empty for the others.
    slow: str = ""
    # Why it is left to CI and --slow, so that "make test" stays short; empty for the others.
    long: str = ""

    def suits(self, target: str) -> bool:
        if self.kind == "guest" and target != "host" and not targets.TARGETS[target].selftests:
            return False
        return any(fnmatch.fnmatch(target, pattern) for pattern in self.targets)


def directive(path: Path, key: str) -> list[str]:
    """The words of a comment "key: words" in a file's first 15 lines."""
    head = "\n".join(path.read_text(errors="replace").splitlines()[:15])
    found = re.search(rf"^[ #/*]*{key}: (.*?)(?:\*/)?$", head, re.MULTILINE)
    return found[1].replace(",", " ").split() if found else []


def _read(path: Path, kind: Kind) -> Test:
    if kind == "kunit":
        program = path.stem
    elif path.suffix == ".c":
        program = f"/{userland.TEST_DIRECTORY}/{path.stem}"
    else:
        program = str(path.relative_to(host.CHECKOUT))
    patterns = directive(path, "targets") or Test.targets
    for pattern in patterns:
        # A misspelling would silently keep the test from running.
        if not fnmatch.filter(["host", *targets.TARGETS], pattern):
            raise host.Error(f"{path} names an unknown target: {pattern}")
    timeout = directive(path, "timeout")
    if timeout and not timeout[0].isdecimal():
        raise host.Error(f"{path}: the timeout is not a number of seconds: {timeout[0]}")
    return Test(path.stem, kind, program, patterns, int(timeout[0]) if timeout else Test.timeout,
                " ".join(directive(path, "slow")), " ".join(directive(path, "long")))


def find(names: Sequence[str] = ()) -> list[Test]:
    """All tests, or those that match one of these names, paths or wildcards."""
    tests = [_read(path, kind) for pattern, kind in PATTERNS.items()
             for path in sorted(host.CHECKOUT.glob(pattern))]
    stems = [Path(name).stem for name in names]
    for stem in stems:
        if not fnmatch.filter([test.name for test in tests], stem):
            raise host.Error(f"no test matches {stem}; --list shows them")
    return [test for test in tests
            if not stems or any(fnmatch.fnmatch(test.name, stem) for stem in stems)]
