#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# targets: arm64
# timeout: 1800
# No branch or address in the arm64 assembly depends on a secret, as far as valgrind can see.
# The deliberate leaks go first, to show that valgrind sees one under the emulator.
leaks=$(userspace/run.py secrets-arm64 1 12 'deliberate_*' 2>&1) || {
	printf '%s\n' "$leaks"
	exit 1
}
# This matches -neon and -ce. With @(neon|ce), valgrind would report a static glibc's fnmatch().
exec userspace/run.py secrets-arm64 1 12 '*-[nc]e*'
