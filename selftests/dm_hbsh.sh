#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml x86_64* arm64* debug
# timeout: 900
#
# HBSH volumes with stock tools: all that an admin does with aes-xts-plain64.
# shellcheck disable=SC2034,SC2317
. selftests/lib/check.sh
. selftests/lib/volume.sh

algorithm='hbsh(loldouble_x4)'
NO_QUEUES="--perf-no_read_workqueue --perf-no_write_workqueue"
# With delayed allocation, ext4 in 6.1 can zero part of a file that fills it, under AES too.
MOUNT_OPTIONS=nodelalloc
# Where the wrapper of cryptsetup in volume.sh starts the data
DATA_OFFSET=$((1024 * 512))

# create SECTOR_SIZE [OPTION...]: formats, and opens with those options.
create()
{
	cryptsetup luksFormat --cipher loldouble_x4-hbsh-plain64 --key-size 256 \
		--sector-size "$1" "$DEV"
	shift
	cryptsetup open "$@" "$DEV" vault
	dmsetup table vault | grep " crypt $HBSH_CIPHER "
}

make_file_system()
{
	mkfs.ext4 -q -O ^has_journal -E nodiscard $volume
	mount -o $MOUNT_OPTIONS $volume "$MNT"
}

# reopen [OPTION...]: so that nothing is read from a cache.
reopen()
{
	umount "$MNT"
	cryptsetup close vault
	cryptsetup open "$@" "$DEV" vault
	mount -o $MOUNT_OPTIONS $volume "$MNT"
}

# shellcheck disable=SC2086
holds_a_file_system()
{
	create "$1"
	[ "$(blockdev --getss $volume)" = "$1" ]
	make_file_system
	fill
	reopen $NO_QUEUES
	dmsetup table vault | grep "no_read_workqueue no_write_workqueue"
	compare
	rm "$MNT/first" "$MNT/rest"
	fill
	reopen
	compare
}

every_driver()
{
	create "$1" --disable-keyring
	crosses_drivers
}

# The backing file has a hole wherever the loop device saw a discard.
trims()
{
	create 4096 --allow-discards
	make_file_system
	fill
	sync
	rm "$MNT/rest"
	sync
	before=$(stat -c %b "$work/disk")
	fstrim "$MNT"
	[ $(((before - $(stat -c %b "$work/disk")) * 512)) -gt $((filled / 2)) ]
	reopen
	cmp "$work/data" "$MNT/first"
}

grows_while_mounted()
{
	create 4096
	make_file_system
	truncate -s $((disk_size + 262144)) "$work/disk"
	losetup -c "$DEV"
	cryptsetup resize vault
	[ "$(blockdev --getsize64 $volume)" = $((disk_size + 262144 - DATA_OFFSET)) ]
	# The kernels that we build let nothing write to a mounted device, resize2fs included.
	umount "$MNT"
	resize2fs -f $volume
	mount -o $MOUNT_OPTIONS $volume "$MNT"
	fill
	[ $((filled + $(stat -c %s "$work/data"))) -gt $((disk_size - DATA_OFFSET)) ]
	reopen
	compare
}

# shellcheck disable=SC2086
refreshes_while_mounted()
{
	create 4096
	make_file_system
	cryptsetup refresh --allow-discards $NO_QUEUES vault
	dmsetup table vault | grep "allow_discards .*no_read_workqueue no_write_workqueue"
	fill
	reopen
	compare
}

# What a crypttab line with the option "swap" asks for
open_with_random_key()
{
	cryptsetup open --type plain --cipher loldouble_x4-hbsh-plain64 --key-size 256 \
		--sector-size 4096 --key-file /dev/urandom "$DEV" vault
}

forgets_a_random_key()
{
	open_with_random_key
	dd if="$work/data" of=$volume bs=128k oflag=direct
	dd if=$volume bs=128k count=1 iflag=direct | cmp - "$work/data"
	cryptsetup close vault
	open_with_random_key
	dd if=$volume of="$work/read" bs=128k count=1 iflag=direct
	fails_with differ cmp "$work/read" "$work/data"
}

