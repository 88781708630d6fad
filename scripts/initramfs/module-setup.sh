#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2154
#
# For dracut, in /usr/lib/dracut/modules.d/90streamcrypt/. The name sorts after that of
# dracut's crypt module, which lists the volumes that the image will open.

installkernel()
{
	local module modules

	# When this function fails, dracut stops before it touches the old image.
	modules=$(/usr/libexec/streamcrypt/list-modules "$kernel" "$initdir/etc/crypttab") || return

	# In host-only mode dracut would leave out what is not loaded just now.
	for module in $modules; do
		hostonly='' instmods "$module"
	done
}
