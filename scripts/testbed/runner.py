# SPDX-License-Identifier: GPL-2.0-only
"""Runs tests on the host and in guests, and judges each."""

import os
import re
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from . import guest, host, ktap, source
from .catalog import Test
from .system import System

KSFT_SKIP = 4
BOOT_TIMEOUT = 300
# How much longer than its timeout a test may take under Bochs.
BOCHS_FACTOR = 5

# Set to end every running test.
stop = threading.Event()


@dataclass(frozen=True)
class Outcome:
    name: str
    tally: ktap.Tally
    seconds: float = 0
    output: str = ""


def failure(name: str, problem: str, seconds: float = 0) -> Outcome:
    return Outcome(name, ktap.Tally(failed=[problem.splitlines()[0]]), seconds, problem)


def _judge(test: Test, output: str, status: int | None, problem: str, seconds: float) -> Outcome:
    tally = ktap.parse(output)
    if problem:
        tally.failed.append(problem.splitlines()[0].rstrip(":"))
    elif status and not tally.failed and not (status == KSFT_SKIP and tally.skipped):
        tally.failed.append(f"exit status {status}")
    return Outcome(test.name, tally, seconds, f"{output.rstrip()}\n{problem}")


def on_host(test: Test, targets: Sequence[str]) -> Outcome:
    """Run a host test, telling it which targets are part of this run."""
    env = host.environment({"STREAMCRYPT_TARGET": "host", "PYTHONPATH": str(host.HERE.parent),
                            "STREAMCRYPT_TARGETS": " ".join(targets),
                            "KTAP_HELPERS": str(source.kselftest() / "kselftest/ktap_helpers.sh")})
    started = time.monotonic()
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        try:
            process = subprocess.Popen([host.CHECKOUT / test.program], cwd=host.CHECKOUT, env=env,
                                       stdin=subprocess.DEVNULL, stdout=output, stderr=output,
                                       start_new_session=True)
        except OSError as error:
            return failure(test.name, f"cannot run {test.program}: {error.strerror}")
        problem = ""
        while process.poll() is None:
            if stop.wait(0.05) or time.monotonic() - started > test.timeout:
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()
                problem = "timed out"
        output.seek(0)
        return _judge(test, output.read(), process.returncode, problem, time.monotonic() - started)


class _Clock:
    """Follows the markers of guest/run-tests, to time each test and to notice a hang."""

    def __init__(self, timeouts: Sequence[float]) -> None:
        self._timeouts = [BOOT_TIMEOUT, *timeouts]
        self._partial = b""
        self.starts = [time.monotonic()]
        self.ends: list[float] = []

    def feed(self, data: bytes) -> None:
        *lines, self._partial = (self._partial + data).split(b"\n")
        for line in lines:
            if line == b"testbed: begin":
                self.starts.append(time.monotonic())
            elif line.startswith(b"testbed: end "):
                self.ends.append(time.monotonic())

    def expired(self) -> bool:
        if len(self.ends) == len(self.starts) - 1 and self.ends:
            deadline = self.ends[-1] + BOOT_TIMEOUT
        else:
            deadline = self.starts[-1] + self._timeouts[len(self.starts) - 1]
        return stop.is_set() or time.monotonic() > deadline

    def seconds(self, index: int) -> float:
        end = self.ends[index] if index < len(self.ends) else time.monotonic()
        return end - self.starts[index + 1]


def _boot(system: System, tests: Sequence[Test], cases: Sequence[str]) -> tuple[int, list[Outcome]]:
    """Run tests until one ends the guest; return how many began, and the outcomes."""
    command = [str(host.HERE / "guest/run-tests")]
    for test in tests:
        command += [test.kind, test.program]
    factor = BOCHS_FACTOR if system.target.machine == "bochs" else 1
    clock = _Clock([test.timeout * factor for test in tests])
    options = guest.Options(timeout=0, kernel_args=f"kunit.cases={','.join(cases)}" * bool(cases))
    with guest.start(system, command, options) as running:
        result = running.wait(clock.feed, give_up=clock.expired)

    outputs = result.stdout.split("testbed: begin\n")[1:]
    during, _, after = result.log.partition("testbed: finished\n")
    before, *logs = during.split("testbed: begin\n")
    outcomes = []
    explained = False
    for index, (test, text) in enumerate(zip(tests, outputs, strict=False)):
        end = re.search(r"^testbed: end (\d+)$", text, re.MULTILINE)
        own = guest.Result(int(end[1]) if end else None, "", "", "".join(logs[index:index + 1]),
                           result.timed_out)
        explained = bool(own.problem)
        outcomes.append(_judge(test, text[:end.start()] if end else text, own.status, own.problem,
                               clock.seconds(index)))

    # What no test accounts for: a failed boot, or the leaks found at the end.
    rest = guest.Result(0 if explained else result.status, "", "", before + after, result.timed_out)
    if not rest.ok or not outputs:
        outcomes.append(failure("guest", rest.problem or f"no test began\n{result.stderr}"))
    return len(outputs), outcomes


def in_guest(system: System, tests: Sequence[Test], cases: Sequence[str] = ()) -> Iterator[Outcome]:
    """Run tests in one boot, and boot again for the rest if one crashes or hangs.

    On a stock kernel, cases can name the only ones of KUnit's to run.
    """
    while tests and not stop.is_set():
        begun, outcomes = _boot(system, tests, cases)
        yield from outcomes
        if not begun:
            return
        tests = tests[begun:]
