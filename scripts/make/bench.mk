# SPDX-License-Identifier: GPL-2.0-only

.PHONY: bench bench-here papers figures

# $(call bench-option,only,ONLY) is --only='...', with the text as it was typed, or nothing.
bench-option = $(if $(value $2),--$1=$(call bench-quote,$(value $2)))
bench-quote = '$(subst ','\'',$1)'
bench-strict = $(if $(filter-out 0,$(STRICT)),--strict)
# To export them, make would expand them.
unexport ONLY SIZES DURATION ALGS SEC TARGET RECORD

BENCH_FLAGS = $(call bench-option,only,ONLY) $(call bench-option,sizes,SIZES) \
	$(call bench-option,seconds,DURATION) $(bench-strict)

bench: ## time our drivers and their peers in User-Mode Linux; ONLY=, SIZES=, DURATION=, STRICT=1
	@bench/run.py $(BENCH_FLAGS)
	@$(if $(value ONLY)$(value SIZES),,$(MAKE) -s lowmc-gains)

bench-here: kernel-headers ## the same in this machine's own kernel; needs root or sudo
	$(KBUILD) CONFIG_STREAMCRYPT_BENCH=m modules
	@bench/run.py --here $(BENCH_FLAGS)

papers: ## check the published vectors, and print the papers' tables beside this machine's figures
	@bench/papers.py $(call bench-option,seconds,DURATION)

figures: ## rewrite the manual's tables and chart; RECORD='Zen 5' first measures this CPU, so named
	@bench/figures.py $(call bench-option,record,RECORD) $(call bench-option,seconds,DURATION)
