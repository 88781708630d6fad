# SPDX-License-Identifier: GPL-2.0-only

.PHONY: demo

# Through the environment, a file's name needs no quoting. make would expand FILE to export it.
unexport FILE
demo: export DEMO_FILE = $(value FILE)
demo: ## seal a file and put it on both kinds of disk, in a throwaway guest; FILE= chooses it
	@scripts/demo -- "$${DEMO_FILE:-COPYING}"
