#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml
# timeout: 1800
"""bench/consumers.py fills its tables, and its verdicts follow from the samples."""

import contextlib
import io
import re
import sys

from testbed import host, selfcheck

sys.path.insert(0, str(host.CHECKOUT / "bench"))

import consumers
from results import Results


def missed(report, *args):
    with contextlib.redirect_stdout(io.StringIO()):
        return [target.work for target in report(*args) if target.missed]


def kernel_verdict(kind, algorithm, rate):
    """Every best sample is 10, except this set-up's for reads."""
    output = ""
    for setup in (*consumers.AEADS, *consumers.DISKS):
        output += f"name : {setup.algorithm}\ndriver : x\nmodule : m\npriority : 1\n"
        for consumer in consumers.CONSUMERS:
            best = rate if (*setup[:2], consumer) == (kind, algorithm, "read") else 10
            output += "".join(f"{setup.kind} {setup.algorithm} {consumer} {each}\n"
                              for each in (1, best, 2))
    return missed(consumers.report_kernel, output, consumers.DISKS, Results([]))


def library_verdict(ps):
    """Every burst takes 1000 picoseconds, except the last in a program."""
    output = ""
    for burst in consumers.BURSTS:
        for side in ("kernel", "program"):
            best = ps if (burst, side) == (consumers.BURSTS[-1], "program") else 1000
            # The first reading is of a clock that stood still.
            output += "".join(f"{consumers.argument(burst)} {side} {each}\n"
                              for each in (0, 5000, best))
    return missed(consumers.report_library, output)


def checks():
    status, output = host.attempt([consumers.__file__, "--rounds=1", "--mib=1"])
    yield "the whole run", status == 0, output
    for what, columns, count in (("AEAD", 4, 6), ("disk", 2, 6)):
        rows = re.findall(rf"^\|[^|]+\|[^|]+(?:\| +[\d.]+, [\d.]+ x ){{{columns}}}\|$",
                          output, re.M)
        yield f"every {what} runs", len(rows) == count, rows
    targets = re.findall(r"^\| (\S+).* \d+\.\d+ \| +(?:met|MISSED) \|$", output, re.M)
    yield "every target is judged", targets == [
        *["loldouble_x4_gcm,"] * 2, *["hbsh(loldouble_x4),"] * 2, "streamcrypt", "libstreamcrypt"
    ], targets

    for kind, algorithm, least in (("aead", "loldouble_x4_gcm", 10),
                                   ("plain64", "hbsh(loldouble_x4)", 8)):
        seen = [kernel_verdict(kind, algorithm, rate) for rate in (least, least - 0.1)]
        yield f"{algorithm}'s target", seen == [[], [f"{algorithm}, dm-crypt read"]], seen
    seen = [len(library_verdict(ps)) for ps in (1050, 1070)]
    yield "the library's target", seen == [0, 1], seen


host.main(lambda: selfcheck.report(list(checks())))
