# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh disable=SC2154
# A scratch volume named vault, for the tests of both kinds of disk. Needs check.sh.
. selftests/lib/disk.sh
. selftests/lib/drivers.sh

# The names that docs/disks.md uses
MNT=$work/mnt
volume=/dev/mapper/vault
passphrase=$work/passphrase

# Spares the documented commands their questions, and their slow key derivation.
cryptsetup()
{
	# shellcheck disable=SC2086
	case "$*" in
	*--key-file*|close*) ;;
	luksFormat*) set -- "$@" -q $QUICK_KDF --offset "${data_offset:-1024}" --key-file "$passphrase" ;;
	luksConvertKey*|reencrypt*) set -- "$@" $QUICK_KDF --key-file "$passphrase" ;;
	*) set -- "$@" --key-file "$passphrase" ;;
	esac
	command cryptsetup "$@"
}

# on_disk NAME COMMAND...: a check with a blank $DEV.
on_disk()
{
	truncate -s "$disk_size" "$work/disk"
	DEV=$(losetup -f)
	losetup "$DEV" "$work/disk"
	check "$@"
	umount "$MNT" 2>/dev/null
	dmsetup remove vault vault_dif 2>/dev/null
	losetup -d "$DEV"
	rm "$work/disk"
}

# Writes until the file system is full.
fill()
{
	cp "$work/data" "$MNT/first"
	fails_with "No space" cp "$work/more" "$MNT/rest"
	filled=$(stat -c %s "$MNT/rest")
}

compare()
{
	cmp "$work/data" "$MNT/first"
	[ "$filled" -gt 0 ]
	head -c "$filled" "$work/more" | cmp - "$MNT/rest"
}

# use_driver NAME: swaps it into $table, whose cipher is capi:ALGORITHM-IV or CIPHER-MODE-IV.
use_driver()
{
	echo "$table" | sed "s/ crypt [^ ]*-/ crypt capi:$1-/" | dmsetup reload vault
	dmsetup resume vault
}

# Each driver of $algorithm writes a stretch of its own, and then each reads them all.
crosses_drivers()
{
	table=$(dmsetup table --showkeys vault)
	drivers=$(drivers_of "$algorithm")
	stretches=0
	for driver in $drivers; do
		use_driver "$driver"
		dd if="$work/data" of=$volume bs=16k skip=$stretches seek=$stretches count=1 \
			oflag=direct
		stretches=$((stretches + 1))
	done
	[ $stretches -gt 0 ]
	for driver in $drivers; do
		use_driver "$driver"
		dd if=$volume of="$work/read" bs=$((stretches * 16384)) count=1 iflag=direct
		cmp -n $((stretches * 16384)) "$work/read" "$work/data"
	done
}

load_disk_modules
mkdir "$MNT"
echo "a test's passphrase" >"$passphrase"
disk_size=2097152
head -c 131072 /dev/urandom >"$work/data"
head -c $disk_size /dev/urandom >"$work/more"
