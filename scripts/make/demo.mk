# SPDX-License-Identifier: GPL-2.0-only

.PHONY: demo

# Through the environment, a file's name needs no quoting.
demo: export DEMO_FILE = $(value FILE)
demo: ## encrypt a file and a disk in a throwaway guest; FILE= chooses the file
	@scripts/demo "$${DEMO_FILE:-COPYING}"
