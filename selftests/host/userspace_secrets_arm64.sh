#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# targets: arm64
# timeout: 1800
# No branch or address in the arm64 assembly depends on a secret, as far as valgrind can see.
exec userspace/run.py secrets-arm64 1 12 '*-@(neon|ce)'
