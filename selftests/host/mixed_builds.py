#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml
# timeout: 1500
"""A family and a core from different builds refuse each other, and say what to do.

User-Mode Linux has no MODVERSIONS, so nothing but our own check keeps them apart.
"""

import re

from testbed import families, guest, host, modules, selfcheck, system

# For each pair of directories: the core of the first, and lol.ko of the second.
SCRIPT = """
while [ $# != 0 ]; do
    insmod "$1/streamcrypt.ko" || exit
    dmesg -c >/dev/null
    insmod "$2/lol.ko" 2>/dev/null
    echo "pair $? $(grep -c lolmini /proc/crypto) $(dmesg | grep -c 'reboot.*unload')"
    rmmod lol 2>/dev/null
    rmmod streamcrypt || exit
    shift 2
done
"""


def version(directory):
    return host.run(["modinfo", "-F", "version", directory / "lol.ko"]).strip()


def checks():
    host.need("kmod")
    prepared = system.prepare("uml")
    ours, other = prepared.directory / "src", prepared.directory / "changed"
    (other / "generic").mkdir(parents=True, exist_ok=True)
    (other / "generic/changed.h").write_text("/* The only difference */\n")
    modules.build(prepared.kernel, other, families.only("lol"))
    yield "the version follows the source", version(other) != version(ours), version(other)

    pairs = {"one build": (ours, ours), "another core": (other, ours),
             "another family": (ours, other)}
    paths = [str(path) for pair in pairs.values() for path in pair]
    result = guest.run(prepared, ["sh", "-c", SCRIPT, "sh", *paths], guest.Options(shares=[other]))
    seen = re.findall(r"^pair (\d+) (\d+) (\d+)$", result.stdout, re.MULTILINE)
    yield "no fault", result.ok and len(seen) == len(pairs), result
    for (name, (core, family)), numbers in zip(pairs.items(), seen, strict=False):
        failed, registered, advised = (number != "0" for number in numbers)
        yield name, failed == advised == (core != family) != registered, numbers


host.main(lambda: selfcheck.report(list(checks())))
