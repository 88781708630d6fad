#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml
#
# The traps that docs/af-alg.md lists for kcapi-enc.
# shellcheck disable=SC2317
. selftests/lib/check.sh

# Should one of these be mended, its warning can go.
has_its_traps()
{
	zeros=$(printf %032d 0)
	head -c 32 /dev/urandom >key
	head -c 100000 /dev/zero >text
	set -- kcapi-enc -q -e --keyfd 3
	"$@" -c lolmini -i text -o no_iv 3<key
	"$@" -c lolmini --iv "$zeros" -i text 3<key | cmp - no_iv
	: >empty
	"$@" -c lolmini --iv "$zeros" -i empty 3<key || status=$?
	[ "$status" = 244 ]
}

cd "$work" || exit
check "kcapi-enc has the traps listed" has_its_traps
finish
