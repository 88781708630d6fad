/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A SIMD section is the time for which the kernel lends us the vector registers.
 * Other tasks may have to wait for its end, so a long message is done in several.
 * Where the context forbids a section, the generic C runs instead.
 */
#ifndef _SC_MODES_SIMD_H
#define _SC_MODES_SIMD_H

#include <sc/platform.h>

#include "generic/level.h"

/*
 * The most text between two chances to end a section. A program can be preempted
 * at any time, so the library need not cut its messages.
 */
#if defined(__KERNEL__) || defined(SC_TESTING)
#define SC_PIECE	4096
#else
#define SC_PIECE	(1 << 30)
#endif

/* The most work in one section, in bytes: one piece of text, and some AAD with it */
#define SC_SECTION	(SC_PIECE + 512)

/**
 * struct sc_simd - one call's use of the vector registers
 * @wanted: the level of the caller's driver
 * @level: the level in force; SC_GENERIC while no section is open
 * @left: the bytes of work that this section may still do
 * @may_sleep: whether to offer the CPU to other tasks between two sections
 * @regs: over 500 bytes on some kernels: declare the structure __uninitialized,
 *	  in a function with few other locals
 */
struct sc_simd {
	enum sc_level wanted;
	enum sc_level level;
	int left;
	bool may_sleep;
	struct sc_simd_regs regs;
};

#ifdef SC_TESTING
/* If set, is asked before each section; true forbids that section. */
extern bool (*sc_simd_veto)(void);
#else
#define sc_simd_veto	((bool (*)(void))NULL)
#endif

static inline void sc_simd_open(struct sc_simd *simd)
{
	bool (*veto)(void) = sc_simd_veto;

	simd->left = SC_SECTION;
	simd->level = SC_GENERIC;
	if (simd->wanted == SC_GENERIC || !sc_simd_usable() ||
	    unlikely(veto && veto()))
		return;
	sc_simd_enter(&simd->regs);
	simd->level = simd->wanted;
}

/* From here to sc_simd_end(), the caller must not sleep. */
static inline void sc_simd_begin(struct sc_simd *simd, enum sc_level wanted,
				 bool may_sleep)
{
	simd->wanted = wanted;
	simd->may_sleep = may_sleep;
	sc_simd_open(simd);
}

static inline void sc_simd_end(struct sc_simd *simd)
{
	if (simd->level != SC_GENERIC)
		sc_simd_leave(&simd->regs);
}

void sc_simd_pause(struct sc_simd *simd);

/*
 * Counts work that takes as long as @bytes of text, at most SC_PIECE, and returns
 * the level to do it at. If the section is used up, it first begins another. So no
 * vector register survives this call, and the level can differ from the last one.
 */
static inline enum sc_level sc_simd_spend(struct sc_simd *simd,
					  unsigned int bytes)
{
	if (unlikely(simd->left < (int)bytes))
		sc_simd_pause(simd);
	simd->left -= bytes;
	return simd->level;
}

#endif
