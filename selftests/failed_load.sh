#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# targets: debug
# timeout: 1200
#
# A load that runs out of memory at any point leaves nothing behind.
# shellcheck disable=SC2317
. selftests/lib/check.sh
. selftests/lib/failed_load.sh

# The case needs the settings of start_failing, and skips without them.
request_succeeds_without_a_slot()
{
	modprobe ticket_kunit
	dmesg | grep -E '  ok [0-9]+ request_succeeds_without_a_slot$'
	rmmod ticket_kunit streamcrypt_test lol
}

start_failing
check lol fails_cleanly lol
check lesca fails_cleanly lesca allow_insecure=1
check "a request without memory" request_succeeds_without_a_slot
stop_failing
finish
