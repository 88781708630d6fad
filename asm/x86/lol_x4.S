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
 * reduced once in four rows, a chunk. Between chunks the hash so far is HI. Each
 * call fills powers[] afresh: K, and then a struct sc_polyval_powers each for
 * (K^4, K^3) and (K^2, K).
 */
#include "asm/x86/vector.inc"
#include "asm/x86/text.inc"
#include "asm/x86/polyval.inc"
#include "asm/x86/polyval_table.inc"
#include "asm/x86/lol.inc"
#include "asm/x86/lol_x4.inc"

/* Beside the arguments of text.inc */
#define COLUMN		%r8	/* where in a row this pass begins */
#define STATE		%r9	/* at that column */
#define HASH		%r9	/* likewise; GCM has it in place of STATE */
#define LEFT		%r10	/* bytes from this pass's next block to the end; may be negative */
#define AAD		%r11

#define HASH_KEY	SC_X4_GHASH_POWERS
#define PAIR(i)		(HASH_KEY+SC_X4_ROW+(i)*SC_POWERS_SIZE)
#define HASH_END	PAIR(2)

/* The pairs are not needed after the last chunk, so they make room for a step's keystream. */
#define KEYSTREAM	PAIR(0)

/* A pass has a whole chunk if it has all of its vector in the fourth row. */
#define CHUNK_REACH	(3 * SC_X4_ROW + VL)

	.text

.macro	first_pass level
	.set	LEVEL, \level
	.set	VL, WIDEST
	xor	COLUMN, COLUMN
.endm

.macro	next_pass loop
	add	$VL, COLUMN
	cmp	$SC_X4_ROW, COLUMN
	jb	\loop
.endm

/* An output for a step, into the memory at STATE or HASH */
.macro	to_memory a, b, at
	vxor	\a, \b, T2
	vstore	T2, \at(%r9)
.endm

/* One step, whose two rows of keystream go to the offset \at from there */
.macro	step_to_memory at
	with_lfsr 0, double_step_on, to_memory, \at, (\at+SC_X4_ROW)
	double_realign 1
.endm

/* The sc_crypt_fn of the bare cipher */
.macro	x4_bare level
	first_pass \level
.Lpass\@:
	x4_take_state STATE, COLUMN
	mov	LEN, LEFT
	sub	$2 * SC_X4_STEP, LEFT
	jb	.Lodd\@
	.balign	32
.Ltwo\@:
	double_step 0, to_text, gap=SC_X4_ROW
	double_step 1, to_text, gap=SC_X4_ROW
	advance	2*SC_X4_STEP, LEFT
	jae	.Ltwo\@
.Lodd\@:
	test	$SC_X4_STEP, LEN
	jz	.Lpart\@
	double_step 0, to_text, gap=SC_X4_ROW
	double_realign 1
	advance	SC_X4_STEP, LEFT
.Lpart\@:
	test	$SC_X4_STEP - 1, LEN
	jz	.Lstore\@
	step_to_memory LOL_X4_STATE_SIZE
.Lstore\@:
	testb	$SC_FINISH, FLAGS
	jnz	.Lrewind\@
	x4_store STATE
.Lrewind\@:
	mov	LEN, LEFT
	and	$-SC_X4_STEP, LEFT
.irp pointer, SRC, DST
	sub	LEFT, \pointer
	add	$VL, \pointer
.endr
	next_pass .Lpass\@

	/* The part of a step at the end waits until every pass has given its keystream. */
	and	$SC_X4_STEP - 1, LEN
	jz	.Ldone\@
	lea	-SC_X4_ROW(SRC, LEFT), SRC
	lea	-SC_X4_ROW(DST, LEFT), DST
	mov	SC_STREAM_STATE(PROGRESS), STATE
	lea	LOL_X4_STATE_SIZE(STATE), %r10
	xor_from_memory %r10
	testb	$SC_FINISH, FLAGS
	jz	.Ldone\@
	wipe	STATE, LOL_X4_STATE_SIZE, LOL_X4_STATE_SIZE+SC_X4_STEP
