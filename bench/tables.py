# SPDX-License-Identifier: GPL-2.0-only
"""Tables as the manual has them."""

from collections.abc import Iterable


def table(head: Iterable[object], rows: Iterable[Iterable[object]], left: int) -> None:
    """The first columns are aligned left, and the others right."""
    cells = [[str(cell) for cell in row] for row in (head, *rows)]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * (width - 1) + "-:"[i >= left] for i, width in enumerate(widths)])
    for row in cells:
        print("|", " | ".join(cell.ljust(width) if i < left else cell.rjust(width) for i, (
            cell, width) in enumerate(zip(row, widths, strict=True))), "|")
    print()


def figure(speed: float | None) -> str:
    return "-" if speed is None else f"{speed:.{1 if speed >= 10 else 2}f}"
