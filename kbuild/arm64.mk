# SPDX-License-Identifier: GPL-2.0-only

streamcrypt-$(sc-arm64) += asm/arm64/hash.o
lol-$(sc-arm64) += asm/arm64/lolmini.o asm/arm64/loldouble.o
snowvi-$(sc-arm64) += asm/arm64/snow.o
