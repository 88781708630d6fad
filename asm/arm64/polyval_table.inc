/* SPDX-License-Identifier: GPL-2.0-only */
/* How generic/polyval_table.h's hash begins and ends. Include polyval.inc first. */
#include "generic/polyval_table.h"

/* Moves \table to the powers for the lead of \len bytes. Destroys \scratch. */
.macro find_lead_powers table, len, scratch
	mov		\scratch, #SC_POWERS_END - SC_POWERS_SIZE
	add		\table, \table, \scratch
	add		\scratch, \len, \len, lsr #1	// 192 bytes of powers for 128 of text
	sub		\table, \table, \scratch
.endm

/* Makes the new \lead from Karatsuba's three sums. */
.macro finish_rows lead
	address		HASH_CONSTANTS, .Lhash_constants
	xor3		mid, mid, lo, hi
	reduce
	vzero		lo
	vstore		\lead, 0, lo, lo, lo, hi
.endm
