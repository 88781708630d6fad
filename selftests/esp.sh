#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml debug
# shellcheck shell=dash disable=SC2154,SC2317
#
# IPsec between two network namespaces, on a kernel with patches/xfrm_algo.patch.
# selftests/host/patched_modules.py runs this on stock kernels too.

# shellcheck source=/dev/null
. "$KTAP_HELPERS"
. selftests/lib/esp.sh

# 15 packets before the low word of the sequence number wraps
ESN="flag esn replay-window 64 replay-seq-hi 7 replay-oseq-hi 7"
ESN="$ESN replay-seq 0xfffffff0 replay-oseq 0xfffffff0"
TEXT=$(seq -s - 100)

check()
{
	local name="$1"

	shift
	if "$@"; then
		ktap_test_pass "$name"
	else
		ktap_test_fail "$name"
	fi
}

# expect WHAT SEEN WANTED
expect()
{
	[ "$2" = "$3" ] || { ktap_print_msg "$1: '$2', not '$3'"; false; }
}

# What the right side's inbound state has counted: "accepted forged"
verdicts()
{
	ip -n right -s xfrm state get src 192.0.2.1 dst 192.0.2.2 proto esp spi 0x1001 | awk '
		/\(bytes\), [0-9]+\(packets\)/ { accepted = $2 + 0 }
		$5 == "failed" { print accepted, $6 }'
}

# On PREEMPT_RT, or a busy CPU, a thread delivers the packets a little later.
await_verdicts()
{
	for _ in $(seq 50); do
		[ "$(verdicts)" != "$1" ] || return 0
		sleep 0.1
	done
	expect "accepted and forged packets" "$(verdicts)" "$1"
}

# The right side has no state yet, so this packet will be new to it later.
capture()
{
	esp_flush
	esp_apply left &&
	frame=$(ip netns exec left esp_frame capture wire "$TEXT" "$right") &&
	esp_apply right
}

# A bit in each of the sequence number, the IV, the text and the tag
drops_forgeries()
{
	ip netns exec left esp_frame replay wire "$frame" 41 42 49 50 200 -17 -16 -1 &&
	await_verdicts "0 8" &&
	ip netns exec left esp_frame replay wire "$frame" &&
	await_verdicts "1 8"
}

model_opens()
{
	expect "the payload" "$(PYTHONPATH=scripts python3 -S selftests/lib/esp_open.py "$@")" "$TEXT"
}

# The largest is cut into fragments.
pings()
{
	for size in 0 1001 20000; do
		ip netns exec left ping -q -c 1 -W 30 -s $size "$right" >/dev/null || return
	done
}

# transfers MIB: a packet holds under 1500 bytes, so none went around ESP.
transfers()
{
	tcp_bulk left right "$right" "$1" >/dev/null || return
	# shellcheck disable=SC2046
	set -- "$1" $(verdicts)
	[ "$2" -gt $(($1 * 1048576 / 1500)) ] && expect "forged packets" "$3" 8
}

# scenario AEAD KEY_BYTES MODE 32|64
scenario()
{
	local title="esp($1), $3, $4-bit sequence numbers" options='' high=''

	[ "$4" = 32 ] || options=$ESN high=7
	# shellcheck disable=SC2086
	esp_plan "esp($1)" "$2" "$3" $options
	check "$title: set up" capture
	check "$title: forgeries are dropped" drops_forgeries
	check "$title: ping" pings
	check "$title: TCP" transfers "$mib"
	if [ "$STREAMCRYPT_TARGET" = uml ]; then
		check "$title: the model opens a packet" model_opens "$1" "$key" "$frame" $high
	fi
}

# refused AEAD KEY_BYTES TAG_BITS MESSAGE
refused()
{
	local said

	said=$(ip -n left xfrm state add src 192.0.2.1 dst 192.0.2.2 proto esp spi 0x1003 \
		aead "$1" "0x$(esp_key "$2")" "$3" 2>&1) && return 1
	expect "ip's message" "$said" "$4"
}

stays_loaded()
{
	! rmmod snowvi 2>/dev/null && grep -q '^snowvi ' /proc/modules && pings
}

ktap_print_header
trap esp_network_down EXIT
esp_network_up || ktap_exit_fail_msg "cannot make the namespaces"

# Nothing here calls modprobe: asking for the algorithm has to load the modules.
if [ "$STREAMCRYPT_TARGET" = uml ]; then
	ktap_set_plan 34
	mib=4
	scenario lolmini_gcm 40 transport 64
	scenario loldouble_gcm 56 transport 32
	scenario loldouble_gcm_iv16 40 tunnel 32
	scenario snowv_gcm 40 tunnel 64
else
	ktap_set_plan 12
	mib=1
fi
scenario loldouble_gcm 56 tunnel 64
scenario snowvi_gcm 40 transport 32

check "a module in use cannot be unloaded" stays_loaded
check "a key without its salt is refused" refused "esp(snowvi_gcm)" 32 128 \
	"Error: Kernel was unable to initialize cryptographic operations."
check "a short tag is refused" \
	refused "esp(snowvi_gcm)" 40 96 "Error: Requested AEAD algorithm not found."
check "NMH is refused" \
	refused "esp(snowvi_nmh)" 40 128 "Error: Requested AEAD algorithm not found."
ktap_finished
