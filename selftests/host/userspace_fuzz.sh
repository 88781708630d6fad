#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# timeout: 900
# The host's assembly and generic C agree, under ASan and UBSan.
exec userspace/run.py fuzz 1 200
