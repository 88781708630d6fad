# SPDX-License-Identifier: GPL-2.0-only
# For kselftest, once scripts/graft has made this tools/testing/selftests/streamcrypt:
#
#	make -C tools/testing/selftests TARGETS=streamcrypt run_tests
#
# Only the C programs are taken. The shell tests format disks and flush IPsec
# state without asking, so they stay in the throwaway guests of scripts/run-tests.

ifeq ($(wildcard ../lib.mk),)
$(error this is for a grafted kernel tree; in the checkout, run "make test")
endif

CFLAGS += -O2 -Wall -pthread -I.. -Iselftests/lib
LDLIBS += -lm

TEST_GEN_PROGS := $(basename $(wildcard *.c))
TEST_FILES := MODULES selftests vectors
LOCAL_HDRS += $(wildcard selftests/lib/*.h)

include ../lib.mk

$(TEST_GEN_PROGS): $(wildcard selftests/lib/*.c)
