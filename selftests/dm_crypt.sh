#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml x86_64* arm64* debug
# timeout: 900
#
# Authenticated volumes: the commands of docs/disks.md, what cryptsetup refuses to do with one,
# and each algorithm and sector size.
# shellcheck disable=SC2034,SC2317
. selftests/lib/check.sh
. selftests/lib/volume.sh

KEY=000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f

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

refuses_upkeep()
{
	luks_format loldouble_x4_gcm "$DEV" "$passphrase" --sector-size 4096
	fails_with "Discard/TRIM is not supported" cryptsetup open --allow-discards "$DEV" vault
	fails_with "integrity profile is not supported" \
		cryptsetup reencrypt -q --cipher aes-xts-plain64 "$DEV"
	cryptsetup open "$DEV" vault
	fails_with "Unsupported parameters" cryptsetup resize --size 256 vault
}

# What a crypttab line with the option "swap" asks for
refuses_swap()
{
	fails_with "reload ioctl" cryptsetup open --type plain --cipher loldouble_x4_gcm-random \
		--key-size 256 --key-file /dev/urandom "$DEV" vault
}

# Hardened systems block this module, through which luksFormat probes an AEAD.
needs_algif_aead()
{
	luks_format loldouble_x4_gcm "$DEV" "$passphrase" --sector-size 4096
	rmmod algif_aead
	mkdir -p /run/modprobe.d
	trap 'rm /run/modprobe.d/blocked.conf' EXIT
	echo "install algif_aead /bin/false" >/run/modprobe.d/blocked.conf
	cryptsetup open "$DEV" vault
	read_page 0
	close_volume
	fails_with "is not available" luks_format loldouble_x4_gcm "$DEV" "$passphrase"
	hbsh_format "$DEV" "$passphrase"
}

# Each of these costs an emulated guest seconds, so the targets share them out.
case $STREAMCRYPT_TARGET in
uml | x86_64) on_disk "the documented LUKS2 commands" documented_luks ;;
esac
case $STREAMCRYPT_TARGET in
uml | *-6.1 | *-latest) on_disk "the documented dmsetup commands" documented_dmsetup ;;
*) on_disk "luks snowvi_nmh 512" briefly snowvi_nmh 512 ;;
esac
# The kernels that we build have algif_aead built in.
[ "$STREAMCRYPT_TARGET" != x86_64 ] ||
	on_disk "only formatting needs algif_aead" needs_algif_aead
guest_is_slow && finish

for size in 512 4096; do
	for name in loldouble_x4_gcm lolmini_gcm lolmini_nmh loldouble_gcm_iv16 snowv_gcm \
		snowv_nmh snowvi_gcm snowvi_nmh snow5g_nca4; do
		on_disk "luks $name $size" exercise luks $name $size
	done
	for name in loldouble_gcm loldouble_nmh; do
		on_disk "dmsetup $name $size" exercise dmsetup $name $size
	done
done
on_disk "LUKS2 refuses a 32-byte IV" refuses_long_iv
on_disk "cryptsetup refuses discards, reencrypt and resize" refuses_upkeep
on_disk "plain mode, as for swap, is refused" refuses_swap
finish
