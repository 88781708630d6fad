#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml x86_64-6.1 x86_64-latest arm64
#
# streamcrypt --kernel, and what -o does on file systems that only a guest can set up.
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

# Without /proc a file cannot be made nameless, just as on NFS or FAT.
# small_disk yes|no: whether to hide it.
small_disk()
{
	mkdir -p small
	mount -t tmpfs -o size=256k small small
	trap 'umount small' EXIT
	if [ "$1" = yes ]; then
		trap 'umount /proc small' EXIT
		mount -t tmpfs hidden /proc
	fi
	head -c 150000 /dev/urandom >text
	cp text small/file
	one_line "No space left" streamcrypt seal -k key -o small/file small/file
	cmp text small/file

	rm -f fifo
	mkfifo fifo
	streamcrypt seal -k key -o small/file fifo &
	exec 3>fifo
	# More than a pipe holds, so that it has begun to write
	head -c 100000 /dev/zero >&3
	[ "$(find small -type f | wc -l)" = "$([ "$1" = yes ] && echo 2 || echo 1)" ]
	kill $!
	wait $! && return 1
	[ "$(find small -type f)" = small/file ]
	cmp text small/file

	streamcrypt seal -k key -o small/file /dev/null
	[ "$(find small -type f -size 64c)" = small/file ]
}

check "--kernel and the library open each other's files" same_format
check "--kernel opens the frozen file" frozen
check "--kernel names a wrong key and damage" damaged
check "a small send buffer is refused, with its cure" small_buffers wmem
check "a small receive buffer is refused, with its cure" small_buffers rmem
check "a missing module is named" missing_module
check "a blocked cipher module is named" blocked lol 1
for module in algif_aead af_alg; do
	if modinfo -F filename $module | grep -q '\.ko'; then
		check "a blocked $module is named" blocked $module 0
	else
		ktap_test_skip "a blocked $module is named: it is built in"
	fi
done
check "a full disk and a signal leave the old file" small_disk no
check "the same where files cannot be nameless" small_disk yes
finish
