# SPDX-License-Identifier: GPL-2.0-only
# The commands for people. The kernel's build system reads Kbuild instead.
# "make help" lists each target that has a "##" comment.

KDIR ?= /lib/modules/$(shell uname -r)/build
KBUILD = $(MAKE) -C $(KDIR) M=$(CURDIR)

.PHONY: all install clean help test test-all lint kernel-headers

all: kernel-headers ## build the modules for the running kernel, or for KDIR=
	$(KBUILD) modules

install: all ## install them; INSTALL_MOD_PATH= chooses another root
	$(KBUILD) modules_install
# The kernel runs depmod only if it finds a System.map, which packaged headers lack.
	depmod $(if $(INSTALL_MOD_PATH),-b $(INSTALL_MOD_PATH)) $(release)

release = $(shell sed -n 's/.*UTS_RELEASE "\(.*\)"/\1/p' $(KDIR)/include/generated/utsrelease.h)

kernel-headers:
	@test -f $(KDIR)/Makefile || { \
		echo "no kernel headers in $(KDIR): install linux-headers-$$(uname -r), or set KDIR=" >&2; \
		exit 1; }

test: ## run the tests on the host, uml, x86_64 and arm64; TARGETS= and TESTS= choose
	@scripts/run-tests $(TARGETS:%=-t %) $(TESTS)

test-all: ## the same on every target
	@scripts/run-tests --all $(TESTS)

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
