#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml x86_64
#
# streamcrypt status finds the dm-crypt volumes whose IVs or tweaks repeat or that hold /boot.
# It shows no key.
# shellcheck disable=SC2317
. selftests/lib/check.sh
. selftests/lib/disk.sh
. selftests/lib/command.sh

SECRET=5ec2e75ec2e75ec2e75ec2e75ec2e700

# volumes STATUS CIPHER...: each is the second target of a device, after one that is not ours.
volumes()
{
	wanted=$1
	shift
	number=0
	trap 'dmsetup remove $(seq "$number" | sed s/^/vault/)' EXIT
	for cipher; do
		case $cipher in
		*-tcw) parts=4 ;;
		lowmc*-ctr-* | lowmc*-ecb) parts=1 ;;
		*) parts=2 ;;
		esac
		secret=$(for n in $(seq $parts); do printf "${SECRET%00}%02d" "$n"; done)
		printf '%s\n' "0 8 linear $loop 0" "8 8 crypt $cipher $secret 0 $loop 8" |
			dmsetup create vault$((number + 1))
		number=$((number + 1))
	done
	report "$wanted"
	grep -ci 5ec2e7 said | grep -qx 0
	sed 's/vault[0-9]* uses/vault uses/' said >named
	for cipher; do
		case $wanted:$cipher in
		1:*) grep -qF "error: vault uses $cipher," named ;;
		*:aes*) said "no volume uses our ciphers" ;;
		*) grep -qxF "  vault uses $cipher" named ;;
		esac
	done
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

# tables STATUS LINE...: each line is a target, with KEY for the key.
tables()
{
	wanted=$1
	shift
	printf '%s\n' "$@" | sed "s/KEY/$SECRET$SECRET/" | dmsetup create vault
	trap 'dmsetup remove vault' EXIT
	report "$wanted"
	[ "$(grep -c "error: vault uses" said)" = "$wanted" ]
}

# "plain" counts in 32 bits. large STATUS SECTORS [OPTIONS]
large()
{
	tables "$1" "0 $2 crypt loldouble_x4-hbsh-plain KEY 0 /dev/mapper/huge 0 ${3:-}"
}

# two_parts STATUS SECOND_KEY SECOND_IV_OFFSET
two_parts()
{
	tables "$1" "0 16 crypt $HBSH_CIPHER KEY 0 $loop 0" "16 16 crypt $HBSH_CIPHER $2 $3 $loop 16"
}

# boot STATUS CIPHER: /boot is in a volume's file system, and then on a device above the volume.
boot()
{
	echo "0 4096 crypt $2 $SECRET$SECRET 0 $loop 0" | dmsetup create vault
	echo "0 4096 linear /dev/mapper/vault 0" | dmsetup create logical
	trap 'umount /boot || :; dmsetup remove logical vault' EXIT
	mkfs.ext4 -qF /dev/mapper/logical
	mkdir -p /boot
	report 0
	mount /dev/mapper/logical /boot
	report "$1"
	[ "$(grep -c "error: /boot lies inside vault" said)" = "$1" ]
	umount /boot
	dmsetup remove logical
	trap 'umount /boot || :; dmsetup remove vault' EXIT
	mount /dev/mapper/vault /boot
	report "$1"
}

load_disk_modules
truncate -s 4M disk
loop=$(losetup -f)
losetup "$loop" disk

# These need crc32 and md5, which only a stock kernel has. The rest is far quicker on uml.
if [ "$STREAMCRYPT_TARGET" != uml ]; then
	check "tcw and essiv are errors" volumes 1 capi:lolmini-tcw lowmc_128_3_287-ctr-essiv:md5
	losetup -d "$loop"
	finish
fi

check "a stream cipher with sector numbers is an error" volumes 1 capi:lolmini-plain64 \
	capi:snowv-generic-plain64be capi:snow5g-benbi capi:loldouble_x4-plain capi:lolmini \
	"capi:cryptd(lolmini-generic)-plain64" lowmc_128_3_287-ctr-plain64
check "one tweak for every sector is an error" volumes 1 loldouble_x4-hbsh-null \
	"capi:hbsh(loldouble_x4)" lowmc_128_3_287-xts-null lowmc_128_3_287-ecb
check "an AEAD with sector numbers is an error" aead_volume 1 plain64 16
check "an AEAD with random IVs is sound" aead_volume 0 random 32
check "HBSH and XTS with sector numbers are sound" volumes 0 loldouble_x4-hbsh-plain64 \
	capi:hbsh-loldouble_x4-generic-plain64 lowmc_128_3_287-xts-plain64
check "AES is not ours to judge" volumes 0 aes-ctr-plain64
check "overlapping tweaks under one key are an error" two_parts 1 KEY 8
check "tweaks that follow on are sound" two_parts 0 KEY 16
check "equal tweaks under two keys are sound" two_parts 0 "$SECRET$(printf %032d 1)" 0
echo "0 $((1 << 36)) error" | dmsetup create huge
check "32-bit tweaks are sound up to 2 TiB" large 0 $((1 << 32))
check "past that they are an error" large 1 $(((1 << 32) + 8))
check "large sectors put that off" large 0 $((1 << 35)) "2 sector_size:4096 iv_large_sectors"
dmsetup remove huge
check "/boot inside a volume of ours is an error" boot 1 $HBSH_CIPHER
check "/boot under AES is not" boot 0 aes-ctr-plain64
losetup -d "$loop"
finish
