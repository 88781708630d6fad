#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
#
# Usage: library.sh ROUNDS PROGRAM HOW:ALGORITHM:IV_BYTES:AAD_BYTES:BYTES...
# In a guest, sends each burst through the kernel's library and then through
# libstreamcrypt. Prints lines of "BURST kernel|program PICOSECONDS".
set -eu
[ -n "${STREAMCRYPT_TARGET:-}" ] || { echo "this is for a guest: run make bench-consumers" >&2; exit 1; }

rounds=$1 program=$2
shift 2
run=/sys/module/streamcrypt_bench/parameters/run
modprobe streamcrypt_bench

for _ in $(seq "$rounds"); do
	for burst in "$@"; do
		IFS=: read -r how algorithm iv_bytes aad_bytes bytes <<-EOF
			$burst
		EOF
		# Twice, for as many samples as the program takes
		for _ in 1 2; do
			echo "$how $algorithm 32 $aad_bytes $bytes" >$run
			echo "$burst kernel $(cut -d ' ' -f 1 $run)"
		done
		ps=$("$program" "$how" "$algorithm" "$iv_bytes" "$aad_bytes" "$bytes")
		echo "$burst program $ps"
	done
done
