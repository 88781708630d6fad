#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# targets: x86_64-latest
#
# What the docs say of the allow-list that Linux 7.3 puts on AF_ALG.
# shellcheck disable=SC2317
. selftests/lib/check.sh
. selftests/lib/disk.sh

restrict=/proc/sys/crypto/af_alg_restrict
if [ ! -e $restrict ]; then
	ktap_skip_all "this kernel has no allow-list"
	exit "$KSFT_SKIP"
fi

explained()
{
	fails_with "allow-list.*af_alg_restrict=0" afalg bind aead lolmini_gcm
	fails_with "af_alg_restrict=0" af_alg_aead_sample seal "$work/key" aad </dev/null
}

format()
{
	luks_format lolmini_gcm "$work/disk" "$work/key" --sector-size 4096
}

# The runner has loaded af_alg. Without it, as after a boot, the setting does not exist.
as_booted()
{
	for module in algif_aead algif_skcipher algif_hash algif_rng af_alg; do
		[ ! -d /sys/module/$module ] || rmmod $module
	done
	[ ! -e $restrict ]
}

lifted()
{
	as_booted
	from_docs af-alg.md "The allow-list of Linux 7.3"
	afalg bind aead lolmini_gcm
	format
}

# systemd reads the two directories in this order.
stays_lifted()
{
	mkdir -p /etc/modules-load.d /etc/sysctl.d
	from_docs af-alg.md "At every boot"
	as_booted
	xargs modprobe </etc/modules-load.d/af_alg.conf
	sysctl -p /etc/sysctl.d/af_alg.conf
	afalg bind aead lolmini_gcm
}

restored()
{
	from_docs af-alg.md "Restore it"
	fails_with allow-list afalg bind aead lolmini_gcm
}

opens()
{
	cryptsetup open --key-file "$work/key" "$work/disk" vault
	trap 'cryptsetup close vault' EXIT
	dd if=/dev/mapper/vault of=/dev/null bs=64k count=1 iflag=direct
}

load_disk_modules
head -c 32 /dev/urandom >"$work/key"
truncate -s 1M "$work/disk"

echo 1 >$restrict
check "our tools explain the ENOENT" explained
check "luksFormat is refused" fails_with "is not available" format
check "the documented commands lift the list" lifted
check "the documented files lift it at boot" stays_lifted
check "the documented command restores the list" restored
check "a volume opens in spite of the list" opens
echo 0 >$restrict
finish
