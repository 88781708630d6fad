# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh
# The project's modules and drivers, for shell tests.

# modules_of KINDS: the modules in MODULES whose kind matches that regular expression
modules_of()
{
	awk -v kinds="$1" '$1 ~ /^[a-z]/ && $3 ~ kinds { print $1 }' MODULES
}

# A request by name loads the first of these, but never the second.
AUTOLOADED=$(modules_of 'stream|other')
INSECURE=$(modules_of insecure)

load_all()
{
	# shellcheck disable=SC2086
	modprobe -a $AUTOLOADED || return
	for insecure in $INSECURE; do
		modprobe "$insecure" allow_insecure=1 || return
	done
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
