/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Twinkle on one state with AVX2.
 *
 * Register p holds lanes p and p + 8, each in the form that
 * asm/common/twinkle.inc describes. Sub is two circuits of four registers, and
 * Mix needs one swap of a register's halves per output.
 */
#include "asm/x86/twinkle/vector.inc"
#include "asm/common/twinkle.inc"

#define KEY	%rdi
#define IV	%rsi
#define OUT	%rdx
#define COUNT	%ecx	/* half rounds left */
#define RC	%r8
#define TABLES	%rax	/* .Lrotations */

	.set		VL, 32
/* The rounds: lanes p and p + 8 of S, and of Rotate(Sub(S), ROT0) */
	name_vectors	0, S0, S1, S2, S3, S4, S5, S6, S7
	name_vectors	8, SUB0, SUB1, SUB2, SUB3, SUB4, SUB5, SUB6, SUB7
/* Expand: the transposed IV of each step; bytes 0 to 4, and 5 to 9, of four lanes each */
	name_vectors	0, STEP1, STEP3, STEP5, STEP7, TMP0, TMP1, TMP2, TMP3
	name_vectors	8, LOW0, LOW1, LOW2, LOW3, HIGH0, HIGH1, HIGH2, HIGH3
/* The output: S0 to S7 become slices, by way of runs of two and of four of them */
	name_vectors	10, SWAP0, SWAP1
	name_vectors	13, EVEN1, EVEN2, EVEN4
	name_vectors	8, TWOS0, TWOS1, TWOS2, TWOS3, TAIL0, TAIL1, TAIL2, TAIL3
	name_vectors	4, FOURS0, FOURS1, FOURS2, FOURS3
	name_vectors	0, BYTES0, BYTES1, BYTES2, BYTES3, BYTES4	// 32 bytes of S each
	name_vectors	8, ORDER
	name_vectors	8, OUTPUT

	.section .rodata
	.p2align 5

/* A shuffle and a shift for each register, for ROT0 and then for ROT1 */
.Lrotations:
.irp count, .Lrot0, .Lrot1
.irp p, 0, 1, 2, 3, 4, 5, 6, 7
.irp h, 0, 8
	rotations	(\p + \h)
	rotation_shuffle \count
.endr
.irp h, 0, 8
	rotations	(\p + \h)
	.quad	\count & 7, \count & 7
.endr
.endr
.endr
#define SHUFFLE(rot, p)	(512 * (rot) + 64 * (p))(TABLES)
#define SHIFT(rot, p)	(512 * (rot) + 64 * (p) + 32)(TABLES)

/*
 * AVX2 can neither rotate bytes nor shift words by separate counts, but it can
 * multiply them. For each m: indices that double each lane's byte m into a word,
 * and multipliers that leave the rotated byte in the top of that word.
 */
.Lexpand:
.irp m, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9
.irp part, 0, 1
.irp p, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
	expand_byte	\p, \m
.if \part == 0
	.byte	.Lsource & 15, .Lsource & 15
.else
	.short	256 >> .Lturn
.endif
.endr
.endr
.endr

.Lhigh_bytes:
	.fill	16, 2, 0xff00
.Liv_order:
	iv_order	1
.Liv_nibbles:
	iv_nibble_tables
/* Brings a lane's two runs of five bytes together. */
.Lclose_gap:
	.byte	0, 1, 2, 3, 4, 8, 9, 10, 11, 12, 0, 0, 0, 0, 0, 0
.Lzip_halves:
	.byte	0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15
.Ldiagonals:
	.quad	DIAGONAL7, DIAGONAL14, DIAGONAL28
.Leven_fields:
	.long	EVEN_FIELDS

/* STEP1, STEP3, STEP5 and STEP7 = the transposed IVs, in both halves */
.macro	transpose_iv
	/* Callers write the IV as two words, which one wider load would have to wait for. */
	vpbroadcastq	(IV), STEP1
	vpbroadcastq	8(IV), STEP3
	vpblendd	$0xcc, STEP3, STEP1, STEP1
	vbroadcasti128	.Liv_order(%rip), STEP3
	vpshufb		STEP3, STEP1, STEP1
.irp i, 0, 1, 2
	/* A step of sc_transpose_bits() on each qword */
	vpbroadcastq	.Ldiagonals + 8 * \i(%rip), TMP1
	vpsrlq		$(7 << \i), STEP1, TMP0
	vpxor		STEP1, TMP0, TMP0
	vpand		TMP1, TMP0, TMP0
	vpxor		TMP0, STEP1, STEP1
	vpsllq		$(7 << \i), TMP0, TMP0
	vpxor		TMP0, STEP1, STEP1
