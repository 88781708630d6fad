# SPDX-License-Identifier: GPL-2.0-only

obj-$(CONFIG_STREAMCRYPT_TWINKLE) += twinkle.o
twinkle-y := twinkle_glue.o twinkle_crypt.o twinkle_library.o twinkle_selftest.o \
	generic/twinkle.o generic/twinkle-modes.o
twinkle-$(sc-x86) += $(patsubst %,asm/x86/twinkle-%.o,impl avx2 avx512 line wide)
twinkle-$(sc-arm64) += $(patsubst %,asm/arm64/twinkle-%.o,impl line neon wide)
$(obj)/twinkle_glue.o: $(call sc-vectors,*twinkle*)

twinkle-suites := $(patsubst %,kunit/%_kunit.o,twinkle twinkle_library twinkle_prf)

ifneq ($(CONFIG_STREAMCRYPT_TWINKLE),)
obj-$(CONFIG_STREAMCRYPT_SAMPLES) += samples/twinkle_page.o
obj-$(CONFIG_STREAMCRYPT_KUNIT_TEST) += $(twinkle-suites)
endif

quiet_cmd_twinkle_states = GEN     $@
      cmd_twinkle_states = mkdir -p $(@D); $(PYTHON3) -B $(sc-src)/scripts/twinkle-states.py $< > $@

$(obj)/vectors/%-states.gen.h: $(sc-src)/vectors/%.json $(sc-src)/scripts/twinkle-states.py
	$(call cmd,twinkle_states)

$(obj)/kunit/twinkle_prf_kunit.o: $(patsubst %,$(obj)/vectors/twinkle%-states.gen.h,64 128 256)
$(addprefix $(obj)/,$(twinkle-suites)): $(call sc-vectors,*twinkle*)
