# SPDX-License-Identifier: GPL-2.0-only
# The KUnit modules. Kbuild includes this file.

sc-suites = $(call sc-objects,kunit/$(1)*_kunit.c)
sc-suites-of = $(call sc-suites,$(call sc-family-of,$(1)))
sc-suites-left-out := $(foreach name,$(sc-modules),\
	$(if $($(call sc-option-of,$(name))),,$(call sc-suites-of,$(name))))

# Helpers that a kselftest loads
obj-m += kunit/softirq_load.o $(if $(CONFIG_FAILSLAB),kunit/failing_init.o)

obj-$(CONFIG_STREAMCRYPT_KUNIT_TEST) += streamcrypt_test.o \
	$(filter-out $(sc-suites-left-out),$(call sc-suites,))

# Built in, a name with a slash would end up inside C identifiers.
streamcrypt_test-y := $(call sc-objects,kunit/template/*.c)

# A family's suites may include the vectors that its glue file does.
$(foreach name,$(sc-modules),$(eval $(addprefix $(obj)/,$(call sc-suites-of,$(name))): \
	$(addprefix $(obj)/,$(call sc-vectors-of,$(name)))))

$(addprefix $(obj)/,$(call sc-suites,hbsh)): $(call sc-vectors,*lol*)
$(obj)/kunit/snow_3gpp_kunit.o: $(call sc-vectors,snow-5g-bits) $(obj)/vectors/snow-5g-lengths.gen.h
$(obj)/kunit/esp_kunit.o: $(obj)/vectors/esp.gen.h
$(obj)/kunit/lesca_kunit.o: $(obj)/vectors/lesca-long.gen.h
$(obj)/kunit/twinkle_prf_kunit.o: $(patsubst %,$(obj)/vectors/twinkle%-states.gen.h,64 128 256)
$(addprefix $(obj)/,$(call sc-suites,twinkle)): $(call sc-vectors,*twinkle*)
$(addprefix $(obj)/,$(call sc-suites,lowmc)): $(call sc-vectors,*lowmc-[0-9s]*)

# Runs the first prerequisite on those that are data.
quiet_cmd_sc_script = GEN     $@
      cmd_sc_script = mkdir -p $(@D); PYTHONPATH=$(sc-src)/scripts $(PYTHON3) -B $< \
		$(filter %.json,$^) > $@

$(obj)/vectors/esp.gen.h: $(patsubst %,$(sc-src)/scripts/%.py,gen/esp_vectors gen/vectors model)
	$(call cmd,sc_script)

$(obj)/vectors/lesca-long.gen.h: $(sc-src)/scripts/gen/lesca_vectors.py $(sc-src)/vectors/lesca.json
	$(call cmd,sc_script)

$(obj)/vectors/snow-5g-lengths.gen.h: $(sc-src)/scripts/gen/bit_vectors.py \
		$(sc-src)/vectors/snow-5g-bits.json
	$(call cmd,sc_script)

$(obj)/vectors/%-states.gen.h: $(sc-src)/scripts/gen/twinkle_states.py $(sc-src)/vectors/%.json
	$(call cmd,sc_script)
