#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml arm64 x86_64-latest
#
# A request by algorithm or driver name loads the right module, and no other family.
. selftests/lib/check.sh
. selftests/lib/drivers.sh

families()
{
	for family in $AUTOLOADED $INSECURE; do
		[ ! -e "/sys/module/$family" ] || echo "$family"
	done
}

# names_in MODULE: "TYPE NAME" for each of its algorithms and drivers that AF_ALG can bind.
names_in()
{
	awk -v module="$1" '{ field[$1] = $3 }
		$1 == "type" && field["module"] == module && $3 != "cipher" {
			sub(/shash/, "hash")
			if (!seen[field["name"]]++)
				print $3, field["name"]
			print $3, field["driver"]
		}' /proc/crypto
}

loads()
{
	afalg bind "$2" "$3"
	[ "$(families)" = "$1" ]
	rmmod "$1"
}

# Loading is slow, so every name's alias is checked, but only one algorithm and one driver
# are requested.
module_answers_to_its_names()
{
	modprobe "$1"
	names_in "$1" >"$work/names"
	rmmod "$1"
	[ -s "$work/names" ]
	modinfo -F alias "$1" | awk 'NR == FNR { alias[$1]; next }
		!(("crypto-" $2) in alias) { print "no alias:", $2; missing = 1 }
		END { exit missing }' - "$work/names"

	sed -i -n '1p;$p' "$work/names"
	while read -r type name; do
		loads "$1" "$type" "$name"
	done <"$work/names"
}

stays_unloaded()
{
	fails_with "no such algorithm" afalg bind skcipher "$1"
	[ -z "$(families)" ]
}

for module in $AUTOLOADED; do
	check "$module loads by name" module_answers_to_its_names "$module"
	guest_is_slow && finish
done
check "an unknown name loads nothing" stays_unloaded lolmaxi
check "the broken cipher lesca is never loaded by a request" stays_unloaded lesca
finish
