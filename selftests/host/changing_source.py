#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""Twinkle, LowMC and LESCA on a source that changes between any two reads of it."""

from testbed import host, selfcheck

PROGRAM = "build/lowmc/changing-source"


def main():
    host.need("gcc", "libc6-dev", "make")
    with host.lock(host.BUILD / "lowmc"):
        host.run(["make", PROGRAM], cwd=host.CHECKOUT)
    results = [line.split(":") for line in host.run([host.CHECKOUT / PROGRAM]).splitlines()]
    return selfcheck.report([(name, held == "1", held) for name, held in results])


host.main(main)
