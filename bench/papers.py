#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""Prints the papers' tables beside this machine's figures, and judges the papers' claims.

It checks the published vectors first. It writes a CSV file and a chart for each paper under
build/papers/, and fails only if a vector or a measurement does: a claim may well not hold.
"""

import csv
import itertools
import re
import sys
import textwrap
from collections.abc import Mapping
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent / "scripts"))

import aegis
import chart
import run
from published import HERE, Paper, Series, Table, lesca, lol, lowmc, snowvi
from results import SIZES, Results
from tables import figure, table
from testbed import host

OUTPUT = host.BUILD / "papers"
IN_KERNEL = (lol, snowvi, lesca)
SECONDS = 60
# Any more would not fit a terminal.
COLUMNS = 8
PANELS_IN_A_ROW = 3
COLOURS = (chart.BLACK, chart.GREEN, chart.GREY, chart.PINK, chart.BLUE, chart.ORANGE)


def paragraph(text: str, bullet: str = "") -> None:
    print(textwrap.fill(bullet + text, 100, subsequent_indent=" " * len(bullet),
                        break_on_hyphens=False))


def cell(row: Series, x: chart.X) -> str:
    """A count and a paper's figure keep all their digits."""
    value = row.values.get(x)
    if isinstance(value, int):
        return str(value)
    if row.machine == HERE:
        return figure(value)
    decimals = 1 if all(each == round(each, 1) for each in row.values.values()) else 2
    return f"{value:.{decimals}f}"


def show(paper: Paper) -> None:
    print(f"## {paper.cipher}\n")
    paragraph(paper.citation)
    print()
    for each in paper.tables:
        print(f"{each.title}: {each.unit}, by {each.across}\n")
        for start in range(0, len(each.xs), COLUMNS):
            xs = each.xs[start:start + COLUMNS]
            table(["", "on", *xs],
                  ([row.name, row.machine, *(cell(row, x) for x in xs)]
                   for row in each.series), 2)
    print("The paper's claims, on this machine\n")
    for claim in paper.claims:
        paragraph(f"{claim.verdict.upper()}: {claim.words}. ({claim.evidence})", "- ")
    print("\nHow our measurement differs from the paper's\n")
    for difference in paper.differences:
        paragraph(difference, "- ")
    print()


def panel(each: Table, colours: Mapping[str, str]) -> chart.Panel:
    """This machine's curves are solid, and those of the paper's first machine dashed."""
    first = next((row.machine for row in each.series if row.machine != HERE), HERE)
    return chart.Panel(f"{each.title}: {each.unit} by {each.across}", each.xs, [
        chart.Curve(f"{row.name}, {'here' if row.machine == HERE else 'paper'}",
                    colours[row.name], row.machine != HERE, row.values)
        for row in each.series if row.values and row.machine in (first, HERE)])


def save(paper: Paper, directory: Path) -> None:
    with open(directory / f"{paper.stem}.csv", "w", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(("table", "row", "machine", paper.tables[0].across, "value", "unit"))
        writer.writerows((each.title, row.name, row.machine, x, round(value, 4), each.unit)
                         for each in paper.tables for row in each.series
                         for x, value in row.values.items())

    names = dict.fromkeys(row.name for each in paper.tables for row in each.series)
    colours = dict(zip(names, itertools.cycle(COLOURS)))
    panels = [panel(each, colours) for each in paper.tables]
    caption = (f"{paper.cipher}. Solid: {run.cpu()}. "
               f"Dashed: the paper's {paper.tables[0].series[0].machine}.")
    (directory / f"{paper.stem}.svg").write_text(chart.draw([
        chart.Row(caption, panels[start:start + PANELS_IN_A_ROW])
        for start in range(0, len(panels), PANELS_IN_A_ROW)]))


def time_aegis(results: Results) -> str:
    """Add libaegis to the results; return why that was skipped, if it was."""
    try:
        results.update(aegis.measure(sorted({*lol.SIZES, *SIZES})))
    except aegis.Unavailable as error:
        return str(error)
    return ""


def show_aegis(results: Results, skipped: str) -> None:
    print("## AEGIS, the LOL paper's chief rival\n")
    if skipped:
        paragraph(f"Skipped: {skipped}")
        print()
        return
    print("Gbit/s and ratios by bytes per message. Each runs its fastest code in a program, and\n"
          "computes its tag. A ratio above 1 means that ours is the faster.\n")
    table(["", *SIZES], aegis.rows(results, SIZES), 1)


def main() -> int:
    parser = host.Parser(description=__doc__)
    parser.add_argument("--seconds", type=host.seconds,
                        help=f"how long to time the drivers (default: {SECONDS} or more)")
    args = parser.parse_args()
    OUTPUT.mkdir(parents=True, exist_ok=True)

    host.say("step 1 of 4: the published vectors, in User-Mode Linux")
    vectors = run.in_guest([*run.script("known_answers.py"), "vectors"], OUTPUT)
    host.say("step 2 of 4: the drivers, at the papers' sizes")
    sizes = sorted({size for module in IN_KERNEL for size in module.SIZES})
    only = "|".join(f"^{re.escape(name)}$" for module in IN_KERNEL for name in module.TIMED)
    run.in_guest([*run.measure_command(only, sizes, args.seconds, SECONDS), "--plain",
                  "/run/exchange"], OUTPUT)
    results, facts = run.load(OUTPUT, sizes)
    host.say("step 3 of 4: AEGIS")
    skipped = time_aegis(results)
    host.say("step 4 of 4: LowMC")
    papers = [lol.paper(results), snowvi.paper(results), lowmc.paper(lowmc.measure()),
              lesca.paper(results)]

    paragraph(f"This machine is {run.cpu()}, at a measured {facts.ghz:.2f} GHz. The drivers ran in "
              f"Linux {facts.kernel}. {facts.peers}.")
    print(f"\n## The published vectors\n\n{vectors}", end="")
    print("The LESCA and Twinkle papers print no vectors, and we hold none from the LowMC paper.\n")
    for paper in papers:
        show(paper)
        save(paper, OUTPUT)
    print("## Twinkle\n\nIts paper measures hardware only, so there is no figure to compare.\n")
    show_aegis(results, skipped)
    (OUTPUT / "measured.csv").write_text(results.as_csv())
    for name in ("bench.csv", "bench-extra.csv", "bench-facts.json"):
        (OUTPUT / name).unlink()
    print("Each paper's CSV file and chart are in build/papers/.")
    return 0


if __name__ == "__main__":
    host.main(main)
