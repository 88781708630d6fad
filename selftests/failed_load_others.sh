#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# targets: debug
# timeout: 3600
# slow: hundreds of loads, each with its self-tests, under KASAN in an emulator
#
# As failed_load.sh, for the other families.
. selftests/lib/check.sh
. selftests/lib/drivers.sh
. selftests/lib/failed_load.sh

start_failing
for family in $AUTOLOADED; do
	[ "$family" = lol ] || check "$family" fails_cleanly "$family"
done
stop_failing
finish
