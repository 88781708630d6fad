# SPDX-License-Identifier: GPL-2.0-only
# The KUnit modules. Kbuild includes this file.

sc-suite = $(patsubst %,kunit/%_kunit.o,$(1))
twinkle-suites := $(call sc-suite,twinkle twinkle_library twinkle_prf)
lowmc-suites := $(call sc-suite,lowmc lowmc_library)

obj-m += kunit/streamcrypt_test.o kunit/softirq_load.o \
	$(call sc-suite,batch core esp library lol long_aad snow snow_3gpp) \
	$(if $(CONFIG_STREAMCRYPT_TWINKLE),$(twinkle-suites)) \
	$(if $(CONFIG_STREAMCRYPT_LOWMC),$(lowmc-suites)) \
	$(if $(CONFIG_STREAMCRYPT_LESCA),$(call sc-suite,lesca))

kunit/streamcrypt_test-y := $(addprefix kunit/template/,aead.o allocation.o buffer.o \
	chaining.o common.o contexts.o fixture.o machine.o stack.o transform.o wiping.o)

$(obj)/kunit/lol_kunit.o: $(call sc-vectors,lol-*)
$(obj)/kunit/snow_kunit.o: $(call sc-vectors,snow-*)
$(obj)/kunit/esp_kunit.o: $(obj)/vectors/esp.gen.h
$(obj)/kunit/lesca_kunit.o: $(call sc-vectors,lesca) $(obj)/vectors/lesca-long.gen.h
$(obj)/kunit/twinkle_prf_kunit.o: $(patsubst %,$(obj)/vectors/twinkle%-states.gen.h,64 128 256)
$(addprefix $(obj)/,$(twinkle-suites)): $(call sc-vectors,*twinkle*)
$(addprefix $(obj)/,$(lowmc-suites)): $(call sc-vectors,*lowmc-[0-9s]*)

# Runs the first prerequisite on those that are data.
quiet_cmd_sc_script = GEN     $@
      cmd_sc_script = mkdir -p $(@D); $(PYTHON3) -B $< $(filter %.json,$^) > $@

$(obj)/vectors/esp.gen.h: $(patsubst %,$(sc-src)/scripts/%.py,gen_esp_vectors gen_vectors model)
	$(call cmd,sc_script)

$(obj)/vectors/lesca-long.gen.h: $(sc-src)/scripts/gen_lesca_vectors.py $(sc-src)/vectors/lesca.json
	$(call cmd,sc_script)

$(obj)/vectors/%-states.gen.h: $(sc-src)/scripts/twinkle-states.py $(sc-src)/vectors/%.json
	$(call cmd,sc_script)
