# SPDX-License-Identifier: GPL-2.0-only
# The modules' own sources that make libstreamcrypt, and how they are built in user space.
# For makefiles that run from the top of the checkout, with CC and O set.

PYTHON3 ?= python3

includes := -I. -Iinclude -Iuserspace/include -I$(O) -D_GNU_SOURCE

# The folder of asm/ that is built, if any. CFLAGS may choose, as -m32 does.
ifneq ($(origin arch),file)
defined := $(shell $(CC) $(CPPFLAGS) $(CFLAGS) -w -E -dM userspace/include/sc/arch.h)
$(if $(defined),,$(error cannot compile with "$(strip $(CC) $(CPPFLAGS) $(CFLAGS))"))
arch := $(if $(filter SC_X86,$(defined)),x86,$(if $(filter SC_ARM64,$(defined)),arm64))
endif

# With 64 bits this would only rename stat(), to a name that Clang 14's sanitizers miss.
includes += $(if $(filter __LP64__,$(defined)),,-D_FILE_OFFSET_BITS=64)

# The kernel's dialect. Its ban on vector registers is what sc_simd_enter() counts on.
dialect := -std=gnu11 -fno-strict-aliasing -funsigned-char
no-simd := $(if $(arch),-mgeneral-regs-only)

include scripts/modules.mk

streams := $(call sc-modules-of,stream)
families-of = $(foreach name,$(1),$(call sc-family-of,$(name)))
kernel-only := $(foreach family,$(call families-of,$(filter-out $(streams),$(sc-modules))),\
	generic/$(family)% asm/$(arch)/$(family)%)

glue := $(streams:%=%_glue.c)
library-sources := $(glue) $(sort $(filter-out $(kernel-only),$(wildcard \
	userspace/lib/*.c modes/*.c generic/*.c $(arch:%=asm/%/*.S) \
	$(foreach family,$(call families-of,$(streams)),families/$(family)/*.c \
		generic/$(family)/*.c $(arch:%=asm/%/$(family)/*.[cS])))))

known-answers := $(sort $(foreach name,$(streams),$(addprefix $(O)/,$(call sc-vectors-of,$(name)))))
$(glue:%=$(O)/%.o): $(known-answers)

$(known-answers): $(O)/%.gen.h: %.json scripts/gen/vectors.py
	@mkdir -p $(@D)
	@$(PYTHON3) scripts/gen/vectors.py $< > $@

version := $(strip $(file < VERSION))
$(O)/userspace/lib/start.c.o: $(O)/version.gen.h

$(O)/version.gen.h: VERSION
	@mkdir -p $(@D)
	@echo '#define SC_RELEASE "$(version)"' > $@

.DELETE_ON_ERROR:
