#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml
#
# The commands of docs/disks.md that dm_crypt.sh leaves out, from a fresh boot.
# shellcheck disable=SC2317
. selftests/lib/check.sh
. selftests/lib/volume.sh

write_a_file()
{
	from_docs disks.md Open
	cp COPYING "$MNT"
	from_docs disks.md Close
}

# reads_it_with CIPHER
reads_it_with()
{
	from_docs disks.md Open
	dmsetup table vault | grep " crypt $1 "
	cmp COPYING "$MNT/COPYING"
	from_docs disks.md Close
}

authenticated()
{
	from_docs disks.md "Create with authentication"
	write_a_file
	reads_it_with capi:loldouble_x4_gcm-random
}

moved()
{
	from_docs disks.md Create
	write_a_file
	reads_it_with loldouble_x4-hbsh-plain64
	from_docs disks.md "Move to AES"
	reads_it_with aes-xts-plain64
}

swap()
{
	from_docs disks.md Swap
	trap 'cryptsetup close swap' EXIT
	grep -q SWAPSPACE2 /dev/mapper/swap
	fails_with '^0$' grep -c SWAPSPACE2 "$DEV"
}

on_disk "an authenticated volume" authenticated
on_disk "an HBSH volume, moved to AES" moved
on_disk "swap" swap
finish
