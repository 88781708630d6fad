# SPDX-License-Identifier: GPL-2.0-only
obj-$(CONFIG_STREAMCRYPT_KUNIT_TEST) += kunit/streamcrypt_test.o \
	kunit/lol_kunit.o kunit/snow_kunit.o

kunit/streamcrypt_test-y := $(addprefix kunit/template/,aead.o buffer.o chaining.o \
	common.o fixture.o machine.o transform.o)

$(obj)/kunit/lol_kunit.o: $(call sc-vectors,lol-*)
$(obj)/kunit/snow_kunit.o: $(call sc-vectors,snow-*)
