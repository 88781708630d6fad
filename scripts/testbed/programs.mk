# SPDX-License-Identifier: GPL-2.0-only
# Builds the kselftests written in C and the guest's tools, statically, under $(O).
# Run from the top of the checkout, with CC, O and KSELFTEST set.

CFLAGS := -O2 -g -Wall -Werror -pthread -D_GNU_SOURCE= -MMD -MP \
	  -Iselftests -Iselftests/lib -Iscripts/testbed/include -isystem $(KSELFTEST)

lib := $(patsubst selftests/%.c,$(O)/%.o,$(wildcard selftests/lib/*.c))
programs := $(patsubst selftests/%.c,$(O)/%,$(wildcard selftests/*.c selftests/tools/*.c))

all: $(programs)

$(O)/%.o: selftests/%.c
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) -c -o $@ $<

$(O)/lib.a: $(lib)
	@mkdir -p $(@D)
	$(RM) $@
	$(AR) rc $@ $^

$(programs): %: %.o $(O)/lib.a
	$(CC) -static -pthread -o $@ $^ -lm

-include $(lib:.o=.d) $(programs:=.d)