.endr
	vpbroadcastd	.Leven_fields + 8(%rip), TMP2
	vpsrlq		$4, STEP1, TMP1
	vpand		TMP2, STEP1, TMP0			// the low nibbles
	vpand		TMP2, TMP1, TMP1		// the high nibbles
.irp step, 3, 5, 7
	vbroadcasti128	.Liv_nibbles + 16 * (\step - 3)(%rip), STEP\step
	vbroadcasti128	.Liv_nibbles + 16 * (\step - 2)(%rip), TMP2
	vpshufb		TMP0, STEP\step, STEP\step
	vpshufb		TMP1, TMP2, TMP2
	vpor		TMP2, STEP\step, STEP\step
.endr
.endm

/* The top of word p of \d = byte \m of lane p of Expand(IV) */
.macro	expand_copy	m, d
	expand_byte	0, \m
.irp step, 1, 3, 5, 7
.if \step == .Lstep
	vpshufb		.Lexpand + 64 * \m(%rip), STEP\step, \d
.endif
.endr
	vpmullw		.Lexpand + 64 * \m + 32(%rip), \d, \d
.endm

/* Word p of \d = bytes \m and \m + 1 of lane p of Expand(IV) */
.macro	expand_pair	m, d
	expand_copy	\m, \d
	expand_copy	(\m + 1), TMP3
	vpsrlw		$8, \d, \d
	vpand		.Lhigh_bytes(%rip), TMP3, TMP3
	vpor		TMP3, \d, \d
.endm

/* Interleaves the units of \first and \second into \low and \high. */
.macro	unpack	units, first, second, low, high
	vpunpckl\units	\second, \first, \low
	vpunpckh\units	\second, \first, \high
.endm

/* The qwords of \di = bytes \m .. \m + 4 of lanes 2i, 2i + 1, 2i + 8 and 2i + 9 of Expand(IV) */
.macro	expand_half	m, d0, d1, d2, d3
	expand_pair	\m, TMP0
	expand_pair	(\m + 2), TMP1
	expand_copy	(\m + 4), TMP2
	vpsrlw		$8, TMP2, TMP2
	unpack		wd, TMP0, TMP1, \d1, \d3
	unpack		wd, TMP2, TMP2, TMP0, TMP1
	unpack		dq, \d1, TMP0, \d0, \d1
	unpack		dq, \d3, TMP1, \d2, \d3
.endm

/* S ^= the sixteen lanes at \base */
.macro	add_lanes	base
.irp p, 0, 1, 2, 3, 4, 5, 6, 7
	vpxor		(16 * TWINKLE_SLOT(\p))(\base), S\p, S\p
.endr
.endm

/* Rotates the state in the registers \name0 .. \name7 by ROT0 or ROT1, as \rot says. */
.macro	rotate	rot, name
.irp p, 0, 1, 2, 3, 4, 5, 6, 7
	vpshufb		SHUFFLE(\rot, \p), \name\p, \name\p
	vpsrlvq		SHIFT(\rot, \p), \name\p, \name\p
.endr
.endm

/* SUB = Rotate(Sub(S), ROT0) */
.macro	half_round
	sbox		S0, S1, S2, S3, SUB0, SUB1, SUB2, SUB3
	sbox		S4, S5, S6, S7, SUB4, SUB5, SUB6, SUB7
	rotate		0, SUB
.endm

/* \d = \a ^ \b ^ (\crossed with its halves, and so lanes q and q + 8, exchanged) */
.macro	mix_pair	a, b, crossed, d
	vperm2i128	$1, \crossed, \crossed, \d
	vxor3		\b, \a, \d
.endm

/* Piece \i of the output, of 32 bytes = S byte j ^ S byte (j + 16) ^ the key's mask */
.macro	output_piece	i, this, next
	vperm2i128	$0x21, \next, \this, OUTPUT
	vpxor		(TWINKLE_KEY_MASK + 32 * \i)(KEY), \this, \this
	vpxor		\this, OUTPUT, OUTPUT
	vmovdqu		OUTPUT, (32 * \i)(OUT)
.endm

	.text

/*
 * void twinkle_prf_avx2(const struct twinkle_key *key, const u8 iv[16], u8 out[144],
 *			 unsigned int half_rounds);
 *
 * out = PRF(K, iv), and may be iv. half_rounds is 2 to 37.
 */
