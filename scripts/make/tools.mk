# SPDX-License-Identifier: GPL-2.0-only
# libstreamcrypt and the streamcrypt command. None of this needs a kernel's headers.

.PHONY: tools install-tools uninstall-tools

tools: ## build the streamcrypt command and libstreamcrypt in build/tools/
	@$(MAKE) --no-print-directory -f userspace/Makefile O=build/tools

$(foreach place,PREFIX BINDIR LIBDIR INCLUDEDIR MANDIR DESTDIR,\
	$(if $(filter-out undefined,$(origin $(place))),\
		$(eval install-tools uninstall-tools: export SC_$(place) := $$(value $(place)))))

# With "make -j tools install-tools", the two must not build at once.
install-tools: | $(filter tools,$(MAKECMDGOALS))
install-tools: ## install them, with headers and manual page; PREFIX=, LIBDIR=, DESTDIR= choose
	@$(MAKE) --no-print-directory -f userspace/Makefile O=build/tools AS_BUILT=1
	@userspace/install-tools install

uninstall-tools: ## remove what "make install-tools" installed, given the same places
	@userspace/install-tools uninstall
