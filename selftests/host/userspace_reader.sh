#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# timeout: 900
# Spoiled sealed files and key files are read rightly, under ASan and UBSan.
exec userspace/run.py reader 1 2000
