# SPDX-License-Identifier: GPL-2.0-only
# Installing and removing, packages, and the stock modules that can be rebuilt with patches/.

.PHONY: install uninstall installable deb
.PHONY: xfrm-algo install-xfrm-algo uninstall-xfrm-algo tcrypt-module

series = $(shell echo '$(release)' | cut -d . -f 1,2)
KSRC ?= /usr/src/linux-source-$(series).tar.xz
patched = build/patched/$(release)

# A directory of our own, so that removing them needs no list.
module-dir = $(or $(INSTALL_MOD_DIR),updates)/streamcrypt

# Removing modules takes no headers, unless they are what names the kernel.
tree-release = $(or $(release),$(if $(filter file,$(origin KDIR)),$(shell uname -r)),\
	$(error no kernel headers in $(KDIR): set KDIR= to those that were installed for))
module-tree = scripts/module-tree $(1) $(call quote,$(INSTALL_MOD_PATH)) $(tree-release)
hooks = scripts/initramfs/hooks $(1) $(call quote,$(INSTALL_MOD_PATH))

# A kernel can ask that modules be signed as they are installed. Packaged headers lack the key.
signs = $(shell grep -x CONFIG_MODULE_SIG_ALL=y $(call quote,$(KDIR))/include/config/auto.conf)
has-key = $(and $(signs),$(shell ls $(call quote,$(KDIR))/certs/signing_key.x509 2>/dev/null))
lacks-key = $(if $(has-key),,$(signs))

# $(call install-modules,FROM,TO). The kernel would run depmod only if it found a System.map,
# which packaged headers lack too.
define install-modules
	+umask 022 && $(MAKE) -C $(call quote,$(KDIR)) M=$(call quote,$(abspath $(1))) $(compiler) \
		INSTALL_MOD_PATH=$(call quote,$(abspath $(INSTALL_MOD_PATH))) \
		INSTALL_MOD_DIR=$(call quote,$(2)) cmd_depmod=: \
		$(if $(lacks-key),CONFIG_MODULE_SIG_ALL=) modules_install
	@$(call module-tree,index)
	@$(if $(lacks-key),echo "Installed unsigned. Under Secure Boot see docs/install.md first.")
endef

# Refuse before building, not after.
ifneq ($(filter install install-xfrm-algo,$(MAKECMDGOALS)),)
all xfrm-algo: installable
endif

installable: kernel-headers
	@$(call module-tree,check)
	@$(if $(filter install,$(MAKECMDGOALS)),$(call module-tree,check-dkms) streamcrypt)
	@$(if $(filter install-xfrm-algo,$(MAKECMDGOALS)),$(call module-tree,check-dkms) xfrm_algo)

# Modules of two builds refuse each other, so none of the last build may stay.
install: all ## install the modules and initramfs hooks; INSTALL_MOD_PATH= chooses another root
	@$(call module-tree,remove) $(call quote,$(module-dir))
	$(call install-modules,.,$(module-dir))
	@$(call hooks,install)
	@$(if $(INSTALL_MOD_PATH),,scripts/initramfs/refresh $(release))
	@[ -n $(call quote,$(INSTALL_MOD_PATH)) ] || [ ! -d /sys/module/streamcrypt ] || \
		echo "The loaded modules stay in use until you unload them or reboot."

uninstall: ## remove what "make install" installed
	@$(call module-tree,check-removal) $(call quote,$(module-dir))
	@$(call module-tree,remove) $(call quote,$(module-dir))
	@$(call module-tree,index)
	@$(call hooks,remove)

deb: ## build the Debian packages in build/deb/
	@scripts/build-packages

# $(call patch-module,NAME)
patch-module = +@scripts/patch-module $(1) $(call quote,$(KDIR)) $(call quote,$(KSRC)) \
	$(patched)/$(1) $(compiler)

xfrm-algo: kernel-headers ## rebuild a stock kernel's xfrm_algo.ko to accept esp(); KSRC= is its source
	$(call patch-module,xfrm_algo)

# depmod prefers updates/ to the kernel's own copy, which stays where it is.
install-xfrm-algo: xfrm-algo ## install it
	@$(if $(has-key),,$(call module-tree,check-xfrm) $(patched)/xfrm_algo/xfrm_algo.ko)
	$(call install-modules,$(patched)/xfrm_algo,updates)

uninstall-xfrm-algo: ## return to the stock one
	@$(call module-tree,remove-xfrm)
	@$(call module-tree,index)

tcrypt-module: kernel-headers ## rebuild a stock kernel's tcrypt.ko to time any name; KSRC= is its source
	$(call patch-module,tcrypt)
