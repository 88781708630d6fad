#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml
#
# The commands of docs/files.md, from a fresh boot.
# shellcheck disable=SC2317
. selftests/lib/check.sh

seals()
{
	from_docs files.md "The streamcrypt command"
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

cd "$work" || exit
mkdir directory
head -c 130001 /dev/urandom | tee file >directory/file
check "the command seals and opens with no module" seals
check "--kernel loads the module" seals_in_the_kernel
finish
