# SPDX-License-Identifier: GPL-2.0-only
"""Holds includes and calls to one direction, for scripts/lint."""

import re
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path

LOWEST = {"generic", "asm", "include"}

# What each part of the product may use. "glue" is the C at the top of the tree.
MAY_USE = {
    "glue": {"core", "families", "modes", "vectors", *LOWEST},
    "families": {"families", "core", "modes", "vectors", *LOWEST},
    "core": {"core", "modes", *LOWEST},
    "modes": {"modes", *LOWEST},
    "generic": LOWEST,
    "asm": LOWEST,
    "include": {"include"},
}


def part(path: Path) -> str:
    return path.parts[0] if len(path.parts) > 1 else "glue"


def _used_part(root: Path, source: Path, bracket: str, name: str) -> str | None:
    """The part that an include leads to; None for the system's headers and generated ones."""
    if bracket == "<":
        # Of the kernel's crypto headers, only this one knows nothing of the API.
        is_api = name.startswith("crypto/") and name != "crypto/utils.h"
        if is_api or name in ("linux/crypto.h", "sc/module.h"):
            return "core"
        return "modes" if name == "sc/platform.h" else None
    for directory in (root / source.parent, root):
        if (found := (directory / name).resolve()).is_file():
            return part(found.relative_to(root.resolve()))
    return None


def includes(root: Path, sources: Iterable[Path]) -> Iterator[str]:
    """Complain of each include that runs the wrong way; sources are relative to root."""
    for source in sources:
        if source.suffix not in (".c", ".h", ".S", ".inc") or part(source) not in MAY_USE:
            continue
        if part(source) == "glue" and not source.name.endswith("_glue.c"):
            yield f"{source}: only glue files belong at the top of the tree"
        for number, line in enumerate((root / source).read_text().splitlines(), 1):
            if found := re.match(r'\s*[#.]\s*include\s*([<"])([^">]+)', line):
                used = _used_part(root, source, found[1], found[2])
                if used and used not in MAY_USE[part(source)]:
                    yield f"{source}:{number}: {part(source)} may not use {used}: {found[2]}"


def calls(built: Path) -> Iterator[str]:
    """The same for the symbols of the objects under a directory, however they were declared.

    A family's library may name the algorithms in its glue file's table, which are data.
    """
    sources = (path for pattern in ("*.c", "*.S") for path in built.rglob(pattern))
    objects = [path.relative_to(built).with_suffix(".o") for path in sources
               if path.with_suffix(".o").exists() and not {".gen", ".mod"} & {*path.suffixes}]
    listing = subprocess.check_output(["nm", "-gA", "--quiet", *objects], cwd=built, text=True)
    symbols = re.findall(r"^(\S+):\w* +(\w) (\S+)$", listing, re.MULTILINE)
    # A test may compile its own copy of a source, so the product's definitions come last.
    symbols.sort(key=lambda symbol: part(Path(symbol[0])) in MAY_USE)
    homes = {name: (part(Path(file)), kind) for file, kind, name in symbols if kind != "U"}
    for file, kind, name in symbols:
        user = part(Path(file))
        if kind != "U" or name not in homes or user not in MAY_USE:
            continue
        home, defined_as = homes[name]
        if home not in MAY_USE[user] and (user, home, defined_as == "T") != (
                "families", "glue", False):
            yield f"{file}: {user} may not use {home}: {name}"
