#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""The manual's tables and chart are those that docs/figures/ gives, and follow each CPU's file."""

import itertools
import shutil
import sys
import tempfile
from pathlib import Path
from unittest import mock

from testbed import host, selfcheck

sys.path.insert(0, str(host.CHECKOUT / "bench"))

import figures
import manual_tables
from results import Key


def refusal(name, folder, busy=lambda: None):
    """Why recording stops. It is stopped in any case when it comes to measure."""
    with mock.patch("figures.commit"), mock.patch("figures.refuse_if_busy", busy), \
            mock.patch("aegis.measure", side_effect=host.Error("accepted")):
        try:
            figures.record(name, None, folder)
        except host.Error as error:
            return str(error)


def checks(folder):
    files = figures.generate(figures.FOLDER)
    for name, text in files.items():
        same = (host.CHECKOUT / name).read_text() == text
        yield f"{name} is up to date", same, "other figures; run make figures"
    used = {found[2] for text in files.values() for found in figures.TABLE.finditer(text)}
    yield "the manual has every table", used == set(manual_tables.TABLES), used

    for path in figures.FOLDER.iterdir():
        shutil.copy(path, folder)
    toy = figures.read(folder / "zen3.csv")
    toy.results.clear()
    for algorithm, driver, speed in (("ctr(aes)", "slow", 10), ("ctr(aes)", "fast", 40),
                                     ("loldouble_x4", "ours", 50)):
        toy.results[Key(algorithm, driver, "encrypt", 256)] = speed
    head = "".join(f"# {key}: {value}\n" for key, value in (toy.facts | {"name": "Toy"}).items())
    # As an editor on Windows would save it
    (folder / "toy.csv").write_text(head + toy.results.as_csv(), newline="\r\n")
    page = "docs/performance.md"
    before, after = (set(each[page].splitlines()) for each in (files, figures.generate(folder)))
    yield "a new CPU is compared with its own fastest AES", (
        "| Toy | loldouble_x4 | ctr(aes) | - | 1.25 | - | - | - | - |" in after), after - before
    yield "and changes no other CPU's figure", all(
        line.startswith("| ") and any(new.count("|") > line.count("|") and line[:15] == new[:15]
                                      for new in after) for line in before - after), before - after

    for cpu, wanted in ((toy.facts["cpu"], "accepted"), ("Other", "Toy was measured on")):
        with mock.patch("run.cpu", return_value=cpu):
            seen = refusal("TOY", folder)
        yield f"recording over a file, on {cpu}", seen.startswith(wanted), seen
    for name in ("", "../x", "a'b"):
        seen = refusal(name, folder)
        yield f"refuses the name {name!r}", seen.startswith("name the CPU"), seen

    # With clocks by which a second passes, and the process runs for this share of it
    for share, wanted in ((0.5, "too busy"), (1, "accepted")):
        with mock.patch("time.monotonic", itertools.count().__next__), \
                mock.patch("time.process_time", side_effect=(0, share)):
            seen = refusal("New", folder, figures.refuse_if_busy)
        yield f"recording with {share:.0%} of a core", wanted in seen, seen


with tempfile.TemporaryDirectory() as directory:
    host.main(lambda: selfcheck.report(list(checks(Path(directory)))))
