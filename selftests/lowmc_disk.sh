#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml x86_64* arm64* debug
# xts(lowmc_128_3_287) under dm-crypt, as docs/lowmc.md sets it up.

# shellcheck source=/dev/null
. "$KTAP_HELPERS"
. selftests/lib/drivers.sh

KEY=303132333435363738393a3b3c3d3e3f404142434445464748494a4b4c4d4e4f
WRONG_KEY=ff${KEY#??}
SIZE=32768

work=$(mktemp -d /run/lowmc.XXXXXX)
# The same key as bytes
printf '0123456789:;<=>?@ABCDEFGHIJKLMNO' > "$work/key"
seq 100000 | head -c $SIZE > "$work/text"
head -c $SIZE /dev/zero > "$work/image"
modprobe -a loop dm-crypt 2>/dev/null
dev=$(losetup -f) && losetup "$dev" "$work/image" || exit 1
trap 'dmsetup remove vault 2>/dev/null; losetup -d "$dev"; rm -r "$work"' EXIT

# open_vault KEY OPTION...
open_vault()
{
	key=$1
	shift
	dmsetup create vault --table "0 $(blockdev --getsz "$dev") crypt \
		capi:xts(lowmc_128_3_287)-plain64 $key 0 $dev 0 $# $*" &&
		dmsetup mknodes vault
}

close_vault()
{
	dmsetup remove --retry vault
}

# holds_text KEY OPTION...
holds_text()
{
	open_vault "$@" || exit 1
	cmp -s "$work/text" /dev/mapper/vault
	same=$?
	close_vault || exit 1
	return $same
}

# The bytes at offset 4096 must be what the generic driver makes of that sector.
sector_is_xts()
{
	dd if="$work/text" bs="$1" skip=$((4096 / $1)) count=1 status=none > "$work/sector"
	kcapi-enc -q -e -c 'xts(ecb-lowmc_128_3_287-generic)' --keyfd 3 \
		--iv 08000000000000000000000000000000 -i "$work/sector" \
		3< "$work/key" > "$work/expected" &&
		dd if="$dev" bs="$1" skip=$((4096 / $1)) count=1 iflag=direct status=none |
		cmp - "$work/expected"
}

# round_trip SECTOR_SIZE OPTION...
round_trip()
{
	sector=$1
	shift
	open_vault $KEY "sector_size:$sector" "$@" &&
		dd if="$work/text" of=/dev/mapper/vault bs=4096 conv=fsync status=none &&
		close_vault &&
		sector_is_xts "$sector" &&
		holds_text $KEY "sector_size:$sector" "$@"
}

wrong_key_reads_noise()
{
	! holds_text "$WRONG_KEY" sector_size:512
}

check()
{
	name=$1
	shift
	if "$@"; then
		ktap_test_pass "$name"
	else
		ktap_test_fail "$name"
	fi
}

ktap_print_header
if guest_is_slow; then ktap_set_plan 1; else ktap_set_plan 4; fi
check "4096-byte sectors, loading the module by name" round_trip 4096
if ! guest_is_slow; then
	check "without workqueues" round_trip 1024 no_read_workqueue no_write_workqueue
	check "512-byte sectors" round_trip 512
	check "a wrong key reads noise" wrong_key_reads_noise
fi
ktap_finished
