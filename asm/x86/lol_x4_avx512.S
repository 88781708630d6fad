/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * loldouble_x4 and its GCM on AVX-512: all four lanes at once.
 *
 * Every block of a register belongs to another lane, with its own hash key, so
 * nothing is summed across a register until the tag. The hash is POLYVAL's form
 * of GHASH (generic/polyval.h), and K below is a row of the four keys.
 *
 * Zen 5 starts a carry-less multiplication only every second cycle, and that
 * bounds GCM. So a step's two rows A and B take three multiplications each, by
 * Karatsuba's method. They are first regrouped into their low words (A.lo, B.lo)
 * and their high words (A.hi, B.hi), so that one XOR gives both middle operands.
 * The powers of K are stored regrouped in the same way, a "pair" to a step:
 *
 *	powers[0], powers[1]	the low and the high words of (K^8, K^7)
 *	...
 *	powers[6], powers[7]	those of (K^2, K^1)
 *
 * A "group" of two or four steps takes the last so many pairs, and is reduced
 * once. The keys are new for each message, so a short one stops at K^4. Reducing
 * with shifts would spare the multiplier, but measures slower.
 *
 * Registers, beside those of lol_x4.inc:
 *
 *	3 to 5		LO, MID, HI: a group's unreduced sum; then HI is its result
 *	16, 17		ROW0, ROW1: a step's ciphertext, with each block reversed
 *	18, 19		WORDS_LO, WORDS_HI: the same, regrouped
 *	20, 21		KEY_LO, KEY_HI: the step's pair
 *	22		ACC: the hashes so far
 *	23		REVERSE: the shuffle from GHASH's byte order
 *	25		HASH_KEY: K
 *	26		MASKS: the tags' masks
 *	%k1, %k2	BYTES0, BYTES1: the bytes that a last step has in each row
 *	%k3, %k4	LANES0, LANES1: the words of the lanes with a block there
 */
#include "asm/x86/lol_x4.inc"
#include "asm/x86/polyval_x4.inc"

#define ROW0		16
#define ROW1		17
#define WORDS_LO	18
#define WORDS_HI	19
#define KEY_LO		20
#define KEY_HI		21
#define ACC		22
#define REVERSE		23
#define HASH_KEY	25
#define MASKS		26

#define BYTES0		%k1
#define BYTES1		%k2
#define LANES0		%k3
#define LANES1		%k4

/* Outside hash_part, the regrouped words' registers hold a last step's keystream. */
#define LAST0		WORDS_LO
#define LAST1		WORDS_HI

/* Beside STATE, DST, SRC, LEN and HASH, which are the arguments in order */
#define PROGRESS	%rdi
#define PAIRS		%r9	/* the pair of the group's first step */
#define GROUP_LEN	%r10	/* the bytes of text in a group, and of its pairs */

#define PAIRS_END	(SC_X4_GHASH_POWERS + 8 * SC_X4_ROW)
#define LAST_PAIR	(PAIRS_END - SC_X4_STEP)

/* From this length on, K^5 to K^8 save more time than they cost. */
#define LONG_TEXT	3072

/* What a macro's \job is with the text */
#define BARE	0
#define SEAL	1
#define OPEN	2
#define GHASH	3

	.section .rodata
	.balign	64
.Llane_starts:
	.quad	0, 0, 16, 16, 32, 32, 48, 48
	constant .Lblock_size, .quad, 16, 16
	constant .Lrow_mask, .quad, SC_X4_ROW - 1, SC_X4_ROW - 1

	.text

/* An output for x4_step: XORs the step that is \at bytes into the text. */
.macro	xor_row g, n, row, at
	vload	\at+\row*VL(SRC), T2
	vxor3	\g, \n, T2
	vstore	T2, \at+\row*VL(DST)
.endm

/* Another, which leaves the keystream in \z0 and \z1 */
.macro	keep_row g, n, row, z0, z1
.if \row
	vxor	\g, \n, \z1
.else
	vxor	\g, \n, \z0
.endif
.endm

/* XORs all the whole steps of LEN. Leaves in it what remains, and tests that. */
.macro	xor_steps
	sub	$2 * SC_X4_STEP, LEN
	jb	.Lodd\@
	.balign	32
.Ltwo\@:
	x4_step	xor_row, 0
	x4_step	xor_row, SC_X4_STEP
	add	$2 * SC_X4_STEP, SRC
	add	$2 * SC_X4_STEP, DST
	sub	$2 * SC_X4_STEP, LEN
	jae	.Ltwo\@
