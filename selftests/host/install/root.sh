#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# Usage: root.sh ROOT RELEASE UUID PASSPHRASE
# In a guest: makes an encrypted root of each kind in /run/exchange, and has
# ROOT's tools make images that boot either, since both have that UUID.
set -eu
. selftests/lib/disk.sh
root=$1 release=$2 uuid=$3
printf %s "$4" >/run/key

# fill KIND: opens that disk and gives it a system
fill()
{
	cryptsetup open --key-file /run/key "/run/$1.disk" root
	mkfs.ext4 -q -d /run/system /dev/mapper/root
	sync
	cp "/run/$1.disk" /run/exchange
}

for directory in bin dev etc proc run sbin sys; do
	mkdir -p /run/system/$directory
done
cp /run/testbed/busybox /run/system/bin
echo ID=test >/run/system/etc/os-release
install selftests/host/install/init /run/system/sbin

load_disk_modules
truncate -s 32M /run/authenticated.disk /run/wide.disk
luks_format loldouble_x4_gcm /run/authenticated.disk /run/key --sector-size 4096 --uuid "$uuid"
# shellcheck disable=SC2086
cryptsetup luksFormat -q --type luks2 --cipher loldouble_x4-hbsh-plain64 --key-size 256 \
	--sector-size 4096 $QUICK_KDF --uuid "$uuid" --key-file /run/key /run/wide.disk
fill wide
cryptsetup close root
fill authenticated

for directory in dev proc sys; do
	mount --bind /$directory "$root/$directory"
done
# The guest's own root is elsewhere, so the entry has to ask to be in the initramfs.
echo "root UUID=$uuid none luks,initramfs" >"$root/etc/crypttab"
echo COMPRESSLEVEL=1 >"$root/etc/initramfs-tools/conf.d/quick"
chroot "$root" update-initramfs -c -k "$release" >/run/exchange/update-initramfs.log 2>&1
mv "$root/boot/initrd.img-$release" /run/exchange/update-initramfs.img
chroot "$root" dracut --no-compress --nostrip --include /etc/crypttab /etc/crypttab \
	/dracut.img "$release" >/run/exchange/dracut.log 2>&1
mv "$root/dracut.img" /run/exchange/dracut.img
