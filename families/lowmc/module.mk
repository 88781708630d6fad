# SPDX-License-Identifier: GPL-2.0-only
# lowmc.ko and the tables that are generated for it. Kbuild includes this file.

lowmc-y := lowmc_glue.o lowmc_tables.gen.o \
	$(filter-out %/grain.o %/plain.o,$(call sc-family,lowmc))
$(obj)/lowmc_glue.o: $(call sc-vectors,lowmc-[0-9]*)

# The generator shares sources with the module. As one of kbuild's host
# programs it would share their object files' names too.
lowmc-top := $(sc-src)/
include $(sc-src)/scripts/gen/lowmc/generator.mk

quiet_cmd_lowmc_tables = GEN     $@
      cmd_lowmc_tables = $(call lowmc-write-tables,$(HOSTCC) $(KBUILD_HOSTCFLAGS) \
		-Wno-declaration-after-statement $(KBUILD_HOSTLDFLAGS))

$(obj)/lowmc_tables.gen.c: $(lowmc-table-inputs)
	$(call cmd,lowmc_tables)
