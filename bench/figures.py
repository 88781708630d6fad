#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""Writes the manual's tables and chart from the CSV files in docs/figures/, one for each CPU.

With --record, it first measures this machine and replaces that CPU's file.
"""

import re
import shlex
import subprocess
import sys
import time
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent / "scripts"))

import aegis
import chart
import consumers
import manual_tables
import run
from manual_tables import Machine
from results import SIZES, Results
from testbed import host

FOLDER = host.CHECKOUT / "docs/figures"
PAGES = ("README.md", "docs/performance.md")
CHART = "docs/throughput.svg"
# The README quotes this CPU, and the tables begin with it.
FIRST = "zen5"
# A comment in a page names the table that follows it.
TABLE = re.compile(r"^(<!-- make figures: (\S+) -->\n)(?:\n?(?:\|.*\n)+)?", re.MULTILINE)


def read(path: Path) -> Machine:
    """The comments at the head of the file say how its figures were made."""
    results = Results(SIZES)
    results.read(path)
    facts = dict(re.findall(r"^# (\w+): (.*)$", path.read_text(), re.MULTILINE))
    return Machine(path.name, facts, results)


def generate(folder: Path) -> dict[str, str]:
    """What each generated file should hold."""
    paths = sorted(folder.glob("*.csv"), key=lambda path: (path.stem != FIRST, path))
    machines = list(map(read, paths))

    def replace(found: re.Match[str]) -> str:
        if found[2] not in manual_tables.TABLES:
            raise host.Error(f"no table is named {found[2]}; see bench/manual_tables.py")
        return f"{found[1]}\n{manual_tables.TABLES[found[2]](machines)}"

    pages = {page: TABLE.sub(replace, (host.CHECKOUT / page).read_text()) for page in PAGES}
    return pages | {CHART: chart.draw([
        chart.Row(f"{machine.name}, with the AES of Linux {machine.facts['aes']}",
                  chart.throughput(machine.results)) for machine in machines])}


def commit() -> str:
    """The commit that is being measured. Changes to the manual do not matter."""
    if host.run(["git", "status", "--porcelain", "--", ".", ":!docs", ":!*.md"], host.CHECKOUT):
        raise host.Error("the figures must name their commit, so commit your changes first")
    return host.run(["git", "rev-parse", "--short", "HEAD"], host.CHECKOUT).strip()


def refuse_if_busy() -> None:
    """A sample of a whole job is too long to escape other work, as a driver's sample can."""
    start, used = time.monotonic(), time.process_time()
    while (elapsed := time.monotonic() - start) < 1:
        pass
    if (share := (time.process_time() - used) / elapsed) < 0.8:
        raise host.Error(f"this machine is too busy to measure: a test loop got {share:.0%} of "
                         "a core; stop the other work first")


def run_script(name: str, *args: str) -> None:
    """The script says for itself why it failed."""
    if subprocess.run([*run.script(name), *args], check=False).returncode:
        sys.exit(1)


def record(name: str, seconds: float | None, folder: Path) -> None:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9 .-]*", name):
        raise host.Error(f"name the CPU in letters and digits, such as 'Zen 5', not {name!r}")
    path = folder / (re.sub("[^a-z0-9]", "", name.lower()) + ".csv")
    if path.exists():
        old = read(path).facts
        name = old["name"]
        if old["cpu"] != run.cpu():
            raise host.Error(f"{name} was measured on {old['cpu']}, and this is {run.cpu()}; "
                             f"choose another name, or delete {path.name} first")
    measured = commit()
    refuse_if_busy()

    results = Results(SIZES)
    try:
        results.update(aegis.measure(SIZES))
    except aegis.Unavailable as error:
        host.say(f"skipping AEGIS: {error}")
    run_script("run.py", *([] if seconds is None else [f"--seconds={seconds}"]))
    drivers, facts = run.load(host.BUILD, SIZES)
    results.update(drivers)
    for part in ("kernel", "files"):
        run_script("consumers.py", f"--only={part}")
        results.read(consumers.CSV)

    duration = "" if seconds is None else f" DURATION={seconds:g}"
    head = {"name": name, "cpu": run.cpu(), "ghz": f"{facts.ghz:.2f}",
            "compiler": "gcc " + host.run(["gcc", "-dumpversion"]).strip(),
            "kernel": facts.kernel, "aes": facts.aes or facts.kernel, "commit": measured,
            "command": f"make figures RECORD={shlex.quote(name)}{duration}"}
    path.write_text("".join(f"# {key}: {value}\n" for key, value in head.items())
                    + results.as_csv())


def main() -> int:
    parser = host.Parser(description=__doc__)
    parser.add_argument("--record", metavar="NAME", help="what to call this CPU, such as 'Zen 5'")
    parser.add_argument("--seconds", type=host.seconds, help="how long to time the drivers")
    args = parser.parse_args()
    if args.record is not None:
        record(" ".join(args.record.split()), args.seconds, FOLDER)
    for name, text in generate(FOLDER).items():
        if (host.CHECKOUT / name).read_text() != text:
            (host.CHECKOUT / name).write_text(text)
            host.say(f"rewrote {name}")
    return 0


if __name__ == "__main__":
    host.main(main)
