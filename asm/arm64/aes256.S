/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * sc_aes256_fn of generic/aes256.h. Plain NEON looks the S-box up in registers,
 * which takes the same time for every index.
 */
#include "asm/arm64/common.inc"
#include "asm/arm64/round.inc"
#include "generic/aes256.h"

#define KEYS	x0
#define DST	x1
#define SRC	x2
#define ROUNDS	w3

	name_vectors	0, block, round_key, t0, t1, quarter, modulus, nibble
	name_vectors	7, row_order, next_row, affine_low, affine_high

.Linv_shift_rows:
	.byte		0, 13, 10, 7, 4, 1, 14, 11, 8, 5, 2, 15, 12, 9, 6, 3

/* The inverse of the S-box's affine map, as a table for each half of a byte */
.macro inv_affine_table shift, constant
.irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
	.set		.Ltwice, (\n << \shift) * 0x101
	.byte		((.Ltwice >> 7) ^ (.Ltwice >> 5) ^ (.Ltwice >> 2) ^ \constant) & 0xff
.endr
.endm

.Laffine_low:
	inv_affine_table 0, 0x05
.Laffine_high:
	inv_affine_table 4, 0

.macro add_round_key
	ldr		round_key_q, [KEYS], #16
	xor		block, block, round_key
.endm

.macro inv_affine
	vopi		ushr, 16b, t0, block, 4
	vop		and, 16b, block, block, nibble
	vtbl		t0, affine_high, t0
	vtbl		block, affine_low, block
	xor		block, block, t0
.endm

/* An index outside a quarter of the S-box leaves its byte as it was. */
.macro look_up_quarter first, last
	vop		sub, 16b, t0, t0, quarter
	tbx		block.16b, {\first\().16b-\last\().16b}, t0.16b
.endm

.macro shift_and_substitute
	vtbl		t0, block, row_order
	tbl		block.16b, {v16.16b-v19.16b}, t0.16b
	look_up_quarter	v20, v23
	look_up_quarter	v24, v27
	look_up_quarter	v28, v31
.endm

/* \d = each byte of \a times x. Destroys t1. */
.macro xtime d, a
	vopi		cmlt, 16b, t1, \a, 0
	vop		add, 16b, \d, \a, \a
	vop		and, 16b, t1, t1, modulus
	xor		\d, \d, t1
.endm

/* If w[r] = 2 a[r] + a[r+2], row r becomes w[r] + (w + a)[r+1]. */
.macro mix_columns
	xtime		t0, block
	vop		rev32, 8h, t1, block
	xor		t0, t0, t1
	xor		block, block, t0
	vtbl		block, block, next_row
	xor		block, block, t0
.endm

/* InvMixColumns is MixColumns after adding 4 (a[r] + a[r+2]) to row r. */
.macro inv_mix_columns
	vop		rev32, 8h, t0, block
	xor		t0, t0, block
	xtime		t0, t0
	xtime		t0, t0
	xor		block, block, t0
	mix_columns
.endm

/* The inverse S-box is the S-box between two inverse affine maps. */
.macro inv_shift_and_substitute
	inv_affine
	shift_and_substitute
	inv_affine
.endm

.macro block_neon keys, order, substitute, mix
	address		CONSTANTS, .Lconstants
	load_sbox
	load_constant	row_order, \order
	keep_constants	next_row, affine_low, affine_high
	movi		quarter.16b, #64
	movi		modulus.16b, #0x1b
	movi		nibble.16b, #0x0f
	add		KEYS, KEYS, #\keys
	mov		ROUNDS, #SC_AES256_ROUNDS
	vload		SRC, 0, block
	b		.Lfirst\@
.Lround\@:
	\mix
.Lfirst\@:
	add_round_key
	\substitute
	subs		ROUNDS, ROUNDS, #1
	b.ne		.Lround\@
	add_round_key
	vstore		DST, 0, block
	ret
.endm

/* AESE and AESD add their key first. */
.macro block_ce keys, substitute, mix
	add		KEYS, KEYS, #\keys
	vload		SRC, 0, block
.rept SC_AES256_ROUNDS - 1
	ldr		round_key_q, [KEYS], #16
	vop		\substitute, 16b, block, round_key
	vop		\mix, 16b, block, block
.endr
	ldr		round_key_q, [KEYS], #16
	vop		\substitute, 16b, block, round_key
	add_round_key
	vstore		DST, 0, block
	ret
.endm

	.text

	set_level	LEVEL_NEON
SYM_TYPED_FUNC_START(sc_aes256_encrypt_neon)
	block_neon	SC_AES256_ENCRYPT, shift_rows, shift_and_substitute, mix_columns
SYM_FUNC_END(sc_aes256_encrypt_neon)

SYM_TYPED_FUNC_START(sc_aes256_decrypt_neon)
	block_neon	SC_AES256_DECRYPT, inv_shift_rows, inv_shift_and_substitute, inv_mix_columns
SYM_FUNC_END(sc_aes256_decrypt_neon)

	set_level	LEVEL_CE
SYM_TYPED_FUNC_START(sc_aes256_encrypt_ce)
	block_ce	SC_AES256_ENCRYPT, aese, aesmc
SYM_FUNC_END(sc_aes256_encrypt_ce)

SYM_TYPED_FUNC_START(sc_aes256_decrypt_ce)
	block_ce	SC_AES256_DECRYPT, aesd, aesimc
SYM_FUNC_END(sc_aes256_decrypt_ce)
