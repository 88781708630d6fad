#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# timeout: 900
# Generic C gives the known answers on a big-endian 32-bit CPU.
exec userspace/run.py vectors powerpc
