# SPDX-License-Identifier: GPL-2.0-only
# The one recipe for the tables of LowMC's named instances. A rule for them has
# $(lowmc-table-inputs) as its prerequisites, and this as its command:
#
#	$(call lowmc-write-tables,COMPILER AND FLAGS FOR THIS MACHINE)
#
# Set lowmc-top to the top of the checkout, with a slash, unless make runs there.

lowmc-generator := $(addprefix $(lowmc-top)scripts/gen/lowmc/,gen_tables.c instance.c print.c) \
	$(patsubst %,$(lowmc-top)generic/lowmc/%.c,build grain matrix plain sample)

lowmc-table-inputs := $(lowmc-generator) $(wildcard $(addprefix $(lowmc-top),\
	generic/lowmc/*.h scripts/gen/lowmc/host.h include/streamcrypt/lowmc.h))

lowmc-write-tables = mkdir -p $(@D) && $(1) -O2 -fno-strict-aliasing \
	$(addprefix -I$(lowmc-top),. include userspace/include) $(lowmc-generator) -o $@.tool && \
	$(@D)/$(@F).tool > $@.new && mv $@.new $@ && rm $@.tool
