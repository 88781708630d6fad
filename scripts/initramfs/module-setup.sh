#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2154
#
# For dracut, in /usr/lib/dracut/modules.d/90streamcrypt/.

installkernel()
{
	local module

	# In host-only mode dracut would leave out what is not loaded just now.
	for module in $(/usr/libexec/streamcrypt/list-modules "$kernel"); do
		hostonly='' instmods "$module"
	done
}
