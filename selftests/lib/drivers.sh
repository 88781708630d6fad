# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh
# The project's modules and drivers, for shell tests.

# The families that a request by name loads
AUTOLOADED="lol snowvi twinkle lowmc"

load_all()
{
	# shellcheck disable=SC2086
	modprobe -a $AUTOLOADED && modprobe lesca allow_insecure=1
}

# drivers_of ALGORITHM: its registered drivers.
drivers_of()
{
	awk -v name="$1" '$1 == "name" { wanted = $3 == name }
		wanted && $1 == "driver" { print $3 }' /proc/crypto
}

# Emulated guests are too slow for exhaustive tests.
guest_is_slow()
{
	[ "$STREAMCRYPT_TARGET" != uml ]
}
