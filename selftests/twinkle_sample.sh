#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# The sample module, run as docs/twinkle.md shows, prints what that page says.
# targets: uml debug
# shellcheck source=/dev/null
. "$KTAP_HELPERS"

ktap_print_header
ktap_set_plan 2

ktap_test_result "the sample loads" modprobe twinkle_page

expected=$(grep '^twinkle_page: ' docs/twinkle.md)
printed=$(dmesg | grep -o 'twinkle_page: .*' | tail -n 6)
if [ "${expected:?}" = "$printed" ]; then
	ktap_test_pass "it detects each attack"
else
	ktap_test_fail "it detects each attack"
fi

ktap_finished
