# SPDX-License-Identifier: GPL-2.0-only
# Builds libstreamcrypt and the streamcrypt command under $(O). Run from the top of the checkout.

O := build/tools
CFLAGS ?= -O2 -g

version := $(strip $(file < VERSION))
# Raised when a program that was linked earlier would break.
soname := libstreamcrypt.so.0

.PHONY: all FORCE
all: $(addprefix $(O)/,streamcrypt streamcrypt.1 libstreamcrypt.so libstreamcrypt.a)

include userspace/sources.mk

library := $(library-sources:%=$(O)/%.o)
command := $(patsubst %,$(O)/%.o,$(sort $(wildcard userspace/command/*.c)))

# Prints the command only with V=1.
step = $(if $(filter 1,$(V)),,@$(if $(findstring s,$(firstword -$(MAKEFLAGS))),,echo '  $(1) $@';))

compile = $(CC) $(includes) $(CPPFLAGS) -Wall $(CFLAGS) -fPIC -MMD -MP -c -o $@ $<

# Link-time optimisation would mix a caller's code, and its vector registers, into ours.
$(library): own-flags := $(no-simd) -fno-lto -fno-semantic-interposition
$(command): own-flags := -DSC_VERSION='"$(version)"'
$(command): VERSION

$(O)/%.c.o: %.c $(O)/settings
	@mkdir -p $(@D)
	$(call step,CC)$(compile) $(dialect) $(own-flags)

$(O)/%.S.o: %.S $(O)/settings
	@mkdir -p $(@D)
	$(call step,AS)$(compile) -D__ASSEMBLY__

# Changes with the compiler, its flags or the list of sources, so that no stale object is kept.
$(O)/settings: export SETTINGS = $(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $(library-sources)
$(O)/settings: userspace/Makefile userspace/sources.mk FORCE
	@mkdir -p $(@D)
	@printf '%s\n' "$$SETTINGS" | cmp -s - $@ && test -z '$(filter-out FORCE,$?)' || \
		printf '%s\n' "$$SETTINGS" > $@

$(O)/libstreamcrypt.a: $(library)
	@$(RM) $@
	$(call step,AR)$(AR) rcs $@ $^

# The library must use a program's copy of an algorithm, so no -Bsymbolic.
$(O)/$(soname): $(library) userspace/lib/exports.map
	$(call step,LD)$(CC) $(CFLAGS) $(filter-out -static,$(LDFLAGS)) -shared -o $@ $(library) \
		-Wl,-soname,$(soname),--version-script=userspace/lib/exports.map

$(O)/libstreamcrypt.so: $(O)/$(soname)
	@ln -sf $(soname) $@

# With the archive, so that it runs from anywhere, a rescue disk included.
$(O)/streamcrypt: $(command) $(O)/libstreamcrypt.a
	$(call step,LD)$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^

$(O)/streamcrypt.1: userspace/command/streamcrypt.1 VERSION
	@mkdir -p $(@D)
	@sed 's/@VERSION@/$(version)/' $< > $@

-include $(library:.o=.d) $(command:.o=.d)
