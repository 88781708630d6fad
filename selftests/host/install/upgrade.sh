#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# Usage: upgrade.sh COMMAND...
# In a guest: runs that upgrade while a volume is open. Prints "NAME: what was seen".
set -eu
. selftests/lib/disk.sh

# intact TITLE: reads from the disk, not from memory
intact()
{
	sync
	echo 3 >/proc/sys/vm/drop_caches
	cmp /run/text /run/vault/before && cmp /run/text /run/vault/after && echo "$1: intact"
}

load_disk_modules
mkdir /run/vault
truncate -s 12M /run/disk
head -c 300000 /dev/urandom >/run/text
echo secret >/run/key
luks_format lolmini_gcm /run/disk /run/key --sector-size 4096 >&2
cryptsetup open --key-file /run/key /run/disk vault
mkfs.ext4 -q /dev/mapper/vault
mount /dev/mapper/vault /run/vault
cp /run/text /run/vault/before
sync
echo "before: $(cat /sys/module/lol/version)"

"$@"

modprobe snowvi || echo "mixed: $(dmesg | grep 'snowvi:' | xargs)"
cp /run/text /run/vault/after
intact "while open"
echo "copies: $(for name in streamcrypt lol snowvi; do
	find "/lib/modules/$(uname -r)/" -name "$name.ko*" | wc -l
done | xargs)"

umount /run/vault
cryptsetup close vault
rmmod lol streamcrypt
cryptsetup open --key-file /run/key /run/disk vault
mount /dev/mapper/vault /run/vault
modprobe snowvi
echo "after: $(cd /sys/module && cat streamcrypt/version lol/version snowvi/version | xargs)"
intact reopened
