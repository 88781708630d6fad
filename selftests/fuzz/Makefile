# SPDX-License-Identifier: GPL-2.0-only
# Builds modes/, generic/ and asm/ into programs under build/userspace/$(VARIANT).
# run.py runs this from the top of the checkout, and installs its tools.

top := build/userspace
O := $(top)/$(VARIANT)

cc-sanitized := gcc -fsanitize=address,undefined -fno-sanitize-recover=all
cc-native := gcc
cc-arm64 := aarch64-linux-gnu-gcc-12 -static
cc-powerpc := powerpc-linux-gnu-gcc-12 -static
CC := $(or $(cc-$(VARIANT)),$(error VARIANT must be sanitized, native, arm64 or powerpc))

CFLAGS := -O2 -g1 -Wall -Werror
# SC_TESTING gives modes/simd.h its hook for refusing a section.
CPPFLAGS := -Iselftests/fuzz -DSC_TESTING

include userspace/sources.mk

machine := $(firstword $(subst -, ,$(shell $(CC) -dumpmachine)))

objects = $(patsubst %,$(O)/%.o,$(sort $(wildcard $(1))))
product := $(call objects,$(filter-out userspace/%,$(library-sources)) generic/*.c generic/*/*.c \
	families/*/impls.c $(arch:%=asm/%/*.S) $(arch:%=asm/%/*/*.[cS]) selftests/fuzz/algorithms.c)
assembly := $(filter %.S.o,$(product))
contracts := $(call objects,selftests/fuzz/contracts/*.c)
harness := $(call objects,selftests/fuzz/check/*.c)
answers := $(call objects,selftests/fuzz/answers/*.c)
reader := $(call objects,selftests/fuzz/reader/*.c userspace/lib/*.c \
	$(patsubst %,userspace/command/%.c,io key report))
# These see the prototypes of the assembly.
callers := $(contracts) $(filter $(O)/asm/%.c.o $(O)/families/% $(O)/modes/%,$(product))

$(O)/check: $(product) $(O)/lowmc_tables.o $(contracts) $(harness) $(O)/stubs.o
	$(CC) -o $@ $^ @$(O)/stubs.flags -lm

$(O)/answers: $(product) $(O)/lowmc_tables.o $(answers)
	$(CC) -o $@ $^

$(O)/reader: $(call objects,$(filter-out userspace/%,$(library-sources))) $(reader)
	$(CC) -o $@ $^

$(O)/%.c.o: %.c selftests/fuzz/Makefile
	@mkdir -p $(@D)
	$(CC) $(includes) $(CPPFLAGS) $(dialect) $(CFLAGS) $(no-simd) -MMD -MP -c -o $@ $<

$(O)/%.S.o: %.S selftests/fuzz/Makefile
	@mkdir -p $(@D)
	$(CC) $(includes) -D__ASSEMBLY__ -MMD -MP -c -o $@ $<

$(O)/selftests/fuzz/check/timing.c.o: no-simd :=
$(callers): CFLAGS += -fdump-go-spec=$@.types

$(O)/stubs.o: selftests/fuzz/stubs.py $(assembly) $(callers)
	selftests/fuzz/stubs.py $(machine) $(O)/stubs --assembly $(assembly) --types $(callers:=.types)
	$(CC) $(includes) -c -o $@ $(O)/stubs.S

$(O)/lowmc_tables.o: $(top)/lowmc_tables.c
	@mkdir -p $(@D)
	$(CC) $(includes) -c -o $@ $<

include scripts/gen/lowmc/generator.mk

$(top)/lowmc_tables.c: $(lowmc-table-inputs)
	$(call lowmc-write-tables,gcc)

-include $(patsubst %.o,%.d,$(product) $(contracts) $(harness) $(answers) $(reader))
