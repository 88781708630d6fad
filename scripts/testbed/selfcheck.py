# SPDX-License-Identifier: GPL-2.0-only
"""Runs deliberately bad tests through the runner, for the tests of the testbed itself."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from . import host, runner, system
from .catalog import Test

PASS = "echo 1..1; echo ok 1 fine"


def commit(fault: str) -> str:
    """A test that passes, apart from this fault in the kernel."""
    return f"insmod fault.ko kind={fault}; rmmod fault; {PASS}"


def modules(target: str) -> Path:
    """The directory of fault.ko and verdicts.ko."""
    return system.extra_modules(system.prepare(target), host.CHECKOUT / "selftests/host/testbed")


def run(target: str, scripts: Mapping[str, str]) -> dict[str, runner.Outcome]:
    """Run shell scripts as tests, beside the modules of selftests/host/testbed."""
    directory = modules(target)
    tests = []
    for name, script in scripts.items():
        path = directory / f"{name}.sh"
        path.write_text(f'cd "${{0%/*}}"\n{script}\n')
        tests.append(Test(name, "guest", str(path), timeout=1 if name == "hang" else Test.timeout))
    return {outcome.name: outcome for outcome in runner.in_guest(system.prepare(target), tests)}


def report(checks: Sequence[tuple[str, bool, object]]) -> int:
    """Print (name, whether it held, what was seen) as KTAP; return an exit status."""
    print(f"KTAP version 1\n1..{len(checks)}")
    for number, (name, held, seen) in enumerate(checks, 1):
        if not held:
            print(f"# saw {seen!r}")
        print(f"{'ok' if held else 'not ok'} {number} {name}")
    return 0 if all(held for _, held, _ in checks) else 1
