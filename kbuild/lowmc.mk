# SPDX-License-Identifier: GPL-2.0-only

obj-$(CONFIG_STREAMCRYPT_LOWMC) += lowmc.o
lowmc-y := lowmc_glue.o lowmc_crypt.o lowmc_library.o lowmc_tables.gen.o \
	$(addprefix generic/,lowmc.o lowmc_build.o lowmc_matrix.o lowmc_sample.o lowmc_sliced.o)
lowmc-$(sc-x86) += $(addprefix asm/x86/,lowmc_impl.o lowmc-avx2.o lowmc-avx512.o)
lowmc-$(sc-arm64) += $(addprefix asm/arm64/,lowmc_impl.o lowmc-neon.o)
$(obj)/lowmc_glue.o: $(call sc-vectors,lowmc-[0-9]*)

# The generator shares sources with the module. As one of kbuild's host
# programs it would share their object files' names too.
lowmc-generator := $(addprefix $(sc-src)/scripts/lowmc/,gen_tables.c instance.c print.c) \
	$(patsubst %,$(sc-src)/generic/lowmc_%.c,build grain matrix plain sample)

quiet_cmd_lowmc_tables = GEN     $@
      cmd_lowmc_tables = $(HOSTCC) $(KBUILD_HOSTCFLAGS) -Wno-declaration-after-statement \
		-I$(sc-src)/userspace/include -I$(sc-src)/include $(lowmc-generator) \
		$(KBUILD_HOSTLDFLAGS) -o $(tmp-target) && $(tmp-target) > $@ && rm $(tmp-target)

$(obj)/lowmc_tables.gen.c: $(lowmc-generator) $(sc-src)/scripts/lowmc/host.h \
		$(wildcard $(sc-src)/generic/lowmc*.h) $(sc-src)/include/streamcrypt/lowmc.h
	$(call cmd,lowmc_tables)

clean-files += lowmc_tables.gen.c

ifneq ($(CONFIG_STREAMCRYPT_LOWMC),)
obj-$(CONFIG_STREAMCRYPT_KUNIT_TEST) += kunit/lowmc_kunit.o kunit/lowmc_library_kunit.o
$(obj)/kunit/lowmc_kunit.o $(obj)/kunit/lowmc_library_kunit.o: $(call sc-vectors,*lowmc-[0-9s]*)
endif
