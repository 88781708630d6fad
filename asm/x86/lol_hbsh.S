/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What generic/hbsh.h asks of loldouble_x4. A step of the cipher writes one row
 * of the hash, and the hash takes it in at once: the cipher leaves the multiplier
 * idle, and the hash the AES units.
 *
 * Registers, beside those of lol_x4.inc and polyval_table.inc; AVX-512 only:
 *
 *	16, 17		OUT0, OUT1: the two halves of the row just written
 *	18 to 20	LEAD_LO, LEAD_MID, LEAD_HI: the tweak's share of both hashes
 *	21		BLOCK: what AES gave, in every block
 */
#include "asm/x86/vector.inc"
#include "asm/x86/text.inc"
#include "asm/x86/polyval.inc"
#include "asm/x86/polyval_table.inc"
#include "asm/x86/lol.inc"
#include "asm/x86/lol_x4.inc"
#include "generic/hbsh.h"

#define OUT0		16
#define OUT1		17
#define LEAD_LO		18
#define LEAD_MID	19
#define LEAD_HI		20
#define BLOCK		21

/* DST, SRC and LEN are the second to fourth arguments of every function. */
#define STATE		%rdi	/* sc_xor_rows_fn */
#define FIRST_POWERS	%r8	/* at first, the table */
#define LEAD		%r9
#define KEYS		%rdi	/* sc_hbsh_sector_fn */
#define TWEAK		%r8
#define POWERS		%r10	/* those of the present row */
#define LEFT		%r11	/* bytes still to do */

/* VSHUFI64X2 controls */
#define SWAP_HALVES	0x4e
#define SWAP_NEIGHBOURS	0xb1

	.section .rodata
	.balign	32
.Lheader:
	.octa	0, SC_HBSH_HEADER
.Ltext_iv_tail:
	.byte	0, SC_X4_LANES, LOL_X4_HBSH_TEXT
	.zero	13

	.text

/* An output for x4_step */
.macro	write_half g, n, half, unused
.if \half
	vload	VL(SRC), OUT1
	vxor3	\g, \n, OUT1
	vstore	OUT1, VL(DST)
.else
	vload	(SRC), OUT0
	vxor3	\g, \n, OUT0
	vstore	OUT0, (DST)
.endif
.endm

/* One step, and the hash of the VL bytes that it writes in each half of the row */
.macro	crypt_row n
.if LEVEL == AVX512
	x4_step	\n, write_half
	hash_pair OUT0, OUT1, POWERS, 0
.else
	/* Sixteen registers leave none to hold the output, so it is read back. */
	with_lfsr \n, double_step_on, to_text, 0, SC_X4_ROW
	hash_columns DST, POWERS, 0
.endif
	add	$SC_POWERS_SIZE, POWERS
	advance	SC_POLYVAL_ROW, LEFT
.endm

/* Does LEFT bytes. After an odd number of rows, goes to \odd with H and L traded. */
.macro	crypt_rows odd
	.balign	32
.Ltwo\@:
	crypt_row 0
	jz	\odd
	crypt_row 1
	jnz	.Ltwo\@
.endm

/*
 * sc_xor_rows_fn. As in lol_x4.S, a level with narrow registers makes several
 * passes, each over VL bytes of every half row. All add to the same sums.
 */
.macro	xor_rows level
.if \level == AVX512
	x4_setup
.else
	.set	LEVEL, \level
	.set	VL, WIDEST
.endif
	find_powers FIRST_POWERS, LEN
	clmul_clear
	xor	%eax, %eax			// where in a half row this pass begins
.Lpass\@:
	x4_load	STATE
	lea	(FIRST_POWERS, %rax), POWERS
	mov	LEN, LEFT
	crypt_rows .Lodd\@
.Lstore\@:
	x4_store STATE
.if VL < SC_X4_ROW
	sub	LEN, SRC
	sub	LEN, DST
.irp reg, STATE, SRC, DST, %rax
	add	$VL, \reg
.endr
	cmp	$SC_X4_ROW, %eax
	jb	.Lpass\@
.endif
	finish_rows LEAD, FIRST_POWERS
	vreturn
.Lodd\@:
	.set	VL, WIDEST
	double_realign 1
	jmp	.Lstore\@
.endm

