#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2317
#
# The sample module loads, and its batch gives the right ciphertext.

# shellcheck source=/dev/null
. "$KTAP_HELPERS"

# Computed with scripts/model.py
WANTED='COUNT 0: 1500 bytes, ending in 7e292daab97ca3fd19829f0b7a03b490
COUNT 7: 821 bytes, ending in 78f087f3dd8e50da2101818c391f3525
COUNT 15: 45 bytes, ending in 3e24106d89a2eb58c9c78a20c8ba5836
16 packets ciphered in one batch and deciphered'

logged()
{
	seen=$(dmesg | sed -n 's/.*nea4_burst: //p' | grep -Fx "$WANTED" | tail -n 4)
	[ "$seen" = "$WANTED" ]
}

ktap_print_header
ktap_set_plan 3
ktap_test_result "it loads" modprobe nea4_burst
ktap_test_result "its ciphertext is the model's" logged
ktap_test_result "it unloads" rmmod nea4_burst
ktap_finished
