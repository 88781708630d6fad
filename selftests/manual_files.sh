#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml
#
# The commands of docs/files.md, from a fresh boot.
# shellcheck disable=SC2317
. selftests/lib/check.sh

seals()
{
	from_docs files.md "Seal and open"
	cmp file file.out
	streamcrypt open -k key backup.sealed | tar -xO | cmp - file
	[ ! -d /sys/module/streamcrypt ]
}

seals_in_the_kernel()
{
	rm file.sealed
	from_docs files.md "Through the kernel"
	[ -d /sys/module/lol ]
	streamcrypt open -k key file.sealed | cmp - file
}

backs_up()
{
	truncate -s 1M disk
	DEV=$(losetup -f)
	losetup "$DEV" disk
	trap 'losetup -d "$DEV"' EXIT
	from_docs files.md "A backup straight onto a disk" >listed
	grep -qx directory/file listed
}

reports()
{
	from_docs files.md "Check the modules" >said
	from_docs files.md "Time the ciphers" >>said
	grep -q "reaches loldouble_x4_gcm" said
	grep -q "^hbsh(loldouble_x4) " said
}

cd "$work" || exit
mkdir directory
head -c 130001 /dev/urandom | tee file >directory/file
check "the command seals and opens with no module" seals
check "--kernel loads the module" seals_in_the_kernel
check "a backup goes onto a disk" backs_up
check "status and bench report" reports
finish