.Lodd\@:
	test	$SC_X4_STEP, LEN
	jz	.Ldone\@
	x4_step	xor_row, 0
	x4_realign
	add	$SC_X4_STEP, SRC
	add	$SC_X4_STEP, DST
.Ldone\@:
	and	$SC_X4_STEP - 1, LEN
.endm

/* XORs the \bytes of a row with \z. \text gets their ciphertext, and then zeros. */
.macro	last_row job, bytes, offset, z, text
	vmovdqu8 \offset(SRC), %zmm\text{\bytes}{z}
	vxor	\text, \z, T2
	vmovdqu8 ZMM(T2), \offset(DST){\bytes}
.if \job == SEAL
	vmovdqu8 ZMM(T2), %zmm\text{\bytes}{z}
.endif
.endm

/* Does LEN bytes, from one to a step's. Destroys %rax and %r11. */
.macro	last_step job
	first_bytes LEN				// BYTES0
	lea	-SC_X4_ROW(LEN), %r11
	mov	%r11, %rax
	not	%rax
	sar	$63, %rax			// all ones if LEN reaches row 1
	bzhi	%r11, %rax, %rax
	kmovq	%rax, BYTES1
	x4_step	keep_row, LAST0, LAST1
	x4_realign
	last_row \job, BYTES0, 0, LAST0, ROW0
	last_row \job, BYTES1, VL, LAST1, ROW1
.endm

/* void loldouble_x4_init_avx512(state, key, iv, iv_tail): an sc_init_fn */
SYM_TYPED_FUNC_START(loldouble_x4_init_avx512)
	x4_setup
	x4_iv	INIT_IV
	x4_init	INIT_KEY, INIT_IV_TAIL
	x4_store STATE
	vreturn
SYM_FUNC_END(loldouble_x4_init_avx512)

/* void loldouble_x4_xor_avx512(state, dst, src, len): an sc_xor_fn */
SYM_TYPED_FUNC_START(loldouble_x4_xor_avx512)
	x4_setup
	x4_load	STATE
	xor_steps
	jz	.Lxor_done
	last_step BARE
	vstore	LAST0, LOL_X4_STATE_SIZE(STATE)
	vstore	LAST1, LOL_X4_STATE_SIZE+VL(STATE)
.Lxor_done:
	x4_store STATE
	vreturn
SYM_FUNC_END(loldouble_x4_xor_avx512)

/* Starts the cipher as PROGRESS says. Destroys %rax, %r9 and %r10. */
.macro	start_cipher
	mov	SC_PROGRESS_IV(PROGRESS), %rax
	mov	SC_PROGRESS_KEY(PROGRESS), %r9
	mov	SC_PROGRESS_IV_TAIL(PROGRESS), %r10
	x4_iv	%rax
	x4_init	key=%r9, tail=%r10
.endm

/* Zeroes the rows from offset \from up to \to. Destroys T0. */
.macro	zero_rows base, from, to
	vxor	T0, T0, T0
	.set	.Lat, \from
.rept (\to - \from) / VL
	vstore	T0, .Lat(\base)
	.set	.Lat, .Lat + VL
.endr
.endm

/* void loldouble_x4_fused_avx512(progress, dst, src, len): an sc_fused_fn */
SYM_TYPED_FUNC_START(loldouble_x4_fused_avx512)
	x4_setup
	mov	SC_PROGRESS_STATE(PROGRESS), %r8
	cmpq	$0, SC_PROGRESS_STARTED(PROGRESS)
	jne	.Lfused_resume
	start_cipher
	jmp	.Lfused_text
.Lfused_resume:
	x4_load	%r8
	cmpq	$0, SC_PROGRESS_LEFT(PROGRESS)
	jne	.Lfused_text
	zero_rows %r8, 0, LOL_X4_STATE_SIZE
.Lfused_text:
	xor_steps
	jz	.Lfused_steps_done
	last_step BARE
.Lfused_steps_done:
	cmpq	$0, SC_PROGRESS_LEFT(PROGRESS)
	je	.Lfused_done
	x4_store %r8
.Lfused_done:
	vreturn
SYM_FUNC_END(loldouble_x4_fused_avx512)

/* Stores the pair (\even, \odd), which is the \n-th from the end. */
.macro	store_pair even, odd, n
	vreg	punpcklqdq, \odd, \even, T0
	vreg	punpckhqdq, \odd, \even, T1
	vstore	T0, PAIRS_END-\n*SC_X4_STEP(HASH)
	vstore	T1, PAIRS_END-\n*SC_X4_STEP+VL(HASH)
