# SPDX-License-Identifier: GPL-2.0-only
obj-$(CONFIG_STREAMCRYPT_KUNIT_TEST) += kunit/streamcrypt_test.o kunit/softirq_load.o \
	$(patsubst %,kunit/%_kunit.o,batch core library lol long_aad snow snow_3gpp)

kunit/streamcrypt_test-y := $(addprefix kunit/template/,aead.o buffer.o chaining.o \
	common.o contexts.o fixture.o machine.o stack.o transform.o wiping.o)

$(obj)/kunit/lol_kunit.o: $(call sc-vectors,lol-*)
$(obj)/kunit/snow_kunit.o: $(call sc-vectors,snow-*)
