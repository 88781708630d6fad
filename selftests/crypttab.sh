#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml
# long: starts thousands of programs, which User-Mode Linux is slow to do
# shellcheck shell=dash disable=SC2317
#
# The initramfs hooks find each volume of ours, and know which of them the initramfs opens.

# shellcheck source=/dev/null
. "$KTAP_HELPERS"
. selftests/lib/disk.sh

SCRIPTS=$PWD/scripts/initramfs
PLAIN="a /dev/null none plain,cipher=$HBSH_CIPHER"

# judge TITLE WANTED COMMAND...: WANTED has the volumes and modules it names, and its status
judge()
{
	local title=$1 wanted=$2 seen

	shift 2
	seen=$({ "$@" 2>&1 >/dev/null; echo "status $?"; } | sed -En \
		's/.*(VOLUME|volume) (\w+)[-0-9a-f]*, which needs the module (\w+).*/\2 \3/p
		s/.*WRITE TO THE VOLUME (\w+).*/\1 repeats/p
		s/.*could not tell.* volume (\w+).*/\1 unknown/p; s/^status //p' | xargs)
	if [ "$seen" = "$wanted" ]; then
		ktap_test_pass "$title"
	else
		ktap_print_msg "got '$seen', not '$wanted'"
		ktap_test_fail "$title"
	fi
}

# expect TITLE WANTED CRYPTTAB [RELEASE [IMAGE_CRYPTTAB]]: by default, for a kernel that lacks them
expect()
{
	printf %b "$3" >/etc/crypttab
	judge "$1" "$2" "$SCRIPTS/list-modules" "${4-other}" "${5-}"
}

# booted_from DIRECTORY COMMAND...: runs it with that as the root, and our programs in it
booted_from()
{
	# shellcheck disable=SC2016
	unshare -m sh -ec 'for path in /usr /dev /proc /sys "$PWD"; do
			mkdir -p "$0$path" && mount --rbind "$path" "$0$path"
		done
		cp -Pn /bin /sbin /lib /lib64 "$0"
		mkdir -p "$0/etc" && cp -R /etc/alternatives "$0/etc"
		exec chroot "$0" "$@"' "$@"
}

ktap_print_header
ktap_set_plan 26
load_disk_modules
echo secret >/run/key
truncate -s 8M /run/ours /run/aes /run/stick /run/wide
luks_format snowvi_gcm /run/ours /run/key --integrity-no-wipe >/dev/null 2>&1
hbsh_format /run/wide /run/key
# shellcheck disable=SC2086
cryptsetup luksFormat -q --type luks1 $QUICK_KDF --key-file /run/key /run/aes
loop=$(losetup -f --show /run/ours)
uuid=$(cryptsetup luksUUID "$loop")

expect "a closed volume" "a snowvi 0" "a /run/ours none luks\n"
expect "by UUID, in a file saved on Windows" "a snowvi 0" "# a b\r\n\r\na UUID=\"$uuid\"\r\n"
expect "a detached header, and no last line end" "a snowvi 0" "a /dev/null - x,header=/run/ours"
expect "no header" "a lol 0" "$PLAIN\n"
expect "AES needs nothing" 0 "lolmini /run/aes none luks,initramfs\n"
expect "nor does a comment" 0 "#a /run/ours none luks\n"
expect "nor swap with the default cipher" 0 "a LABEL=gone /dev/urandom swap\n"
expect "a kernel that has the module" 0 "a /run/ours none luks,initramfs\n" "$(uname -r)"

expect "Debian's option for the initramfs" "a lol 1" "$PLAIN,initramfs\n"
judge "removal is then refused" "a lol 1" "$SCRIPTS/check-removal"
expect "systemd's option" "a lol 1" "$PLAIN,x-initrd.attach\n"
echo "$PLAIN" >/run/crypttab
expect "a volume in the image's own crypttab" "a lol 1" "$PLAIN\n" other /run/crypttab
judge "one that is opened later does not stop removal" 0 "$SCRIPTS/check-removal"
echo "quiet rd.luks.uuid=luks-$uuid" >/run/cmdline
mount --bind /run/cmdline /proc/cmdline
expect "one on the kernel's command line" "luks snowvi 1" ""
umount /proc/cmdline

UNSAFE="a /dev/null none plain,cipher=capi:lolmini-plain64,initramfs\n"
expect "a root whose writes would be refused" "a repeats 1" "$UNSAFE" "$(uname -r)"
expect "HBSH's would not" 0 "$PLAIN,initramfs\n" "$(uname -r)"
mkdir -p /run/modprobe.d
echo options streamcrypt allow_insecure=1 >/run/modprobe.d/streamcrypt.conf
expect "nor would any, once they are allowed" 0 "$UNSAFE" "$(uname -r)"
rm -r /run/modprobe.d

mkdir /run/mounted
mkfs.ext4 -q -L stick /run/stick
stick=$(losetup -f --show /run/stick)
mount -t ext4 "$stick" /run/mounted
head -c 256K /run/ours >/run/mounted/h
expect "a header on another device" "a snowvi 0" "a /dev/null none luks,header=/h:LABEL=stick\n"
umount /run/mounted
expect "which is not mounted" "a unknown 0" "a /dev/null none luks,header=/h:LABEL=stick\n"
expect "a disk that is not there" "a unknown 0" "a LABEL=gone none luks,initramfs\n"
expect "that is no matter if every module is" 0 "a LABEL=gone none luks\n" "$(uname -r)"

cryptsetup open --key-file /run/key /run/wide a
expect "an open volume whose source is not found" "a lol 0" "a LABEL=gone none luks\n"
mkfs.ext4 -q /dev/mapper/a
mount /dev/mapper/a /run/mounted
judge "the root, with no crypttab" "a lol 1" booted_from /run/mounted "$SCRIPTS/list-modules" other
judge "removal is refused for it" "a lol 1" booted_from /run/mounted "$SCRIPTS/check-removal"
umount /run/mounted
dmsetup create upper --table "0 14336 linear /dev/mapper/a 0"
dmsetup mknodes upper
mkfs.ext4 -qF /dev/mapper/upper
mount /dev/mapper/upper /run/mounted
judge "a root above it, as with LVM" "a lol 1" booted_from /run/mounted "$SCRIPTS/check-removal"
umount /run/mounted
dmsetup remove upper
cryptsetup close a

# This kernel cannot check signatures, but one that is configured so would refuse these modules.
mkdir -p /lib/modules/strict/build
cp -R "/lib/modules/$(uname -r)/updates" /lib/modules/strict
depmod strict 2>/dev/null
echo CONFIG_MODULE_SIG_FORCE=y >/lib/modules/strict/build/.config
expect "a module that the kernel would refuse" "a lol 1" "$PLAIN,initramfs\n" strict
rm -r /lib/modules/strict /etc/crypttab
losetup -d "$loop" "$stick"
ktap_finished
