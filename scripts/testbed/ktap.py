# SPDX-License-Identifier: GPL-2.0-only
"""Reads KTAP, the kernel's test output format, nested by indentation."""

import re
from dataclasses import dataclass, field

RESULT = re.compile(r"( *)(ok|not ok) \d+(?: -)? ?(.*?)(?: *# *SKIP\b *(.*))?", re.IGNORECASE)
PLAN = re.compile(r"( *)1\.\.(\d+)(?: *# *SKIP\b *(.*)| *#.*)?", re.IGNORECASE)
LOG_PREFIX = re.compile(r"^\[ *\d+\.\d+\](?:\[ *[TC]\d+\])? ")


@dataclass
class Tally:
    """The innermost results of a test, and whatever else is wrong with it as failures."""

    passed: int = 0
    failed: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)

    def add(self, other: "Tally", prefix: str = "") -> None:
        self.passed += other.passed
        self.failed += [prefix + name for name in other.failed]
        self.skipped += [prefix + name for name in other.skipped]

    def __str__(self) -> str:
        return f"{self.passed} passed, {len(self.failed)} failed, {len(self.skipped)} skipped"


@dataclass
class _Level:
    """The results at one indentation since their parent began."""

    tally: Tally = field(default_factory=Tally)
    planned: int | None = None
    results: int = 0

    def close(self) -> Tally:
        if self.planned not in (None, self.results):
            self.tally.failed.append(f"{self.planned} tests planned, but {self.results} ran")
        return self.tally


def _close_deeper(levels: dict[int, _Level], depth: int) -> Tally:
    tally = Tally()
    for deeper in sorted(key for key in levels if key > depth):
        tally.add(levels.pop(deeper).close())
    return tally


def parse(text: str) -> Tally:
    top = _Level()
    levels = {0: top}
    for raw in text.splitlines():
        line = LOG_PREFIX.sub("", raw).rstrip()
        if line.startswith("Bail out!"):
            top.tally.failed.append(line)
        elif plan := PLAN.fullmatch(line):
            level = levels.setdefault(len(plan[1]), _Level())
            # A module prints one plan for each list of suites.
            level.planned = (level.planned or 0) + int(plan[2])
            if level is top and plan[2] == "0" and plan[3] is not None:
                top.tally.skipped.append(f"all ({plan[3]})")
        elif result := RESULT.fullmatch(line):
            indent, verdict, name, skip = result.groups()
            children = _close_deeper(levels, len(indent))
            level = levels.setdefault(len(indent), _Level())
            level.results += 1
            level.tally.add(children, f"{name}: ")
            if verdict.lower() != "ok":
                if not children.failed:
                    level.tally.failed.append(name)
            elif children == Tally():
                if skip is None:
                    level.tally.passed += 1
                else:
                    level.tally.skipped.append(f"{name} ({skip})")

    tally = top.close()
    if len(levels) > 1:
        tally.add(_close_deeper(levels, 0))
        tally.failed.append("subtests without their parent's result")
    if tally == Tally():
        tally.failed.append("no tests ran")
    elif top.planned is None:
        tally.failed.append("no plan (1..N)")
    return tally
