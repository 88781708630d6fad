# SPDX-License-Identifier: GPL-2.0-only
"""Reads the manual, so that tests can run its commands as they are written."""

import re
from collections.abc import Iterator

from . import host

# A fenced block: its language, and its text
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def headings(text: str) -> list[str]:
    return re.findall(r"^#+ (.*)", FENCE.sub("", text), re.MULTILINE)


def blocks(text: str) -> Iterator[tuple[str, str, str]]:
    """The heading, language and text of each fenced block."""
    for fence in FENCE.finditer(text):
        yield headings(text[:fence.start()])[-1], fence[1], fence[2]


def from_docs(page: str, heading: str, language: str = "sh") -> str:
    """What stands under that heading. The page's path is relative to docs/."""
    found = [text for *place, text in blocks((host.CHECKOUT / "docs" / page).read_text())
             if place == [heading, language]]
    if not found:
        raise host.Error(f'{page} has no {language} block under "{heading}"')
    return "".join(found)
