#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# targets: x86_64-6.1
# timeout: 1800
# slow: unpacks a second kernel source
"""scripts/vm --print source names the source of the target's own series."""

import re
from pathlib import Path

from testbed import host, selfcheck


def checks():
    for target, series in (("x86_64-6.1", "6.1"), ("uml", "6.12")):
        tree = host.run([host.CHECKOUT / "scripts/vm", target, "--print", "source"]).split()[-1]
        seen = re.findall(r"^(?:VERSION|PATCHLEVEL) = (\d+)", Path(tree, "Makefile").read_text(),
                          re.MULTILINE)
        yield target, ".".join(seen) == series, tree


host.main(lambda: selfcheck.report(list(checks())))
