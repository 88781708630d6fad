#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml
#
# The command's outputs that take root to set up: disks, mounts, other users and power cuts.
# shellcheck disable=SC2317
. selftests/lib/check.sh
. selftests/lib/disk.sh
. selftests/lib/command.sh
. "$checkout/selftests/lib/outputs.sh"

# A script, since the trace of a function would count as a second line of its error.
cat >as_nobody <<-'EOF'
	#!/bin/sh
	exec setpriv --reuid 65534 --regid 65534 --clear-groups "$@"
EOF
chmod +x as_nobody
PATH=$PATH:$work

# with_loop FILE SIZE [OPTION]: sets $loop, for this check alone.
with_loop()
{
	truncate -s "$2" "$1"
	loop=$(losetup -f)
	losetup ${3:+"$3"} "$loop" "$1"
	trap 'losetup -d "$loop"' EXIT
}

# The disk has noise after each file, and the longest ends in the disk's last partial chunk.
backup_on_a_disk()
{
	head -c 262144 /dev/urandom >raw
	with_loop raw 262144
	for size in 262000 131072 66000 5 0; do
		head -c $size /dev/urandom >backup
		streamcrypt seal -k key -o "$loop" backup
		streamcrypt open -k key "$loop" | cmp - backup
		# The same bytes in a plain file have something after their end.
		one_line damaged streamcrypt open -k key -o /dev/null raw
	done
	streamcrypt open --kernel -k key <"$loop" | cmp - backup
	streamcrypt seal -k key text >"$loop"
	streamcrypt open -k key "$loop" | cmp - text
	flip "$loop" 70000
	one_line "damaged in the chunk at offset 65600" streamcrypt open -k key -o out "$loop"
}

# This disk accepts every write, and only a sync finds that most were lost.
disk_that_loses_writes()
{
	mkdir thin
	mount -t tmpfs -o size=24k thin thin
	with_loop thin/raw 1M
	trap 'losetup -d "$loop"; retry umount thin' EXIT
	one_line "$loop: " streamcrypt seal -k key -o "$loop" text
	one_line "$loop: " streamcrypt open -k key -o "$loop" sealed
	streamcrypt seal -k key text 2>said >"$loop" && return 1
	said "standard output: "
}

disks_that_are_refused()
{
	with_loop small 99840
	unread "No space left.*needs 100160 bytes" streamcrypt seal -k key -o "$loop"
	unread "No space left.*needs 100000 bytes" streamcrypt open -k key -o "$loop"
	one_line "is a disk" streamcrypt keygen -o "$loop"
	one_line "is a device" streamcrypt keygen -o /dev/kmsg
	cp -a "$loop" /dev/alias
	one_line "written into the input" streamcrypt seal -k key -o /dev/alias "$loop"
	rm /dev/alias
	cmp -n 99840 small /dev/zero
	unread "in use" streamcrypt seal -k key -o "$(awk '/\/disk / { print $1 }' /proc/mounts)"
	losetup -d "$loop"
	with_loop small 1M -r
	unread "ead-only" streamcrypt seal -k key -o "$loop"
}

# What another user left in a folder like /tmp must not catch root's plaintext.
traps_in_a_shared_folder()
{
	mkdir -m 1777 shared
	as_nobody sh -c 'umask 0; : >shared/file; mkfifo shared/fifo; mkdir shared/own
		ln -s own/caught shared/link'
	exec 3<>shared/fifo
	trap 'echo 0 | tee /proc/sys/fs/protected_*' EXIT
	echo 1 | tee /proc/sys/fs/protected_*
	for command in seal open; do
		for name in file fifo; do
			unread "Permission denied" streamcrypt $command -k key -o shared/$name
		done
		unread "another user's link" streamcrypt $command -k key -o shared/link
	done
	chmod 600 shared/fifo
	one_line "Permission denied" streamcrypt keygen -o shared/fifo
	[ ! -s shared/file ]
	[ ! -e shared/own/caught ]
}

