# SPDX-License-Identifier: GPL-2.0-only
# What LowMC and Twinkle share.

streamcrypt-y += core/ctr.o core/scratch.o
