# SPDX-License-Identifier: GPL-2.0-only

.PHONY: tcrypt bench-consumers

tcrypt: ## time the ciphers beside AES with the kernel's tcrypt; ALGS=, SEC= and TARGET= choose
	@bench/tcrypt.py $(TARGET:%=--target %) $(SEC:%=--seconds %) $(ALGS:%='%')

bench-consumers: ## time AF_ALG, dm-crypt and ESP beside AES-256-GCM
	@bench/consumers.py
