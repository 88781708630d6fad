# SPDX-License-Identifier: GPL-2.0-only

# What $(src) is relative to differs between kernel versions.
sc-src := $(patsubst %/,%,$(dir $(lastword $(MAKEFILE_LIST))))

include $(sc-src)/scripts/modules.mk

# Outside a kernel tree there is no Kconfig. Pass CONFIG_...= to leave one out.
ifneq ($(KBUILD_EXTMOD),)
sc-options := CONFIG_STREAMCRYPT $(foreach name,$(sc-modules),$(call sc-option-of,$(name)))
$(foreach option,$(sc-options),$(eval $(option) ?= m))
ccflags-y += $(foreach option,TWINKLE LOWMC KUNIT_TEST,\
	$(if $(CONFIG_STREAMCRYPT_$(option)),-DCONFIG_STREAMCRYPT_$(option)_MODULE=1))

# The kernel must already have what Kconfig would select. Much of the crypto API is built
# under a second option whose name ends in 2. "make clean" reads no configuration at all.
sc-selected := $(shell awk '/^(menu)?config / { option = "CONFIG_" $$2 } \
	$$1 == "select" { print option ":CONFIG_" $$2 }' $(sc-src)/Kconfig)
sc-lacking = $(strip $(foreach needed,$(call sc-column,2,$(filter $(1):%,$(sc-selected))),\
	$(if $($(needed))$($(needed)2),,$(needed))))
$(foreach option,$(sc-options),$(and $(CONFIG_MODULES),$($(option)),$(call sc-lacking,$(option)),\
	$(error $(option) needs $(call sc-lacking,$(option)): rebuild this kernel with that enabled)))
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
sc-digest = cd $(sc-src) && find Kbuild MODULES VERSION *_glue.c asm core families generic include \
	modes scripts/gen vectors -regextype egrep ! -name '*.gen.*' \
	-regex '[A-Z].*|.*\.([chS]|inc|json|mk|py)' | LC_ALL=C sort | xargs sha256sum | sha256sum

filechk_sc_version = echo "$(pound)define SC_RELEASE \"$$(tr -d '[:space:]' < $(sc-src)/VERSION)\""; \
	echo "$(pound)define SC_DIGEST $$($(sc-digest) | cut -c 1-12)"

$(obj)/version.gen.h: FORCE
	$(call filechk,sc_version)

$(addprefix $(obj)/,core/driver.o core/module.o): $(obj)/version.gen.h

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

# $(call sc-module,MODULE,FAMILY). A family that needs more says so in its module.mk.
define sc-module
obj-$($(call sc-option-of,$(1))) += $(1).o
$(1)-y := $(1)_glue.o $(call sc-family,$(2))
$(obj)/$(1)_glue.o: $(addprefix $(obj)/,version.gen.h $(call sc-vectors-of,$(1)))
include $(wildcard $(sc-src)/families/$(2)/module.mk)
endef
$(foreach name,$(sc-modules),$(eval $(call sc-module,$(name),$(call sc-family-of,$(name)))))

obj-$(CONFIG_STREAMCRYPT_BENCH) += streamcrypt_bench.o
include $(sc-src)/bench/module.mk

obj-$(CONFIG_STREAMCRYPT_SAMPLES) += $(if $(CONFIG_STREAMCRYPT_SNOW),samples/nea4_burst.o) \
	$(if $(CONFIG_STREAMCRYPT_TWINKLE),samples/twinkle_page.o)

ifneq ($(CONFIG_STREAMCRYPT_KUNIT_TEST),)
include $(sc-src)/kunit/modules.mk
endif
