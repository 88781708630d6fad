/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * LESCA's Step with AVX-512F.
 *
 * V fills two registers, so V[P[w]] for eight words is one VPERMI2Q.  Each
 * block needs all of the one before, which makes latency the bound: one
 * permutation and seven simple instructions a block.  The Step as written has
 * eight, but its last shift can run beside the rotation:
 *
 *	ror(x ^ x >> 27, r) = ror(x, r) ^ (ror(x, r + 27) & ror(~0 >> 27, r))
 */
#include <linux/cfi_types.h>
#include <linux/linkage.h>

#include "asm/x86/ternlog.h"
#include "generic/lesca.h"

#define STATE	%rdi
#define DST	%rsi
#define SRC	%rdx
#define NBLOCKS	%ecx

/* Each name ends in 0 for words 0 to 7, and in 1 for words 8 to 15. */
.set	V0,	%zmm0
.set	V1,	%zmm1
.set	P1_0,	%zmm2		/* also the rotation r */
.set	P1_1,	%zmm3
.set	P2_0,	%zmm4
.set	P2_1,	%zmm5
.set	R27_0,	%zmm6		/* r + 27 */
.set	R27_1,	%zmm7
.set	MASK0,	%zmm8		/* ror(~0 >> 27, r) */
.set	MASK1,	%zmm9
.set	X0,	%zmm10
.set	X1,	%zmm11
.set	T0,	%zmm12
.set	T1,	%zmm13

	.text

/*
 * void lesca_steps_avx512(struct lesca_state *state, u8 *dst, const u8 *src,
 *			   unsigned int nblocks);
 *
 * Runs Step nblocks times, at least once, and XORs each new V onto the next 128
 * bytes of src.  dst may be src.  Of the state, only V changes.
 */
SYM_TYPED_FUNC_START(lesca_steps_avx512)
	mov		$27, %eax
	vpbroadcastq	%rax, T0
	movabs		$(1 << (64 - 27)) - 1, %rax
	vpbroadcastq	%rax, T1
.irp h, 0, 1
	vmovdqu64	64 * \h(STATE), V\h
	vpmovzxbq	LESCA_STATE_P1 + 8 * \h(STATE), P1_\h
	vpmovzxbq	LESCA_STATE_P2 + 8 * \h(STATE), P2_\h
	vpaddq		P1_\h, T0, R27_\h
	vprorvq		P1_\h, T1, MASK\h
.endr

	.p2align 4
.Lblock:
	/* x = V[w] ^ V[P1[w]] ^ V[P2[w]] */
.irp h, 0, 1
	vmovdqa64	P1_\h, X\h
	vmovdqa64	P2_\h, T\h
	vpermi2q	V1, V0, X\h
	vpermi2q	V1, V0, T\h
	vpternlogq	$TERN_XOR3, V\h, T\h, X\h
.endr
.irp h, 0, 1
	vpsrlq		$12, X\h, T\h
	vpxorq		T\h, X\h, X\h		// x ^= x >> 12
	vpsllq		$25, X\h, T\h
	vpxorq		T\h, X\h, X\h		// x ^= x << 25
	vprorvq		P1_\h, X\h, V\h
	vprorvq		R27_\h, X\h, T\h
	vpternlogq	$TERN_XOR_AND, MASK\h, T\h, V\h	// V[w] = ror(x ^ x >> 27, r)
.endr
.irp h, 0, 1
	vpxorq		64 * \h(SRC), V\h, T\h
	vmovdqu64	T\h, 64 * \h(DST)
.endr
	add		$LESCA_BLOCK_SIZE, SRC
	add		$LESCA_BLOCK_SIZE, DST
	dec		NBLOCKS
	jnz		.Lblock

	vmovdqu64	V0, (STATE)
	vmovdqu64	V1, 64(STATE)
	vzeroupper
	RET
SYM_FUNC_END(lesca_steps_avx512)
