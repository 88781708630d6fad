# SPDX-License-Identifier: GPL-2.0-only

obj-$(CONFIG_STREAMCRYPT_LESCA) += lesca.o
lesca-y := lesca_glue.o generic/lesca.o
lesca-$(sc-x86) += asm/x86/lesca.o
lesca-$(sc-arm64) += asm/arm64/lesca.o
$(obj)/lesca_glue.o: $(call sc-vectors,lesca)

ifneq ($(CONFIG_STREAMCRYPT_LESCA),)
obj-$(CONFIG_STREAMCRYPT_KUNIT_TEST) += kunit/lesca_kunit.o
endif
$(obj)/kunit/lesca_kunit.o: $(call sc-vectors,lesca) $(obj)/vectors/lesca-long.gen.h

quiet_cmd_lesca_long = GEN     $@
      cmd_lesca_long = mkdir -p $(@D); $(PYTHON3) $(real-prereqs) > $@

$(obj)/vectors/lesca-long.gen.h: $(sc-src)/scripts/gen_lesca_vectors.py $(sc-src)/vectors/lesca.json
	$(call cmd,lesca_long)