.Ldone\@:
	vreturn
.endm

/* Stores the powers \a and \b as the operands of pair \i. Destroys LO and MID. */
.macro	store_pair a, b, i
	vreg	punpcklqdq, \b, \a, LO
	vreg	punpckhqdq, \b, \a, MID
	vstore	LO, PAIR(\i)+SC_POWERS_LOWS(HASH)
	vstore	MID, PAIR(\i)+SC_POWERS_HIGHS(HASH)
	vxor	MID, LO, LO
	vstore	LO, PAIR(\i)+SC_POWERS_SUMS(HASH)
.endm

/* Makes K, and the pairs too if the text or the AAD has a chunk. */
.macro	make_powers
	vload	SC_X4_GHASH_KEYS(HASH), T1
	ghash_key T1
	vstore	T1, HASH_KEY(HASH)
	cmp	$CHUNK_REACH, LEN
	jae	.Lpairs\@
	cmpq	$CHUNK_REACH, SC_PROGRESS_AAD_LEN(PROGRESS)
	jb	.Ldone\@
.Lpairs\@:
	square	T1, T0				// K^2
	store_pair T0, T1, 1
	multiply T0, T1
	vmov	HI, T1				// K^3
	square	T0, T0				// K^4
	store_pair T0, T1, 0
.Ldone\@:
.endm

/* Hashes half \i of the chunk at \at(\text). To open, it also copies that half to DST. */
.macro	hash_half i, job, text, at=0
	vload	\at+\i*SC_X4_STEP(\text), T0
	vload	\at+\i*SC_X4_STEP+SC_X4_ROW(\text), T2
.if \job == OPEN
	vstore	T0, \i*SC_X4_STEP(DST)
	vstore	T2, \i*SC_X4_STEP+SC_X4_ROW(DST)
.endif
	field_order T0
	field_order T2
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

/* An output for a step, which decrypts that copy, so that the source is read only once */
.macro	in_place a, b, at
	vload	\at(DST), T2
	vxor3	\b, \a, T2
	vstore	T2, \at(DST)
.endm

/* HI = dot(HI ^ T0, K) */
.macro	hash_row
	vxor	HI, T0, T0
	vload	HASH_KEY(HASH), T1
	multiply T0, T1
.endm

/* Encrypts a chunk if \steps, and hashes the one before it if \hash. gcm.inc says why. */
.macro	seal_chunk steps, hash
.irp i, 0, 1
.if \hash
	hash_half \i, SEAL, DST, at=-SC_X4_CHUNK
.endif
.if \steps
	double_step \i, to_text, gap=SC_X4_ROW
.endif
.endr
.endm

/* Does \job with this pass's whole chunks at \src, and moves past them. */
.macro	pass_chunks job, src
	cmp	$CHUNK_REACH, LEFT
	jl	.Ldone\@
.if \job == SEAL
	seal_chunk steps=1, hash=0
	jmp	.Lnext\@
.endif
	.balign	32
.Lchunk\@:
.if \job == SEAL
	seal_chunk steps=1, hash=1
.else
.irp i, 0, 1
	hash_half \i, \job, \src
.if \job == OPEN
	double_step \i, in_place, gap=SC_X4_ROW
.endif
.endr
.endif
.Lnext\@:
	advance	SC_X4_CHUNK, LEFT, \src, \job
	cmp	$CHUNK_REACH, LEFT
	jge	.Lchunk\@
.if \job == SEAL
	seal_chunk steps=0, hash=1
.endif
.Ldone\@:
.endm

/* Does \job with this pass's share of the LEFT bytes at \src, and moves past all of them. */
.macro	pass_bytes job, src
	pass_chunks \job, \src
	test	LEFT, LEFT
	jle	.Ldone\@

	/* The rest goes a row at a time. */
