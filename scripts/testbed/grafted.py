# SPDX-License-Identifier: GPL-2.0-only
"""A kernel tree that scripts/graft can change, without a copy of the whole source."""

import shutil
from pathlib import Path

from . import host, source

# What grafting changes, and what finds the top of the tree from its own real path
COPIED = tuple(map(Path, ("Makefile", "crypto", "tools/testing/kunit",
                          "tools/testing/selftests/Makefile", "tools/testing/selftests/lib.mk")))


def _populate(top: Path, tree: Path, relative: Path) -> None:
    original, copy = top / relative, tree / relative
    if relative in COPIED:
        (shutil.copytree if original.is_dir() else shutil.copy)(original, copy)
    elif any(relative in path.parents for path in COPIED):
        copy.mkdir()
        for path in original.iterdir():
            _populate(top, tree, relative / path.name)
    else:
        copy.symlink_to(original)


def writable_tree(tree: Path) -> Path:
    """Make a tree of copies where that matters, and otherwise of links into the cache."""
    host.need("make", "gcc", "libc6-dev", "bc", "bison", "flex", "libelf-dev", "perl")
    _populate(source.tree(), tree, Path())
    return tree