SYM_TYPED_FUNC_START(twinkle_prf_avx2)
	lea		.Lrotations(%rip), TABLES
	lea		twinkle_rc(%rip), RC

	/* S = Expand(IV) ^ K */
	transpose_iv
	expand_half	0, LOW0, LOW1, LOW2, LOW3
	expand_half	5, HIGH0, HIGH1, HIGH2, HIGH3
	unpack		qdq, LOW0, HIGH0, S0, S1
	unpack		qdq, LOW1, HIGH1, S2, S3
	unpack		qdq, LOW2, HIGH2, S4, S5
	unpack		qdq, LOW3, HIGH3, S6, S7
	add_lanes	KEY

.Lround:
	half_round				// SUB = Rotate(Sub(S), ROT0)

	/*
	 * S = Mix(SUB): lane p is the sum of lanes p, p + 4 and p + 11. A lane from
	 * 8 on is in the other half of its register. Lane 4 has two such terms.
	 */
	vpxor		SUB7, SUB0, S4
	vperm2i128	$1, S4, S4, S4
	vpxor		SUB4, S4, S4			// 4 + 8 + 15
	mix_pair	SUB0, SUB4, SUB3, S0		// 0 + 4 + 11
	mix_pair	SUB1, SUB5, SUB4, S1		// 1 + 5 + 12
	mix_pair	SUB2, SUB6, SUB5, S2		// 2 + 6 + 13
	mix_pair	SUB3, SUB7, SUB6, S3		// 3 + 7 + 14
	mix_pair	SUB5, SUB0, SUB1, S5		// 5 + 0 + 9
	mix_pair	SUB6, SUB1, SUB2, S6		// 6 + 1 + 10
	mix_pair	SUB7, SUB2, SUB3, S7		// 7 + 2 + 11

	rotate		1, S			// S = Rotate(S, ROT1)
	add_lanes	RC			// S ^= RC[i]
	add		$LANES_SIZE, RC
	sub		$2, COUNT
	cmp		$1, COUNT
	ja		.Lround
	jb		.Loutput

	half_round				// S = Rotate(Sub(S), ROT0)
.irp p, 0, 1, 2, 3, 4, 5, 6, 7
	vmovdqa		SUB\p, S\p
.endr

.Loutput:
	/* From lanes to slices: byte m of half h of register t becomes byte h of slice 8m + t. */
	load_swap_masks
	transpose_bits	S0, S1, S2, S3, S4, S5, S6, S7
	vbroadcasti128	.Lclose_gap(%rip), ORDER
.irp t, 0, 1, 2, 3, 4, 5, 6, 7
	vpshufb		ORDER, S\t, S\t
.endr

	/* Put the slices in order. Those with m = 8 and 9 go through TAIL. */
	unpack		bw, S0, S1, TWOS0, TAIL0
	unpack		bw, S2, S3, TWOS1, TAIL1
	unpack		bw, S4, S5, TWOS2, TAIL2
	unpack		bw, S6, S7, TWOS3, TAIL3
	unpack		wd, TWOS0, TWOS1, FOURS0, FOURS2
	unpack		wd, TWOS2, TWOS3, FOURS1, FOURS3
	unpack		dq, FOURS0, FOURS1, BYTES0, BYTES1
	unpack		dq, FOURS2, FOURS3, BYTES2, BYTES3
	vpunpcklwd	TAIL1, TAIL0, TAIL0
	vpunpcklwd	TAIL3, TAIL2, TAIL2
	vpunpckldq	TAIL2, TAIL0, BYTES4

	/* A slice's two bytes are still in different halves. */
	vbroadcasti128	.Lzip_halves(%rip), ORDER
.irp i, 0, 1, 2, 3, 4
	vpermq		$0xd8, BYTES\i, BYTES\i
	vpshufb		ORDER, BYTES\i, BYTES\i
.endr

	output_piece	0, BYTES0, BYTES1
	output_piece	1, BYTES1, BYTES2
	output_piece	2, BYTES2, BYTES3
	output_piece	3, BYTES3, BYTES4
	vextracti128	$1, BYTES4, OUTPUT_x
	vpxor		(TWINKLE_KEY_MASK + 128)(KEY), BYTES4_x, BYTES4_x
	vpxor		BYTES4_x, OUTPUT_x, OUTPUT_x
	vmovdqu		OUTPUT_x, 128(OUT)
	vzeroupper
	RET
SYM_FUNC_END(twinkle_prf_avx2)
