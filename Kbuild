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

clean-files += vectors/*.gen.h

obj-$(CONFIG_STREAMCRYPT) += streamcrypt.o
streamcrypt-y := $(addprefix core/,aead.o batch.o cpu.o driver.o gcm.o hash.o library.o \
	module.o nmh.o selftest.o simd.o skcipher.o stream.o ticket.o walk.o) \
	$(addprefix generic/,aes_round.o clmul.o nmh.o polyval.o)
streamcrypt-$(sc-x86) += asm/x86/nmh.o asm/x86/polyval.o

obj-$(CONFIG_STREAMCRYPT_LOL) += lol.o
lol-y := lol_glue.o generic/lol.o
lol-$(sc-x86) += asm/x86/lol.o
$(obj)/lol_glue.o: $(call sc-vectors,lol-*)

obj-$(CONFIG_STREAMCRYPT_SNOW) += snowvi.o
snowvi-y := snowvi_glue.o snowvi_3gpp.o generic/snow.o
snowvi-$(sc-x86) += asm/x86/snow.o
$(obj)/snowvi_glue.o: $(call sc-vectors,snow-*)

obj-$(CONFIG_STREAMCRYPT_BENCH) += streamcrypt_bench.o
streamcrypt_bench-y := bench/main.o bench/api.o bench/batch.o
streamcrypt_bench-$(if $(CONFIG_STREAMCRYPT_TWINKLE),y) += bench/twinkle.o

include $(sort $(wildcard $(sc-src)/kbuild/*.mk))
