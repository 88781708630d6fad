#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# timeout: 900
# The command reads spoiled sealed files and key files rightly, under ASan and UBSan.
exec userspace/run.py reader 1 2000
