#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# targets: debug
# timeout: 3600
"""Each of the debug kernel's checks must be switched on, and must fail a test."""

from testbed import families, guest, host, selfcheck, system

# A fault, and the report that it causes.
REPORTS = {
    "prototype": "CFI failure",
    "overrun": "KASAN: slab-out-of-bounds",
    "shift": "UBSAN: shift-out-of-bounds",
    "sleep": "sleeping function called from invalid context",
    "leak": "unreferenced object",
}


def checks():
    outcomes = selfcheck.run("debug", {fault: selfcheck.commit(fault) for fault in REPORTS})
    for fault, report in REPORTS.items():
        # Leaks are looked for once, as the guest ends.
        outcome = outcomes.get("guest" if fault == "leak" else fault)
        yield fault, bool(outcome and outcome.tally.failed and report in outcome.output), outcome

    # Other tests unload their modules before the search for leaks.
    load = " && ".join(f"modprobe {family.load}" for family in families.ALL)
    result = guest.run(system.prepare("debug"), ["sh", "-c", load])
    yield "loaded modules cause no report", result.ok, result.problem or result.stderr


host.main(lambda: selfcheck.report(list(checks())))
