#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml x86_64-6.1 x86_64-latest
# timeout: 900
#
# kcapi-enc ends the message every 60 KiB and sends the IV only once. Its output must
# still be the keystream of a single request. KCAPI_BYTES sets the long file's size.
# shellcheck disable=SC2317
. selftests/lib/check.sh
. selftests/lib/drivers.sh

long=100000000
guest_is_slow && long=4000000
long=${KCAPI_BYTES:-$long}
cd "$work" || exit
printf %032d 0 >key
key=$(printf %032d 0 | sed s/0/30/g)

# matches_one_request NAME BYTES
matches_one_request()
{
	iv=000102030405060708090a0b0c0d0e0f
	case $1 in loldouble | loldouble-*) iv=$iv$iv ;; esac
	trap 'rm -f zeros expected got' EXIT
	truncate -s "$2" zeros
	afalg keystream "$1" "$key" $iv "$2" >expected
	kcapi-enc -q -e -c "$1" --keyfd 3 --iv $iv -i zeros -o got 3<key
	[ "$(stat -c %s got)" = "$2" ]
	cmp expected got
}

every_driver()
{
	names=$(drivers_of "$1")
	[ -n "$names" ]
	for name in $names; do
		(matches_one_request "$name" 200001)
	done
}

documented()
{
	head -c 130001 /dev/urandom >file
	from_docs af-alg.md "kcapi-enc"
	cmp file file.out
	fails_with differ cmp file file.enc
}

# This call sends the same IV again after 64 KiB.
one_shot_call_fails()
{
	python3 - <<-EOF
	import errno
	from ctypes import *
	lib, handle, size = CDLL("libkcapi.so.1"), c_void_p(), 65552
	out = create_string_buffer(size)
	assert lib.kcapi_cipher_init(byref(handle), b"lolmini", 0) == 0
	assert lib.kcapi_cipher_setkey(handle, bytes(32), 32) == 0
	arguments = handle, bytes(size), c_size_t(size), bytes(16), out, c_size_t(size), 0
	assert lib.kcapi_cipher_encrypt(*arguments) == -errno.EPERM
	assert out[65536:] == bytes(16) != out[:16]
	# What it once wrote can still be read.
	assert lib.kcapi_cipher_decrypt(*arguments) == size
	assert out[65536:] == out[:16]
	EOF
}

# On its standard output, kcapi-enc would seal each 60 KiB under the same IV.
long_aead_fails()
{
	set -- kcapi-enc -e -c lolmini_gcm --keyfd 3 --iv "$(printf %032d 0)" --aad 00 --taglen 16
	head -c 100000 /dev/zero >zeros
	[ "$(head -c 1000 zeros | "$@" 3<key | wc -c)" = 1017 ]
	if "$@" -i zeros 3<key >got || "$@" <zeros 3<key >>got; then
		return 1
	fi
	[ ! -s got ]
}

# A single long request needs memory to describe its pages.
optmem=/proc/sys/net/core/optmem_max
usual=$(cat $optmem)
echo $((usual + long / 10)) >$optmem

modprobe -a crypto_user lol
check "lolmini on $long bytes" matches_one_request lolmini "$long"
check "loldouble_x4 on $long bytes" matches_one_request loldouble_x4 "$long"
if ! guest_is_slow; then
	modprobe snowvi && modprobe lesca allow_insecure=1
	for algorithm in lolmini loldouble loldouble_x4 snowv snowvi snow5g lesca; do
		check "every driver of $algorithm" every_driver $algorithm
	done
	check "kcapi_cipher_encrypt() cannot repeat its IV" one_shot_call_fails
fi
echo "$usual" >$optmem
check "kcapi-enc cannot repeat an AEAD's IV" long_aead_fails
check "the documented commands" documented
finish
