#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml
# timeout: 1800
"""bench/consumers.py fills its table, and its verdict follows from the samples."""

import re
import runpy

from testbed import host, selfcheck

SCRIPT = host.CHECKOUT / "bench/consumers.py"
bench = runpy.run_path(str(SCRIPT))


def verdict(esp_rate):
    """Every best sample is 10, except the contender's for ESP."""
    output = ""
    for name in bench["IV_SIZES"]:
        output += f"name : {name}\ndriver : {name}-x\nmodule : m\npriority : 1\n"
        for consumer in bench["CONSUMERS"]:
            best = esp_rate if (consumer, name) == ("esp", "loldouble_gcm") else 10
            output += "".join(f"{consumer} {name} {rate}\n" for rate in (1, best, 2))
    return bench["report"](output).split(": ")[-1]


def checks():
    status, output = host.attempt([SCRIPT, "--rounds=1", "--mib=1"])
    rows = re.findall(r"^(\S+)(?: +[\d.]+ [\d.]+ x){4}$", output, re.MULTILINE)
    yield "every consumer runs with every AEAD", status == 0 and len(rows) == 5, output
    yield "0.91 meets the target", verdict(9.1) == "met in each", verdict(9.1)
    yield "0.89 misses it", verdict(8.9) == "missed in ESP", verdict(8.9)


host.main(lambda: selfcheck.report(list(checks())))
