#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=dash
#
# Usage: ike.sh ROOT KEYWORD...
# In a guest: runs ROOT's strongSwan in two namespaces. Prints "NAME: what was seen".
set -eu
. selftests/lib/esp.sh
root=$1
shift

# on left|right COMMAND...: each side has a /run of its own.
on()
{
	# shellcheck disable=SC2016
	ip netns exec "$1" sh -c 'mount --bind "/run/$1" "$0/run" && shift && exec chroot "$0" "$@"' \
		"$root" "$@"
}

# configure left|right LOCAL REMOTE LOCAL_NET REMOTE_NET PROPOSAL REKEY_BYTES
configure()
{
	cat >"/run/$1/swanctl.conf" <<-EOF
		connections {
			peer {
				local_addrs = $2
				remote_addrs = $3
				local {
					auth = psk
				}
				remote {
					auth = psk
				}
				children {
					net {
						local_ts = $4
						remote_ts = $5
						esp_proposals = $6
						rekey_bytes = $7
						life_bytes = 1000000000000
						rand_bytes = 0
					}
				}
			}
		}
		secrets {
			ike {
				secret = 0x$secret
			}
		}
	EOF
	on "$1" swanctl --load-all --file /run/swanctl.conf >&2
}

# connect PROPOSAL [REKEY_BYTES]
connect()
{
	configure left 192.0.2.1 192.0.2.2 198.51.100.1 203.0.113.1 "$1" "${2-0}"
	configure right 192.0.2.2 192.0.2.1 203.0.113.1 198.51.100.1 "$1" 0
	on left swanctl --initiate --child net --timeout 120 >/run/initiated
}

disconnect()
{
	on left swanctl --terminate --ike peer --timeout 120 >/dev/null
}

# transfer TITLE MIB
transfer()
{
	local status=0

	tcp_bulk left right 203.0.113.1 "$2" >&2 || status=$?
	echo "$1 transfer: $status"
}

esp_network_up
mount --bind /dev "$root/dev"
mount -t proc proc "$root/proc"
secret=$(esp_key 32)
# The guest's kernel has no policy routing, and the routes are there already.
cat >"$root/etc/strongswan.d/test.conf" <<-EOF
	charon {
		install_routes = no
		filelog {
			log {
				path = /run/log
				flush_line = yes
			}
		}
	}
EOF
trap 'tail -n 40 /run/left/log /run/right/log >&2' EXIT
for side in left right; do
	mkdir /run/$side
	on $side /usr/lib/ipsec/charon &
	until [ -e /run/$side/charon.vici ]; do
		kill -0 $!
		sleep 0.1
	done
done

for name in "$@" aes256gcm16; do
	connect "$name" || { cat /run/initiated >&2; continue; }
	echo "$name number: $(sed -n 's/.*selected proposal: ESP:[^(]*(\([0-9]*\)).*/\1/p' /run/initiated)"
	echo "$name state: $(ip -n right xfrm state | awk '$1 == "aead" { print $2, $4 }' | uniq)"
	transfer "$name" 1
	disconnect
done

# The kernel asks for a new key once one has carried 16 MiB, so only while the transfer runs.
: >/run/left/log
connect loldouble_x4_gcm-x25519 $((16 << 20))
transfer rekey 256
echo "rekey keys used: $(grep -c 'creating rekey job for CHILD_SA' /run/left/log)"
ip netns exec right cat /proc/net/netstat | awk '$1 == "TcpExt:" {
	for (i = 2; i <= NF; i++)
		if (name[i] == "TCPOFOQueue")
			print "rekey segments after a gap:", $i
		else
			name[i] = $i
}'
disconnect
