#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml x86_64
# timeout: 1500
"""A family and a core from different builds refuse each other, and say what to do.

User-Mode Linux has no MODVERSIONS, and Debian's 6.12 has.
"""

import os
import re

from testbed import guest, host, released, selfcheck, system

ONLY_LOL = [f"CONFIG_STREAMCRYPT_{family}=" for family in ("SNOW", "TWINKLE", "LOWMC", "LESCA")]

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


def changed(directory):
    """Today's sources, but for a comment."""
    host.run([host.CHECKOUT / "scripts/copy-sources", directory])
    with open(directory / "generic/lol.h", "a") as file:
        file.write("/* changed */\n")


def build(kernel, name, fill):
    def fill_and_build(directory):
        fill(directory)
        kernel.build_support(directory, *ONLY_LOL)

    return host.cached(f"lol-{name}-{host.digest(str(kernel.kdir))}", fill_and_build)


def version(directory):
    return host.run(["modinfo", "-F", "version", directory / "lol.ko"]).strip()


def checks_on(target):
    prepared = system.prepare(target)
    ours = prepared.directory / "src"
    others = {}
    if target == "uml":
        others["a changed source"] = other = prepared.directory / "changed"
        changed(other)
        prepared.kernel.build_support(other, *ONLY_LOL)
        yield "the version follows the source", version(other) != version(ours), version(other)
    if reason := released.unavailable():
        yield f"{target}: the release # SKIP {reason}", True, ""
    else:
        others["the release"] = build(prepared.kernel, released.COMMIT, released.unpack)

    # The third is whether the advice is expected. The release's own modules know none, and
    # with MODVERSIONS the kernel refuses them before today's core can give it.
    pairs = {"one build": (ours, ours, False)}
    for name, other in others.items():
        pairs[f"a core of {name}"] = other, ours, True
        pairs[f"a family of {name}"] = ours, other, target == "uml"
    paths = [str(path) for core, family, _ in pairs.values() for path in (core, family)]
    result = guest.run(prepared, ["sh", "-c", SCRIPT, "sh", *paths],
                       guest.Options(shares=list(others.values())))
    seen = re.findall(r"^pair (\d+) (\d+) (\d+)$", result.stdout, re.MULTILINE)
    yield f"{target}: no fault", result.ok, result.problem or result.stderr
    for (name, (core, family, advised)), numbers in zip(pairs.items(), seen, strict=False):
        failed, registered, advice = (number != "0" for number in numbers)
        right = failed == (core != family) != registered and advice >= advised
        yield f"{target}: {name}", right, numbers


def checks():
    host.need("kmod")
    for target in ("uml", "x86_64"):
        if target in os.environ.get("STREAMCRYPT_TARGETS", target).split():
            yield from checks_on(target)


host.main(lambda: selfcheck.report(list(checks())))
