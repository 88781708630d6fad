#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""The name in "make demo FILE=NAME" reaches the demo as it was typed."""

import tempfile
from pathlib import Path

from testbed import host, selfcheck


def checks(work):
    # The demo refuses a missing file by name, before it builds anything.
    mark = work / "ran"
    for name in ("-x", "--help", "a  b", "it's \"#;*\\", "café", "a=b", f"$(shell touch {mark})",
                 f"`touch {mark}`", "${HOME}", "two\nlines"):
        status, said = host.attempt(["make", "-s", "demo", f"FILE={name}"], host.CHECKOUT)
        refused = status != 0 and said.startswith(f"streamcrypt: {name} is not a file")
        yield ascii(name.replace(str(mark), "FILE")).replace("#", ""), refused, said
    yield "no name was run", not mark.exists(), mark


with tempfile.TemporaryDirectory() as directory:
    host.main(lambda: selfcheck.report(list(checks(Path(directory)))))