/* Leaves the hash in every block of \d. */
.macro	reduce_to_all d
	vxor3	LO, HI, MID
	reduce
	vreg	shufi64x2, HI, HI, T0, SWAP_HALVES
	vxor	T0, HI, HI
	vreg	shufi64x2, HI, HI, T0, SWAP_NEIGHBOURS
	vxor	T0, HI, \d
.endm

/* BLOCK = AES of \a, with the round keys at \keys */
.macro	aes256 a, keys, round, last_round
	broadcast SC_HBSH_AES+\keys(KEYS), T0
	vxor	T0, \a, BLOCK
	.set	.Lround, 1
.rept SC_AES256_ROUNDS
	broadcast SC_HBSH_AES+\keys+16*.Lround(KEYS), T0
.if .Lround < SC_AES256_ROUNDS
	vreg	\round, T0, BLOCK, BLOCK
.else
	vreg	\last_round, T0, BLOCK, BLOCK
.endif
	.set	.Lround, .Lround + 1
.endr
.endm

/*
 * sc_hbsh_sector_fn. Both hashes run over whole rows: the first ends with the
 * input's last block, and the second with BLOCK in that place.
 */
.macro	sector decrypt
	x4_setup
	mov	KEYS, %r9
	find_powers %r9, LEN

	/* The lead is a block of zeros, the header and the tweak. */
	vmovdqa	.Lheader(%rip), YMM(T2)
	vinserti64x4 $1, (TWEAK), ZMM(T2), ZMM(T2)
	vxor	T0, T0, T0
	clmul_clear
	hash_pair T0, T2, %r9, -SC_POWERS_SIZE
	vmov	LO, LEAD_LO
	vmov	MID, LEAD_MID
	vmov	HI, LEAD_HI

	mov	%r9, POWERS
	mov	LEN, LEFT
	hash_rows SRC, DST, POWERS, LEFT
	sub	LEN, DST
	mov	DST, SRC			// the second pass works on the copy

	/* The stream's IV is the middle block's ciphertext. */
	reduce_to_all S0
.if !\decrypt
	aes256	S0, SC_AES256_ENCRYPT, aesenc, aesenclast
	vmov	BLOCK, S0
.else
	aes256	S0, SC_AES256_DECRYPT, aesdec, aesdeclast
.endif
	add	$SC_HBSH_STREAM_KEY, KEYS
	lea	.Ltext_iv_tail(%rip), %r8
	vload	.Lx4_lane_numbers(%rip), S1
	x4_init	KEYS, %r8

	vmov	LEAD_LO, LO
	vmov	LEAD_MID, MID
	vmov	LEAD_HI, HI
	mov	%r9, POWERS
	mov	LEN, LEFT
	sub	$SC_POLYVAL_ROW, LEFT
	jz	.Llast\@
	crypt_rows .Llast\@
.Llast\@:
	/* Only the last step's output is needed, and that depends on neither H nor L. */
	vreg	aesenc, N1, S3, OUT0		// Z0 = R(S3) ^ N1
	vreg	aesenc, N0, S1, OUT1		// Z1 = R(S1) ^ N0
	vmem	pxord, (SRC), OUT0, OUT0
	vmem	pxord, VL(SRC), OUT1, OUT1
	vstore	OUT0, (DST)
	vinserti32x4 $3, XMM(BLOCK), ZMM(OUT1), ZMM(OUT1)
	hash_pair OUT0, OUT1, POWERS, 0
	reduce_to_all HI
	vinserti32x4 $3, XMM(HI), ZMM(OUT1), ZMM(OUT1)
	vstore	OUT1, VL(DST)
	vreturn
.endm

SC_FUNC(loldouble_x4_xor_rows_aesni, xor_rows AESNI)
SC_FUNC(loldouble_x4_xor_rows_avx2, xor_rows AVX2)
SC_FUNC(loldouble_x4_xor_rows_avx512, xor_rows AVX512)

/* C calls these directly, so kCFI has no type for them. */
SYM_FUNC_START(loldouble_x4_encrypt_sector_avx512)
	sector	decrypt=0
SYM_FUNC_END(loldouble_x4_encrypt_sector_avx512)

SYM_FUNC_START(loldouble_x4_decrypt_sector_avx512)
	sector	decrypt=1
SYM_FUNC_END(loldouble_x4_decrypt_sector_avx512)
