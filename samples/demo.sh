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

show()
{
	printf '$ %s\n' "$*"
	"$@"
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

# store: puts the file on the formatted disk and reads it back. Sets $byte to its place there.
store()
{
	cryptsetup open --key-file passphrase disk demo
	cryptsetup status demo | grep -E 'cipher:|integrity:|sector size:'
	mkfs.ext4 -q -b 4096 -N 16 -O ^has_journal /dev/mapper/demo
	mount /dev/mapper/demo mnt
	# Unlike cp, this leaves no holes, so the file has a first block to damage.
	dd if="$file" of=mnt/file bs=64k status=none
	close_volume
	open_volume -r
	same_as_original "read back" mnt/file
	byte=$(($(debugfs -R "bmap file 0" /dev/mapper/demo 2>/dev/null) * 4096))
}

# damage OFFSET
damage()
{
	close_volume
	echo "Flipping one bit of the file on the disk, at byte $1:"
	flip disk "$1"
	open_volume -r
}

new_disk()
{
	rm -f disk
	truncate -s $((size * 11 / 10 / 1048576 + 4))M disk
}

first_sector()
{
	dd if=/dev/mapper/demo of="$1" bs=4096 skip=$((byte / 4096)) count=1 status=none
}

step "1. Load the module into Linux $(uname -r)"
modprobe lol
awk '{ field[$1] = $3 }
	$1 == "priority" && field["name"] == "loldouble_x4_gcm" { print $3, field["driver"] }' \
	/proc/crypto | sort -rn |
	awk '{ printf "%-25s priority %s%s\n", $2, $1, NR == 1 ? "  <- chosen" : "" }'
echo "The choice follows the guest's CPU. QEMU's has no AVX-512; make bench uses the real one."

step "2. Seal ${file##*/} ($size bytes) in the kernel, and open it in user space"
restrict=/proc/sys/crypto/af_alg_restrict
modprobe af_alg
if [ -e $restrict ]; then
	echo "This kernel hides all but a few ciphers from AF_ALG; setting $restrict to 0."
	echo 0 >$restrict
fi
show streamcrypt keygen -o key
show streamcrypt seal --kernel -k key -o sealed "$file"
show streamcrypt open -k key -o opened sealed
original=$(digest "$file")
printf '%-11s SHA-256 %s\n' original "$original"
same_as_original opened opened
rm opened
echo "Flipping one bit of the sealed text:"
flip sealed 48
! show streamcrypt open -k key -o opened sealed 2>&1 || die "the change was not noticed"
[ ! -e opened ] || die "damaged text was written"
rm sealed

step "3. Write it to a LUKS2 volume with HBSH, which needs no extra space"
load_disk_modules
head -c 32 /dev/urandom >passphrase
mkdir mnt
new_disk
hbsh_format disk passphrase --sector-size 4096 >log 2>&1 || die "$(cat log)"
store
first_sector before
damage $(($(dmsetup table demo | cut -d ' ' -f 8) * 512 + byte))
first_sector after
changed=$(cmp -l before after | wc -l)
[ "$changed" -gt 4000 ] || die "only $changed bytes of the sector changed"
echo "$changed of that sector's 4096 bytes changed. HBSH has no tag, so nothing reports it."
close_volume

step "4. Write it to an authenticated LUKS2 volume"
new_disk
luks_format loldouble_x4_gcm disk passphrase --sector-size 4096 >log 2>&1 || die "$(cat log)"
store
damage "$(disk_offset demo_dif "$byte" data)"
! cat mnt/file >damaged 2>log || die "the change was not noticed"
[ ! -s damaged ] || die "the damaged sector was returned"
cat log
dmesg | grep -m1 "INTEGRITY AEAD ERROR" || die "the read failed for another reason"
close_volume

printf '\nThe change was caught, and no data was returned. The demo passed.\n'
