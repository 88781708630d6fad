#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml
#
# The commands of docs/disks.md that dm_crypt.sh leaves out, from a fresh boot.
# shellcheck disable=SC2034,SC2317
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

luks1()
{
	data_offset=4096
	from_docs disks.md LUKS1
	cryptsetup open "$DEV" vault
	mkfs.ext4 -q $volume
	cryptsetup close vault
	write_a_file
	reads_it_with loldouble_x4-hbsh-plain64
	cd "$work"
	from_docs disks.md "Move to AES"
	cd -
	reads_it_with aes-xts-plain64
}

from_aes()
{
	cryptsetup luksFormat -q --pbkdf argon2id --pbkdf-memory 32 --pbkdf-force-iterations 4 \
		--sector-size 512 --offset 4096 --key-file "$passphrase" "$DEV"
	cryptsetup open "$DEV" vault
	mkfs.ext4 -q $volume
	cryptsetup close vault
	write_a_file
	cd "$work"
	from_docs disks.md "Move from AES"
	cd -
	reads_it_with loldouble_x4-hbsh-plain64
	fails_with "Unable to use cipher" cryptsetup convert --type luks2 "$DEV"
}

timed()
{
	unset -f cryptsetup
	from_docs disks.md "Compare speeds" | grep -E "loldouble_x4-hbsh +256b( +[0-9.]+ MiB/s){2}"
}

listed_errors()
{
	fails_with "Failed to setup dm-crypt key mapping" \
		cryptsetup luksFormat -c $HBSH_CIPHER -s 512 "$DEV"
	cryptsetup luksFormat -c loldouble_x4_gcm-random -s 256 "$DEV"
	fails_with "Unsupported device integrity configuration" cryptsetup open "$DEV" vault
	fails_with "Device wipe error" \
		cryptsetup luksFormat -c loldouble_x4_gcm-plain64 --integrity aead -s 256 "$DEV"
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
on_disk "the errors that the page lists" listed_errors
check "cryptsetup benchmark" timed
# LUKS1's header takes 2 MiB.
disk_size=4194304
on_disk "a LUKS1 volume, moved to AES" luks1
on_disk "an AES volume, moved to HBSH" from_aes
finish
