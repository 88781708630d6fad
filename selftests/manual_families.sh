#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml
#
# The commands of the pages on LowMC, LESCA and the LFSR tool, from a fresh boot.
# shellcheck disable=SC2034,SC2317
. selftests/lib/check.sh

lowmc_disk()
{
	truncate -s 64k "$work/disk"
	modprobe loop
	DEV=$(losetup -f)
	losetup "$DEV" "$work/disk"
	trap 'dmsetup remove vault; losetup -d "$DEV"' EXIT
	KEY=$(od -An -v -tx1 -N32 /dev/urandom | tr -d ' \n')
	from_docs lowmc.md "A disk"
	dd if=COPYING of=/dev/mapper/vault bs=4096 count=1 oflag=direct
	cmp -n 4096 COPYING /dev/mapper/vault
	fails_with differ cmp -n 4096 COPYING "$work/disk"
}

lesca()
{
	from_docs lesca.md Use
	afalg bind skcipher lesca
}

# The page shortens one line with dots.
lfsr()
{
	from_docs lfsr.md "Checking a register" >"$work/printed"
	sed -n '/^terms:/,/^verdict:/{s/ \.\.\.$//;p}' docs/lfsr.md >"$work/shown"
	[ "$(grep -cFf "$work/shown" "$work/printed")" = 3 ]
}

check "a LowMC disk" lowmc_disk
check "LESCA loads" lesca
check "the LFSR tool prints what the page shows" lfsr
finish
