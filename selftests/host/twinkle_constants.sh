#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Twinkle's round constants are what the script derives from pi.
# shellcheck source=/dev/null
. "$KTAP_HELPERS"

derived_equals_header() {
	scripts/twinkle-constants.py | cmp - generic/twinkle/constants.h
}

ktap_print_header
ktap_set_plan 1
if derived_equals_header; then
	ktap_test_pass "the header holds the digits of pi"
else
	ktap_test_fail "the header holds the digits of pi"
fi
ktap_finished
