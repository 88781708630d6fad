#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# targets: x86_64
# timeout: 900
"""In a kernel booted with fips=1, each module says why it will not load, and harms nothing.

Such a kernel panics if an unsigned module registers an algorithm or a template.
"""

from testbed import families, guest, host, selfcheck, system

MODULES = ["streamcrypt", *(family.load for family in families.ALL)]

SCRIPT = """
echo "fips $(cat /proc/sys/crypto/fips_enabled)"
for module; do
    dmesg -c >/dev/null
    modprobe $module 2>&1 | grep -q 'not permitted' && dmesg | grep -q FIPS-approved &&
        echo "refused $module"
done
streamcrypt keygen | streamcrypt seal --kernel -k - /dev/null 2>&1
cat /proc/modules
"""


def checks():
    result = guest.run(system.prepare("x86_64"), ["sh", "-c", SCRIPT, "sh", *MODULES],
                       guest.Options(kernel_args="fips=1"))
    lines = result.stdout.splitlines()
    yield "the kernel survives in FIPS mode", result.ok and "fips 1" in lines, result.problem
    yield "streamcrypt --kernel names the setting", "booted with fips=1" in result.stdout, lines
    for module in MODULES:
        name = module.split()[0]
        loaded = any(line.startswith(f"{name} ") for line in lines)
        yield f"{name} is refused", f"refused {module}" in lines and not loaded, lines


host.main(lambda: selfcheck.report(list(checks())))