# in_place FILE [as_nobody]: FILE can be written but not replaced.
in_place()
{
	file=$1
	shift
	head -c 200000 /dev/zero | tee old >"$file"
	before=$(stat -c '%i %a %u' "$file"; ls -A "${file%/*}")
	head -c 99999 sealed >short
	one_line "cut short" "$@" streamcrypt open -k key -o "$file" short
	one_line "cannot be replaced" "$@" streamcrypt seal -k key -o "$file" "$file"
	cmp old "$file"
	"$@" streamcrypt open -k key -o "$file" sealed
	cmp text "$file"
	head -c 99999 sealed | one_line "cut short" "$@" streamcrypt open -k key -o "$file"
	[ ! -s "$file" ]
	"$@" streamcrypt seal -k key -o "$file" <text
	streamcrypt open -k key "$file" | cmp - text
	[ "$(stat -c '%i %a %u' "$file"; ls -A "${file%/*}")" = "$before" ]
}

# in_folder MODE: root's file, which anyone may write
in_folder()
{
	mkdir -m "$1" "folder$1"
	install -m 666 /dev/null "folder$1/file"
	in_place "folder$1/file" as_nobody
}

mounted_file()
{
	mkdir container
	touch outside container/file
	mount --bind outside container/file
	trap 'umount container/file' EXIT
	in_place container/file
}

append_only_folder()
{
	mkdir disk/log
	touch disk/log/file
	chattr +a disk/log
	in_place disk/log/file
	streamcrypt open -k key -o disk/log/new sealed
	cmp text disk/log/new
	[ "$(find disk/log -type f | wc -l)" = 2 ]
}

files_that_cannot_be_written()
{
	for flag in a i; do
		echo precious >disk/$flag
		chattr +$flag disk/$flag
		unread "not permitted" streamcrypt open -k key -o disk/$flag
	done
	mkdir -m 777 open
	echo precious >open/file
	unread "Permission denied" as_nobody streamcrypt open -k key -o open/file
	unread "Permission denied" as_nobody streamcrypt open -k key -o disk/new
	[ "$(cat disk/a disk/i open/file | uniq)" = precious ]
}

# A folder that cannot be read cannot be opened to sync it.
drop_box()
{
	mkdir -m 333 disk/box
	sync
	as_nobody streamcrypt open -k key -o disk/box/new sealed
	cut_power mount
	trap 'detach after; rmdir after' EXIT
	cmp text after/box/new
}

# Without /proc a file cannot be made nameless, just as on NFS or FAT.
# small_disk FILES SIGNAL...: FILES is 2 if the draft is to have a name, and otherwise 1.
small_disk()
{
	files=$1
	shift
	mkdir -p tiny
	mount -t tmpfs -o size=256k tiny tiny
	trap 'umount tiny' EXIT
	if [ "$files" = 2 ]; then
		trap 'umount /proc tiny' EXIT
		mount -t tmpfs hidden /proc
	fi
	cat text text >tiny/file
	one_line "No space left" streamcrypt seal -k key -o tiny/file tiny/file
	cat text text | cmp - tiny/file

	echo precious >tiny/file
	for signal; do
		killed_by "$signal" tiny/file
		[ "$(wc -l <during)" = "$files" ]
		[ "$(cat "$(find tiny -type f)")" = precious ]
	done
	streamcrypt seal -k key -o tiny/file /dev/null
	[ "$(find tiny -type f -size 64c)" = tiny/file ]
}

no_core_dump()
{
	mkdir cores
	pattern=$(cat /proc/sys/kernel/core_pattern)
	trap 'echo "$pattern" >/proc/sys/kernel/core_pattern' EXIT
	echo "$PWD/cores/%e" >/proc/sys/kernel/core_pattern
	prlimit --pid "$(sh -c 'echo $PPID')" --core=unlimited
	sh -c 'kill -ABRT $$' || :
	killed_by 6 cores/out
	[ "$(ls cores)" = sh ]
}

chmod 755 .
truncate -s 4M image
mkfs.ext4 -q image
attach image disk mount

check "new and replaced files survive a power cut" survives_power_cuts mount
check "so does a file in a folder that cannot be read" drop_box
check "a backup opens from a longer disk" backup_on_a_disk
check "a disk that loses writes gives an error" disk_that_loses_writes
check "a small, busy or read-only disk is refused untouched" disks_that_are_refused
check "another user's file, pipe or link in a shared folder is refused" traps_in_a_shared_folder
check "a file in a read-only folder is written in place" in_folder 755
check "so is another user's in a sticky folder" in_folder 1777
check "so is a file that is mounted" mounted_file
check "so is one in an append-only folder" append_only_folder
check "a file that the shell could not write is refused" files_that_cannot_be_written
check "a full disk and SIGKILL leave the old file" small_disk 1 9 15
# All that are fatal, but SIGKILL, SIGXFSZ and the two that a background job ignores
# shellcheck disable=SC2046
check "where drafts have names, no other signal leaves one" small_disk 2 \
	1 4 5 6 7 8 $(seq 10 16) 24 26 27 $(seq 29 35) 64
check "a crash leaves no core dump" no_core_dump
detach disk
finish
