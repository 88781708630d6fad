# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh
# Encrypted volumes, for the tests and the demo.

# Keeps key derivation from taking seconds and a gigabyte. Not for real passphrases.
QUICK_KDF="--pbkdf pbkdf2 --pbkdf-force-iterations 1000"

HBSH_CIPHER=loldouble_x4-hbsh-plain64

load_disk_modules()
{
	modprobe -a loop dm-crypt dm-integrity ext4 && mkdir -p /run/cryptsetup
}

# small_luks CIPHER DEVICE KEY_FILE [OPTION...]: with a header of 256 KiB, not 16 MiB.
small_luks()
{
	cipher=$1 device=$2 key_file=$3
	shift 3
	# shellcheck disable=SC2086
	cryptsetup luksFormat -q --type luks2 --cipher "$cipher" --key-size 256 $QUICK_KDF \
		--luks2-keyslots-size 128k --offset 512 --key-file "$key_file" "$@" "$device"
}

# luks_format ALGORITHM DEVICE KEY_FILE [OPTION...]: an authenticated volume.
luks_format()
{
	cipher=$1-random
	shift
	small_luks "$cipher" "$@" --integrity aead
}

# hbsh_format DEVICE KEY_FILE [OPTION...]
hbsh_format()
{
	small_luks $HBSH_CIPHER "$@"
}

# disk_offset INTEGRITY_DEVICE BYTE data|metadata: where on the disk that byte of the volume is,
# or its sector's tag and IV. After a superblock and the journal, runs of each alternate.
disk_offset()
{
	dmsetup table "$1" | awk -v byte="$2" -v part="$3" '{
		option["block_size"] = 512
		for (i = 9; i <= NF; i++) {
			split($i, pair, ":")
			option[pair[1]] = pair[2]
		}
		data_run = option["interleave_sectors"] * 512
		padding = "fix_padding" in option ? 4096 : 131072
		metadata_run = int((data_run / option["block_size"] * $6 - 1) / padding + 1) * padding
		start = ($5 + 8 + option["journal_sectors"]) * 512
		start += int(byte / data_run) * (metadata_run + data_run)
		byte %= data_run
		if (part == "data")
			printf "%.0f\n", start + metadata_run + byte
		else
			printf "%.0f\n", start + int(byte / option["block_size"]) * $6
	}'
}

# flip FILE OFFSET: inverts one bit.
flip()
{
	old=$(dd if="$1" bs=1 skip="$2" count=1 status=none | od -An -tu1)
	printf %b "\\0$(printf %o $((old ^ 1)))" |
		dd of="$1" bs=1 seek="$2" conv=notrunc,fsync status=none
}
