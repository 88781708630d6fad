#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml x86_64* arm64* debug
#
# The LUKS2 volumes of docs/format.md, written on x86-64, must open everywhere and for ever.
# shellcheck disable=SC2317
. selftests/lib/check.sh
. selftests/lib/disk.sh

# opens IMAGE CIPHER
opens()
{
	zcat "vectors/$1-luks2.img.gz" >"$work/disk"
	printf streamcrypt | cryptsetup open --key-file - "$work/disk" frozen
	trap 'cryptsetup close frozen' EXIT
	dmsetup table frozen | grep " $2 "
	dd if=/dev/mapper/frozen of="$work/read" bs=16k count=1 iflag=direct
	seq 9999 | head -c 16384 | cmp - "$work/read"
}

load_disk_modules
check "the frozen authenticated volume holds its text" opens lolmini-gcm capi:lolmini_gcm-random
check "the frozen HBSH volume holds its text" opens hbsh-loldouble-x4 $HBSH_CIPHER
finish
