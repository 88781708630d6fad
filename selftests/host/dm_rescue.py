#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# targets: x86_64 arm64
# timeout: 1800
"""Rescues the files of an HBSH volume through scripts/vm, as a host without the module would.

The volume is written by the best x86 driver that this host can run.
"""

import os
import subprocess
import tempfile
from pathlib import Path

from testbed import guest, host, selfcheck, system

WRITE = """set -e
. selftests/lib/disk.sh
load_disk_modules
hbsh_format $STREAMCRYPT_DISK /run/exchange/passphrase --sector-size 4096
cryptsetup open --key-file /run/exchange/passphrase $STREAMCRYPT_DISK vault
mkfs.ext4 -q /dev/mapper/vault
mkdir /run/vault
mount /dev/mapper/vault /run/vault
cp /run/exchange/letter /run/vault
mount -o remount,ro /run/vault"""

RESCUE = """cryptsetup open --readonly --key-file /run/exchange/passphrase "$STREAMCRYPT_DISK" vault &&
mkdir /run/vault && mount -t ext4 -o ro,noload /dev/mapper/vault /run/vault &&
tar -cf /run/exchange/files.tar -C /run/vault ."""


def checks(work):
    disk, letter = work / "old disk.img", os.urandom(100_000)
    with disk.open("wb") as file:
        file.truncate(16 << 20)
    (work / "passphrase").write_text("a test's passphrase")
    (work / "letter").write_bytes(letter)
    wrote = guest.run(system.prepare("uml"), ["sh", "-c", WRITE],
                      guest.Options(disk=disk, exchange=work))
    if wrote.status != 0:
        raise host.Error(f"the volume was not written:\n{wrote.stderr}{wrote.problem}")
    (work / "letter").unlink()
    before = disk.read_bytes()

    targets = os.environ.get("STREAMCRYPT_TARGETS", "x86_64 arm64").split()
    for target in (name for name in ("x86_64", "arm64") if name in targets):
        done = subprocess.run([host.CHECKOUT / "scripts/vm", target, "--disk", disk,
                               "--exchange", work, "--", "sh", "-c", RESCUE],
                              capture_output=True, text=True, check=False)
        found = subprocess.run(["tar", "-xOf", work / "files.tar", "./letter"],
                               capture_output=True, check=False).stdout
        yield f"{target} rescues the file", done.returncode == 0 and found == letter, done.stderr
        yield f"{target} leaves the volume as it was", disk.read_bytes() == before, "a change"
        (work / "files.tar").unlink(missing_ok=True)


def main():
    with tempfile.TemporaryDirectory() as work:
        return selfcheck.report(list(checks(Path(work))))


host.main(main)
