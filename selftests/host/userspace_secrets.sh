#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# timeout: 900
# No branch or address depends on a secret, as far as valgrind can see.
exec userspace/run.py secrets 1 24
