#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# targets: x86_64-latest
#
# The streamcrypt command under the allow-list that Linux 7.3 puts on AF_ALG.
# shellcheck disable=SC2317
. selftests/lib/check.sh
. selftests/lib/command.sh

if [ ! -e $restrict ]; then
	ktap_skip_all "this kernel has no allow-list"
	exit "$KSFT_SKIP"
fi

# The setting comes with af_alg, so a freshly booted system does not have it yet.
as_if_just_booted()
{
	unload_af_alg
	[ ! -e $restrict ]
}

explained()
{
	one_line "$1" streamcrypt seal --kernel -k key /dev/null
	streamcrypt seal -k key -o sealed /dev/null
	follow_advice
	streamcrypt open --kernel -k key sealed
}

by_default()
{
	as_if_just_booted
	explained allow-list
}

switched_off()
{
	echo 2 >$restrict
	explained "switched off"
}

# Lifting the list would be no cure.
not_installed()
{
	echo 1 >$restrict
	without_lol
	one_line "module lol is not installed" streamcrypt seal --kernel -k key /dev/null
}

in_the_report()
{
	as_if_just_booted
	unload
	report 0
	said "does not reach loldouble_x4_gcm .*allow-list"
	said "modules-load.d"
	follow_advice
	report 0
	said "reaches loldouble_x4_gcm"
}

check "--kernel names the allow-list, and its cure works" by_default
check "--kernel knows when AF_ALG is switched off" switched_off
check "a missing module is named before the allow-list" not_installed
check "status names the allow-list, and its cure works" in_the_report
echo 0 >$restrict
finish
