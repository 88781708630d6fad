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

sc-includes := -I$(sc-src) -I$(sc-src)/include -I$(sc-src)/core/include -I$(obj) \
	-idirafter $(sc-src)/core/compat
ccflags-y += $(sc-includes) -Wno-declaration-after-statement
asflags-y += $(sc-includes)

# The folder of asm/ that is built, if any; core/compat.h agrees.
sc-arch := $(or $(and $(CONFIG_X86_64),x86),\
	$(if $(CONFIG_CPU_BIG_ENDIAN),,$(and $(CONFIG_ARM64),$(CONFIG_KERNEL_MODE_NEON),arm64)))

# $(call sc-vectors,lol-*) names the headers made from vectors/lol-*.json.
sc-vectors = $(patsubst $(sc-src)/%.json,$(obj)/%.gen.h,$(wildcard $(sc-src)/vectors/$(1).json))

quiet_cmd_sc_vectors = GEN     $@
      cmd_sc_vectors = mkdir -p $(@D); $(PYTHON3) $(sc-src)/scripts/gen/vectors.py $< > $@

$(obj)/vectors/%.gen.h: $(sc-src)/vectors/%.json $(sc-src)/scripts/gen/vectors.py
	$(call cmd,sc_vectors)

# The release, and a digest of all that the modules are made from
sc-digest = cd $(sc-src) && find Kbuild VERSION *_glue.c asm core families generic include \
	modes scripts/gen vectors -regextype egrep ! -name '*.gen.*' \
	-regex '[A-Z].*|.*\.([chS]|inc|json|mk|py)' | LC_ALL=C sort | xargs sha256sum | sha256sum

filechk_sc_version = echo "$(pound)define SC_RELEASE \"$$(tr -d '[:space:]' < $(sc-src)/VERSION)\""; \
	echo "$(pound)define SC_DIGEST $$($(sc-digest) | cut -c 1-12)"

$(obj)/version.gen.h: FORCE
	$(call filechk,sc_version)

$(addprefix $(obj)/,core/driver.o core/module.o): $(obj)/version.gen.h
$(patsubst $(sc-src)/%.c,$(obj)/%.o,$(wildcard $(sc-src)/*_glue.c)): $(obj)/version.gen.h

clean-files += version.gen.h vectors/*.gen.h lowmc_tables.gen.c

# $(call sc-objects,core/*.c) names the objects of the sources that match.
sc-objects = $(sort $(patsubst $(sc-src)/%,%.o,$(basename $(wildcard $(1:%=$(sc-src)/%)))))
sc-asm = $(if $(sc-arch),$(call sc-objects,$(1:%=asm/$(sc-arch)/%)))

obj-$(CONFIG_STREAMCRYPT) += streamcrypt.o
streamcrypt-y := $(call sc-objects,core/*.c modes/*.c) \
	$(call sc-objects,$(patsubst %,generic/%*.c,aes clmul nmh polyval)) \
	$(call sc-asm,aes*.S hash*.S nmh*.S polyval*.S)

# A family's sources bear its name, or lie in folders that do.
sc-family = $(call sc-objects,families/$(1)/*.c generic/$(1)*.c generic/$(1)/*.c) \
	$(call sc-asm,$(1)*.S $(1)/*.[cS])

obj-$(CONFIG_STREAMCRYPT_LOL) += lol.o
lol-y := lol_glue.o $(call sc-family,lol)
$(obj)/lol_glue.o: $(call sc-vectors,*lol*)

obj-$(CONFIG_STREAMCRYPT_SNOW) += snowvi.o
snowvi-y := snowvi_glue.o $(call sc-family,snow)
$(obj)/snowvi_glue.o: $(call sc-vectors,snow-*)

obj-$(CONFIG_STREAMCRYPT_TWINKLE) += twinkle.o
twinkle-y := twinkle_glue.o $(call sc-family,twinkle)
$(obj)/twinkle_glue.o: $(call sc-vectors,*twinkle*)

obj-$(CONFIG_STREAMCRYPT_LESCA) += lesca.o
lesca-y := lesca_glue.o $(call sc-family,lesca)
$(obj)/lesca_glue.o: $(call sc-vectors,lesca)

obj-$(CONFIG_STREAMCRYPT_LOWMC) += lowmc.o
include $(sc-src)/families/lowmc/module.mk

obj-$(CONFIG_STREAMCRYPT_BENCH) += streamcrypt_bench.o
include $(sc-src)/bench/module.mk

obj-$(CONFIG_STREAMCRYPT_SAMPLES) += $(if $(CONFIG_STREAMCRYPT_SNOW),samples/nea4_burst.o) \
	$(if $(CONFIG_STREAMCRYPT_TWINKLE),samples/twinkle_page.o)

ifneq ($(CONFIG_STREAMCRYPT_KUNIT_TEST),)
include $(sc-src)/kunit/modules.mk
endif
