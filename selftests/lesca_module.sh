#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# Nobody can come to use LESCA by accident.

# shellcheck source=/dev/null
. "$KTAP_HELPERS"
# shellcheck source=selftests/lib/drivers.sh
. selftests/lib/drivers.sh

check()
{
	if "$@"; then ktap_test_pass "$*"; else ktap_test_fail "$*"; fi
}

warnings()
{
	dmesg | grep -c 'lesca: this cipher is broken.*allow_insecure=1'
}

has_no_alias()
{
	aliases=$(modinfo -F alias lesca) && [ -z "$aliases" ]
}

refuses_with_one_log_line()
{
	before=$(warnings)
	! modprobe lesca "$@" 2>/dev/null && [ ! -d /sys/module/lesca ] &&
		[ -z "$(drivers_of lesca)" ] && [ "$(warnings)" -eq $((before + 1)) ]
}

loads_when_allowed()
{
	modprobe lesca allow_insecure=1 && afalg bind skcipher lesca &&
		[ "$(cat /sys/module/lesca/parameters/allow_insecure)" = Y ]
}

stays_away_once_unloaded()
{
	rmmod lesca && ! afalg bind skcipher lesca 2>/dev/null && [ ! -d /sys/module/lesca ]
}

ktap_print_header
ktap_set_plan 5
check has_no_alias
check refuses_with_one_log_line
check refuses_with_one_log_line allow_insecure=0
check loads_when_allowed
check stays_away_once_unloaded
ktap_finished
