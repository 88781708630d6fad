# SPDX-License-Identifier: GPL-2.0-only
.PHONY: bench bench-here

BENCH_FLAGS = $(if $(ONLY),--only='$(ONLY)') $(if $(STRICT),--strict) \
	$(if $(DURATION),--seconds=$(DURATION))

bench: ## time our drivers and their peers in User-Mode Linux; ONLY=, DURATION=, STRICT=1
	@bench/run.py $(BENCH_FLAGS)
	@$(if $(ONLY),,$(MAKE) -s lowmc-gains)

bench-here: kernel-headers ## the same in this machine's own kernel; needs root or sudo
	$(KBUILD) CONFIG_STREAMCRYPT_BENCH=m modules
	@bench/run.py --here $(BENCH_FLAGS)
