#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# In a guest: replaces the testbed's modules with those under
# /run/exchange/installed, and uses them. Prints "NAME: what was seen".
modules=/lib/modules/$(uname -r)
cd /run/exchange || exit
rm -r "$modules/updates"
cp -R installed "$modules/updates"
depmod

for name in "$@"; do
	printf '%s: ' "$name"
	head -c 32 /dev/zero | kcapi-enc -q -e -c "$name" --iv "$(printf %032d 0)" \
		--keyfd 3 3<key | od -An -v -tx1 | tr -d ' \n'
	echo
done
echo "loaded: $(grep -Eo '^(lol|snowvi|streamcrypt)\b' /proc/modules | sort | xargs)"
insmod user/nea4_burst.ko
echo "linked: $?"
rmmod snowvi 2>/dev/null
echo "removed in use: $?"
rmmod nea4_burst snowvi lol streamcrypt
echo "removed: $?"
