# SPDX-License-Identifier: GPL-2.0-only
"""Draws throughput against message size, as SVG."""

import math

from results import CTR, GCM, HBSH, WIDE_BLOCK, XTS, Results

# Algorithm, operation, colour. The peers come first, in greys, and batches are dashed.
PANELS = {
    "Encryption only": (
        (CTR, "encrypt", "#000000"), (XTS, "encrypt", "#999999"),
        ("loldouble_x4", "encrypt", "#d55e00"), ("loldouble", "encrypt", "#0072b2"),
        ("snow5g", "encrypt", "#009e73"), ("snow5g", "batch", "#009e73")),
    "Authenticated": (
        (GCM, "encrypt", "#000000"), ("aegis128", "encrypt", "#999999"),
        ("loldouble_x4_gcm", "encrypt", "#d55e00"), ("loldouble_gcm", "encrypt", "#0072b2"),
        ("snow5g_nca4", "encrypt", "#009e73"), ("snow5g_nca4", "batch", "#009e73")),
    "Disks": (
        (XTS, "encrypt", "#000000"), (WIDE_BLOCK[0], "encrypt", "#666666"),
        (HBSH, "encrypt", "#d55e00"), (WIDE_BLOCK[1], "encrypt", "#bbbbbb")),
}
PANEL, HEIGHT = 440, 400
LEFT, RIGHT, TOP, BOTTOM = 55, 415, 35, 275


def text(x: float, y: float, words: object, anchor: str = "middle") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{words}</text>'


def line(points: list[tuple[float, float]], colour: str, width: int, dashed: bool = False) -> str:
    path = " ".join(f"{x:.0f},{y:.0f}" for x, y in points)
    dash = ' stroke-dasharray="6 4"' if dashed else ""
    return f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="{width}"{dash}/>'


def panel(results: Results, title: str) -> list[str]:
    sizes = results.sizes
    curves = {series: curve for series in PANELS[title]
              if (curve := [(size, speed) for size in sizes
                            if (speed := results.fastest(series[0], size, series[1]))])}
    peak = max((speed for curve in curves.values() for _, speed in curve), default=1)
    tick = next(step for step in (1, 2, 5, 10, 20, 50, 100, 200, 500) if peak <= 7 * step)
    top = math.ceil(peak / tick) * tick

    def x_of(size: int) -> float:
        span = math.log(sizes[-1] / sizes[0]) or 1
        return LEFT + (RIGHT - LEFT) * math.log(size / sizes[0]) / span

    def y_of(speed: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * speed / top

    parts = [text((LEFT + RIGHT) / 2, 20, f"{title}: Gbit/s against bytes per message")]
    for speed in range(0, top + 1, tick):
        parts += [line([(LEFT, y_of(speed)), (RIGHT, y_of(speed))], "#dddddd", 1),
                  text(LEFT - 8, y_of(speed) + 4, speed, "end")]
    parts += [text(x_of(size), BOTTOM + 18, size) for size in sizes]
    for i, ((name, operation, colour), curve) in enumerate(curves.items()):
        batch = operation == "batch"
        x, y = LEFT + 170 * (i % 2), BOTTOM + 45 + 20 * (i // 2)
        parts += [line([(x_of(size), y_of(speed)) for size, speed in curve], colour, 2, batch),
                  line([(x, y - 4), (x + 26, y - 4)], colour, 2, batch),
                  text(x + 32, y, f"{name}, batch" if batch else name, "start")]
    return parts


def draw(results: Results, caption: str) -> str:
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{PANEL * len(PANELS)}" '
             f'height="{HEIGHT}" font-family="sans-serif" font-size="13">',
             '<rect width="100%" height="100%" fill="white"/>',
             text(PANEL * len(PANELS) / 2, HEIGHT - 12, caption)]
    for i, title in enumerate(PANELS):
        parts += [f'<g transform="translate({PANEL * i})">', *panel(results, title), "</g>"]
    return "\n".join([*parts, "</svg>\n"])
