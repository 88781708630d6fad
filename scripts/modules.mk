# SPDX-License-Identifier: GPL-2.0-only
# Reads MODULES for a makefile. Set sc-src first, unless make runs at the top of the sources.

sc-src ?= .

sc-rows := $(shell awk '$$1 ~ /^[a-z]/ { sub(/\r/, ""); \
	print $$1 ":" $$2 ":" $$3 ":CONFIG_STREAMCRYPT_" toupper($$2) }' $(sc-src)/MODULES)
sc-column = $(foreach row,$(2),$(word $(1),$(subst :, ,$(row))))

sc-modules := $(call sc-column,1,$(sc-rows))

# Each of these takes a module's name: $(call sc-family-of,snowvi) is snow.
sc-family-of = $(call sc-column,2,$(filter $(1):%,$(sc-rows)))
sc-kind-of = $(call sc-column,3,$(filter $(1):%,$(sc-rows)))
sc-option-of = $(call sc-column,4,$(filter $(1):%,$(sc-rows)))

# The generated headers that the module's glue file includes, such as vectors/snow-v.gen.h
sc-vectors-of = $(shell grep -o 'vectors/[^"]*\.gen\.h' $(sc-src)/$(1)_glue.c)

# $(call sc-modules-of,stream) names the modules of that kind.
sc-modules-of = $(strip $(foreach name,$(sc-modules),\
	$(if $(filter $(1),$(call sc-kind-of,$(name))),$(name))))
