#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml arm64
#
# What the modules say as they load, and which drivers they then prefer.
# shellcheck disable=SC2317
. selftests/lib/check.sh
. selftests/lib/drivers.sh

FAMILIES="$AUTOLOADED lesca"

# preferred ALGORITHM: the driver that its name leads to.
preferred()
{
	awk -v name="$1" '$1 == "name" { wanted = $3 == name }
		$1 == "driver" { driver = $3 }
		wanted && $1 == "priority" && $3 > best { best = $3; found = driver }
		END { print found }' /proc/crypto
}

# reload [PARAMETER]: leaves in $work/log what that logged.
reload()
{
	for module in $FAMILIES streamcrypt; do
		[ ! -d "/sys/module/$module" ] || rmmod "$module"
	done
	dmesg -c >/dev/null
	modprobe streamcrypt "$@"
	load_all
	dmesg >"$work/log"
}

each_logs_one_line()
{
	reload
	version=$(modinfo -F version streamcrypt)
	echo "$version" | grep -Ex "$(cat VERSION)\+[0-9a-f]{12}"
	grep -F "streamcrypt: version $version, level " "$work/log"
	for module in $FAMILIES; do
		[ "$(cat "/sys/module/$module/version")" = "$version" ]
		[ "$(grep -Ec "(^|\] )$module: " "$work/log")" = 1 ]
		grep -F "$module: version $version, level " "$work/log" | grep ', self-tests passed$'
	done
	driver=$(preferred snowv)
	grep "snowvi: .* level ${driver##*-}," "$work/log"
}

zmm_is_second_choice()
{
	reload use_zmm=0
	[ "$(preferred lolmini_gcm)" = lolmini_gcm-avx2 ]
	[ "$(preferred 'ctr(twinkle128)')" = ctr-twinkle128-avx2 ]
	[ "$(preferred 'ctr(lowmc_128_3_287)')" = ctr-lowmc_128_3_287-avx2 ]
	# One bare stream never fills such a register.
	[ "$(preferred lolmini)" = lolmini-avx512 ]
	afalg bind aead lolmini_gcm-avx512
	afalg bind aead 'esp(lolmini_gcm)'
	[ "$(preferred 'esp(lolmini_gcm)')" = 'esp(lolmini_gcm-avx2)' ]
	grep 'streamcrypt: .* level avx2,' "$work/log"

	reload use_zmm=Y
	[ "$(preferred lolmini_gcm)" = lolmini_gcm-avx512 ]
	[ "$(preferred 'ctr(twinkle128)')" = ctr-twinkle128-avx512 ]
}

# cryptd() takes over the name that it wraps, and any user may ask for it.
esp_survives_a_wrapper()
{
	reload
	afalg bind aead 'cryptd(lolmini_gcm)' || true
	preferred lolmini_gcm | grep cryptd
	ip xfrm state add src 192.0.2.1 dst 192.0.2.2 proto esp spi 1 \
		aead 'esp(lolmini_gcm)' "0x$(printf %080d 1)" 128
	ip xfrm state flush
}

check "each module logs one line" each_logs_one_line
if drivers_of lolmini_gcm | grep -q avx512; then
	check "use_zmm chooses" zmm_is_second_choice
else
	ktap_test_skip "use_zmm chooses: the CPU runs no -avx512 driver"
fi
if [ "$STREAMCRYPT_TARGET" = uml ]; then
	check "esp() survives a wrapper" esp_survives_a_wrapper
fi
finish
