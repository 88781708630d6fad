# SPDX-License-Identifier: GPL-2.0-only
# Chooses the compiler and its flags, and remembers them in $(O)/toolchain/.

# What a user may set, on the command line or in the environment
settings := CC CROSS_COMPILE LLVM AR OBJCOPY CPPFLAGS CFLAGS LDFLAGS

CFLAGS ?= -O2 -g
$(foreach name,CC AR,$(if $(filter default,$(origin $(name))),$(eval $(name) :=)))

# Installing must not undo a build, so AS_BUILT=1 takes the last one's settings. Only the
# command line overrides them. If it does not, the compiler need not even be on root's PATH.
ifneq ($(and $(AS_BUILT),$(wildcard $(O)/toolchain/stamp)),)
typed := $(filter command,$(foreach name,$(settings),$(origin $(name))))
$(foreach name,$(settings) $(if $(typed),,arch),\
	$(eval $(name) := $$(file < $(O)/toolchain/$(name))))
endif
$(foreach name,$(settings),$(eval $(O)/toolchain/stamp: export SC_$(name) := $$($(name))))

# CROSS_COMPILE and LLVM mean what they do for the kernel.
llvm-tool = $(filter %/,$(LLVM))$(1)$(filter -%,$(LLVM))
override CC := $(or $(CC),$(if $(LLVM),$(call llvm-tool,clang),$(CROSS_COMPILE:%=%gcc)),cc)
ifneq ($(and $(CROSS_COMPILE),$(findstring clang,$(CC))),)
override CC += --target=$(notdir $(CROSS_COMPILE:%-=%))
endif

# The compiler knows which binutils suit its target.
binutil = $(if $(LLVM),$(call llvm-tool,llvm-$(1)),$$($(CC) $(CFLAGS) -print-prog-name=$(1)))
ar = $(or $(AR),$(call binutil,ar))
objcopy = $(or $(OBJCOPY),$(call binutil,objcopy))

# The stamp changes with any setting or the list of sources, so that no stale object is kept.
$(O)/toolchain/stamp: export SC_arch = $(arch)
$(O)/toolchain/stamp: export SC_sources = $(library-sources) $(command-sources)
$(O)/toolchain/stamp: userspace/Makefile userspace/sources.mk userspace/toolchain.mk FORCE
	@mkdir -p $(@D)
	@$(if $(filter-out FORCE,$?),touch $@)
	@for name in $(settings) arch sources; do \
		printenv SC_$$name | cmp -s - $(@D)/$$name || \
			{ touch $@ && printenv SC_$$name > $(@D)/$$name; } || exit; \
	done

# musl-gcc hides the system's headers, the kernel's with them, though those suit any C library.
$(O)/uapi: $(O)/toolchain/stamp
	@$(RM) -r $@ && mkdir $@
	@ln -s /usr/include/linux /usr/include/asm-generic \
		"/usr/include/$$($(CC) -print-multiarch 2>/dev/null)/asm" $@
