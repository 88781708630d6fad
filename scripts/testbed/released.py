# SPDX-License-Identifier: GPL-2.0-only
"""The sources of the last release, for tests that mix it with this one."""

from pathlib import Path

from . import host

COMMIT = "5a9f31a"
VERSION = "0.2.0"


def unavailable() -> str:
    """Why they cannot be had; empty if they can."""
    host.need("git")
    absent = host.attempt(["git", "cat-file", "-e", COMMIT], host.CHECKOUT)[0]
    return "this checkout lacks the last release's commit" if absent else ""


def unpack(directory: Path) -> None:
    directory.mkdir(exist_ok=True)
    host.pipeline('git -C "$1" archive "$2" | tar -x -C "$3"', host.CHECKOUT, COMMIT, directory)
