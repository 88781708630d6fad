# SPDX-License-Identifier: GPL-2.0-only
# LowMC's host programs, built in build/lowmc/.

lowmc-out := build/lowmc
lowmc-cflags := -O2 -g -Wall -fno-strict-aliasing -Iuserspace/include -Iinclude -I.
lowmc-headers := $(wildcard generic/lowmc/*.h asm/*/lowmc.inc asm/*/lowmc/*.inc scripts/gen/lowmc/*.h) \
	include/streamcrypt/lowmc.h
lowmc-arch := $(if $(filter x86_64,$(shell uname -m)),x86,$(if $(filter aarch64,$(shell uname -m)),arm64,none))
lowmc-objects := $(patsubst %,$(lowmc-out)/%.o,$(wildcard generic/lowmc/*.c asm/$(lowmc-arch)/lowmc/*.[cS]) \
	scripts/gen/lowmc/instance.c scripts/gen/lowmc/print.c)

.PHONY: lowmc-sample lowmc-gains

lowmc-sample: $(lowmc-out)/lowmc-sample ## build build/lowmc/lowmc-sample, which makes fresh LowMC instances

lowmc-gains: $(lowmc-out)/lowmc-gains ## time LowMC and its sampler against the plain ones
	@$<

$(lowmc-out)/%.o: % $(lowmc-headers)
	@mkdir -p $(@D)
	@$(CC) $(lowmc-cflags) -c -o $@ $<

# As in the kernel, the cipher's C gets no help from vector registers.
ifneq ($(lowmc-arch),none)
$(patsubst %,$(lowmc-out)/%.c.o,generic/lowmc/lowmc generic/lowmc/plain asm/$(lowmc-arch)/lowmc/impl): \
	lowmc-cflags += -mgeneral-regs-only
endif

$(lowmc-out)/gen_tables: $(lowmc-out)/scripts/gen/lowmc/gen_tables.c.o
$(lowmc-out)/lowmc-sample: $(lowmc-out)/scripts/gen/lowmc/sample.c.o
$(lowmc-out)/lowmc-gains: $(lowmc-out)/bench/lowmc_gains.c.o $(lowmc-out)/tables.o
$(lowmc-out)/probe: $(lowmc-out)/selftests/host/lowmc/probe.c.o $(lowmc-out)/tables.o

$(addprefix $(lowmc-out)/,gen_tables lowmc-sample lowmc-gains probe): $(lowmc-objects)
	@$(CC) $(lowmc-cflags) -o $@ $^

$(lowmc-out)/tables.o: $(lowmc-out)/gen_tables
	@$< > $(@D)/tables.gen.c
	@$(CC) $(lowmc-cflags) -c -o $@ $(@D)/tables.gen.c
