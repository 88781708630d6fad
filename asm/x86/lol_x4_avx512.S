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
#include "asm/common/unwind.inc"
#include "asm/x86/vector.inc"
#include "asm/x86/text.inc"
#include "asm/x86/polyval.inc"
#include "asm/x86/lol.inc"
#include "asm/x86/lol_x4.inc"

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

/* Beside the arguments of text.inc */
#define STATE		%r9	/* until GCM needs the register */
#define HASH		%r8
#define PAIRS		%r9	/* the pair of the group's first step */
#define GROUP_LEN	%r10	/* the bytes of text in a group, and of its pairs */

#define PAIRS_END	(SC_X4_GHASH_POWERS + 8 * SC_X4_ROW)
#define LAST_PAIR	(PAIRS_END - SC_X4_STEP)

/* From this length on, K^5 to K^8 save more time than they cost. */
#define LONG_TEXT	3072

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
	x4_step	0, keep_row, LAST0, LAST1
	double_realign 1
	last_row \job, BYTES0, 0, LAST0, ROW0
	last_row \job, BYTES1, VL, LAST1, ROW1
.endm

/* The sc_crypt_fn of the bare cipher */
SYM_TYPED_FUNC_START(loldouble_x4_avx512)
	x4_setup
	x4_take_state STATE
	sub	$2 * SC_X4_STEP, LEN
	jb	.Lodd
	.balign	32
.Ltwo:
	x4_step	0, xor_row, 0
	x4_step	1, xor_row, SC_X4_STEP
	advance	2*SC_X4_STEP
	jae	.Ltwo
.Lodd:
	test	$SC_X4_STEP, LEN
	jz	.Lpart
	x4_step	0, xor_row, 0
	double_realign 1
	add	$SC_X4_STEP, SRC
	add	$SC_X4_STEP, DST
.Lpart:
	and	$SC_X4_STEP - 1, LEN
	jz	.Lend
	last_step BARE
	testb	$SC_FINISH, FLAGS
	jnz	.Ldone
	vstore	LAST0, LOL_X4_STATE_SIZE(STATE)
	vstore	LAST1, LOL_X4_STATE_SIZE+VL(STATE)
.Lend:
	testb	$SC_FINISH, FLAGS
	jnz	.Ldone
	x4_store STATE
.Ldone:
	vreturn
SYM_FUNC_END(loldouble_x4_avx512)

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
.if \job == HASH_ONLY
.if \n
	hash_step
.endif
	vload	\n*SC_X4_STEP(SRC), ROW0
	vload	\n*SC_X4_STEP+VL(SRC), ROW1
	reverse_rows
.elseif \n
	x4_woven_step \n, hash_part, gcm_row, \job, \n*SC_X4_STEP
.else
	x4_step	0, gcm_row, \job, 0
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
.if \job != HASH_ONLY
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
.macro	hash_short src, len
.Lrow\@:
	mov	$SC_X4_ROW, %r11d
	cmp	%r11, \len
	cmovb	\len, %r11
	first_bytes %r11
	lanes_with_a_block %r11
	vmovdqu8 (\src), ZMM(T0){%k1}{z}
	vreg	pshufb, REVERSE, T0, T0
	vxor	ACC, T0, T0
	multiply T0, HASH_KEY
	vmovdqa64 ZMM(HI), ZMM(ACC){LANES0}
	add	$SC_X4_ROW, \src
	sub	$SC_X4_ROW, \len
	ja	.Lrow\@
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

/* Does all the text. Less than a chunk is up to two last steps, the first of them full. */
.macro	gcm_text job
	gcm_chunks \job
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
.endm

/* The sc_crypt_fn of GCM. Nothing batches it, so SC_HEADER comes only with SC_START. */
SYM_TYPED_FUNC_START(loldouble_x4_gcm_avx512)
	x4_setup
	x4_take_state STATE
	mov	SC_STREAM_HASH(PROGRESS), HASH
	vload	.Lreverse(%rip), REVERSE
	testb	$SC_HEADER, FLAGS
	jz	.Lresume
	x4_step	0, keep_row, HASH_KEY, MASKS
	double_realign 1
	vxor	ACC, ACC, ACC
	movq	$0, SC_X4_GHASH_NPOWERS(HASH)
	testb	$SC_FINISH, FLAGS
	jnz	.Laad
	vstore	HASH_KEY, SC_X4_GHASH_KEYS(HASH)
	vstore	MASKS, SC_X4_GHASH_MASKS(HASH)
.Laad:
	ghash_key HASH_KEY
	mov	SC_PROGRESS_AAD(PROGRESS), %r9
	mov	SC_PROGRESS_AAD_LEN(PROGRESS), %r10
	cmp	$SC_X4_CHUNK, %r10
	jae	.Llong_aad
.Lshort_aad:
	test	%r10, %r10
	jz	.Ltext
	hash_short %r9, %r10
.Ltext:
	resume_pairs
	testb	$SC_DECRYPT, FLAGS
	jnz	.Lopen
	gcm_text SEAL
.Ltext_done:
	testb	$SC_FINISH, FLAGS
	jz	.Lpause
	wipe	HASH, SC_X4_GHASH_POWERS, PAIRS_END
	movq	$0, SC_X4_GHASH_NPOWERS(HASH)
	lengths_row .Llane_start_bits(%rip)
	vxor	ACC, T0, T0
	multiply T0, HASH_KEY
	vreg	pshufb, REVERSE, HI, HI
	vxor	MASKS, HI, HI			// the four tags
	sum_blocks HI, HI
	vstore	HI, SC_PROGRESS_TAG(PROGRESS)
	vreturn

	.set	VL, SC_X4_ROW
.Lpause:
	mov	SC_STREAM_STATE(PROGRESS), STATE
	x4_store STATE
	vstore	ACC, SC_X4_GHASH_ACC(HASH)
	vreturn

.Lresume:
	vload	SC_X4_GHASH_KEYS(HASH), HASH_KEY
	vload	SC_X4_GHASH_MASKS(HASH), MASKS
	vload	SC_X4_GHASH_ACC(HASH), ACC
	testb	$SC_FINISH, FLAGS
	jz	.Laad
	wipe	HASH, 0, SC_X4_GHASH_POWERS
	jmp	.Laad

	/* Whole chunks of AAD go the way of text, which waits on the stack meanwhile. */
.Llong_aad:
	push	SRC
	CFI_STACK(8)
	push	LEN
	CFI_STACK(8)
	mov	%r9, SRC
	mov	%r10, LEN
	resume_pairs
	gcm_chunks HASH_ONLY
	mov	SRC, %r9
	mov	LEN, %r10
	pop	LEN
	CFI_STACK(-8)
	pop	SRC
	CFI_STACK(-8)
	jmp	.Lshort_aad

.Lopen:
	gcm_text OPEN
	jmp	.Ltext_done
SYM_FUNC_END(loldouble_x4_gcm_avx512)
