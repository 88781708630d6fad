#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml
# timeout: 7200
# slow: builds the guests' modules again, in a fresh clone
"""The manual's commands that build or boot something, in a fresh clone."""

import re

from testbed import host, packages
from testbed.manual import from_docs


def checks(work):
    packages.commit(work / "origin")
    host.run(["git", "clone", f"file://{work}/origin", "clone"], work)

    def prints(pattern, commands, *variables):
        # The runner's PYTHONPATH would lead the clone's scripts back to this checkout.
        status, said = host.attempt(["env", "-u", "PYTHONPATH", *variables, "sh", "-ec", commands],
                                    work / "clone")
        return status == 0 and bool(re.search(pattern, said, re.DOTALL)), said

    # One test stands for the suite that this one is part of.
    (work / "clone/-it's $(a) file").write_text("text")
    yield "make demo and make test", *prints(
        r"Seal -it's \$\(a\) file .*The demo passed.*\n[1-9]\d* passed, 0 failed",
        from_docs("../README.md", "streamcrypt"), "FILE=-it's $(a) file", "TARGETS=uml",
        "TESTS=nea4_burst")
    yield "a guest", *prints("lolmini-generic", from_docs("testing.md", "In a guest"))
    yield "Twinkle's sample", *prints(re.escape(from_docs("twinkle.md", "The sample", "text")),
                                      from_docs("twinkle.md", "The sample"))
    yield "make tcrypt", *prints(r"loldouble_gcm +\S+ +decrypt",
                                 from_docs("performance.md", "tcrypt"))
    # That has built the module for this guest.
    yield "tcrypt by hand", *prints(r"speed of snowvi_gcm .*speed of async snowvi .*4096 bytes",
                                    'scripts/vm uml -- sh -c "$COMMANDS"',
                                    "COMMANDS=" + from_docs("performance.md", "On a real machine"))
    yield "a fresh LowMC", *prints(r"const struct lowmc_instance my_lowmc\b",
                                   from_docs("lowmc.md", "Fresh instances") + "cat my_lowmc.c")
    yield "a new register", *prints("verdict: primitive", from_docs("lfsr.md", "Searching"))


packages.main(checks)
