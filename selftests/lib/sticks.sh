# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh disable=SC2317
# The guest's half of selftests/host/command_sticks.py. $1 has the programs for FAT and exFAT.
. selftests/lib/check.sh
. selftests/lib/command.sh
. "$checkout/selftests/lib/outputs.sh"

export PATH="$PATH:$1/sbin" LD_LIBRARY_PATH="$1/lib/x86_64-linux-gnu"

# mount_as TYPE OPTIONS DEVICE FOLDER
mount_as()
{
	if [ "$1" = exfat-fuse ]; then
		mount.exfat-fuse -o "$2" "$3" "$4"
	else
		mount -t "$1" -o "$2" "$3" "$4"
	fi
}

# with TYPE OPTIONS COMMAND...
with()
{
	attach image disk mount_as "$1" "$2"
	shift 2
	trap 'detach disk' EXIT
	("$@")
}

no_public_key()
{
	one_line "cannot be made private" streamcrypt keygen -o disk/key
	[ -z "$(ls -A disk)" ]
}

no_redirected_key()
{
	streamcrypt keygen 2>said >disk/key && return 1
	said "umask=077"
	[ ! -s disk/key ]
	rm disk/key
	no_public_key
}

key_is_kept()
{
	streamcrypt keygen -o disk/key
	cp disk/key saved
	one_line "already exists" streamcrypt keygen -o disk/KEY
	unread "is the key file" streamcrypt seal -k disk/key -o disk/KEY
	unread "is the key file" streamcrypt seal -k saved -o disk/Key
	cmp disk/key saved
}

names()
{
	unread "disk/a?b: " streamcrypt seal -k key -o 'disk/a?b'
	cp text disk/file
	streamcrypt seal -k key -o disk/FILE disk/file
	streamcrypt open -k key disk/FILE | cmp - text
	killed_by 10 disk/FILE
	grep -q '/\.streamcrypt-' during
	[ "$(find disk -mindepth 1 | wc -l)" = 2 ]
}

too_large()
{
	truncate -s 4G large
	one_line "File too large: the output needs" streamcrypt seal -k key -o disk/large large
}

modprobe -a loop vfat exfat fuse
for type in vfat exfat exfat-fuse; do
	rm -f image
	truncate -s 4M image
	"mkfs.${type%-fuse}" image >/dev/null
	check "$type: a key that others could read is refused" with $type umask=022 no_redirected_key
	check "$type: so is one that another user would own" with $type umask=077,uid=9 no_public_key
	check "$type: a private key is written, and no spelling replaces it" \
		with $type umask=077 key_is_kept
	check "$type: bad names, other spellings and signals leave nothing" with $type umask=077 names
	check "$type: files survive a power cut" \
		with $type umask=077 survives_power_cuts mount_as $type umask=077
	[ $type != vfat ] || check "$type: 4 GiB is refused at once" with $type umask=077 too_large
done
finish
