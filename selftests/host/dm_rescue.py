#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# targets: x86_64 arm64
# timeout: 1800
# long: boots three emulated guests
"""Rescues the files of a volume through scripts/vm, as a host without the module would.

The volume is written by the best x86 driver that this host can run.
"""

import os
import subprocess
import tempfile
from pathlib import Path

from testbed import guest, host, selfcheck, system
from testbed.manual import from_docs

WRITE = """set -e
. selftests/lib/disk.sh
load_disk_modules
$1 $STREAMCRYPT_DISK /run/exchange/passphrase --sector-size 4096
cryptsetup open --key-file /run/exchange/passphrase $STREAMCRYPT_DISK vault
mkfs.ext4 -q /dev/mapper/vault
mkdir /run/vault
mount /dev/mapper/vault /run/vault
cp /run/exchange/letter /run/vault
mount -o remount,ro /run/vault"""

RESCUE = from_docs("disks.md", "Rescue")

# How a volume is formatted, and which guests then read it
VOLUMES = {
    "hbsh_format": ("x86_64", "arm64"),
    "luks_format loldouble_x4_gcm": ("x86_64",),
}


def checks(work, formatter, targets):
    disk, letter = work / "old disk.img", os.urandom(100_000)
    with disk.open("wb") as file:
        file.truncate(16 << 20)
    (work / "passphrase").write_text("a test's passphrase")
    (work / "letter").write_bytes(letter)
    wrote = guest.run(system.prepare("uml"), ["sh", "-c", WRITE, "sh", formatter],
                      guest.Options(disk=disk, exchange=work))
    if wrote.status != 0:
        raise host.Error(f"the volume was not written:\n{wrote.stderr}{wrote.problem}")
    (work / "letter").unlink()
    before = disk.read_bytes()

    for target in targets:
        status, said = host.attempt(["env", f"IMAGE={disk}", f"DIR={work}", "sh", "-ec",
                                     RESCUE.replace("x86_64", target)], host.CHECKOUT)
        found = subprocess.run(["tar", "-xOf", work / "files.tar", "./letter"],
                               capture_output=True, check=False).stdout
        yield f"{formatter}: {target} rescues the file", not status and found == letter, said
        yield f"{formatter}: {target} changes nothing", disk.read_bytes() == before, "a change"
        (work / "files.tar").unlink(missing_ok=True)


def main():
    allowed = os.environ.get("STREAMCRYPT_TARGETS", "x86_64 arm64").split()
    results = []
    for formatter, readers in VOLUMES.items():
        with tempfile.TemporaryDirectory() as work:
            results += checks(Path(work), formatter, [t for t in readers if t in allowed])
    return selfcheck.report(results)


host.main(main)
