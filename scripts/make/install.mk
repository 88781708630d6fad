# SPDX-License-Identifier: GPL-2.0-only
# Packages, removal, and the stock modules that can be rebuilt with patches/.

.PHONY: deb uninstall supported xfrm-algo install-xfrm-algo uninstall-xfrm-algo tcrypt-module

series = $(shell echo '$(release)' | cut -d . -f 1,2)
KSRC ?= /usr/src/linux-source-$(series).tar.xz
patched = $(CURDIR)/build/patched/$(release)

run-depmod = depmod $(if $(INSTALL_MOD_PATH),-b $(INSTALL_MOD_PATH)) $(release)

# $(call remove-modules,NAME...) from where modules_install puts them, compressed or not
remove-modules = rm -f $(foreach place,extra updates, \
	$(1:%=$(INSTALL_MOD_PATH)/lib/modules/$(release)/$(place)/%.ko*))

all: supported

# One line, in place of a compiler error for every file
supported: kernel-headers
	@printf '%s\n' 6.1 $(series) | sort -CV || { \
		echo "$(KDIR) is Linux $(series): set KDIR= to 6.1 or later" >&2; exit 1; }
	@command -v $(or $(PYTHON3),python3) >/dev/null || { \
		echo "python3 is missing: install the package of that name" >&2; exit 1; }

uninstall: kernel-headers ## remove what "make install" installed
	$(call remove-modules,streamcrypt $(patsubst %_glue.c,%,$(wildcard *_glue.c)))
	$(run-depmod)

# In a copy, because the tools write into the tree and beside it.
deb: ## build the DKMS package in build/deb/
	@scripts/vm uml --need dpkg-dev debhelper dh-dkms
	rm -rf build/deb
	scripts/copy-sources build/deb/source
	cp -R --parents debian dkms.conf docs scripts/copy-sources \
		scripts/dkms-post-build build/deb/source
	cd build/deb/source && MAKEFLAGS= dpkg-buildpackage -b --no-sign --ignore-builtin-builddeps
	rm -rf build/deb/source

xfrm-algo: kernel-headers ## rebuild a stock kernel's xfrm_algo.ko to accept esp(); KSRC= is its source
	+@scripts/patch-module xfrm_algo $(KDIR) $(KSRC) $(patched)/xfrm_algo

# depmod prefers updates/ to the kernel's own copy, which stays where it is.
install-xfrm-algo: xfrm-algo ## install it
	$(MAKE) -C $(KDIR) M=$(patched)/xfrm_algo INSTALL_MOD_DIR=updates modules_install
	$(run-depmod)

uninstall-xfrm-algo: kernel-headers ## return to the stock one
	$(call remove-modules,xfrm_algo)
	$(run-depmod)

tcrypt-module: kernel-headers ## rebuild a stock kernel's tcrypt.ko to time any name; KSRC= is its source
	+@scripts/patch-module tcrypt $(KDIR) $(KSRC) $(patched)/tcrypt
