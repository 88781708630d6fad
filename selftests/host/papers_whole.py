#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml
# timeout: 3600
# slow: measures for a minute or more, and builds libaegis
"""make papers fills every row that this CPU can run, and writes its files."""

import csv
import re
from pathlib import Path
from xml.etree import ElementTree

from testbed import host, selfcheck

OUTPUT = host.BUILD / "papers"
# How many figures each paper's file has from this machine, with AVX-512 and libaegis
FIGURES = {"lol": 13 * 13, "snowvi": 3 * 5, "lowmc": 5 * 6 + 5 * 3, "lesca": 6}


def checks():
    for path in OUTPUT.glob("*"):
        path.unlink()
    status, output = host.attempt(["make", "-s", "papers"], host.CHECKOUT)
    yield "make papers", status == 0, output
    verdicts = re.findall(r"^- ([A-Z ]+): ", output, re.MULTILINE)
    yield "every claim has a verdict", len(verdicts) == 7 + 3 + 6 + 2, verdicts

    complete = "avx512_vbmi2" in Path("/proc/cpuinfo").read_text() and "Skipped:" not in output
    skip = "" if complete else " # SKIP this takes AVX-512, and fetching libaegis"
    yield f"every claim is tested{skip}", not complete or "NOT TESTED" not in verdicts, output
    for stem, count in FIGURES.items():
        with open(OUTPUT / f"{stem}.csv", newline="") as file:
            here = [float(row["value"]) for row in csv.DictReader(file)
                    if row["machine"] == "this machine"]
        enough = len(here) == count or (stem == "lol" and not complete)
        yield f"{stem}.csv", enough and all(value > 0 for value in here), here
        lines = ElementTree.parse(OUTPUT / f"{stem}.svg").findall(".//{*}polyline")
        dashes = {"stroke-dasharray" in line.attrib for line in lines
                  if line.get("stroke-width") == "2"}
        yield f"{stem}.svg has the paper's curves and ours", dashes == {True, False}, dashes


host.main(lambda: selfcheck.report(list(checks())))
