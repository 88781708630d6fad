#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml x86_64-6.1 x86_64-latest arm64
#
# streamcrypt --kernel, and the cause and cure that it gives for each failure.
# shellcheck disable=SC2317
. selftests/lib/check.sh
. selftests/lib/disk.sh
. selftests/lib/command.sh

same_format()
{
	for size in 0 1 65535 65536 65537 200000; do
		head -c $size /dev/urandom >text
		streamcrypt seal --kernel -k key -o sealed text
		streamcrypt open -k key sealed | cmp - text
		streamcrypt seal -k key <text | streamcrypt open --kernel -k key -o copy
		cmp copy text
	done
}

frozen()
{
	streamcrypt open --kernel -k key -o copy "$checkout/vectors/zeros-70000.sealed"
	head -c 70000 /dev/zero | cmp - copy
}

# An empty last chunk is the case that AF_ALG lets through unless asked with care.
damaged()
{
	head -c 65536 /dev/zero | streamcrypt seal -k key >sealed
	streamcrypt keygen -o other
	one_line "wrong key" streamcrypt open --kernel -k other sealed
	flip sealed 65615
	one_line "last chunk, at offset 65600" streamcrypt open --kernel -k key -o out sealed
	flip sealed 100
	one_line "damaged in the chunk at offset 48" streamcrypt open --kernel -k key -o out sealed
	[ ! -e out ]
}

# small_buffers wmem|rmem: short of room to receive, the kernel would seal a chunk's start alone.
small_buffers()
{
	limit=/proc/sys/net/core/$1_max
	old=$(cat "$limit")
	trap 'echo "$old" >"$limit"' EXIT
	echo 8192 >"$limit"
	head -c 70000 /dev/zero >text
	one_line "does not fit" streamcrypt seal --kernel -k key -o out text
	[ ! -e out ]
	follow_advice
	streamcrypt seal --kernel -k key text | streamcrypt open -k key | cmp - text
}

missing_module()
{
	without_lol
	one_line "module lol is not installed" streamcrypt seal --kernel -k key /dev/null
	streamcrypt seal -k key -o sealed /dev/null
}

# blocked MODULE STATUS
blocked()
{
	if [ "$1" = lol ]; then unload; else unload_af_alg; fi
	block "$1"
	one_line "module $1 is blocked" streamcrypt seal --kernel -k key /dev/null
	report "$2"
	said "module $1 is blocked"
	unblock
	follow_advice
	[ ! -e $restrict ] || echo 0 >$restrict
	streamcrypt seal --kernel -k key -o sealed /dev/null
}

modules_disabled()
{
	unload
	echo 1 >/proc/sys/kernel/modules_disabled
	one_line "kernel.modules_disabled" streamcrypt seal --kernel -k key /dev/null
}

# optmem_max bounds what a socket's key and each request may take.
small_option_memory()
{
	limit=/proc/sys/net/core/optmem_max
	old=$(cat $limit)
	trap 'echo "$old" >$limit' EXIT
	head -c 70000 /dev/zero | tee text | streamcrypt seal -k key >sealed
	for bytes in 16 1000 4000; do
		echo $bytes >$limit
		one_line net.core.optmem_max streamcrypt open --kernel -k key -o out sealed
		one_line net.core.optmem_max streamcrypt seal --kernel -k key -o out text
		[ ! -e out ]
	done
	follow_advice
	streamcrypt open --kernel -k key sealed | cmp - text
}

check "--kernel and the library open each other's files" same_format
check "--kernel opens the frozen file" frozen
check "--kernel names a wrong key and damage" damaged
check "a small send buffer is refused, with its cure" small_buffers wmem
check "a small receive buffer is refused, with its cure" small_buffers rmem
check "a small optmem_max is named, with its cure" small_option_memory
check "a missing module is named" missing_module
check "a blocked cipher module is named" blocked lol 1
for module in algif_aead af_alg; do
	if modinfo -F filename $module | grep -q '\.ko'; then
		check "a blocked $module is named" blocked $module 0
	else
		ktap_test_skip "a blocked $module is named: it is built in"
	fi
done
# This cannot be undone, and only on uml does a test have its guest to itself.
[ "$STREAMCRYPT_TARGET" != uml ] || check "a ban on loading modules is named" modules_disabled
finish
