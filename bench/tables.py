# SPDX-License-Identifier: GPL-2.0-only
"""Tables as the manual has them."""

from collections.abc import Iterable


def markdown(head: Iterable[object], rows: Iterable[Iterable[object]], left: int,
             pad: bool = True) -> str:
    """The first columns are aligned left, and the others right. Padding is for a terminal."""
    cells = [[str(cell) for cell in row] for row in (head, *rows)]
    widths = [max(3, *map(len, column)) if pad else 0 for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * (width - 1) + "-:"[i >= left] if pad else ("---", "---:")[i >= left]
                     for i, width in enumerate(widths)])
    return "".join("| " + " | ".join(
        cell.ljust(width) if i < left else cell.rjust(width)
        for i, (cell, width) in enumerate(zip(row, widths, strict=True))) + " |\n" for row in cells)


def table(head: Iterable[object], rows: Iterable[Iterable[object]], left: int) -> None:
    print(markdown(head, rows, left))


def figure(speed: float | None) -> str:
    return "-" if speed is None else f"{speed:.{1 if speed >= 10 else 2}f}"
