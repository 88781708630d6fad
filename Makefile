# SPDX-License-Identifier: GPL-2.0-only
# The commands for people. The kernel's build system reads Kbuild instead.
# "make help" lists each target that has a "##" comment.

# $(call quote,TEXT) is that text as one word of the shell.
quote = '$(subst ','\'',$(1))'
quote-each = $(foreach word,$(1),$(call quote,$(word)))

# A path from the user is text, not make's syntax. Only some shells expand ~ after NAME=.
as-typed = $(subst <start>,,$(subst <start>~/,$(HOME)/,<start>$(value $(1))))
$(foreach name,KDIR KSRC INSTALL_MOD_PATH,$(if $(value $(name)),\
	$(eval override $(name) := $$(call as-typed,$(name)))))

KDIR ?= /lib/modules/$(shell uname -r)/build
release = $(shell sed -n 's/.*UTS_RELEASE "\(.*\)"/\1/p' \
	$(call quote,$(KDIR)/include/generated/utsrelease.h) 2>/dev/null)

check-kernel = scripts/check-kernel $(call quote,$(KDIR)) \
	$(if $(LLVM)$(filter command,$(origin CC)),chosen)
compiler = $(shell $(check-kernel) 2>/dev/null)
# Make shares its -j only with a command that has a plus, or $(MAKE) in plain sight.
KBUILD = +$(MAKE) -C $(call quote,$(KDIR)) M=$(call quote,$(CURDIR)) $(compiler)

.PHONY: all clean help test test-all lint kernel-headers

all: kernel-headers ## build the modules for the running kernel, or for KDIR=
	$(KBUILD) modules

kernel-headers:
	@$(check-kernel) >/dev/null

test: ## run the everyday tests on the host, uml, x86_64 and arm64; TARGETS= and TESTS= choose
	@scripts/run-tests $(call quote-each,$(TARGETS:%=-t %) $(TESTS))

test-all: ## run every test, on every target
	@scripts/run-tests --all --slow $(call quote-each,$(TESTS))

lint: ## checkpatch, sparse, W=1, shellcheck, ruff and mypy; FILES= chooses
	@scripts/lint $(FILES)

# The kernel's clean target needs headers, and would walk through build/.
clean: ## remove what was built in the checkout; the cache of kernels stays
	rm -rf build
	find . -name .git -prune -o -type f \( -name '*.o' -o -name '*.ko' -o -name '*.mod' \
		-o -name '*.mod.c' -o -name '*.gen.[ch]' -o -name '.*.cmd' -o -name '.*.d' \
		-o -name Module.symvers -o -name modules.order \) -exec rm -f {} +

help: ## list these targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "%-16s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

include $(sort $(wildcard scripts/make/*.mk))
