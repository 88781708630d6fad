/* SPDX-License-Identifier: GPL-2.0-only */
/* Lets the newest kernel's crypto files build as one module for an older kernel. */
#include <crypto/internal/aead.h>
#include <crypto/internal/skcipher.h>
#include <linux/fips.h>
#include <linux/module.h>
#include <linux/unaligned.h>

#define at_least		static
#define X86_FEATURE_PREFER_YMM	X86_FEATURE_CYRIX_ARR	/* which no 64-bit CPU has */

/* The walk is part of what a short message costs, so the drivers get their own kernel's. */
#define scatter_walk			newest_scatter_walk
#define skcipher_walk			newest_skcipher_walk
#define skcipher_walk_done		newest_skcipher_walk_done
#define skcipher_walk_virt		newest_skcipher_walk_virt
#define skcipher_walk_aead_encrypt	newest_skcipher_walk_aead_encrypt
#define skcipher_walk_aead_decrypt	newest_skcipher_walk_aead_decrypt
#include "walk.h"

/* From here on the files are to see the x86 that they were written for. */
#define CONFIG_X86 1

#undef MODULE_IMPORT_NS
#define MODULE_IMPORT_NS(name)

/* A module has one entry and one exit. main.c has them, and calls each PART's. */
#undef module_init
#undef module_exit
#undef subsys_initcall
#define module_init(fn)		int (*const __PASTE(start_, PART))(void) __initconst = fn
#define module_exit(fn)		void (*const __PASTE(stop_, PART))(void) __exitdata = fn
#define subsys_initcall		module_init
