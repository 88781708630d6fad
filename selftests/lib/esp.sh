# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
#
# Two network namespaces with ESP between them. Transport mode protects the
# outer addresses, and tunnel mode the inner ones.
#
#          left                          right
#   inner  198.51.100.1                  203.0.113.1
#   outer  192.0.2.1 [wire] ------ [wire] 192.0.2.2

esp_network_up()
{
	ip -batch - <<-EOF &&
		netns add left
		netns add right
		link add wire netns left type veth peer name wire netns right
	EOF
	esp_host_up left 192.0.2.1 198.51.100.1 192.0.2.2 203.0.113.1 &&
	esp_host_up right 192.0.2.2 203.0.113.1 192.0.2.1 198.51.100.1
}

# esp_host_up NETNS OUTER INNER PEER_OUTER PEER_INNER
esp_host_up()
{
	ip -n "$1" -batch - <<-EOF
		link set lo up
		link set wire up
		address add $2/24 dev wire
		address add $3 dev lo
		route add $5 via $4 src $3
	EOF
}

esp_network_down()
{
	esp_flush
	ip netns delete left
	ip netns delete right
}

esp_flush()
{
	for netns in left right; do
		printf 'xfrm %s flush\n' state policy | ip -n $netns -batch -
	done
}

# esp_key BYTES: random, in hex
esp_key()
{
	od -An -v -tx1 -N "$1" /dev/urandom | tr -d ' \n'
}

# esp_plan AEAD KEY_BYTES transport|tunnel [STATE_OPTION...]
# Picks fresh keys, and sets $key (left to right), $right and $rules.
esp_plan()
{
	local aead="$1" size="$2" mode="$3" left=192.0.2.1
	local there='src 192.0.2.1 dst 192.0.2.2 proto esp'
	local back='src 192.0.2.2 dst 192.0.2.1 proto esp'

	shift 3
	key=$(esp_key "$size")
	right=192.0.2.2
	[ "$mode" = transport ] || left=198.51.100.1 right=203.0.113.1
	rules="xfrm state add $there spi 0x1001 mode $mode $* aead $aead 0x$key 128
xfrm state add $back spi 0x1002 mode $mode $* aead $aead 0x$(esp_key "$size") 128
xfrm policy add src $left dst $right dir THERE tmpl $there mode $mode
xfrm policy add src $right dst $left dir BACK tmpl $back mode $mode"
}

# esp_apply left|right: gives that side its part of the plan
esp_apply()
{
	case $1 in
	left) echo "$rules" | sed 's/THERE/out/; s/BACK/in/' ;;
	right) echo "$rules" | sed 's/THERE/in/; s/BACK/out/' ;;
	esac | ip -n "$1" -batch -
}
