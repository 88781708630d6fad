# SPDX-License-Identifier: GPL-2.0-only

obj-$(CONFIG_STREAMCRYPT_LESCA) += lesca.o
lesca-y := lesca_glue.o generic/lesca.o
lesca-$(sc-x86) += asm/x86/lesca.o
lesca-$(sc-arm64) += asm/arm64/lesca.o
$(obj)/lesca_glue.o: $(call sc-vectors,lesca)