swaps()
{
	open_with_random_key
	mkswap $volume
	swapon $volume
	trap 'swapoff $volume' EXIT
	grep -q "^/dev/.*partition" /proc/swaps
}

benchmark()
{
	command cryptsetup benchmark --cipher loldouble_x4-hbsh-plain64 --key-size 256
}

is_benchmarked()
{
	benchmark | grep -E "loldouble_x4-hbsh +256b( +[0-9.]+ MiB/s){2}"
}

# Up to 2.8.6, cryptsetup takes no cipher that it does not know as the new one.
reencrypts_to_aes()
{
	create 4096
	make_file_system
	fill
	umount "$MNT"
	cryptsetup close vault
	# shellcheck disable=SC2086
	fails_with "Unable to use cipher" cryptsetup reencrypt -q $QUICK_KDF "$DEV"
	# shellcheck disable=SC2086
	cryptsetup reencrypt -q $QUICK_KDF --cipher aes-xts-plain64 --key-size 512 "$DEV"
	rmmod lol
	cryptsetup open "$DEV" vault
	dmsetup table vault | grep " crypt aes-xts-plain64 "
	mount -o $MOUNT_OPTIONS $volume "$MNT"
	compare
}

# changed_bytes FILE FILE SECTOR: how many differ in that sector of 4096 bytes.
changed_bytes()
{
	cmp -l "$1" "$2" | awk -v sector="$3" 'int(($1 - 1) / 4096) == sector { n++ } END { print n + 0 }'
}

# only_scrambles FILE FILE SECTOR: of three. By chance one byte in 256 stays as it was.
only_scrambles()
{
	for sector in 0 1 2; do
		changed=$(changed_bytes "$1" "$2" $sector)
		if [ $sector = "$3" ]; then
			[ "$changed" -gt 4032 ]
		else
			[ "$changed" = 0 ]
		fi
	done
}

# write_and_peek TEXT CIPHERTEXT
write_and_peek()
{
	dd if="$1" of=$volume bs=12k count=1 oflag=direct
	dd if="$DEV" of="$2" bs=4096 skip=$((DATA_OFFSET / 4096)) count=3 iflag=direct
}

one_bit_changes_one_whole_sector()
{
	create 4096
	head -c 12288 "$work/data" | tee "$work/old" >"$work/new"
	flip "$work/new" 5000
	write_and_peek "$work/old" "$work/old.raw"
	write_and_peek "$work/new" "$work/new.raw"
	only_scrambles "$work/old.raw" "$work/new.raw" 1

	flip "$DEV" $((DATA_OFFSET + 9000))
	dd if=$volume of="$work/read" bs=12k count=1 iflag=direct
	only_scrambles "$work/new" "$work/read" 2
}

# The runner lifts Linux 7.3's allow-list for AF_ALG. These volumes must not need that.
restrict=/proc/sys/crypto/af_alg_restrict
[ ! -e $restrict ] || echo 1 >$restrict

on_disk "ext4 on 4096-byte sectors" holds_a_file_system 4096
if [ -e /proc/swaps ]; then
	on_disk "swap" swaps
else
	ktap_test_skip "swap: this kernel has none"
fi
if [ -e $restrict ]; then
	check "only the benchmark needs the allow-list lifted" fails_with "not available" benchmark
	echo 0 >$restrict
fi
# AF_ALG cuts messages differently in these.
case $STREAMCRYPT_TARGET in
uml | x86_64-6.1 | x86_64-latest) check "cryptsetup benchmark" is_benchmarked ;;
esac
guest_is_slow && finish

on_disk "ext4 on 512-byte sectors" holds_a_file_system 512
on_disk "every driver on 512-byte sectors" every_driver 512
on_disk "every driver on 4096-byte sectors" every_driver 4096
on_disk "one bit changes one whole sector, both ways" one_bit_changes_one_whole_sector
on_disk "fstrim" trims
on_disk "resize" grows_while_mounted
on_disk "refresh" refreshes_while_mounted
on_disk "plain mode with a random key" forgets_a_random_key
on_disk "reencrypt to AES, but not to a new key" reencrypts_to_aes
finish
