#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml
# timeout: 900
"""Each assembly entry point in turn is made to return at once, and a self-test notices."""

import re
import subprocess

from testbed import guest, host, selfcheck, system

# The core has the hashes, which the families that use them test.
LOADS = {"streamcrypt": ["lol", "snowvi"], "lol": ["lol"], "snowvi": ["snowvi"],
         "twinkle": ["twinkle"], "lowmc": ["lowmc"], "lesca": ["lesca"]}

# For each line of its input: an entry, where it is in which module, and what to load then.
SCRIPT = r"""
cp "$1"/*.ko /run && cd /run || exit
while read -r entry module offset families; do
    printf '\303' | dd of=$module.ko bs=1 seek=$offset conv=notrunc status=none
    insmod streamcrypt.ko
    for family in $families; do
        if [ $family = lesca ]; then insmod lesca.ko allow_insecure=1; else insmod $family.ko; fi
    done
    [ $entry != none ] || grep '^driver' /proc/crypto
    echo "entry $entry $(dmesg -c | grep -c 'failed its self-test')"
    rmmod $families streamcrypt
    cp "$1/$module.ko" .
done <"$2"
"""


def text_offset(module):
    """Where .text starts in the file."""
    listing = subprocess.check_output(["objdump", "-h", module], text=True)
    return int(re.search(r"\s\.text(?:\s+\w+){3}\s+(\w+)", listing)[1], 16)


def functions(*objects):
    listing = subprocess.check_output(["nm", "-g", "--defined-only", *objects], text=True)
    return {name: int(at, 16) for at, name in re.findall(r"^(\w+) T (\w+)$", listing, re.MULTILINE)}


def needs(entry):
    """A driver without which an entry cannot run. Two families use AVX2 without VAES."""
    found = re.search(r"_(aesni|avx2|avx512)(_|$)", entry)
    level = found[1] if found else "avx512"
    return f"{'twinkle_pa' if entry.startswith(('twinkle', 'lowmc')) else 'lolmini'}-{level}"


def checks():
    prepared = system.prepare("uml")
    built = prepared.directory / "src"
    assembly = functions(*(path.with_suffix(".o") for path in built.glob("asm/x86/**/*.S")))
    # Writing over the first byte of the ELF header's padding breaks nothing.
    lines = ["none lol 9 lol snowvi twinkle lowmc lesca"]
    for module, families in LOADS.items():
        start = text_offset(built / f"{module}.ko")
        lines += [f"{entry} {module} {start + at} {' '.join(families)}"
                  for entry, at in functions(built / f"{module}.ko").items() if entry in assembly]
    plan = prepared.directory / "broken-entries"
    plan.write_text("\n".join(lines) + "\n")
    result = guest.run(prepared, ["sh", "-c", SCRIPT, "sh", str(built), str(plan)])
    failures = dict(re.findall(r"^entry (\w+) (\d+)$", result.stdout, re.MULTILINE))

    yield "the guest survives", result.ok, result.problem or result.stderr
    yield "unbroken, no self-test fails", failures.get("none") == "0", failures.get("none")
    yield "every entry is in a module", len(lines) - 1 == len(assembly) > 0, len(lines)
    for entry in sorted(assembly):
        if f"{needs(entry)}\n" in result.stdout:
            yield entry, failures.get(entry, "0") != "0", "no self-test that failed"
        else:
            yield f"{entry} # SKIP the CPU runs no {needs(entry)}", True, ""


host.main(lambda: selfcheck.report(list(checks())))
