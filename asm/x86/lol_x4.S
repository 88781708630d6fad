/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * loldouble_x4 and its GCM where a register is narrower than a row.
 *
 * Sixteen registers hold one lane on SSE, and two on AVX2. So each function makes
 * four "passes" over its text, or two. A pass takes VL bytes of every row: of the
 * state, of the hash and of the text. It is run by moving all the pointers along
 * by VL, and the registers and the step are those of lol.inc.
 *
 * The hash is polyval_table.inc's, with a key K to each block of a register, and is
 * reduced once in four rows. As far as npowers says, powers[] holds K, and then
 * a struct sc_polyval_powers each for (K^4, K^3) and (K^2, K).
 */
#include "asm/x86/lol_x4.inc"
#include "asm/x86/polyval_table.inc"
#include "asm/x86/polyval_x4.inc"

/* Beside STATE, DST, SRC, LEN and HASH, which are the arguments in order */
#define COLUMN		%r9	/* where in a row this pass begins */
#define LEFT		%r10	/* bytes of text that it has still to cross */

#define HASH_KEY	SC_X4_GHASH_POWERS
#define PAIR(i)		(HASH_KEY + SC_X4_ROW + (i) * SC_POWERS_SIZE)

	.text

/* The cipher "lolpass", as stream.inc asks for it */
.macro	lolpass_setup
	.set	STEP, SC_X4_STEP
	.set	VL, WIDEST
.endm

.macro	lolpass_step
	loldouble_step
.endm

.macro	lolpass_realign
	loldouble_realign
.endm

/* Moves COLUMN and the \pointers to the next pass, and runs it from \loop. */
.macro	next_pass loop, pointers:vararg
.irp reg, COLUMN, \pointers
	add	$WIDEST, \reg
.endr
	cmp	$SC_X4_ROW, COLUMN
	jb	\loop
.endm

/* void loldouble_x4_init_*(state, key, iv, iv_tail): an sc_init_fn */
.macro	pass_init level
	begin	lolpass, \level, 1, TO_INIT
	lea	.Lx4_lane_numbers(%rip), %r8
	xor	COLUMN, COLUMN
.Lpass\@:
.irp reg, H0, H1, L0, L1, N0, N1
	vxor	\reg, \reg, \reg		// H = L = N = 0
.endr
	broadcast (%rdx), S0			// (S0, S1) = the lanes' IVs
	broadcast (%rcx), S1
	vmem	pxor, (%r8), S1, S1
	broadcast (%rsi), S2			// (S2, S3) = key
	broadcast 16(%rsi), S3
	init_steps lolpass, LOL_INIT_STEPS
	broadcast (%rsi), T0
	broadcast 16(%rsi), T1
	vxor	T0, H0, H0			// H ^= key
	vxor	T1, H1, H1
	x4_store STATE
	next_pass .Lpass\@, STATE, %r8
	vreturn
.endm

/* Takes SRC and DST back over the \bytes that a pass has crossed. */
.macro	rewind bytes
	sub	\bytes, SRC
	sub	\bytes, DST
.endm

/* XORs LEN bytes, less than a step, with the output that is at STATE. */
.macro	xor_with_last
	.set	VL, 16
	jmp	.Ltest\@
.Lblock\@:
	vload	(SRC), T0
	vload	(STATE), T1
	vxor	T1, T0, T0
	vstore	T0, (DST)
.irp reg, STATE, SRC, DST
	add	$16, \reg
.endr
.Ltest\@:
	sub	$16, LEN
	jae	.Lblock\@
	add	$16, LEN
	jz	.Ldone\@
.Lbyte\@:
	movzbl	-1(SRC, LEN), %eax
	xor	-1(STATE, LEN), %al
	mov	%al, -1(DST, LEN)
	dec	LEN
	jnz	.Lbyte\@
	xor	%eax, %eax
.Ldone\@:
.endm

/* void loldouble_x4_xor_*(state, dst, src, len): an sc_xor_fn */
.macro	pass_xor level
	begin	lolpass, \level, 1, TO_TEXT
	mov	LEN, %r8
	and	$-STEP, %r8			// the bytes in whole steps
	and	$STEP - 1, LEN
	xor	COLUMN, COLUMN
.Lpass\@:
	x4_load	STATE
	mov	%r8, LEFT
	sub	$2 * STEP, LEFT
	jb	.Lodd\@
	.balign	32
