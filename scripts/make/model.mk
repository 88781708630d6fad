# SPDX-License-Identifier: GPL-2.0-only

.PHONY: bench-model bench-model-messages

bench-model: ## llvm-mca's cycles per byte for the arm64 and x86 loops, beside the kernel's AES
	@bench/model.py

bench-model-messages: ## llvm-mca's cycles for a whole message on arm64, beside the last release's
	@bench/model_messages.py
