# SPDX-License-Identifier: GPL-2.0-only
# Builds libstreamcrypt and the streamcrypt command under $(O). Run from the top of the checkout.

O := build/tools

# Raised when a program that was linked earlier would break.
soname := libstreamcrypt.so.0

headers := $(patsubst include/streamcrypt/%,$(O)/public/%,$(wildcard include/streamcrypt/*.h))

.PHONY: all FORCE
all: $(addprefix $(O)/,streamcrypt streamcrypt.1 libstreamcrypt.so libstreamcrypt.a) $(headers)

include userspace/toolchain.mk
include userspace/sources.mk

command-sources := $(sort $(wildcard userspace/command/*.c))
library := $(library-sources:%=$(O)/%.o)
command := $(command-sources:%=$(O)/%.o)

# Prints the command only with V=1.
step = $(if $(filter 1,$(V)),,@$(if $(findstring s,$(firstword -$(MAKEFLAGS))),,echo '  $(1) $@';))

# One set of CFLAGS serves C, assembly and linking, and Clang would warn of those it cannot use.
flags = -Wall $(CFLAGS) -Wno-unused-command-line-argument
cc = $(CC) $(flags)
compile = $(CC) $(includes) -idirafter $(O)/uapi $(CPPFLAGS) $(flags) -fPIC -MMD -MP -c -o $@ $<

# These flags say what kind of program to make, so they are not for a library.
program-only := -static --static -static-pie -pie -no-pie

# Link-time optimisation would mix a caller's code, and its vector registers, into ours.
$(library): own-flags := $(no-simd) -fno-lto -fno-semantic-interposition
$(command): own-flags := -DSC_VERSION='"$(version)"' -DSC_MODULES='$(sc-modules:%="%",)'
$(command): VERSION MODULES

$(O)/%.c.o: %.c $(O)/toolchain/stamp | $(O)/uapi
	@mkdir -p $(@D)
	$(call step,CC)$(compile) $(dialect) $(own-flags)

$(O)/%.S.o: %.S $(O)/toolchain/stamp | $(O)/uapi
	@mkdir -p $(@D)
	$(call step,AS)$(compile) -D__ASSEMBLY__ -DSC_UNWIND

# The archive holds one object, so that our private names can be local to it and cannot clash
# with a program's. Names that begin with an underscore are the compiler's, and must stay global.
$(O)/libstreamcrypt.o: $(library)
	$(call step,LD)$(filter-out $(program-only) -fsanitize% --coverage -fprofile%,$(cc)) \
		-fno-lto -nostdlib -r -Wl,--build-id=none -o $@ $^
	$(call step,OBJCOPY)$(objcopy) -w -G 'streamcrypt_*' -G '_*' $@

$(O)/libstreamcrypt.a: $(O)/libstreamcrypt.o
	@$(RM) $@
	$(call step,AR)$(ar) rcs $@ $^

# The library must use a program's copy of an algorithm, so no -Bsymbolic.
$(O)/$(soname): $(library) userspace/lib/exports.map
	$(call step,LD)$(filter-out $(program-only),$(cc) $(LDFLAGS)) -shared -o $@ $(library) \
		-Wl,-soname,$(soname),--version-script=userspace/lib/exports.map

$(O)/libstreamcrypt.so: $(O)/$(soname)
	@ln -sf $(soname) $@

# The command holds the library's code, so that it runs from anywhere, a rescue disk included.
$(O)/streamcrypt: $(command) $(library)
	$(call step,LD)$(cc) $(LDFLAGS) -o $@ $^

$(O)/streamcrypt.1: userspace/command/streamcrypt.1 VERSION
	@mkdir -p $(@D)
	@sed 's/@VERSION@/$(version)/' $< > $@

$(O)/public/%.h: include/streamcrypt/%.h userspace/public-header.awk
	@mkdir -p $(@D)
	@awk -f userspace/public-header.awk $< > $@

-include $(library:.o=.d) $(command:.o=.d)
