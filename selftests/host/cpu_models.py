#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# targets: x86_64
# timeout: 1800
# long: boots three emulated CPUs
"""Runs every driver on x86 CPUs that have just what its suffix needs, and nothing more.

An instruction from a later set is then an oops. The KUnit suites ask the CPU what it has,
and fail if a driver that it can run is missing.
"""

import re

from testbed import guest, host, ktap, selfcheck, system

SSE41 = "qemu64,+ssse3,+sse4.1"
AES_FAMILIES = ["lol", "snow"]
OTHER_FAMILIES = ["twinkle", "lowmc"]

# A CPU, the suffixes of LOL and SNOW on it and of the others, and the suites to run.
MODELS = {
    "no AES, no AVX": ("qemu64", {"generic"}, {"generic"}, ["snow_3gpp"]),
    "AES, no AVX": (f"{SSE41},+aes,+pclmulqdq", {"generic", "aesni"}, {"generic"},
                    [*AES_FAMILIES, "batch"]),
    # With XSAVE but no XSAVEOPT, a kernel hangs in QEMU 7.2 before its first message.
    "AVX2, no AES": (f"{SSE41},+sse4.2,+popcnt,+xsave,+xsaveopt,+avx,+avx2", {"generic"},
                     {"generic", "avx2"}, OTHER_FAMILIES),
}

SCRIPT = """
modprobe -a lol snowvi twinkle lowmc && modprobe lesca allow_insecure=1 || exit
cat /proc/crypto
modprobe streamcrypt_test effort=1 || exit
for suite; do
    dmesg -c >/dev/null
    modprobe "$suite"_kunit || exit
    echo "suite begins"
    dmesg
done
"""


def suffixes(listing: str, *modules: str) -> set[str]:
    found = re.findall(r"^driver +: \S+-(\w+)\nmodule +: (\w+)$", listing, re.MULTILINE)
    return {suffix for suffix, module in found if module in modules}


def checks():
    prepared = system.prepare("x86_64")
    for model, (cpu, aes_based, others, suites) in MODELS.items():
        result = guest.run(prepared, ["sh", "-c", SCRIPT, "sh", *suites], guest.Options(cpu=cpu))
        listing, *logs = result.stdout.split("suite begins\n")
        yield f"{model}: no fault", result.ok, result.problem or result.stderr
        seen = suffixes(listing, "lol", "snowvi"), suffixes(listing, "twinkle", "lowmc", "lesca")
        yield f"{model}: the right drivers", seen == (aes_based, others), seen
        for suite, log in zip(suites, logs, strict=False):
            tally = ktap.parse(log)
            yield f"{model}: {suite}_kunit", tally.passed > 0 and not tally.failed, tally.failed


host.main(lambda: selfcheck.report(list(checks())))
