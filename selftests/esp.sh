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
	ip -n right -s xfrm state list spi 0x1001 | awk '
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

# transfers MIB FORGED: a packet holds under 1500 bytes, so none went around ESP.
transfers()
{
	tcp_bulk left right "$right" "$1" >/dev/null || return
	# shellcheck disable=SC2046
	set -- "$1" "$2" $(verdicts)
	[ "$3" -gt $(($1 * 1048576 / 1500)) ] && expect "forged packets" "$4" "$2"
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
	check "$title: TCP" transfers "$mib" 8
	if [ "$STREAMCRYPT_TARGET" = uml ]; then
		check "$title: the model opens a packet" model_opens "$1" "$key" "$frame" $high
	fi
}

to_ipv6()
{
	sed 's/192\.0\.2\./2001:db8::/g; s/198\.51\.100\./2001:db8:1::/g
		s/203\.0\.113\./2001:db8:2::/g'
}

# ipv6_host_up NETNS OUTER INNER PEER_OUTER PEER_INNER PEER_NETNS, with the addresses of IPv4.
# The neighbour is fixed, since a policy for transport mode would catch its discovery too.
ipv6_host_up()
{
	to_ipv6 <<-EOF | ip -6 -n "$1" -batch -
		address add $2/64 dev wire nodad
		address add $3 dev lo nodad
		neighbour add $4 dev wire lladdr $(ip -n "$6" -br link show wire | awk '{ print $3 }')
		route add $5 via $4 src $3
	EOF
}

needs_udp()
{
	! ip netns exec left ping -q -c 1 -W 1 "$right" >/dev/null &&
	expect "accepted and forged packets" "$(verdicts)" "0 0"
}

# carried 4|6 transport|tunnel [udp]
carried()
{
	local title="esp(loldouble_x4_gcm), $2, IPv$1${3:+ in UDP}" listeners=''

	if [ "$1" = 6 ] && [ ! -e /proc/net/if_inet6 ]; then
		ktap_test_skip "$title: this kernel has no IPv6"
		return
	fi
	esp_flush
	esp_plan "esp(loldouble_x4_gcm)" 40 "$2" ${3:+encap espinudp 4500 4500 0.0.0.0}
	if [ "$1" = 6 ]; then
		rules=$(echo "$rules" | to_ipv6 | sed 's/0\.0\.0\.0/::/')
		right=$(echo "$right" | to_ipv6)
	fi
	check "$title" carries "$1" "${3-}"
	# shellcheck disable=SC2086
	[ -z "$listeners" ] || kill $listeners
}

carries()
{
	esp_apply left && esp_apply right || return
	if [ -n "$2" ]; then
		needs_udp || return
		listeners="$(ip netns exec left udp_encap "$1") $(ip netns exec right udp_encap "$1")"
	fi
	pings && transfers "$mib" 0
}

# repeated_ivs AEAD KEY_BYTES: how many IVs the right side sees twice in one TCP transfer over IPv6
repeated_ivs()
{
	local ivs

	esp_flush
	esp_plan "$1" "$2" transport
	rules=$(echo "$rules" | to_ipv6)
	esp_apply left && esp_apply right &&
	ivs=$(ip netns exec right esp_frame ivs wire \
		"tcp_bulk left right $(echo "$right" | to_ipv6) 1 >/dev/null") &&
	[ "$(echo "$ivs" | wc -l)" -gt 700 ] &&
	echo "$ivs" | sort | uniq -d | wc -l
}

drops_repeated_ivs()
{
	expect "repeated IVs" "$(repeated_ivs "esp(snowvi_gcm)" 40)" 0 &&
	dmesg | grep -q "ESP packet dropped"
}

# With esp6_offload, the last segment of a GSO packet gets the IV of the next packet.
offloaded()
{
	local title="no IV repeats under esp6_offload" repeats
	local allow=/sys/module/streamcrypt/parameters/allow_insecure

	if ! modprobe -q esp6_offload; then
		ktap_test_skip "$title: this kernel lacks that module"
		return
	fi
	modprobe streamcrypt && echo 1 >$allow || exit
	repeats=$(repeated_ivs "esp(snowvi_gcm)" 40)
	echo 0 >$allow
	ktap_print_msg "with allow_insecure=1, ${repeats:-no count of} IVs repeat"
	if [ "$repeats" = 0 ]; then
		ktap_test_skip "$title: this kernel repeats none"
	else
		check "$title" drops_repeated_ivs
	fi
	esp_flush
	rmmod esp6_offload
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
if [ -e /proc/net/if_inet6 ]; then
	ipv6_host_up left 192.0.2.1 198.51.100.1 192.0.2.2 203.0.113.1 right
	ipv6_host_up right 192.0.2.2 203.0.113.1 192.0.2.1 198.51.100.1 left
fi

# Nothing here calls modprobe: asking for the algorithm has to load the modules.
if [ "$STREAMCRYPT_TARGET" = uml ]; then
	ktap_set_plan 45
	mib=4
	scenario lolmini_gcm 40 transport 64
	scenario loldouble_gcm 56 transport 32
	scenario loldouble_gcm_iv16 40 tunnel 32
	scenario snowv_gcm 40 tunnel 64
	scenario loldouble_x4_gcm 40 tunnel 64
	carried 4 transport udp
else
	ktap_set_plan 17
	mib=1
fi
carried 4 tunnel udp
carried 6 transport
carried 6 tunnel
carried 6 transport udp
offloaded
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
