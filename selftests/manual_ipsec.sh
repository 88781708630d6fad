#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml
#
# The link with fixed keys of docs/ipsec.md, from a fresh boot.
# shellcheck disable=SC2317
. selftests/lib/check.sh
. selftests/lib/esp.sh

# Gives the page's commands to both hosts, changed for the second as the page says.
ip()
{
	cat >"$work/rules"
	command ip -n left "$@" <"$work/rules"
	sed 's/dir out/dir IN/; s/dir in/dir out/; s/dir IN/dir in/' "$work/rules" |
		command ip -n right "$@"
}

carries_a_ping()
{
	from_docs ipsec.md "Keys by hand"
	command ip netns exec left ping -c 1 -W 30 192.0.2.2
	[ "$(command ip -n right -s xfrm state | grep -c ' 1(packets)')" = 2 ]
}

(unset -f ip && esp_network_up)
check "the link carries a ping each way" carries_a_ping
unset -f ip
esp_network_down
finish
