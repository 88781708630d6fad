#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml
#
# The AEAD samples. Only uml has Python and a compiler.
# shellcheck disable=SC2317
. selftests/lib/check.sh

c=af_alg_aead_sample
python=$PWD/samples/af_alg_aead.py
ln -s "$PWD/samples" "$work"
cd "$work" || exit
head -c 32 /dev/urandom >key
head -c 65533 /dev/urandom >longest
: >empty

# travels SEALER OPENER FILE AAD
travels()
{
	"$1" seal key "$4" <"$3" >sealed
	[ "$(wc -c <sealed)" = $(($(wc -c <"$3") + 32)) ]
	"$2" open key "$4" <sealed >opened
	cmp "$3" opened
}

round_trips()
{
	travels "$1" "$2" longest aad
	travels "$1" "$2" empty ""
	"$1" seal key "" <empty >again
	fails_with differ cmp sealed again
}

refuses()
{
	head -c 32 /dev/zero >forged
	fails_with "not authentic" "$1" open key "" <forged
	echo hello | $c seal key aad >sealed
	fails_with "not authentic" "$1" open key other <sealed
	head -c 31 sealed | fails_with "too short" "$1" open key aad
	fails_with "too long" "$1" seal key long <longest
	fails_with "must be 32 bytes" "$1" seal longest aad <empty
}

documented()
{
	[ "$(from_docs af-alg.md "Seal a message")" = hello ]
}

explains_enoent()
{
	rmmod lol
	mkdir -p /etc/modprobe.d
	echo "blacklist lol" >/etc/modprobe.d/no-lol.conf
	trap 'rm /etc/modprobe.d/no-lol.conf' EXIT
	fails_with "install lol.ko.*af_alg_restrict=0" $c seal key aad <empty
	fails_with "install lol.ko.*af_alg_restrict=0" "$python" seal key aad <empty
}

check "C opens what C seals" round_trips $c $c
check "C refuses bad input" refuses $c
check "Python opens what C seals" travels $c "$python" longest aad
check "C opens what Python seals" round_trips "$python" $c
check "Python refuses bad input" refuses "$python"
check "the documented commands" documented
check "both explain ENOENT" explains_enoent
finish
