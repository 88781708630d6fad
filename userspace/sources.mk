# SPDX-License-Identifier: GPL-2.0-only
# The modules' own sources that make libstreamcrypt, and how they are built in user space.
# For makefiles that run from the top of the checkout, with CC and O set.

PYTHON3 ?= python3

includes := -I. -Iinclude -Iuserspace/include -I$(O) -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64

# The folder of asm/ that is built, if any. CFLAGS may choose, as -m32 does.
ifneq ($(origin arch),file)
defined := $(shell $(CC) $(CPPFLAGS) $(CFLAGS) -w -E -dM userspace/include/sc/arch.h)
$(if $(defined),,$(error cannot compile with "$(strip $(CC) $(CPPFLAGS) $(CFLAGS))"))
arch := $(if $(filter SC_X86,$(defined)),x86,$(if $(filter SC_ARM64,$(defined)),arm64))
endif

# The kernel's dialect. Its ban on vector registers is what sc_simd_enter() counts on.
dialect := -std=gnu11 -fno-strict-aliasing -funsigned-char
no-simd := $(if $(arch),-mgeneral-regs-only)

glue := lol_glue.c snowvi_glue.c
library-sources := $(glue) $(sort $(filter-out generic/lesca% asm/$(arch)/lesca%,$(wildcard \
	userspace/lib/*.c families/lol/*.c families/snow/*.c modes/*.c generic/*.c \
	$(arch:%=asm/%/*.S))))

known-answers := $(patsubst %.json,$(O)/%.gen.h,$(wildcard vectors/*lol*.json vectors/snow-*.json))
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