.Ltwo\@:
	steps	lolpass, 2*STEP
	add	$2 * STEP, SRC
	add	$2 * STEP, DST
	sub	$2 * STEP, LEFT
	jae	.Ltwo\@
.Lodd\@:
	test	$STEP, LEFT
	jz	.Lpartial\@
	lone_step lolpass
	add	$STEP, SRC
	add	$STEP, DST
.Lpartial\@:
	test	LEN, LEN
	jz	.Lstore\@
	/* A step that encrypts zeros, where the last output belongs */
	push	SRC
	push	DST
	lea	LOL_X4_STATE_SIZE(STATE), DST
	lea	.Lzero_step(%rip), SRC
	lone_step lolpass
	pop	DST
	pop	SRC
.Lstore\@:
	x4_store STATE
	rewind	%r8
	next_pass .Lpass\@, STATE, SRC, DST

	lea	-SC_X4_ROW(SRC, %r8), SRC
	lea	-SC_X4_ROW(DST, %r8), DST
	add	$LOL_X4_STATE_SIZE - SC_X4_ROW, STATE
	xor_with_last
	vreturn
.endm

/* Stores the powers \a and \b as the operands of pair \i. Destroys T0 and T1. */
.macro	store_pair a, b, i
	vreg	punpcklqdq, \b, \a, T0
	vreg	punpckhqdq, \b, \a, T1
	vstore	T0, PAIR(\i)+SC_POWERS_LOWS(HASH)
	vstore	T1, PAIR(\i)+SC_POWERS_HIGHS(HASH)
	vxor	T1, T0, T0
	vstore	T0, PAIR(\i)+SC_POWERS_SUMS(HASH)
.endm

/*
 * Makes sure of K, and if LEN has a chunk, of the pairs. The passes' waits for the
 * multiplier overlap here, which they would not between the ciphers' steps.
 */
.macro	make_powers
	cmpq	$0, SC_X4_GHASH_NPOWERS(HASH)
	jne	.Lhave_key\@
	movq	$1, SC_X4_GHASH_NPOWERS(HASH)
	.set	.Lcolumn, 0
.rept SC_X4_ROW / VL
	vload	SC_X4_GHASH_KEYS+.Lcolumn(HASH), H0
	ghash_key H0
	vstore	H0, HASH_KEY+.Lcolumn(HASH)
	.set	.Lcolumn, .Lcolumn + VL
.endr
.Lhave_key\@:
	cmp	$SC_X4_CHUNK, LEN
	jb	.Ldone\@
	cmpq	$4, SC_X4_GHASH_NPOWERS(HASH)
	je	.Ldone\@
	movq	$4, SC_X4_GHASH_NPOWERS(HASH)
	xor	COLUMN, COLUMN
.Lpass\@:
	vload	HASH_KEY(HASH), H0
	square	H0, H1				// K^2
	store_pair H1, H0, 1
	square	H1, L0				// K^4
	multiply H0, H1				// K^3
	store_pair L0, HI, 0
	next_pass .Lpass\@, HASH
	sub	$SC_X4_ROW, HASH
.Ldone\@:
.endm

/* \d = this pass's blocks at \mem, in the field's order */
.macro	load_reversed mem, d
	vload	\mem, \d
	vmem	pshufb, .Lreverse(%rip), \d, \d
.endm

/* Hashes half \i of the chunk at \text. Between chunks the hash so far is HI. */
.macro	hash_half i, text
	load_reversed \i*SC_X4_STEP+\text, T0
	load_reversed \i*SC_X4_STEP+SC_X4_ROW+\text, T2
.if \i == 0
	vxor	HI, T0, T0
	clmul_clear
.endif
	hash_pair T0, T2, HASH, PAIR(\i)
.if \i == 1
	vxor3	LO, HI, MID
	reduce
.endif
.endm

/* Hashes T0 alone into HI. */
.macro	hash_one
	vmem	pshufb, .Lreverse(%rip), T0, T0
	vxor	HI, T0, T0
	vload	HASH_KEY(HASH), T1
	multiply T0, T1
.endm

/*
 * Does the next chunk while hashing the one at \text, which may be the same. The
 * cipher leaves the multiplier idle, and the hash the AES units.
 */
.macro	crypt_chunk text
	.set	OFFSET, 0
	hash_half 0, \text
	steps	lolpass, STEP
	hash_half 1, \text
	steps	lolpass, 2*STEP
.endm

.macro	next_chunk
	add	$SC_X4_CHUNK, SRC
	add	$SC_X4_CHUNK, DST
	sub	$SC_X4_CHUNK, LEFT
