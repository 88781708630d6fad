#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml
# timeout: 1800
"""The peers in uml are the newest kernel's, give the right answers, and run their assembly."""

import re
import shlex
import tempfile
from pathlib import Path
from unittest import mock

from testbed import guest, host, peers, selfcheck, source, system

HCTR2, ADIANTUM = "hctr2(aes)", "adiantum(xchacha12,aes)"
# An algorithm, and assembly that it must reach on a CPU with these flags, in that module
ASSEMBLY = (
    ("ctr(aes)", "aes_ctr64_crypt_vaes_avx512", "vaes avx512bw", "aesni-intel"),
    (HCTR2, "aes_xctr_crypt_vaes_avx512", "vaes avx512bw", "aesni-intel"),
    (HCTR2, "polyval_blocks_pclmul_avx", "pclmulqdq avx", "aesni-intel"),
    (HCTR2, "aes_encrypt_aesni", "aes", "aesni-intel"),
    (ADIANTUM, "nh_avx2", "avx2", "aesni-intel"),
    (ADIANTUM, "chacha_8block_xor_avx512vl", "avx512vl avx512bw", "chacha-x86_64"),
)
UD2 = b"\x0f\x0b"


def request(name):
    line = shlex.quote(f"skcipher {name} 32 0 4096")
    return f"echo {line} >/sys/module/streamcrypt_bench/parameters/run"


def with_trap(module, symbol, copy):
    """Copy a module, with an invalid instruction at the start of one function."""
    address = re.search(rf"^(\w+) T {symbol}$", host.run(["nm", module]), re.MULTILINE)[1]
    text = re.search(r" \.text +PROGBITS +\w+ (\w+)", host.run(["readelf", "-SW", module]))[1]
    data = bytearray(module.read_bytes())
    at = int(text, 16) + int(address, 16)
    data[at:at + len(UD2)] = UD2
    copy.write_bytes(data)


def checks(work):
    uml = system.prepare("uml")
    result = guest.run(uml, ["sh", "-ec", f"""
        modprobe -a aesni-intel chacha-x86_64 streamcrypt_bench
        {request(HCTR2)}; {request(ADIANTUM)}
        cat /sys/module/aesni_intel/version /proc/crypto"""])
    yield "with no trap, the requests succeed", result.ok, result
    yield "the newest version", result.stdout.startswith(source.newest_series()), result
    tested = re.findall(r"^name +: (\S+)\n.*\nmodule +: aesni_intel\n.*\n.*\nselftest +: (\w+)",
                        result.stdout, re.MULTILINE)
    yield "the kernel's own tests pass them", {verdict for _, verdict in tested} == {"passed"} and {
        "ctr(aes)", "xts(aes)", "gcm(aes)", HCTR2, ADIANTUM} <= dict(tested).keys(), tested

    # With the kernel's tests off, only the request itself can meet the trap.
    options = guest.Options(shares=[work], kernel_args="cryptomgr.notests")
    flags = set(Path("/proc/cpuinfo").read_text().split())
    updates = uml.root / "usr/lib/modules" / uml.kernel.release / "updates"
    for name, symbol, needs, module in ASSEMBLY:
        title = f"{name} runs {symbol}"
        if not flags >= set(needs.split()):
            yield f"{title} # SKIP the CPU lacks one of: {needs}", True, None
            continue
        with_trap(updates / f"{module}.ko", symbol, work / "trap.ko")
        result = guest.run(uml, ["sh", "-ec", f"""
            insmod {work}/trap.ko
            modprobe -a aesni-intel chacha-x86_64 streamcrypt_bench
            echo loaded; {request(name)}"""], options)
        # The trace that would name the function is not always printed.
        yield title, result.stdout == "loaded\n" and "Kernel mode signal 4" in result.log, result

    # A later source that has moved its files
    broken = work / "broken"
    peers.build_newest(uml.kernel, work / "empty", "99.0", broken)
    with mock.patch.object(peers, "_newest", return_value=broken):
        fallback = [path.parent for path in peers.modules(uml.kernel, newest=True)]
        yield "falls back to the guest's own, and claims no other version", (
            len(set(fallback)) == 1 and not peers.newest_version(uml.kernel)), fallback


with tempfile.TemporaryDirectory() as directory:
    host.main(lambda: selfcheck.report(list(checks(Path(directory)))))
