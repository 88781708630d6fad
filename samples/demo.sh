#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# What "make demo" does to the file $1 inside its guest.
set -eu
: "${STREAMCRYPT_TARGET:?this loads modules and makes devices; use make demo}"
. selftests/lib/disk.sh

file=$1
size=$(stat -c %s "$file")
cd "$(mktemp -d /run/demo.XXXXXX)"

step()
{
	printf '\n== %s\n' "$*"
}

die()
{
	echo "FAILED: $*" >&2
	exit 1
}

digest()
{
	sha256sum <"$1" | cut -c-64
}

show_start()
{
	printf '%-11s%s\n' "$1" "$(od -An -N16 -tx1 "$2")"
}

# same_as_original NAME FILE
same_as_original()
{
	[ "$(digest "$2")" = "$original" ] || die "$1 differs from the original"
	printf '%-11s SHA-256 %s, the same\n' "$1" "$original"
}

open_volume()
{
	cryptsetup open --key-file passphrase disk demo
	mount "$@" /dev/mapper/demo mnt
}

close_volume()
{
	umount mnt
	cryptsetup close demo
}

step "1. Load the module into Linux $(uname -r)"
modprobe lol
awk '{ field[$1] = $3 }
	$1 == "priority" && field["name"] == "lolmini" { print $3, field["driver"] }' /proc/crypto |
	sort -rn | awk '{ printf "%-16s priority %s%s\n", $2, $1, NR == 1 ? "  <- chosen" : "" }'
echo "The choice follows the guest's CPU. QEMU's has no AVX-512; make bench uses the real one."

step "2. Encrypt and decrypt ${file##*/} ($size bytes) with lolmini, over AF_ALG"
restrict=/proc/sys/crypto/af_alg_restrict
modprobe af_alg
if [ -e $restrict ]; then
	echo "This kernel hides all but a few ciphers from AF_ALG; setting $restrict to 0."
	echo 0 >$restrict
fi
head -c 32 /dev/urandom >key
iv=$(od -An -N16 -tx1 /dev/urandom | tr -d ' ')
kcapi-enc -q -e -c lolmini --keyfd 3 --iv "$iv" -i "$file" -o encrypted 3<key
kcapi-enc -q -d -c lolmini --keyfd 3 --iv "$iv" -i encrypted -o decrypted 3<key
original=$(digest "$file")
show_start original "$file"
show_start encrypted encrypted
# A few bytes can encrypt to themselves.
[ "$size" -lt 8 ] || ! cmp -s "$file" encrypted || die "nothing was encrypted"
printf '%-11s SHA-256 %s\n' original "$original"
same_as_original decrypted decrypted
rm encrypted decrypted

step "3. Write it to an authenticated LUKS2 volume"
load_disk_modules
head -c 32 /dev/urandom >passphrase
truncate -s $((size * 11 / 10 / 1048576 + 4))M disk
luks_format lolmini_gcm disk passphrase --sector-size 4096 >log 2>&1 || die "$(cat log)"
cryptsetup open --key-file passphrase disk demo
cryptsetup status demo | grep -E 'type:|cipher:|integrity:|sector size:'
mkfs.ext4 -q -b 4096 -N 16 -O ^has_journal /dev/mapper/demo
mkdir mnt
mount /dev/mapper/demo mnt
# Unlike cp, this leaves no holes, so the file has a first block to damage.
dd if="$file" of=mnt/file bs=64k status=none
close_volume

step "4. Reopen the volume and read it back"
open_volume -r
same_as_original "read back" mnt/file
block=$(debugfs -R "bmap file 0" /dev/mapper/demo 2>/dev/null)
offset=$(disk_offset demo_dif $((block * 4096)) data)
close_volume

step "5. Flip one bit of the file on the disk, at byte $offset, and read it again"
flip disk "$offset"
open_volume -r
! cat mnt/file >damaged || die "the change was not noticed"
[ ! -s damaged ] || die "the damaged sector was returned"
dmesg | grep -m1 "INTEGRITY AEAD ERROR" || die "the read failed for another reason"
close_volume

printf '\nThe change was caught, and no data was returned. The demo passed.\n'
