#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# Usage: use.sh LINKED_MODULE
# In a guest: uses the installed modules. Prints "NAME: what was seen".
printf %032d 0 >/run/key
for name in lolmini snowvi; do
	printf '%s: ' "$name"
	head -c 32 /dev/zero | kcapi-enc -q -e -c "$name" --iv "$(printf %032d 0)" \
		--keyfd 3 3</run/key | od -An -v -tx1 | tr -d ' \n'
	echo
done
echo "loaded: $(grep -Eo '^(lol|snowvi|streamcrypt)\b' /proc/modules | sort | xargs)"
echo "version: $(cat /sys/module/streamcrypt/version)"
insmod "$1"
echo "linked: $?"
rmmod snowvi 2>/dev/null
echo "removed in use: $?"
rmmod nea4_burst snowvi lol streamcrypt
echo "removed: $?"
