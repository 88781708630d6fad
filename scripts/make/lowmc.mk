# SPDX-License-Identifier: GPL-2.0-only
# LowMC's host programs, built in build/lowmc/.

include scripts/gen/lowmc/generator.mk

lowmc-out := build/lowmc
lowmc-cflags := -O2 -g -Wall -fno-strict-aliasing -Iuserspace/include -Iinclude -I.
lowmc-headers := $(wildcard generic/*.h generic/*/*.h asm/*/*.inc asm/*/*/*.inc \
	families/*/impls.h scripts/gen/lowmc/*.h include/streamcrypt/*.h)
lowmc-arch := $(if $(filter x86_64,$(shell uname -m)),x86,$(if $(filter aarch64,$(shell uname -m)),arm64,none))
lowmc-objects = $(patsubst %,$(lowmc-out)/%.o,$(wildcard $(1)))

.PHONY: lowmc-sample lowmc-gains

lowmc-sample: $(lowmc-out)/lowmc-sample ## build build/lowmc/lowmc-sample, which prints LowMC instances as C or circuits

lowmc-gains: $(lowmc-out)/lowmc-gains ## time LowMC and its sampler against the plain ones
	@$<

$(lowmc-out)/%.o: % $(lowmc-headers)
	@mkdir -p $(@D)
	@$(CC) $(lowmc-cflags) -c -o $@ $<

# As in the kernel, the cipher's C gets no help from vector registers.
ifneq ($(lowmc-arch),none)
$(call lowmc-objects,generic/lowmc/lowmc.c generic/lowmc/plain.c families/lowmc/impls.c): \
	lowmc-cflags += -mgeneral-regs-only
endif

$(lowmc-out)/lowmc-sample: $(call lowmc-objects,scripts/gen/lowmc/sample.c scripts/gen/lowmc/bristol.c)
$(lowmc-out)/lowmc-gains: $(call lowmc-objects,bench/lowmc_gains.c)
$(lowmc-out)/probe: $(call lowmc-objects,selftests/host/lowmc/probe.c)

# This test covers Twinkle and LESCA too. It is built here to share LowMC's tables.
$(lowmc-out)/changing-source: $(call lowmc-objects,selftests/host/changing_source/main.c \
	generic/clmul.c generic/twinkle/*.c families/twinkle/impls.c asm/$(lowmc-arch)/twinkle/*.S \
	generic/lesca.c families/lesca/impls.c asm/$(lowmc-arch)/lesca.S)
$(call lowmc-objects,selftests/host/changing_source/main.c): lowmc-cflags += -D_GNU_SOURCE

# These run the named instances, at every level that this CPU has.
$(addprefix $(lowmc-out)/,lowmc-gains probe changing-source): $(lowmc-out)/tables.o \
	$(call lowmc-objects,families/lowmc/impls.c asm/$(lowmc-arch)/lowmc/*.S userspace/lib/cpu.c)

$(addprefix $(lowmc-out)/,lowmc-sample lowmc-gains probe changing-source): \
		$(call lowmc-objects,generic/lowmc/*.c scripts/gen/lowmc/instance.c scripts/gen/lowmc/print.c)
	@$(CC) $(lowmc-cflags) -o $@ $^

$(lowmc-out)/tables.gen.c: $(lowmc-table-inputs)
	@$(call lowmc-write-tables,$(CC))

$(lowmc-out)/tables.o: $(lowmc-out)/tables.gen.c
	@$(CC) $(lowmc-cflags) -c -o $@ $<
