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
	grep "read back .* $(sha256sum <"$1" | cut -c-64)" "$work/output"
	grep "The demo passed" "$work/output"
}

head -c 100001 /dev/urandom >"$work/a file"
check "the demo passes" passes_on "$work/a file"
finish
