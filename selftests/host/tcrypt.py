#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml
# timeout: 1800
"""bench/tcrypt.py times every algorithm on the kernel's real tcrypt, and its sums are right."""

import re
import runpy

from testbed import host, selfcheck

SCRIPT = host.CHECKOUT / "bench/tcrypt.py"
tcrypt = runpy.run_path(str(SCRIPT))


def made_up_table(sample, timed):
    """The first row of figures from a log in which every size has the same outcome."""
    log = "".join(
        f"tcrypt: testing speed of async snowv (snowv-generic) {direction}\n"
        + "".join(f"tcrypt: test 0 (256 bit key, {size} byte blocks): {sample}\n"
                  for size in tcrypt["SIZES"])
        for direction in ("encryption", "decryption"))
    try:
        return " ".join(tcrypt["table"](log, ["snowv"], timed).splitlines()[2].split()[3:])
    except host.Error as error:
        return str(error)


def checks():
    status, output = host.attempt([SCRIPT, "--rounds=1"])
    yield "the whole run", status == 0, output
    for name in tcrypt["ALGORITHMS"]:
        rows = re.findall(rf"^{re.escape(name)} +\S+ +(\w+)(?: +\d+\.\d\d){{6}}$", output, re.M)
        yield name, rows == ["encrypt", "decrypt"], rows

    seen = made_up_table("1 operation in 1024 cycles", False)
    yield "cycles per byte", seen == "64.00 16.00 4.00 1.00 0.72 0.25", seen
    seen = made_up_table("2000000 operations in 2 seconds", True)
    yield "Gbit/s", seen == "0.13 0.51 2.05 8.19 11.36 32.77", seen

    # tcrypt tells of a failure only in the kernel's log.
    status, output = host.attempt([SCRIPT, "--rounds=1", "snowv-generic", "snowv-nonesuch"])
    yield "a missing driver", status == 1 and "could not time snowv-nonesuch\n" in output, output
    status, output = host.attempt([SCRIPT, "twinkle512b"])
    yield "an unfit algorithm", status == 1 and output.count("\n") == 1, output


host.main(lambda: selfcheck.report(list(checks())))