.Lstep\@:
.if \job != HASH_ONLY
	step_to_memory KEYSTREAM
.endif
.irp row, 0, 1
.if \job != HASH_ONLY
	vload	KEYSTREAM+\row*SC_X4_ROW(HASH), T1
.endif
	crypt_bytes \job, \src, LEFT, T1
	field_order T0
.if VL == 32
	cmp	$16, LEFT
	jbe	.Lone_lane\@
.endif
	hash_row
	advance	SC_X4_ROW, LEFT, \src, \job
	jle	.Ldone\@
.endr
	jmp	.Lstep\@
.if VL == 32
	/* The second lane has no block in this row, so its hash stays as it was. */
.Lone_lane\@:
	vstore	HI, SC_X4_GHASH_ACC(HASH)
	hash_row
	vinserti128 $1, SC_X4_GHASH_ACC+16(HASH), YMM(HI), YMM(HI)
.endif
.Ldone\@:
.endm

/* The sc_crypt_fn of GCM. Between passes, SRC and DST point to the end of the text. */
.macro	x4_gcm level
	first_pass \level
	add	LEN, SRC
	add	LEN, DST
	movq	$0, SC_PROGRESS_TAG(PROGRESS)
	movq	$0, SC_PROGRESS_TAG+8(PROGRESS)
.Lpass\@:
	x4_take_state STATE, COLUMN
	mov	SC_STREAM_HASH(PROGRESS), HASH
	add	COLUMN, HASH
	testb	$SC_HEADER, FLAGS
	jz	.Lpowers\@
	step_to_memory SC_X4_GHASH_KEYS		// and the masks
	vxor	T0, T0, T0
	vstore	T0, SC_X4_GHASH_ACC(HASH)
.Lpowers\@:
	make_powers
	vload	SC_X4_GHASH_ACC(HASH), HI

	mov	SC_PROGRESS_AAD(PROGRESS), AAD
	mov	SC_PROGRESS_AAD_LEN(PROGRESS), LEFT
	add	COLUMN, AAD
	sub	COLUMN, LEFT
	jle	.Ltext\@
	pass_bytes HASH_ONLY, AAD
.Ltext\@:
	mov	LEN, LEFT
	sub	COLUMN, LEFT
	sub	LEFT, SRC
	sub	LEFT, DST
	testb	$SC_DECRYPT, FLAGS
	jnz	.Lopen\@
	pass_bytes SEAL, SRC
.Ltext_done\@:
	add	LEFT, SRC
	add	LEFT, DST
	testb	$SC_FINISH, FLAGS
	jz	.Lpause\@

	lea	.Llane_start_bits(%rip), %rax
	add	COLUMN, %rax
	lengths_row (%rax)
	hash_row
	field_order HI
	vload	SC_X4_GHASH_MASKS(HASH), T0
	vxor	T0, HI, HI			// these lanes' tags
	wipe	HASH, 0, HASH_END, pitch=SC_X4_ROW
	sum_blocks HI, HI
	load_words SC_PROGRESS_TAG, PROGRESS, T0
	vxor	T0, HI, HI
	vstore	HI, SC_PROGRESS_TAG(PROGRESS)
	.set	VL, WIDEST
.Lnext\@:
	next_pass .Lpass\@
	vreturn

.Lpause\@:
	vstore	HI, SC_X4_GHASH_ACC(HASH)
	mov	SC_STREAM_STATE(PROGRESS), STATE
	add	COLUMN, STATE
	x4_store STATE
	jmp	.Lnext\@
.Lopen\@:
	pass_bytes OPEN, SRC
	jmp	.Ltext_done\@
.endm

SC_FUNC(loldouble_x4_aesni, x4_bare AESNI)
SC_FUNC(loldouble_x4_avx2, x4_bare AVX2)
SC_FUNC(loldouble_x4_gcm_aesni, x4_gcm AESNI)
SC_FUNC(loldouble_x4_gcm_avx2, x4_gcm AVX2)
