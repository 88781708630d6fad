# SPDX-License-Identifier: GPL-2.0-only
"""Draws line charts as SVG."""

import html
import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from results import CTR, GCM, HBSH, WIDE_BLOCK, XTS, Results, label

BLACK, DARK, GREY, LIGHT = "#000000", "#666666", "#999999", "#bbbbbb"
ORANGE, BLUE, GREEN, PINK = "#d55e00", "#0072b2", "#009e73", "#cc79a7"

# Algorithm, operation, colour. The peers come first, in greys, and batches are dashed.
THROUGHPUT = {
    "Encryption only": (
        (CTR, "encrypt", BLACK), (XTS, "encrypt", GREY),
        ("loldouble_x4", "encrypt", ORANGE), ("loldouble", "encrypt", BLUE),
        ("snow5g", "encrypt", GREEN), ("snow5g", "batch", GREEN)),
    "Authenticated": (
        (GCM, "encrypt", BLACK), ("aegis128", "encrypt", GREY),
        ("loldouble_x4_gcm", "encrypt", ORANGE), ("loldouble_gcm", "encrypt", BLUE),
        ("snow5g_nca4", "encrypt", GREEN), ("snow5g_nca4", "batch", GREEN)),
    "Disks": (
        (XTS, "encrypt", BLACK), (WIDE_BLOCK[0], "encrypt", DARK),
        (HBSH, "encrypt", ORANGE), (WIDE_BLOCK[1], "encrypt", LIGHT)),
}
PANEL = 470
LEFT, RIGHT, TOP, BOTTOM = 60, 430, 35, 275
LEGEND_TOP, LEGEND_LINE = BOTTOM + 45, 20

# A size in bytes, which is drawn on a logarithmic scale, or a name
X = int | str


class Curve(NamedTuple):
    label: str
    colour: str
    dashed: bool
    points: Mapping[X, float]


class Panel(NamedTuple):
    title: str
    xs: Sequence[X]
    curves: Sequence[Curve]


class Row(NamedTuple):
    caption: str
    panels: Sequence[Panel]


def text(x: float, y: float, words: object, anchor: str = "middle") -> str:
    return (f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">'
            f"{html.escape(str(words), quote=False)}</text>")


def line(points: list[tuple[float, float]], colour: str, width: int, dashed: bool = False) -> str:
    path = " ".join(f"{x:.0f},{y:.0f}" for x, y in points)
    dash = ' stroke-dasharray="6 4"' if dashed else ""
    return f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="{width}"{dash}/>'


def places(xs: Sequence[X]) -> dict[X, float]:
    scale = [math.log(x) if isinstance(x, int) else index for index, x in enumerate(xs)]
    span = scale[-1] - scale[0] or 1
    return {x: LEFT + (RIGHT - LEFT) * (at - scale[0]) / span
            for x, at in zip(xs, scale, strict=True)}


def draw_panel(panel: Panel) -> list[str]:
    peak = max((y for curve in panel.curves for y in curve.points.values()), default=1)
    tick: int = next(step * 10**power for power in range(12) for step in (1, 2, 5)
                     if peak <= 7 * step * 10**power)
    top = math.ceil(peak / tick) * tick
    x_of = places(panel.xs)

    def y_of(y: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * y / top

    parts = [text((LEFT + RIGHT) / 2, 20, panel.title)]
    for y in range(0, top + 1, tick):
        parts += [line([(LEFT, y_of(y)), (RIGHT, y_of(y))], "#dddddd", 1),
                  text(LEFT - 8, y_of(y) + 4, y, "end")]
    labelled = -math.inf
    for x, at in x_of.items():
        # A label that would touch its neighbour is left out.
        if at - labelled >= 38:
            parts.append(text(at, BOTTOM + 18, x))
            labelled = at
    for index, curve in enumerate(panel.curves):
        at, y = 10 + 235 * (index % 2), LEGEND_TOP + LEGEND_LINE * (index // 2)
        points = [(x_of[x], y_of(value)) for x, value in curve.points.items()]
        parts += [line(points, curve.colour, 2, curve.dashed),
                  line([(at, y - 4), (at + 26, y - 4)], curve.colour, 2, curve.dashed),
                  text(at + 32, y, curve.label, "start")]
    return parts


def draw(rows: Sequence[Row]) -> str:
    width, height = PANEL * max(len(row.panels) for row in rows), 0
    parts = []
    for caption, panels in rows:
        height += 25
        parts.append(f'<g font-weight="bold">{text(20, height - 5, caption, "start")}</g>')
        for index, panel in enumerate(panels):
            parts += [f'<g transform="translate({PANEL * index} {height})">', *draw_panel(panel),
                      "</g>"]
        lines = math.ceil(max(len(panel.curves) for panel in panels) / 2)
        height += LEGEND_TOP + LEGEND_LINE * lines
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" '
                      f'height="{height}" font-family="sans-serif" font-size="13">',
                      '<rect width="100%" height="100%" fill="white"/>', *parts, "</svg>\n"])


def throughput(results: Results) -> list[Panel]:
    """The chief algorithms beside their peers, each by its fastest driver."""
    def curve(name: str, operation: str, colour: str) -> Curve:
        return Curve(label(name, operation), colour, operation == "batch", {
            size: speed for size in results.sizes
            if (speed := results.fastest(name, size, operation))})

    return [Panel(f"{title}: Gbit/s against bytes per message", results.sizes,
                  [each for one in series if (each := curve(*one)).points])
            for title, series in THROUGHPUT.items()]
