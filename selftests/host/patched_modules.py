#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# targets: x86_64 arm64 x86_64-6.1 x86_64-latest
# timeout: 3600
# long: repeats the ESP tests in an emulated guest for each stock kernel
"""On a stock kernel, rebuilding one module with its patch enables ESP, and another tcrypt."""

import os
import shutil
import tempfile
from pathlib import Path

from testbed import catalog, guest, host, ktap, patched, selfcheck, system

SCRIPT = r"""
ip xfrm state add src 192.0.2.1 dst 192.0.2.2 proto esp spi 1 \
    aead 'esp(snowvi_gcm)' 0x$(printf %080d 1) 128
rmmod xfrm_user xfrm_algo && insmod "$1" && selftests/esp.sh || exit
insmod "$2" mode=211 alg=snowvi_gcm klen=32 2>/dev/null
insmod "$2" mode=500 alg=snowvi klen=32 2>/dev/null
echo "timed $(dmesg | grep -c 'speed of .*snowvi') $(dmesg | grep -c 'cycles (4096 bytes)')" >&2
"""


def in_guest(prepared):
    modules = [str(patched.xfrm_algo(prepared)), str(patched.tcrypt(prepared))]
    result = guest.run(prepared, ["sh", "-c", SCRIPT, "sh", *modules])
    tally = ktap.parse(result.stdout)
    yield "the stock module refuses esp()", "AEAD algorithm not found" in result.stderr, result
    yield "esp.sh passes with ours", result.ok and tally.passed and not tally.failed, result
    yield "tcrypt times by name", "timed 4 4" in result.stderr, result.stderr


def installation(prepared, root):
    kernel = prepared.kernel
    stock = root / "lib/modules" / kernel.release / "kernel/net/xfrm"
    stock.mkdir(parents=True)
    shutil.copy(kernel.modules / "kernel/net/xfrm/xfrm_algo.ko", stock)
    built = patched.xfrm_algo(prepared)
    date = built.stat().st_mtime_ns
    for goal, place in (("install-xfrm-algo", "/updates/"), ("uninstall-xfrm-algo", "/kernel/")):
        patched.make(prepared, goal, f"INSTALL_MOD_PATH={root}")
        chosen = host.run(["modinfo", "-b", root, "-k", kernel.release, "-n", "xfrm_algo"])
        yield goal, f"{kernel.release}{place}" in chosen, chosen
    yield "installing does not rebuild it, which would drop a signature", (
        built.stat().st_mtime_ns == date), None


def checks():
    suited = catalog.directive(Path(__file__), "targets")
    wanted = os.environ.get("STREAMCRYPT_TARGETS", "").split()
    for target in [name for name in suited if name in wanted] or suited[:1]:
        prepared = system.prepare(target)
        results = list(in_guest(prepared))
        if target in ("x86_64", "x86_64-6.1"):
            with tempfile.TemporaryDirectory() as root:
                results += installation(prepared, Path(root))
        yield from ((f"{target}: {name}", held, seen) for name, held, seen in results)


host.main(lambda: selfcheck.report(list(checks())))