.endm

/* Stores the pairs that LEN repays, and sets GROUP_LEN. The others are scratch. */
.macro	make_pairs k2=ROW0, k3=ROW1, k4=WORDS_LO, even=WORDS_HI
	square	HASH_KEY, \k2
	store_pair \k2, HASH_KEY, 1
	square	\k2, \k4
	multiply HASH_KEY, \k2
	vmov	HI, \k3
	store_pair \k4, \k3, 2
	mov	$2 * SC_X4_STEP, GROUP_LEN
	cmp	$LONG_TEXT, LEN
	jb	.Ldone\@
	square	\k4, \even
	multiply \k3, \k4
	store_pair \even, HI, 4			// (K^8, K^7)
	square	\k3, \even
	multiply \k2, \k3
	store_pair \even, HI, 3			// (K^6, K^5)
	mov	$4 * SC_X4_STEP, GROUP_LEN
.Ldone\@:
.endm

.macro	load_pair offset, base
	vload	\offset(\base), KEY_LO
	vload	\offset+VL(\base), KEY_HI
.endm

/* \sum ^= \a.lo * \b.lo ^ \a.hi * \b.hi, with two scratch registers; \t1 may be \b. */
.macro	two_products a, b, t0, t1, sum
.if FIRST_STEP
	vreg	pclmulqdq, \a, \b, \sum, 0x00
	vreg	pclmulqdq, \a, \b, \t1, 0x11
	vxor	\t1, \sum, \sum
.else
	vreg	pclmulqdq, \a, \b, \t0, 0x00
	vreg	pclmulqdq, \a, \b, \t1, 0x11
	vxor3	\t0, \t1, \sum
.endif
.endm

/*
 * Adds ROW0 and ROW1 times their pair to the group, in x4_woven_step's three parts.
 * After part 0 the rows are free. The FIRST_STEP starts the sums, and takes in ACC.
 */
.macro	hash_part part
.if \part == 0
.if FIRST_STEP
	vxor	ACC, ROW0, ROW0
.endif
	vreg	punpcklqdq, ROW1, ROW0, WORDS_LO
	vreg	punpckhqdq, ROW1, ROW0, WORDS_HI
	vxor	WORDS_LO, WORDS_HI, T2
	vxor	KEY_LO, KEY_HI, T3
	two_products T3, T2, T0, T1, MID
.elseif \part == 1
	two_products KEY_LO, WORDS_LO, T2, WORDS_LO, LO
.else
	two_products KEY_HI, WORDS_HI, WORDS_LO, WORDS_HI, HI
.endif
.endm

.macro	hash_step
.irp part, 0, 1, 2
	hash_part \part
.endr
.endm

/* Hashes a group's last step, and leaves its reduced sum in HI. */
.macro	end_group first
	.set	FIRST_STEP, \first
	hash_step
	vxor3	LO, HI, MID			// Karatsuba's middle term
	reduce
.endm

/* XORs a row of the text with \g ^ \n, and leaves its ciphertext, reversed, in \text. */
.macro	crypt_row g, n, job, offset, text
	vload	\offset(SRC), T2
.if \job == OPEN
	vreg	pshufb, REVERSE, T2, \text
.endif
	vxor3	\g, \n, T2
	vstore	T2, \offset(DST)
.if \job == SEAL
	vreg	pshufb, REVERSE, T2, \text
.endif
.endm

.macro	reverse_rows
	vreg	pshufb, REVERSE, ROW0, ROW0
	vreg	pshufb, REVERSE, ROW1, ROW1
.endm

/* That as an output for x4_step */
.macro	gcm_row g, n, row, job, at
.if \row
	crypt_row \g, \n, \job, \at+VL, ROW1
.else
	crypt_row \g, \n, \job, \at, ROW0
.endif
.endm

/* Does step \n of a group, and meanwhile hashes the one before, if there is one. */
.macro	group_step job, n
	.set	FIRST_STEP, \n == 1
.if \n
	load_pair (\n-1)*SC_X4_STEP, PAIRS
.endif
.if \job == GHASH
.if \n
	hash_step
.endif
	vload	\n*SC_X4_STEP(SRC), ROW0
	vload	\n*SC_X4_STEP+VL(SRC), ROW1
	reverse_rows
.elseif \n
	x4_woven_step hash_part, gcm_row, \job, \n*SC_X4_STEP
.else
	x4_step	gcm_row, \job, 0
.endif
.endm

/* Does all the whole chunks of LEN, two to a group if it can, and leaves the rest. */
.macro	gcm_chunks job
	jmp	.Lnext\@
	.balign	32
