# SPDX-License-Identifier: GPL-2.0-only
# Builds generic/ and asm/ into programs under build/userspace/$(VARIANT).
# run.py runs this from the top of the checkout, and installs its tools.

top := build/userspace
out := $(top)/$(VARIANT)

cc-sanitized := gcc -fsanitize=address,undefined -fno-sanitize-recover=all
cc-native := gcc
cc-arm64 := aarch64-linux-gnu-gcc-12 -static
cc-powerpc := powerpc-linux-gnu-gcc-12 -static
CC := $(or $(cc-$(VARIANT)),$(error VARIANT must be sanitized, native, arm64 or powerpc))

machine := $(firstword $(subst -, ,$(shell $(CC) -dumpmachine)))
arch := $(if $(filter x86_64,$(machine)),x86,$(if $(filter aarch64,$(machine)),arm64))

includes := -I. -Iinclude -Iselftests/fuzz -Iuserspace/include
CPPFLAGS := $(includes) -D_GNU_SOURCE -MMD -MP
CFLAGS := -std=gnu11 -O2 -g1 -Wall -Werror -fno-strict-aliasing -funsigned-char
# As in the kernel. The arm64 assembly relies on it, since it keeps none of v8-v15.
no-simd := $(if $(arch),-mgeneral-regs-only)

objects = $(patsubst %,$(out)/%.o,$(wildcard $(1)))
generic := $(call objects,generic/*.c generic/*/*.c) $(out)/lowmc_tables.o
assembly := $(call objects,$(arch:%=asm/%/*.S) $(arch:%=asm/%/*/*.S))
callers := $(call objects,families/lol/impls.c families/snow/impls.c \
	$(arch:%=asm/%/*/*.c) selftests/fuzz/contracts/*.c)
harness := $(call objects,selftests/fuzz/check/*.c)
answers := $(call objects,selftests/fuzz/answers/*.c)

.DELETE_ON_ERROR:

$(out)/check: $(generic) $(assembly) $(callers) $(harness) $(out)/stubs.o
	$(CC) -o $@ $^ @$(out)/stubs.flags -lm

$(out)/answers: $(generic) $(answers)
	$(CC) -o $@ $^

$(out)/%.c.o: %.c selftests/fuzz/Makefile
	@mkdir -p $(@D)
	$(CC) $(CPPFLAGS) $(CFLAGS) $(no-simd) -c -o $@ $<

$(out)/%.S.o: %.S selftests/fuzz/Makefile
	@mkdir -p $(@D)
	$(CC) $(CPPFLAGS) -D__ASSEMBLY__ -c -o $@ $<

$(out)/selftests/fuzz/check/timing.c.o: no-simd :=
$(callers): CFLAGS += -fdump-go-spec=$@.types

$(out)/stubs.o: selftests/fuzz/stubs.py $(assembly) $(callers)
	selftests/fuzz/stubs.py $(machine) $(out)/stubs --assembly $(assembly) --types $(callers:=.types)
	$(CC) $(includes) -c -o $@ $(out)/stubs.S

$(out)/lowmc_tables.o: $(top)/lowmc_tables.c
	@mkdir -p $(@D)
	$(CC) $(includes) -c -o $@ $<

lowmc-generator := $(addprefix scripts/gen/lowmc/,gen_tables.c instance.c print.c) \
	$(patsubst %,generic/lowmc/%.c,build grain matrix plain sample)

$(top)/lowmc_tables.c: $(lowmc-generator) $(wildcard generic/lowmc/*.h include/streamcrypt/lowmc.h)
	@mkdir -p $(@D)
	gcc -O2 $(includes) -o $(top)/gen_tables $(lowmc-generator)
	$(top)/gen_tables > $@

-include $(patsubst %.o,%.d,$(generic) $(assembly) $(callers) $(harness) $(answers))
