# SPDX-License-Identifier: GPL-2.0-only
# The functions that quote the user's text are in bench.mk.

.PHONY: tcrypt bench-consumers

tcrypt: ## time the ciphers beside AES with the kernel's tcrypt; ALGS=, SEC= and TARGET= choose
	@bench/tcrypt.py $(call bench-option,target,TARGET) $(call bench-option,seconds,SEC) \
		-- $(foreach name,$(value ALGS),$(call bench-quote,$(name)))

bench-consumers: ## time AF_ALG, disks, ESP, files and libstreamcrypt beside their peers; ONLY=, STRICT=1
	@bench/consumers.py $(call bench-option,only,ONLY) $(bench-strict)