.Lgroup\@:
	cmp	GROUP_LEN, LEN
	jae	.Lfull\@
	mov	$SC_X4_CHUNK, GROUP_LEN
.Lfull\@:
	lea	PAIRS_END(HASH), PAIRS
	sub	GROUP_LEN, PAIRS
	group_step \job, 0
	group_step \job, 1
	cmp	$SC_X4_CHUNK, GROUP_LEN
	je	.Lend\@
	group_step \job, 2
	group_step \job, 3
.Lend\@:
	load_pair LAST_PAIR, HASH
	end_group first=0
	vmov	HI, ACC
	add	GROUP_LEN, SRC
.if \job != GHASH
	add	GROUP_LEN, DST
.endif
	sub	GROUP_LEN, LEN
.Lnext\@:
	cmp	$SC_X4_CHUNK, LEN
	jae	.Lgroup\@
.endm

/* Sets LANES0 for \len bytes, at most a step's, and LANES1 in its upper byte. */
.macro	lanes_with_a_block len
	lea	15(\len), %r11
	shr	$4, %r11d
	add	%r11d, %r11d			// two words to a block
	mov	$-1, %eax
	bzhi	%r11d, %eax, %eax
	kmovw	%eax, LANES0
.endm

/*
 * Hashes what last_step left. A lane with two blocks takes (K^2, K^1), a lane
 * with one takes K^1 for it, and a lane with none keeps its ACC.
 */
.macro	hash_last_step
	lanes_with_a_block LEN
	kshiftrw $8, LANES0, LANES1
	vreg	punpcklqdq, HASH_KEY, HASH_KEY, KEY_LO
	vreg	punpckhqdq, HASH_KEY, HASH_KEY, KEY_HI
	vmovdqu64 LAST_PAIR(HASH), ZMM(KEY_LO){LANES1}
	vmovdqu64 LAST_PAIR+VL(HASH), ZMM(KEY_HI){LANES1}
	reverse_rows
	end_group first=1
	vmovdqa64 ZMM(HI), ZMM(ACC){LANES0}
.endm

/*
 * Hashes the \len bytes at \src, at least one, a row at a time. That needs no
 * pairs, which suits the AAD of a packet or a sector. Destroys \len and \src.
 */
.macro	hash_rows src, len
.Lrow\@:
	mov	$SC_X4_ROW, %r11d
	cmp	%r11, \len
	cmovb	\len, %r11
	first_bytes %r11
	lanes_with_a_block %r11
	vload_masked (\src), T0
	vreg	pshufb, REVERSE, T0, T0
	vxor	ACC, T0, T0
	multiply T0, HASH_KEY
	vmovdqa64 ZMM(HI), ZMM(ACC){LANES0}
	add	$SC_X4_ROW, \src
	sub	$SC_X4_ROW, \len
	ja	.Lrow\@
.endm

/* Takes up a hash in progress. */
.macro	resume_hash
	vload	.Lreverse(%rip), REVERSE
	vload	SC_X4_GHASH_ACC(HASH), ACC
	vload	SC_X4_GHASH_KEYS(HASH), HASH_KEY
	ghash_key HASH_KEY
.endm

/* Sets GROUP_LEN, and makes the pairs unless those there already suit LEN. */
.macro	resume_pairs
	imul	$SC_X4_ROW, SC_X4_GHASH_NPOWERS(HASH), GROUP_LEN
	cmp	$2 * SC_X4_STEP, GROUP_LEN
	ja	.Lhave\@			// all eight powers
	jb	.Lmake\@			// none
	cmp	$LONG_TEXT, LEN
	jb	.Lhave\@
.Lmake\@:
	make_pairs
	mov	GROUP_LEN, %rax
	shr	$6, %rax			// a power to each row of text
	mov	%rax, SC_X4_GHASH_NPOWERS(HASH)
.Lhave\@:
.endm

/* void loldouble_x4_ghash_avx512(hash, src, len): an sc_x4_ghash_fn */
SYM_TYPED_FUNC_START(loldouble_x4_ghash_avx512)
	.set	LEVEL, AVX512
	.set	VL, SC_X4_ROW
	mov	%rdx, LEN
	mov	%rsi, SRC
	mov	%rdi, HASH
	resume_hash
	cmp	$SC_X4_CHUNK, LEN
	jb	.Lghash_rows
	resume_pairs
	gcm_chunks GHASH
	test	LEN, LEN
	jz	.Lghash_done
.Lghash_rows:
	hash_rows SRC, LEN
