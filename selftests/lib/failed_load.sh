# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=sh
# Fails each allocation of a module's init in turn. KASAN and kmemleak judge what follows.

nth=/sys/module/failing_init/parameters/nth

start_failing()
{
	[ -d /sys/kernel/debug/failslab ] || mount -t debugfs none /sys/kernel/debug
	echo N >/sys/kernel/debug/failslab/ignore-gfp-wait
	echo 0 >/sys/kernel/debug/failslab/verbose
	echo 0 >/sys/kernel/debug/fail_page_alloc/verbose
	modprobe -a streamcrypt failing_init
}

stop_failing()
{
	rmmod failing_init
}

# fails_cleanly MODULE [PARAMETER...]
fails_cleanly()
{
	module=$1 file=$(modinfo -n "$1") n=0 failures=0
	shift
	while :; do
		n=$((n + 1))
		echo $n >$nth
		if said=$(insmod "$file" "$@" 2>&1); then
			# The kernel can do without some, such as kmemleak's own.
			drivers=$(grep -c "^module *: $module\$" /proc/crypto)
			rmmod "$module"
			[ "$(cat $nth)" = 0 ] || break
			continue
		fi
		failures=$((failures + 1))
		[ "$(cat $nth)" = 0 ]
		case $said in *"Cannot allocate memory"*) ;; *) return 1 ;; esac
		[ ! -d "/sys/module/$module" ]
		[ "$(grep -c "$module" /proc/crypto)" = 0 ]
		[ "$(cat /sys/module/streamcrypt/refcnt)" = 0 ]
	done
	echo 0 >$nth
	# Each driver has its own memory, and most self-tests have more.
	[ "$drivers" -gt 0 ]
	[ $failures -gt "$drivers" ]
}
