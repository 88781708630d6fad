#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# Usage: package.sh RELEASE KDIR
# In a throwaway root: installs the package, builds a module against it, and
# purges it. Prints "NAME: what was seen".
set -eu
release=$1
modules=/lib/modules/$release
cd /run/exchange
mkdir "$modules"
ln -s "$2" "$modules/build"
touch "/boot/config-$release"

dpkg --install dkms_*.deb >&2
dpkg --install streamcrypt-dkms_*.deb >&2 || { cat /var/lib/dkms/streamcrypt/*/build/make.log >&2; exit 1; }
echo "status: $(dkms status streamcrypt | sed 's/.*: //')"
echo "signer: $(modinfo -k "$release" -F signer lol)"
cp -R "$modules/updates/dkms" installed

make -C "$modules/build" M="$PWD/user" \
	STREAMCRYPT="/var/lib/dkms/streamcrypt/kernel-$release-$(uname -m)/module" >&2

dpkg --purge streamcrypt-dkms >&2
echo "left: $(find "$modules/" /usr/src /var/lib/dkms -name '*streamcrypt*' \
	-o -path "$modules/*.ko*" | tr '\n' ' ')"
