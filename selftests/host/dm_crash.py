#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml
# timeout: 900
"""Kills a guest again and again as it writes to each kind of LUKS2 volume.

Every sector must then read as its old or its new content, and nothing synced may be lost.
"""

import random
import re
import tempfile
import time
from pathlib import Path

from testbed import guest, host, selfcheck, system

# Where a kill lands is a matter of chance, so there are more until one has torn a pass.
MAX_KILLS = 200

# How each kind is formatted, and how often its guest is killed
VOLUMES = {
    "journalled": ("luks_format lolmini_gcm", 20),
    "hbsh": ("hbsh_format", 10),
}

# Each boot checks what the last one left, and then writes until it is killed.
GUEST = """set -e
. selftests/lib/disk.sh
load_disk_modules
echo passphrase >/run/key
[ -z "$1" ] || $1 $STREAMCRYPT_DISK /run/key --sector-size 4096
cryptsetup open --key-file /run/key $STREAMCRYPT_DISK vault
# Under HBSH a sector that was never written reads as noise.
[ -z "$1" ] || dd if=/dev/zero of=/dev/mapper/vault bs=4096 conv=fsync \\
    count=$(($(blockdev --getsz /dev/mapper/vault) / 8))
found=$(generations check /dev/mapper/vault 4096)
echo "$found"
set -- $found
exec generations write /dev/mapper/vault 4096 $(($2 + 1))"""


def one_life(prepared, disk, delay, formatter=""):
    """The generations found at boot, and the last that was synced before the kill."""
    command = ["sh", "-c", GUEST, "sh", formatter]
    with guest.start(prepared, command, guest.Options(disk=disk, memory_mib=256)) as running:
        while "synced" not in running.output() and running.running():
            time.sleep(0.01)
        time.sleep(delay)
        running.kill()
        result = running.wait()
    synced = re.findall(r"synced (\d+)\n", result.stdout)
    if result.status is not None or not synced or guest.fault(result.log):
        raise host.Error(f"the guest was not writing:\n{result.stderr}{result.log[-2000:]}")
    oldest, newest = map(int, re.findall(r"found (\d+) (\d+)", result.stdout)[0])
    return oldest, newest, int(synced[-1])


def checks(kind, disk):
    formatter, kills = VOLUMES[kind]
    prepared = system.prepare("uml")
    rng = random.Random(1)
    *_, synced = one_life(prepared, disk, 0.01, formatter)
    torn = 0
    for kill in range(1, MAX_KILLS + 1):
        oldest, newest, next_synced = one_life(prepared, disk, rng.uniform(0, 0.1))
        held = synced <= oldest <= newest <= synced + 1
        yield f"{kind}: kill {kill}", held, f"synced {synced}, found {oldest} to {newest}"
        torn += oldest != newest
        synced = next_synced
        if torn and kill >= kills:
            break
    print(f"# {kind}: {torn} of {kill} kills left both old and new sectors")
    yield f"{kind}: some kill came in the middle of a pass", torn > 0, torn


def main():
    results = []
    for kind in VOLUMES:
        with tempfile.NamedTemporaryFile() as disk:
            disk.truncate(4 << 20)
            results += checks(kind, Path(disk.name))
    return selfcheck.report(results)


host.main(main)
