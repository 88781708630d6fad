#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml
#
# The guest's half of "make demo".
# shellcheck disable=SC2317
. selftests/lib/check.sh

passes_on()
{
	sh samples/demo.sh "$1" >"$work/output"
	# Opened once, and read back from each disk
	[ "$(grep -c " $(sha256sum <"$1" | cut -c-64), the same" "$work/output")" = 3 ]
	grep "seal --kernel" "$work/output"
	grep "cipher: *loldouble_x4-hbsh-plain64" "$work/output"
	grep "cipher: *loldouble_x4_gcm-random" "$work/output"
	grep "The demo passed" "$work/output"
}

head -c 100001 /dev/urandom >"$work/-it's a file"
printf x >"$work/byte"
check "the demo passes" passes_on "$work/-it's a file"
check "and on one byte" passes_on "$work/byte"
finish
