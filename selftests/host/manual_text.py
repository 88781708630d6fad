#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""What the manual points to exists, and some test runs each of its blocks of commands."""

import fnmatch
import os
import re
from pathlib import Path

from testbed import host, manual, modules, selfcheck

# A test runs "sh". The others hold definitions, output and fragments of programs.
LANGUAGES = ("sh", "text", "c", "make", "json")

os.chdir(host.CHECKOUT)
README = Path("README.md")
PAGES = {path: path.read_text() for path in [README, *sorted(Path("docs").glob("*.md"))]}
SOURCES = {path: path.read_text(errors="replace") for path in map(Path, modules.project_files())
           if path not in PAGES}


def prose(page):
    return manual.FENCE.sub("", PAGES[page])


def quoted(page):
    """All that a page sets as code."""
    return (re.findall(r"`([^`]+)`", prose(page))
            + [text for _, language, text in manual.blocks(PAGES[page]) if language != "text"])


def blocks_run():
    """The page and heading of each call of from_docs, the shell's or Python's."""
    calls = re.compile(r'^[^#\n]*\bfrom_docs(?: |\(")(\S+\.md)(?:",)? ("[^"]+"|\w+)', re.MULTILINE)
    return {(os.path.normpath(f"docs/{page}"), heading.strip('"'))
            for path, text in SOURCES.items() if path.parts[0] == "selftests"
            for page, heading in calls.findall(text)}


def anchors(page):
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
            for heading in manual.headings(PAGES[page])]


def broken_links():
    for page in PAGES:
        for link in re.findall(r"\]\(([^)]+)\)", prose(page)):
            name, _, anchor = link.partition("#")
            target = Path(os.path.normpath(page.parent / name)) if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                yield f"{page}: {link}"


def missing_pages():
    for path, text in SOURCES.items():
        for name in set(re.findall(r"\b(?:docs|spec)/[\w-]+\.md", text)):
            if Path(name) not in PAGES:
                yield f"{path}: {name}"


def missing_paths():
    """Paths that begin with one of our folders. A part in capitals stands for any name."""
    folders = "|".join({re.escape(path.parts[0]) for path in SOURCES if len(path.parts) > 1})
    known = {str(part) for path in SOURCES for part in (path, *path.parents)}
    for page, text in PAGES.items():
        # A heading may name a file that the reader is to write, and vectors become headers.
        new = {heading.replace(".json", end) for heading in manual.headings(text)
               for end in (".json", ".gen.h")}
        for name in re.findall(rf"(?<![\w/.-])(?:{folders})/[\w/.*-]*", "\n".join(quoted(page))):
            if not fnmatch.filter(known | new, re.sub(r"\b[A-Z]{4,}\b", "*", name).rstrip("/")):
                yield f"{page}: {name}"


def missing_calls():
    headers = "".join(text for path, text in SOURCES.items() if path.parts[0] == "include")
    for page in PAGES:
        for name in re.findall(r"(?<![\w(:-])((?:streamcrypt|twinkle|lowmc)_\w+)\(",
                               "\n".join(quoted(page))):
            if f"{name}(" not in headers:
                yield f"{page}: {name}()"


def checks():
    blocks = [(str(page), heading, language) for page, text in PAGES.items()
              for heading, language, _ in manual.blocks(text)]
    commands = {(page, heading) for page, heading, language in blocks if language == "sh"}
    offered = set(re.findall(r"^\S+", host.run(["make", "-s", "help"]), re.MULTILINE)) - {"all"}
    named = {target for page in PAGES for text in quoted(page)
             for target in re.findall(r"\bmake ([a-z][\w-]*)", text)}
    faults = {
        "each block says what it holds": [each for each in blocks if each[2] not in LANGUAGES],
        "a test runs each block of commands": commands - blocks_run(),
        "each block that a test asks for exists": blocks_run() - {each[:2] for each in blocks},
        "links lead somewhere": broken_links(),
        "the README lists every page":
            [page for page in PAGES if page != README and f"({page})" not in PAGES[README]],
        "the sources cite pages that exist": missing_pages(),
        "paths exist": missing_paths(),
        "library calls exist": missing_calls(),
        "make help lists each target in the manual": named - offered,
        "the manual has each target of make help": offered - named,
    }
    for name, found in faults.items():
        seen = sorted(map(str, found))
        yield name, not seen, seen


host.main(lambda: selfcheck.report(list(checks())))
