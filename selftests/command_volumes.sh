#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml
#
# streamcrypt status finds the dm-crypt volumes that repeat keystream, and shows no key.
# shellcheck disable=SC2317
. selftests/lib/check.sh
. selftests/lib/disk.sh
. selftests/lib/command.sh

SECRET=5ec2e75ec2e75ec2e75ec2e75ec2e700

# volume STATUS CIPHER [KEY_BYTES]: the second target of a device, after one that is not ours.
volume()
{
	secret=$(for n in $(seq $((${3:-32} / 16))); do printf "${SECRET%00}%02d" "$n"; done)
	printf '%s\n' "0 8 linear $loop 0" "8 8 crypt $2 $secret 0 $loop 8" | dmsetup create vault
	trap 'dmsetup remove vault' EXIT
	report "$1"
	grep -ci 5ec2e7 said | grep -qx 0
	case $1:$2 in
	1:*) grep -qF "error: vault uses $2," said ;;
	*:aes*) said "no volume uses our ciphers" ;;
	*) grep -qxF "  vault uses $2" said ;;
	esac
}

# aead_volume STATUS IV_MODE METADATA_BYTES
aead_volume()
{
	dd if=/dev/zero of="$loop" bs=4096 count=1 conv=fsync
	echo "0 8 integrity $loop 0 $3 D 0" | dmsetup create tags
	trap 'dmsetup remove vault tags' EXIT
	echo "0 8 crypt capi:lolmini_gcm-$2 $SECRET$SECRET 0 /dev/mapper/tags 0 1 integrity:$3:aead" |
		dmsetup create vault
	report "$1"
	said "vault uses capi:lolmini_gcm-$2"
}

load_disk_modules
truncate -s 4M disk
loop=$(losetup -f)
losetup "$loop" disk

for cipher in capi:lolmini-plain64 capi:snowv-generic-plain64be capi:snow5g-benbi \
	capi:loldouble_x4-plain capi:lolmini; do
	check "$cipher is an error" volume 1 "$cipher"
done
check "counter mode over LowMC is an error" volume 1 lowmc_128_3_287-ctr-plain64 16
check "an AEAD with sector numbers is an error" aead_volume 1 plain64 16
check "an AEAD with random IVs is sound" aead_volume 0 random 32
for cipher in loldouble_x4-hbsh-plain64 capi:hbsh-loldouble_x4-generic-plain64 \
	lowmc_128_3_287-xts-plain64 aes-ctr-plain64; do
	check "$cipher is no error" volume 0 "$cipher"
done
losetup -d "$loop"
finish
