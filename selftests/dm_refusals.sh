#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml x86_64 x86_64-6.1 x86_64-latest debug
# timeout: 900
#
# A dm-crypt volume that would repeat keystream can be read, and moved, but not written.
# shellcheck disable=SC2034,SC2317
. selftests/lib/check.sh
. selftests/lib/volume.sh

ALLOW=/sys/module/streamcrypt/parameters/allow_insecure
INTEGRITY=/dev/mapper/vault_dif
seq 9999 | head -c 16384 >"$work/text"

# key BYTES: in hex
key()
{
	od -An -v -tx1 -N "$1" "$work/text" | tr -d ' \n'
}

# map CIPHER KEY_BYTES [METADATA_BYTES KIND]: sets $below to the device that holds the ciphertext.
map()
{
	below=$DEV
	if [ $# = 4 ]; then
		below=$INTEGRITY
		dd if=/dev/zero of="$DEV" bs=4096 count=1 conv=fsync
		dmsetup create vault_dif --table "0 32 integrity $DEV 0 $3 D 0"
	fi
	dmsetup create vault --table "0 32 crypt $1 $(key "$2") 0 $below 0 ${3:+1 integrity:$3:$4}"
}

write_text()
{
	dd if="$work/text" of=$volume bs=16k oflag=direct
}

holds_text()
{
	dd if=$volume bs=16k count=1 iflag=direct | cmp - "$work/text"
}

# ciphertext FILE: copies it from $below, where it starts after $skip times 16 KiB.
ciphertext()
{
	dd if="$below" of="$1" bs=16k skip="${skip:-0}" count=1 iflag=direct
}

# As release 0.2.0 did, which refused nothing
write_anyway()
{
	echo 1 >$ALLOW
	"$@" || { echo 0 >$ALLOW && false; }
	echo 0 >$ALLOW
}

write_fails()
{
	ciphertext "$work/before"
	fails_with "Input/output error" dd if="$work/data" of=$volume bs=16k count=1 oflag=direct
	ciphertext "$work/after"
	cmp "$work/before" "$work/after"
}

refused()
{
	map "$@"
	write_fails
	write_anyway write_text
	holds_text
	write_fails
}

# Such a volume never held data, since its IV is whatever was left in memory.
refused_without_iv_mode()
{
	map "$@"
	write_fails
	dmesg | grep "dm-crypt write refused: .* read-only"
}

accepted()
{
	map "$@"
	write_text
	holds_text
}

# way_out DIGEST CIPHER [OPTION...]: release 0.2.0 wrote ciphertext whose SHA-256 starts so.
way_out()
{
	digest=$1 cipher=$2
	shift 2
	OLD=$DEV
	truncate -s 3M "$work/new"
	head -c 32 "$work/text" >"$work/key"
	write_anyway small_luks "$cipher" "$OLD" "$passphrase" --sector-size 512 \
		--volume-key-file "$work/key" "$@"
	cryptsetup open "$OLD" vault
	below=$INTEGRITY
	[ $# != 0 ] || below=$OLD skip=16
	write_anyway write_text
	write_fails
	sha256sum "$work/after" | grep "^$digest"
	cryptsetup close vault

	DEV=$(losetup -f)
	losetup "$DEV" "$work/new"
	trap 'dmsetup remove old old_dif vault; losetup -d "$DEV"; rm "$work/new"' EXIT
	from_docs disks.md "Copy it to a safe volume"
	cryptsetup open "$DEV" vault
	dmsetup table vault | grep " crypt $HBSH_CIPHER "
	holds_text
	trap 'dmsetup remove vault; losetup -d "$DEV"; rm "$work/new"' EXIT
}

# each FUNCTION CIPHER...
each()
{
	function=$1
	shift
	on_disk "$function: $*" "$function" "$@"
}

# A template's instance takes over the name of what it wraps, until the module is unloaded.
wrapped()
{
	afalg bind "$1" "$2($3)" || :
	grep -q "^driver *: $2($3-" /proc/crypto
	name=$3
	shift 3
	refused "capi:$name-plain64" "$@"
	grep -A 3 "^driver *: [a-z]*($name-" /proc/crypto | grep "^refcnt *: [2-9]"
}

modprobe lol
each refused_without_iv_mode capi:lolmini 32
each refused capi:loldouble_x4-plain64 32
each refused capi:loldouble_x4_gcm-plain64 32 16 aead
each accepted capi:loldouble_x4-random 32 16 none
each accepted capi:loldouble_x4_gcm-random 32 32 aead
on_disk "the way out of lolmini-plain64" way_out 3a5561d59a7fd9e4 capi:lolmini-plain64
# The newest kernel's AF_ALG makes no asynchronous instances.
if [ "$STREAMCRYPT_TARGET" != x86_64-latest ]; then
	on_disk "refused under cryptd()" wrapped skcipher cryptd lolmini 32
	on_disk "an AEAD is refused under cryptd()" wrapped aead cryptd lolmini_gcm 32 16 aead
fi
# The uml kernel lacks pcrypt, and lockdep reports it whatever the algorithm.
case $STREAMCRYPT_TARGET in
x86_64 | x86_64-6.1)
	on_disk "refused under pcrypt()" wrapped aead pcrypt loldouble_x4_gcm 32 16 aead ;;
esac
guest_is_slow && finish

on_disk "the way out of an AEAD with plain64" \
	way_out ed5d23bd3c7e7fca loldouble_x4_gcm-plain64 --integrity aead
modprobe lesca allow_insecure=1
for mode in plain plain64be benbi null; do
	each refused capi:snowv-$mode 32
	each refused capi:loldouble_gcm-$mode 32 16 aead
done
each refused_without_iv_mode capi:snowvi_gcm 32 16 aead
each refused capi:lesca-plain64 32
each refused capi:snow5g_nca4-plain64 32 16 aead
each refused capi:lolmini_nmh-plain64 32 16 aead
each refused "capi:esp(snowv_gcm)-plain64" 40 16 aead
each refused "capi:authenc(hmac(sha256),snowvi)-plain64" 64 32 aead
each refused twinkle128-ctr-plain64 160
each refused lowmc_128_3_287-ctr-plain64 16
each refused lowmc_192_3_413-ctr-plain64be 24
each accepted capi:loldouble-random 32 32 none
each accepted "capi:ctr(lowmc_192_3_413)-random" 24 24 none
each accepted "capi:authenc(hmac(sha256),snowvi)-random" 64 48 aead
each accepted lowmc_128_3_287-xts-plain64 32
each accepted $HBSH_CIPHER 32
finish
