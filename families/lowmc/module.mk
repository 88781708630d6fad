# SPDX-License-Identifier: GPL-2.0-only
# lowmc.ko and the tables that are generated for it. Kbuild includes this file.

lowmc-y := lowmc_glue.o lowmc_tables.gen.o \
	$(filter-out %/grain.o %/plain.o,$(call sc-family,lowmc))
$(obj)/lowmc_glue.o: $(call sc-vectors,lowmc-[0-9]*)

# The generator shares sources with the module. As one of kbuild's host
# programs it would share their object files' names too.
lowmc-generator := $(addprefix $(sc-src)/scripts/gen/lowmc/,gen_tables.c instance.c print.c) \
	$(patsubst %,$(sc-src)/generic/lowmc/%.c,build grain matrix plain sample)

quiet_cmd_lowmc_tables = GEN     $@
      cmd_lowmc_tables = $(HOSTCC) $(KBUILD_HOSTCFLAGS) -Wno-declaration-after-statement \
		-I$(sc-src) -I$(sc-src)/userspace/include -I$(sc-src)/include $(lowmc-generator) \
		$(KBUILD_HOSTLDFLAGS) -o $(tmp-target) && $(tmp-target) > $@ && rm $(tmp-target)

$(obj)/lowmc_tables.gen.c: $(lowmc-generator) $(sc-src)/scripts/gen/lowmc/host.h \
		$(wildcard $(sc-src)/generic/lowmc/*.h) $(sc-src)/include/streamcrypt/lowmc.h
	$(call cmd,lowmc_tables)
