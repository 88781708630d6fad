# SPDX-License-Identifier: GPL-2.0-only

.PHONY: bench-model

bench-model: ## llvm-mca's cycles per byte for the arm64 and x86 loops, beside the kernel's AES
	@bench/model.py
