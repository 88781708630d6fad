#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
#
# Usage: consumers.sh ROUNDS MIB AEAD:IV_BYTES...
# The guest's half of bench/consumers.py. Takes the AEADs in turn, so that
# noise falls on all alike, and prints lines of "CONSUMER AEAD GBIT_S".
set -eu
[ -n "${STREAMCRYPT_TARGET:-}" ] || { echo "this is for a guest: run make bench-consumers" >&2; exit 1; }
. selftests/lib/esp.sh

rounds=$1 mib=$2
shift 2

# make_volume NAME DEVICE AEAD IV_BYTES
# No journal, which would double the writes and hide the cipher further.
make_volume()
{
	local meta=$((16 + $4)) sectors=$((mib * 2048))
	local integrity="integrity $2 0 $meta D 1 block_size:4096"

	dmsetup create "$1-tags" --table "0 $sectors $integrity"
	dmsetup create "$1" --table "0 $sectors crypt capi:$3-random $(esp_key 32) 0 \
		/dev/mapper/$1-tags 0 2 integrity:$meta:aead sector_size:4096"
	# A RAM disk allocates its pages when they are first written.
	throughput write "$mib" "/dev/mapper/$1" >/dev/null
}

# sample CONSUMER COMMAND...
sample()
{
	local consumer="$1" rate

	shift
	rate=$("$@")
	echo "$consumer $aead $rate"
}

modprobe aesni-intel
modprobe brd rd_nr=$# rd_size=$(((mib + mib / 4 + 32) * 1024))
esp_network_up
disk=0
for entry in "$@"; do
	make_volume "bench$disk" "/dev/ram$disk" "${entry%:*}" "${entry#*:}"
	disk=$((disk + 1))
done

for _ in $(seq "$rounds"); do
	disk=0
	for entry in "$@"; do
		aead=${entry%:*} iv=${entry#*:}
		sample af_alg throughput seal "$mib" "$aead" "$iv"
		sample disk_write throughput write "$mib" "/dev/mapper/bench$disk"
		sample disk_read throughput read "$mib" "/dev/mapper/bench$disk"
		disk=$((disk + 1))

		case $aead in
		'gcm(aes)') esp_plan "rfc4106($aead)" $((32 + iv - 8)) transport ;;
		*) esp_plan "esp($aead)" $((32 + iv - 8)) transport ;;
		esac
		esp_flush
		esp_apply left
		esp_apply right
		# shellcheck disable=SC2154
		sample esp tcp_bulk left right "$right" $(((mib + 3) / 4))
	done
done
cat /proc/crypto
