#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml x86_64* arm64* debug
# timeout: 900
#
# Authenticated volumes: the commands of docs/disks.md, then each algorithm and sector size.
# shellcheck disable=SC2034,SC2317
. selftests/lib/check.sh
. selftests/lib/disk.sh
. selftests/lib/drivers.sh

# The names that docs/disks.md uses
MNT=$work/mnt
KEY=000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f
volume=/dev/mapper/vault
passphrase=$work/passphrase

# Spares the documented commands their questions, and their slow key derivation.
cryptsetup()
{
	# shellcheck disable=SC2086
	case "$*" in
	*--key-file*|close*) ;;
	luksFormat*) set -- "$@" -q $QUICK_KDF --offset 1024 --key-file "$passphrase" ;;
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

documented_luks()
{
	from_docs disks.md Create
	from_docs disks.md Open
	fill
	fails_with "in use" rmmod lol
	from_docs disks.md Close
	from_docs disks.md Open
	compare
	from_docs disks.md Close
}

documented_dmsetup()
{
	from_docs disks.md "Format the device"
	from_docs disks.md "Map it"
	from_docs disks.md "Give every sector a tag"
	mount $volume "$MNT"
	cp "$work/data" "$MNT"
	umount "$MNT"
	from_docs disks.md "Unmap it"
	from_docs disks.md "Map it"
	mount $volume "$MNT"
	cmp "$work/data" "$MNT/data"
	umount "$MNT"
	from_docs disks.md "Unmap it"
}

# Each way of setting up has NAME_create and NAME_open [no_read_workqueue].
luks_create()
{
	metadata=32
	luks_format "$algorithm" "$DEV" "$passphrase" --sector-size "$sector"
	luks_open "$@"
}

luks_open()
{
	cryptsetup open --disable-keyring ${1:+--perf-$1} "$DEV" vault
}

dmsetup_create()
{
	metadata=48
	integrity="integrity $DEV 0 $metadata J 2 block_size:$sector fix_padding"
	dmsetup create vault_dif --table "0 8 $integrity"
	sectors=$(dmsetup status vault_dif | cut -d' ' -f5)
	dmsetup remove vault_dif
	dmsetup_open "$@"
	dd if=/dev/zero of=$volume bs=$((sectors * 512)) count=1 oflag=direct
}

dmsetup_open()
{
	dmsetup create vault_dif --table "0 $sectors $integrity"
	dmsetup create vault --table "0 $sectors crypt capi:$algorithm-random $KEY 0 \
		/dev/mapper/vault_dif 0 $((2 + $#)) integrity:$metadata:aead sector_size:$sector $*"
}

close_volume()
{
	dmsetup remove vault vault_dif
}

holds_a_file_system()
{
	# cryptsetup once took a dash in a name for a mode, and guesses the metadata's size.
	dmsetup table vault | grep " capi:$algorithm-random .* integrity:$metadata:aead"
	mkfs.ext4 -q -O ^has_journal $volume
	mount $volume "$MNT"
	fill
	umount "$MNT"
	close_volume
	"$1_open" no_read_workqueue
	dmsetup table vault | grep no_read_workqueue
	mount $volume "$MNT"
	compare
	umount "$MNT"
}

use_driver()
{
	dmsetup reload vault --table "${table%% capi:*} capi:$1-random ${table#*-random }"
	dmsetup resume vault
}

# Each driver writes a stretch of its own, and then each reads them all.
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

# Whole pages, because busybox's dd gives up O_DIRECT for anything smaller.
read_page()
{
	dd if=$volume of="$work/read" bs=4096 skip="$1" count=1 iflag=direct
}

# Damages a sector's data in page 1, a tag in page 2 and an IV in page 3.
notices_corruption()
{
	dd if="$work/data" of=$volume bs=20k count=1 oflag=direct
	data=$(disk_offset vault_dif 8191 data)
	tag=$(disk_offset vault_dif 8192 metadata)
	close_volume
	for offset in "$data" "$tag" $((tag + 2 * metadata * 4096 / sector - 1)); do
		flip "$DEV" "$offset"
	done
	"$1_open"
	for damaged in 1 2 3; do
		# A direct read gets EILSEQ where a buffered one gets EIO.
		fails_with "incomplete multibyte" read_page $damaged
		[ ! -s "$work/read" ]
	done
	for intact in 0 4; do
		read_page $intact
		dd if="$work/data" bs=4096 skip=$intact count=1 | cmp - "$work/read"
	done
}

# exercise luks|dmsetup ALGORITHM SECTOR_SIZE
exercise()
{
	algorithm=$2 sector=$3
	"$1_create"
	holds_a_file_system "$1"
	case $sector in
	512) notices_corruption "$1" ;;
	4096) crosses_drivers ;;
	esac
}

briefly()
{
	algorithm=$1 sector=$2
	luks_create no_read_workqueue
	crosses_drivers
	notices_corruption luks
}

refuses_long_iv()
{
	fails_with "reload ioctl" luks_format loldouble_gcm "$DEV" "$passphrase"
}

load_disk_modules
mkdir "$MNT"
echo "a test's passphrase" >"$passphrase"
disk_size=2097152
head -c 131072 /dev/urandom >"$work/data"
head -c $disk_size /dev/urandom >"$work/more"

# Each of these costs an emulated guest seconds, so the targets share them out.
case $STREAMCRYPT_TARGET in
uml | x86_64) on_disk "the documented LUKS2 commands" documented_luks ;;
esac
case $STREAMCRYPT_TARGET in
uml | *-6.1 | *-latest) on_disk "the documented dmsetup commands" documented_dmsetup ;;
*) on_disk "luks snowvi_nmh 512" briefly snowvi_nmh 512 ;;
esac
guest_is_slow && finish

for size in 512 4096; do
	for name in lolmini_gcm lolmini_nmh loldouble_gcm_iv16 snowv_gcm snowv_nmh snowvi_gcm \
		snowvi_nmh snow5g_nca4; do
		on_disk "luks $name $size" exercise luks $name $size
	done
	for name in loldouble_gcm loldouble_nmh; do
		on_disk "dmsetup $name $size" exercise dmsetup $name $size
	done
done
on_disk "LUKS2 refuses a 32-byte IV" refuses_long_iv
finish
