/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * LOL-DOUBLE in four lanes, as one stream cipher of generic/stream.h.
 *
 * Lane i is LOL-DOUBLE under the IV's 16 bytes and then the tail's, with i in
 * place of the tail's first byte, which is zero. Block j of the keystream comes
 * from lane j % 4. So a step gives Z[0:16] of lanes 0 to 3, then their Z[16:32].
 *
 * The state has a row for each of LOL-DOUBLE's ten blocks, in the order of
 * generic/lol.h, and a row has that block of lanes 0 to 3. The last step's
 * output follows the rows.
 */
#ifndef _SC_GENERIC_LOL_X4_H
#define _SC_GENERIC_LOL_X4_H

#include "generic/lol.h"
#include "generic/x4.h"

#define LOL_X4_STATE_SIZE	(10 * SC_X4_ROW)

/* What a keystream is for. It keeps the algorithms' lanes apart. */
#define LOL_X4_BARE		0
#define LOL_X4_GCM		1
#define LOL_X4_HBSH_TEXT	2
#define LOL_X4_HBSH_SUBKEYS	3

/* Initialises the 16 bytes of an IV's tail. */
#define LOL_X4_IV_TAIL(purpose)	{ 0, SC_X4_LANES, purpose }

#ifndef __ASSEMBLER__
sc_init_fn loldouble_x4_init_generic;
sc_xor_fn loldouble_x4_xor_generic;
#endif

#endif