.endm

/*
 * void loldouble_x4_{seal,open}_*(state, dst, src, len, hash): sc_x4_crypt_fn.
 * When sealing, the hash runs a chunk behind the cipher, whose output it needs.
 */
.macro	pass_gcm level, seal
	begin	lolpass, \level, 1, TO_TEXT
	make_powers
	xor	COLUMN, COLUMN
.Lpass\@:
	vload	SC_X4_GHASH_ACC(HASH), HI
	x4_load	STATE
	mov	LEN, LEFT
.if \seal
	steps	lolpass, SC_X4_CHUNK
	jmp	.Lnext\@
.endif
	.balign	32
.Lchunk\@:
.if \seal
	crypt_chunk -SC_X4_CHUNK(DST)
.else
	crypt_chunk 0(SRC)
.endif
.Lnext\@:
	next_chunk
	jnz	.Lchunk\@
.if \seal
	hash_half 0, -SC_X4_CHUNK(DST)
	hash_half 1, -SC_X4_CHUNK(DST)
.endif
	x4_store STATE
	vstore	HI, SC_X4_GHASH_ACC(HASH)
	rewind	LEN
	next_pass .Lpass\@, STATE, SRC, DST, HASH
	vreturn
.endm

/* T0 = the LEFT bytes at SRC, fewer than 16, and then zeros. Destroys LEFT. */
.macro	load_partial_block
	vxor	T0, T0, T0
.Lbyte\@:
	vmem	pslldq, $1, T0, T0
	movzbl	-1(SRC, LEFT), %eax
	vmem	pinsrb, %eax, T0, T0, 0
	dec	LEFT
	jnz	.Lbyte\@
.endm

/*
 * void loldouble_x4_ghash_*(hash, src, len): an sc_x4_ghash_fn. The passes take
 * the whole rows. The blocks after them go one by one to their lanes.
 */
.macro	pass_ghash level
	.set	LEVEL, \level
	.set	VL, WIDEST
	mov	%rdx, LEN
	mov	%rsi, SRC
	mov	%rdi, HASH
	make_powers
	xor	COLUMN, COLUMN
.Lpass\@:
	vload	SC_X4_GHASH_ACC(HASH), HI
	lea	(%rsi, COLUMN), SRC
	mov	LEN, LEFT
	jmp	.Ltest\@
.Lchunk\@:
	hash_half 0, 0(SRC)
	hash_half 1, 0(SRC)
	add	$SC_X4_CHUNK, SRC
.Ltest\@:
	sub	$SC_X4_CHUNK, LEFT
	jae	.Lchunk\@
	add	$SC_X4_CHUNK - SC_X4_ROW, LEFT
	jnc	.Lstore\@
.Lrow\@:
	vload	(SRC), T0
	hash_one
	add	$SC_X4_ROW, SRC
	sub	$SC_X4_ROW, LEFT
	jae	.Lrow\@
.Lstore\@:
	vstore	HI, SC_X4_GHASH_ACC(HASH)
	next_pass .Lpass\@, HASH

	.set	VL, 16
	sub	$SC_X4_ROW - WIDEST, SRC
	add	$SC_X4_ROW, LEFT
	jz	.Ldone\@
	mov	%rdi, HASH
.Lblock\@:
	cmp	$16, LEFT
	jb	.Lpartial\@
	vload	(SRC), T0
.Lloaded\@:
	vload	SC_X4_GHASH_ACC(HASH), HI
	hash_one
	vstore	HI, SC_X4_GHASH_ACC(HASH)
	add	$16, HASH
	add	$16, SRC
	sub	$16, LEFT
	ja	.Lblock\@
.Ldone\@:
	vreturn
.Lpartial\@:
	load_partial_block
	jmp	.Lloaded\@
.endm

	.section .rodata
.Lzero_step:
	.zero	SC_X4_STEP

	.text

#define PASS_FUNCS(suffix, level)					\
	SC_FUNC(loldouble_x4_init_##suffix, pass_init level);		\
	SC_FUNC(loldouble_x4_xor_##suffix, pass_xor level);		\
	SC_FUNC(loldouble_x4_ghash_##suffix, pass_ghash level);		\
	SC_FUNC(loldouble_x4_seal_##suffix, pass_gcm level, 1);		\
	SC_FUNC(loldouble_x4_open_##suffix, pass_gcm level, 0)

PASS_FUNCS(aesni, AESNI)
PASS_FUNCS(avx2, AVX2)
