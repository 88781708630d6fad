#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml x86_64-latest
#
# What streamcrypt status says of modules, drivers and ESP.
# shellcheck disable=SC2317
. selftests/lib/check.sh
. selftests/lib/command.sh

version=$(modinfo -F version lol | sed 's/[.+]/\\&/g')
updates=/lib/modules/$(uname -r)/updates

healthy()
{
	touch lol
	report 0
	said "^  lol +installed $version, not loaded$"
	said "reaches loldouble_x4_gcm \(aead\)"
	said "reaches twinkle_pa \(hash\)"
	said "no volume uses our ciphers"
	grep -Ec "does not reach|differ|error" said | grep -qx 0
	report 0
	said "^  lol +installed $version, loaded $version$"
	said "^  lesca +installed $version, not loaded$"
}

# For each of our names, the driver of the highest priority
drivers()
{
	awk '$1 == "name" { name = $3 } $1 == "driver" { driver = $3 }
	     $1 == "module" { ours = $3 ~ /^(lol|snowvi|twinkle|lowmc)$/ }
	     $1 == "priority" && ours && $3 > best[name] { best[name] = $3; chosen[name] = driver }
	     END { for (name in chosen) print name, chosen[name] }' /proc/crypto | sort >wanted
	[ "$(wc -l <wanted)" -gt 30 ]
	report 0
	awk '/^[A-Z]/ { part = $0; next } part == "Drivers" { print $1, $2 }' said | sort |
		cmp - wanted
}

# "ip" is the judge, and the report must leave no state behind.
esp()
{
	report 0
	[ -z "$(ip xfrm state)" ]
	trap 'ip xfrm state flush' EXIT
	if ip xfrm state add src 192.0.2.1 dst 192.0.2.2 proto esp spi 256 \
		aead 'esp(lolmini_gcm)' "0x$(printf %080d 0)" 128; then
		[ "$(grep -c 'accepts esp(' said)" = 6 ]
	else
		[ "$(grep -c "refuses esp(.*not in the kernel's list" said)" = 6 ]
		said "make install-xfrm-algo"
	fi
}

upgraded()
{
	modprobe lol
	trap 'mv lol.ko "$updates"' EXIT
	mv "$updates/lol.ko" .
	cp lol.ko "$updates"
	at=$(strings -t d lol.ko | awk '$2 ~ /^version=/ { print $1; exit }')
	printf 9 | dd of="$updates/lol.ko" bs=1 seek=$((at + 8)) conv=notrunc
	report 0
	said "^  lol +installed 9.*, loaded $version: they differ$"
	[ "$(grep -c differ said)" = 1 ]
}

absent()
{
	unload
	mkdir away
	trap 'mv away/* "$updates"' EXIT
	for module in streamcrypt lol snowvi twinkle lowmc lesca; do
		mv "$updates/$module.ko" away
	done
	report 1
	said "^  lol +not installed, not loaded$"
	said "does not reach loldouble_x4_gcm .*lol is not installed"
}

unprivileged()
{
	# Without the device mapper there can be no volume, and status says so to anyone.
	modprobe dm-mod
	echo nobody:x:65534:65534::/:/bin/sh >>/etc/passwd
	/run/testbed/busybox su -s /bin/sh nobody \
		-c "PATH=/usr/bin $(command -v streamcrypt) status" >said
	said "^  lol +installed $version"
	said "reaches lolmini"
	[ "$(grep -c 'not checked: that needs root' said)" = 2 ]
}

check "a working system" healthy
check "the drivers are those that the kernel would choose" drivers
check "it knows whether ESP accepts the names" esp
check "an ordinary user is told what needs root" unprivileged
check "an upgrade that is not yet loaded" upgraded
check "no modules" absent
finish
