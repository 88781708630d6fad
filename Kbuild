# SPDX-License-Identifier: GPL-2.0-only

# What $(src) is relative to differs between kernel versions.
sc-src := $(patsubst %/,%,$(dir $(lastword $(MAKEFILE_LIST))))

# Outside a kernel tree there is no Kconfig. Pass CONFIG_...= to leave one out.
ifneq ($(KBUILD_EXTMOD),)
CONFIG_STREAMCRYPT ?= m
CONFIG_STREAMCRYPT_LOL ?= m
CONFIG_STREAMCRYPT_SNOW ?= m
CONFIG_STREAMCRYPT_TWINKLE ?= m
CONFIG_STREAMCRYPT_LOWMC ?= m
CONFIG_STREAMCRYPT_LESCA ?= m
ccflags-y += $(foreach option,TWINKLE KUNIT_TEST,\
	$(if $(CONFIG_STREAMCRYPT_$(option)),-DCONFIG_STREAMCRYPT_$(option)_MODULE=1))
endif

sc-includes := -I$(sc-src) -I$(sc-src)/include -I$(obj) -idirafter $(sc-src)/core/compat
ccflags-y += $(sc-includes) -Wno-declaration-after-statement
asflags-y += $(sc-includes)

# "y" where that architecture's assembly is built; core/compat.h agrees.
sc-x86 := $(CONFIG_X86_64)
sc-arm64 := $(if $(CONFIG_CPU_BIG_ENDIAN),,$(and $(CONFIG_ARM64),$(CONFIG_KERNEL_MODE_NEON)))

# $(call sc-vectors,lol-*) names the headers made from vectors/lol-*.json.
sc-vectors = $(patsubst $(sc-src)/%.json,$(obj)/%.gen.h,$(wildcard $(sc-src)/vectors/$(1).json))

quiet_cmd_sc_vectors = GEN     $@
      cmd_sc_vectors = mkdir -p $(@D); $(PYTHON3) $(sc-src)/scripts/gen_vectors.py $< > $@

$(obj)/vectors/%.gen.h: $(sc-src)/vectors/%.json $(sc-src)/scripts/gen_vectors.py
	$(call cmd,sc_vectors)

clean-files += vectors/*.gen.h lowmc_tables.gen.c

obj-$(CONFIG_STREAMCRYPT) += streamcrypt.o
streamcrypt-y := $(addprefix core/,aead.o batch.o cpu.o ctr.o driver.o esp.o gcm.o hash.o \
	library.o module.o nmh.o scratch.o selftest.o simd.o skcipher.o stream.o ticket.o walk.o) \
	$(addprefix generic/,aes_round.o clmul.o nmh.o polyval.o)
streamcrypt-$(sc-x86) += asm/x86/nmh.o asm/x86/polyval.o
streamcrypt-$(sc-arm64) += asm/arm64/hash.o

obj-$(CONFIG_STREAMCRYPT_LOL) += lol.o
lol-y := lol_glue.o generic/lol.o
lol-$(sc-x86) += asm/x86/lol.o
lol-$(sc-arm64) += asm/arm64/lolmini.o asm/arm64/loldouble.o
$(obj)/lol_glue.o: $(call sc-vectors,lol-*)

obj-$(CONFIG_STREAMCRYPT_SNOW) += snowvi.o
snowvi-y := snowvi_glue.o snowvi_3gpp.o generic/snow.o
snowvi-$(sc-x86) += asm/x86/snow.o
snowvi-$(sc-arm64) += asm/arm64/snow.o
$(obj)/snowvi_glue.o: $(call sc-vectors,snow-*)

obj-$(CONFIG_STREAMCRYPT_TWINKLE) += twinkle.o
twinkle-y := twinkle_glue.o twinkle_crypt.o twinkle_library.o twinkle_selftest.o \
	generic/twinkle.o generic/twinkle-modes.o
twinkle-$(sc-x86) += $(patsubst %,asm/x86/twinkle-%.o,impl avx2 avx512 line wide)
twinkle-$(sc-arm64) += $(patsubst %,asm/arm64/twinkle-%.o,impl line neon wide)
$(obj)/twinkle_glue.o: $(call sc-vectors,*twinkle*)

obj-$(CONFIG_STREAMCRYPT_LESCA) += lesca.o
lesca-y := lesca_glue.o generic/lesca.o
lesca-$(sc-x86) += asm/x86/lesca.o
lesca-$(sc-arm64) += asm/arm64/lesca.o
$(obj)/lesca_glue.o: $(call sc-vectors,lesca)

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

obj-$(CONFIG_STREAMCRYPT_BENCH) += streamcrypt_bench.o
streamcrypt_bench-y := bench/main.o bench/api.o bench/batch.o
streamcrypt_bench-$(if $(CONFIG_STREAMCRYPT_TWINKLE),y) += bench/twinkle.o

obj-$(CONFIG_STREAMCRYPT_SAMPLES) += $(if $(CONFIG_STREAMCRYPT_SNOW),samples/nea4_burst.o) \
	$(if $(CONFIG_STREAMCRYPT_TWINKLE),samples/twinkle_page.o)

ifneq ($(CONFIG_STREAMCRYPT_KUNIT_TEST),)
include $(sc-src)/kunit/modules.mk
endif
