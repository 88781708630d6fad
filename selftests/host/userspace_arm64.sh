#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# timeout: 900
# The arm64 assembly and generic C agree, under qemu-user.
exec userspace/run.py fuzz-arm64 1 100
