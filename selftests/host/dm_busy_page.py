#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# targets: x86_64
# long: it boots a guest of its own, with two CPUs
# timeout: 900
"""dm-crypt encrypts cached pages that another CPU may still be writing to.

That may cost only the bytes that changed, so the rest of an HBSH sector must survive.
"""

from testbed import guest, host, selfcheck, system

ROUNDS = 500
SCRIPT = f"""set -e
. selftests/lib/disk.sh
load_disk_modules
cd /run
echo "a test's passphrase" >passphrase
truncate -s 2M disk
hbsh_format disk passphrase --sector-size 4096
cryptsetup open --key-file passphrase disk vault
mkfs.ext4 -q -b 4096 -O ^has_journal /dev/mapper/vault
mkdir vault
mount /dev/mapper/vault vault
busy_page vault/file /dev/mapper/vault {ROUNDS}"""


def checks():
    result = guest.run(system.prepare("x86_64"), ["sh", "-c", SCRIPT], guest.Options(cpus=2))
    yield (f"ext4 on HBSH: none of {ROUNDS} writebacks damages a sector",
           result.ok and result.stdout.endswith("damaged: 0\n"), result)


host.main(lambda: selfcheck.report(list(checks())))
