#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml arm64
#
# The SNOW vectors of intel-ipsec-mb, through every driver. They are not ours to ship, so
# they are read from beside the checkout.
# shellcheck disable=SC2317
. selftests/lib/check.sh
. selftests/lib/drivers.sh

directory=../shared/vectors/outside
if [ ! -d $directory ]; then
	ktap_skip_all "there is no $directory"
	exit "$KSFT_SKIP"
fi

# matches FILE ALGORITHM: in both directions. The files have one field on each line.
matches()
{
	awk -F '"' -v drivers="$(drivers_of "$2")" -v expected="$work/expected" '
		function hex(data) { return length(data) ? data : "-" }
		NF == 5 { v[$2] = $4 }
		/}/ && "key" in v {
			for (n = split(drivers, driver, "\n"); n; n--) {
				head = driver[n] " " length(v["tag"]) / 2 " " v["key"] " " v["iv"]
				plain = hex(v["plaintext"])
				sealed = hex(v["ciphertext"] v["tag"])
				print "encrypt", head, hex(v["aad"]), plain
				print "decrypt", head, hex(v["aad"]), sealed
				print sealed "\n" plain >expected
			}
			split("", v)
			count++
		}
		/"key"/ { keys++ }
		END { exit !count || count != keys }' "$directory/$1.json" >"$work/requests"
	[ -s "$work/requests" ]
	afalg batch <"$work/requests" | diff "$work/expected" -
}

modprobe snowvi
check snowv matches snow-v snowv
check snowv_gcm matches snow-v-gcm snowv_gcm
check snow5g matches snow-5g snow5g
check snow5g_nca4 matches snow-5g-nca4 snow5g_nca4
check snow5g_nia4 matches snow-5g-nia4 snow5g_nia4
finish
