# SPDX-License-Identifier: GPL-2.0-only

.PHONY: fuzz timing

# Evaluated once, so that every part of a run has the same seed.
userspace-seed := $(or $(SEED),$(shell date +%s))

fuzz: ## fuzz the modes, ciphers and sealed files in user space, at length; SEED= and TRIALS= choose
	userspace/run.py fuzz $(userspace-seed) $(or $(TRIALS),20000)
	userspace/run.py fuzz-arm64 $(userspace-seed) $(or $(TRIALS),20000)
	userspace/run.py reader $(userspace-seed) $(or $(TRIALS),20000)
	userspace/run.py secrets-arm64 $(userspace-seed) 24

timing: ## look for timing leaks statistically, AVX-512 code included
	userspace/run.py timing $(userspace-seed) $(or $(TRIALS),20000)