.Lghash_done:
	vstore	ACC, SC_X4_GHASH_ACC(HASH)
	vreturn
SYM_FUNC_END(loldouble_x4_ghash_avx512)

/*
 * T0 = sc_x4_lengths(), reversed: the bits in each lane's share of the text, then
 * of the AAD. Of n bytes, lane i has n / 64 * 16, and up to 16 of n % 64 - 16 * i.
 */
.macro	lengths_row
	vpbroadcastq SC_X4_PROGRESS_LEN(PROGRESS), ZMM(T0)
	vpbroadcastq SC_X4_PROGRESS_AAD_LEN(PROGRESS), ZMM(T1)
	vreg	punpcklqdq, T1, T0, T0			// n
	vmem	pandq, .Lrow_mask(%rip), T0, T1		// n % 64
	vxor	T1, T0, T0
	vreg	paddq, T0, T0, T0			// the bits of whole rows
	vmem	psubusw, .Llane_starts(%rip), T1, T1
	vmem	pminuw, .Lblock_size(%rip), T1, T1
	vmem	psllq, $3, T1, T1			// the bits of the last
	vreg	paddq, T1, T0, T0
.endm

/* Starts the hashes from the cipher's first step, and deals them the AAD. */
.macro	start_hash
	x4_step	keep_row, HASH_KEY, MASKS
	x4_realign
	cmpq	$0, SC_PROGRESS_LEFT(PROGRESS)
	je	.Lkept\@
	vstore	HASH_KEY, SC_X4_GHASH_KEYS(HASH)
	vstore	MASKS, SC_X4_GHASH_MASKS(HASH)
.Lkept\@:
	movq	$0, SC_X4_GHASH_NPOWERS(HASH)
	vload	.Lreverse(%rip), REVERSE
	ghash_key HASH_KEY
	vxor	ACC, ACC, ACC
	mov	SC_X4_PROGRESS_AAD_LEN(PROGRESS), %r10
	test	%r10, %r10
	jz	.Ldone\@
	mov	SC_X4_PROGRESS_AAD(PROGRESS), %r9
	hash_rows %r9, %r10
.Ldone\@:
.endm

/*
 * void loldouble_x4_{seal,open}_fused_avx512(progress, dst, src, len, hash):
 * sc_x4_fused_fn
 */
.macro	gcm_fused job
	x4_setup
	cmpq	$0, SC_PROGRESS_STARTED(PROGRESS)
	jne	.Lresume\@
	start_cipher
	start_hash
	jmp	.Ltext\@
.Lresume\@:
	mov	SC_PROGRESS_STATE(PROGRESS), %rax
	x4_load	%rax
	resume_hash
	vload	SC_X4_GHASH_MASKS(HASH), MASKS
	cmpq	$0, SC_PROGRESS_LEFT(PROGRESS)
	jne	.Ltext\@
	zero_rows %rax, 0, LOL_X4_STATE_SIZE
	zero_rows HASH, 0, SC_X4_GHASH_POWERS
.Ltext\@:
	resume_pairs
	gcm_chunks \job

	/* Less than a chunk is left: up to two last steps, the first of them full. */
	jmp	.Ltest\@
.Llast\@:
	mov	$SC_X4_STEP, %eax
	mov	LEN, %r9
	sub	%rax, %r9
	cmova	%rax, LEN
	last_step \job
	hash_last_step
	add	$SC_X4_STEP, SRC
	add	$SC_X4_STEP, DST
	mov	%r9, LEN
.Ltest\@:
	test	LEN, LEN
	jg	.Llast\@

	cmpq	$0, SC_PROGRESS_LEFT(PROGRESS)
	je	.Ltag\@
	mov	SC_PROGRESS_STATE(PROGRESS), %rax
	x4_store %rax
	vstore	ACC, SC_X4_GHASH_ACC(HASH)
	vreturn

.Ltag\@:
	zero_rows HASH, SC_X4_GHASH_POWERS, PAIRS_END
	lengths_row
	vxor	ACC, T0, T0
	multiply T0, HASH_KEY
	vreg	pshufb, REVERSE, HI, HI
	vxor	MASKS, HI, HI			// the four tags
	sum_blocks HI, HI
	mov	SC_X4_PROGRESS_TAG(PROGRESS), %rax
	vstore	HI, (%rax)
	vreturn
.endm

SC_FUNC(loldouble_x4_seal_fused_avx512, gcm_fused SEAL)
SC_FUNC(loldouble_x4_open_fused_avx512, gcm_fused OPEN)
