# SPDX-License-Identifier: GPL-2.0-only

streamcrypt-y += core/esp.o

ifneq ($(CONFIG_STREAMCRYPT_SNOW),)
obj-$(CONFIG_STREAMCRYPT_SAMPLES) += samples/nea4_burst.o
endif

obj-$(CONFIG_STREAMCRYPT_KUNIT_TEST) += kunit/esp_kunit.o
$(obj)/kunit/esp_kunit.o: $(obj)/vectors/esp.gen.h

quiet_cmd_esp_vectors = GEN     $@
      cmd_esp_vectors = mkdir -p $(@D); $(PYTHON3) -B $< > $@

$(obj)/vectors/esp.gen.h: $(patsubst %,$(sc-src)/scripts/%.py,gen_esp_vectors gen_vectors model)
	$(call cmd,esp_vectors)
