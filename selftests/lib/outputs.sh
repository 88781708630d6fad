# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh
# What the tests of the command's outputs do on each file system. It is mounted at disk/,
# and is on a loop device whose file is "image". MOUNT... is a command that mounts a device.

head -c 100000 /dev/urandom >text
streamcrypt seal -k key -o sealed text

# unread TEXT ARGUMENT...: the command must be refused before it reads its standard input.
unread()
{
	cause=$1
	shift
	# shellcheck disable=SC2094
	{ one_line "$cause" "$@" && cmp - sealed; } <sealed
}

# attach IMAGE FOLDER MOUNT...
attach()
{
	device=$(losetup -f)
	losetup "$device" "$1"
	folder=$2
	shift 2
	mkdir -p "$folder"
	"$@" "$device" "$folder"
}

detach()
{
	device=$(awk -v folder="$PWD/$1" '$2 == folder { print $1 }' /proc/mounts)
	retry umount "$1"
	losetup -d "$device"
}

# cut_power MOUNT...: shows in after/ what has reached the device, and nothing that is cached.
cut_power()
{
	[ ! -d after ] || { detach after && rmdir after; }
	cp image image.after
	attach image.after after "$@"
}

# survives_power_cuts MOUNT...
survives_power_cuts()
{
	trap '[ ! -d after ] || { detach after && rmdir after; }' EXIT
	mkdir disk/folder
	cp text disk/folder/own
	sync

	streamcrypt keygen -o disk/folder/key
	cut_power "$@"
	cmp disk/folder/key after/folder/key
	streamcrypt seal -k key -o "disk/folder/a new file" text
	cut_power "$@"
	streamcrypt open -k key "after/folder/a new file" | cmp - text
	streamcrypt seal -k key -o disk/folder/own disk/folder/own
	cut_power "$@"
	streamcrypt open -k key after/folder/own | cmp - text
	[ "$(find after/folder -type f | wc -l)" = 3 ]
	streamcrypt open -k key sealed >"disk/made by the shell"
	cut_power "$@"
	cmp "after/made by the shell" text
}

# killed_by SIGNAL FILE: signals a command that is in the middle of writing FILE.
killed_by()
{
	rm -f fifo
	mkfifo fifo
	streamcrypt seal -k key -o "$2" fifo &
	exec 3>fifo
	# More than a pipe holds, so that it has begun to write
	head -c 150000 /dev/zero >&3
	find "${2%/*}" -type f >during
	kill "-$1" $!
	wait $! && ended=0 || ended=$?
	exec 3>&-
	[ "$ended" = $((128 + $1)) ]
}
