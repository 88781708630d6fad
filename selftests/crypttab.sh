#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml
# shellcheck shell=dash disable=SC2317
#
# The initramfs hooks warn of each way in which crypttab can name a volume of ours.

# shellcheck source=/dev/null
. "$KTAP_HELPERS"
. selftests/lib/disk.sh

# expect TITLE RELEASE WANTED CRYPTTAB: WANTED is "volume module", or empty for no warning
expect()
{
	local seen

	printf %b "$4" >/etc/crypttab
	seen=$(scripts/initramfs/list-modules "$2" 2>&1 >/dev/null |
		sed -n 's/.*THE VOLUME //p; s/.*the module \(.*\),.*/\1/p' | xargs)
	if [ "$seen" = "$3" ]; then
		ktap_test_pass "$1"
	else
		ktap_print_msg "warned of '$seen', not '$3'"
		ktap_test_fail "$1"
	fi
}

ktap_print_header
ktap_set_plan 8
load_disk_modules
echo secret >/run/key
truncate -s 8M /run/ours /run/aes
luks_format snowvi_gcm /run/ours /run/key --integrity-no-wipe >/dev/null 2>&1
# shellcheck disable=SC2086
cryptsetup luksFormat -q --type luks1 $QUICK_KDF --key-file /run/key /run/aes
loop=$(losetup -f --show /run/ours)
uuid=$(cryptsetup luksUUID "$loop")

expect "a closed volume" other "a snowvi" "a /run/ours none luks\n"
expect "by UUID, in a file saved on Windows" other "a snowvi" "# a b\r\n\r\na UUID=\"$uuid\"\r\n"
expect "a detached header, and no last line end" other "a snowvi" "a /dev/null - x,header=/run/ours"
expect "no header" other "a lol" "a /dev/null none plain,cipher=loldouble_x4-hbsh-plain64\n"
expect "AES needs nothing" other "" "lolmini /run/aes none luks\n"
expect "nor does a comment" other "" "#a /run/ours none luks\n"
expect "a kernel that has the module" "$(uname -r)" "" "a /run/ours none luks\n"
cryptsetup open --key-file /run/key "$loop" a
expect "an open volume whose source is not found" other "a snowvi" "a LABEL=gone none luks\n"
cryptsetup close a
losetup -d "$loop"
ktap_finished
