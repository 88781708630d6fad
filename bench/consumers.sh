#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
#
# Usage: consumers.sh ROUNDS MIB SETUP...
# The guest's half of bench/consumers.py. A SETUP is KIND:ALGORITHM:KEY_BYTES:IV_BYTES,
# where KIND is aead (every consumer), journalled or plain64 (a disk only). Takes
# them in turn, so that noise falls on all alike, and prints lines of
# "KIND ALGORITHM CONSUMER GBIT_S".
set -eu
[ -n "${STREAMCRYPT_TARGET:-}" ] || { echo "this is for a guest: run make bench-consumers" >&2; exit 1; }
. selftests/lib/esp.sh

rounds=$1 mib=$2
shift 2

# take SETUP: sets its four variables, and $volume to the next disk's name
take()
{
	IFS=: read -r kind algorithm key_bytes iv_bytes <<-EOF
		$1
	EOF
	disk=$((disk + 1))
	volume=bench$disk
}

make_volume()
{
	local sectors=$((mib * 2048)) meta=$((16 + iv_bytes)) device=/dev/ram$disk
	local ivs=plain64 options='1 sector_size:4096'

	if [ "$kind" != plain64 ]; then
		# An aead goes without the journal, which doubles the writes and hides the cipher.
		local mode=D

		[ "$kind" = aead ] || mode=J
		dmsetup create "$volume-tags" \
			--table "0 $sectors integrity $device 0 $meta $mode 1 block_size:4096"
		device=/dev/mapper/$volume-tags
		ivs=random options="2 integrity:$meta:aead sector_size:4096"
	fi
	dmsetup create "$volume" --table \
		"0 $sectors crypt capi:$algorithm-$ivs $(esp_key "$key_bytes") 0 $device 0 $options"
	# A RAM disk allocates its pages when they are first written.
	throughput write "$mib" "/dev/mapper/$volume" >/dev/null
}

# sample CONSUMER COMMAND...
sample()
{
	local consumer="$1" rate

	shift
	rate=$("$@")
	echo "$kind $algorithm $consumer $rate"
}

sample_esp()
{
	local template=esp

	[ "$algorithm" != 'gcm(aes)' ] || template=rfc4106
	esp_plan "$template($algorithm)" $((key_bytes + iv_bytes - 8)) transport
	esp_flush
	esp_apply left
	esp_apply right
	# shellcheck disable=SC2154
	sample esp tcp_bulk left right "$right" $(((mib + 3) / 4))
}

modprobe -a aesni-intel chacha-x86_64
# dm-integrity sizes its journal by the device; unwritten sectors cost no memory.
modprobe brd rd_nr=$# rd_size=$((512 * 1024))
esp_network_up
disk=-1
for setup in "$@"; do
	take "$setup"
	make_volume
done

for _ in $(seq "$rounds"); do
	disk=-1
	for setup in "$@"; do
		take "$setup"
		sample write throughput write "$mib" "/dev/mapper/$volume"
		sample read throughput read "$mib" "/dev/mapper/$volume"
		if [ "$kind" = aead ]; then
			sample af_alg throughput seal "$mib" "$algorithm" "$iv_bytes"
			sample_esp
		fi
	done
done
cat /proc/crypto
