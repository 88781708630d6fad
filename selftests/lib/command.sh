# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh disable=SC2154,SC2034
# What the guests' tests of the streamcrypt command share. They run in $work, with a key.

checkout=$PWD
cd "$work" || exit
echo 000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f >key

# one_line TEXT COMMAND...: the command must fail, and say this in one line and no more.
one_line()
{
	fails_with "$@"
	[ "$(wc -l <said)" = 1 ]
}

# Runs the first command that the last failure or report proposed.
follow_advice()
{
	advice=$(sed -n 's/.*as root, run: //p' said | head -n 1)
	[ -n "$advice" ]
	eval "$advice"
}

# A module's last references are dropped late.
retry()
{
	for _ in $(seq 50); do
		"$@" && return
		sleep 0.2
	done
	return 1
}

unload()
{
	for unwanted in lol snowvi twinkle lowmc streamcrypt; do
		[ ! -e /sys/module/$unwanted ] || retry rmmod $unwanted
	done
}

without_lol()
{
	unload
	lol=$(modinfo -n lol)
	trap 'mv lol.ko "$lol"' EXIT
	mv "$lol" lol.ko
}

unload_af_alg()
{
	for unwanted in algif_aead algif_hash algif_skcipher af_alg; do
		[ ! -e /sys/module/$unwanted ] || retry rmmod $unwanted
	done
}

# Linux 7.3 has this while af_alg is loaded.
restrict=/proc/sys/crypto/af_alg_restrict

# As hardened systems do it
block()
{
	trap unblock EXIT
	mkdir -p /etc/modprobe.d
	echo "install $1 /bin/false" >/etc/modprobe.d/blocked.conf
}

unblock()
{
	rm -f /etc/modprobe.d/blocked.conf
}

# report STATUS: runs "streamcrypt status", which must end so.
report()
{
	streamcrypt status >said && ended=0 || ended=$?
	cat said
	[ "$ended" = "$1" ]
}

said()
{
	grep -Eq -- "$1" said
}
