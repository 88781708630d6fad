/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The sc_batch_fn of generic/stream.h, for any cipher of stream.inc. Message i of
 * the batch has block i of every register.
 *
 * A round is one turn of a loop, which takes SC_BATCH_ROUND bytes of each message.
 * A spare entry is a copy of a busy one and may work in place, so every message's
 * input is read before any output is written.
 *
 * A step gives one block of each message, but text is read one vector of one
 * message at a time. So the keystream waits in the PENDING registers until there is
 * a square of blocks to transpose: 4 by 4, or with AVX2, 2 by 2.
 *
 *	16 to 23	PENDING0 to 7: keystream, then output
 *	3, 4		the same for AVX2, which has no hash in its batches
 *	20 to 23	KEY1 to KEY4: with a hash, h to h^4 for each message's own h
 *	HI		with a hash, each message's Y between rounds
 */
#define BATCH		%rdi
#define BATCH_LEN	%rsi
#define BATCH_FLAGS	%dl
#define POSITION	%rcx	/* the round's offset in every message's text */
#define POSITION_32	%ecx
#define SEALING		%k3	/* all ones when encrypting, else zero */

#define PENDING0	16
#define PENDING1	17
#define PENDING2	18
#define PENDING3	19
#define PENDING4	20
#define PENDING5	21
#define PENDING6	22
#define PENDING7	23

#define KEY1		PENDING4
#define KEY2		PENDING5
#define KEY3		PENDING6
#define KEY4		PENDING7

/* An output for a step. A second group of four messages adds 64 to \at. */
.macro	to_pending a, b, at
.if VL == 32 && (\at) % 32
	vxor	\a, \b, MID
.elseif VL == 32
	vxor	\a, \b, LO
.else
	/* A register's name is made from digits, so find the digits of this sum. */
.irp reg, PENDING0, PENDING1, PENDING2, PENDING3, PENDING4, PENDING5, PENDING6, PENDING7
.if \reg == PENDING0 + (\at) / 16
	vxor	\a, \b, \reg
.endif
.endr
.endif
.endm

/* Transposes the 4 by 4 blocks of four zmm registers. Destroys T0 to T3. */
.macro	transpose a, b, c, d
	vunzip	\a, \b, T0, T1			// a0 a2 b0 b2, a1 a3 b1 b3
	vunzip	\c, \d, T2, T3			// c0 c2 d0 d2, c1 c3 d1 d3
	vunzip	T0, T2, \a, \c			// a0 b0 c0 d0, a2 b2 c2 d2
	vunzip	T1, T3, \b, \d			// a1 b1 c1 d1, a3 b3 c3 d3
.endm

/*
 * Takes one of \regs for each message, and its vector of text at \at in this round.
 * SC_BATCHED_SRC XORs the input onto the register, and SC_BATCHED_DST writes the
 * register as output.
 */
.macro	batch_text field, at, regs:vararg
	.set	.Lentry, 0
.irp reg, \regs
.if .Lentry < STREAMS
	mov	\field + .Lentry * SC_BATCHED_SIZE(BATCH), %rax
.if \field == SC_BATCHED_SRC && VL == 32
	vpxor	\at(%rax, POSITION), %ymm\reg, %ymm\reg
.elseif \field == SC_BATCHED_SRC
	vpxord	\at(%rax, POSITION), %zmm\reg, %zmm\reg
.elseif VL == 32
	vmovdqu	%ymm\reg, \at(%rax, POSITION)
.else
	vmovdqu64 %zmm\reg, \at(%rax, POSITION)
.endif
.endif
	.set	.Lentry, .Lentry + 1
.endr
.endm

/* XORs the vector at \at in this round of every message. */
.macro	batch_vector cipher, at
	steps	\cipher, to_pending, \at, \at+WIDEST
.if VL == 32
	vunzip	LO, MID, T0, T1
.irp field, SC_BATCHED_SRC, SC_BATCHED_DST
	batch_text \field, \at, T0, T1
.endr
.else
	transpose PENDING0, PENDING1, PENDING2, PENDING3
.if STREAMS == 8
	transpose PENDING4, PENDING5, PENDING6, PENDING7
.endif
.irp field, SC_BATCHED_SRC, SC_BATCHED_DST
	batch_text \field, \at, PENDING0, PENDING1, PENDING2, PENDING3, \
		   PENDING4, PENDING5, PENDING6, PENDING7
.endr
.endif
.endm

/* The sc_batch_fn of a bare cipher */
.macro	bare_batch cipher, level, streams
	begin	\cipher, \level, \streams
	test	$SC_START, BATCH_FLAGS
	jnz	.Lstart\@
	\cipher\()_load
	jmp	.Ltext\@
.Lstart\@:
	\cipher\()_init
	test	BATCH_LEN, BATCH_LEN
	jz	.Lstore\@
.Ltext\@:
	xor	POSITION_32, POSITION_32
	.balign	32
.Lround\@:
	batch_vector \cipher, 0
.if LEVEL == AVX2
	batch_vector \cipher, 32
.endif
	add	$SC_BATCH_ROUND, POSITION
	cmp	BATCH_LEN, POSITION
	jb	.Lround\@
	test	$SC_FINISH, BATCH_FLAGS
	jnz	.Ldone\@
.Lstore\@:
	\cipher\()_store
.Ldone\@:
	vreturn
.endm

/* Turns one message's keystream \z into its output, and leaves its ciphertext in \text. */
.macro	crypt_entry entry, z, text
	mov	SC_BATCHED_SRC + \entry * SC_BATCHED_SIZE(BATCH), %rax
	vmovdqu64 (%rax, POSITION), %zmm\text
	vxor	\text, \z, \z
	vmovdqa64 %zmm\z, %zmm\text{SEALING}	// when opening, it is the input
.endm

/*
 * Hashes the last round's ciphertext, which is in PENDING0 to 3:
 *
 *	Y = dot(Y ^ B0, h^4) ^ dot(B1, h^3) ^ dot(B2, h^2) ^ dot(B3, h)
 *
 * If \cipher is given, its next round's steps go in between. Each block is hashed
 * just before a step needs its register for keystream.
 */
.macro	hash_round ghash, cipher
.irp block, PENDING0, PENDING1, PENDING2, PENDING3
	vmov	\block, T0
	field_order T0, \ghash
.if \block == PENDING0
	vxor	HI, T0, T0
	clmul_first T0, KEY4
.elseif \block == PENDING1
	clmul_add KEY3
.elseif \block == PENDING2
	clmul_add KEY2
.else
	clmul_add KEY1
	reduce
.endif
	.set	.Lhashed, 16 * (\block - PENDING0 + 1)
.ifnb \cipher
.if .Lhashed % STEP == 0
	steps	\cipher, to_pending, .Lhashed-STEP, .Lhashed
.endif
.endif
.endr
.endm

/*
 * The sc_batch_fn of GCM or NCA4, for four messages on AVX-512. Each block of a
 * register has its own hash key as well as its own stream, so one multiplication
 * serves four messages and nothing is summed across blocks.
 */
.macro	gcm_batch cipher, ghash
	begin	\cipher, AVX512, 4
	test	$SC_START, BATCH_FLAGS
	jz	.Lresume\@
	\cipher\()_init
	jmp	.Lstore\@
.Lresume\@:
	test	$SC_DECRYPT, BATCH_FLAGS
	setnz	%al
	dec	%al
	kmovb	%eax, SEALING
	\cipher\()_load

	/* The first round has nothing to hash, so the powers fill its idle ports. */
	fetch	SC_STREAM_HASH, POWERS_END-16, KEY1
	square	KEY1, KEY2
	steps	\cipher, to_pending, 0, SC_BATCH_ROUND
	multiply KEY1, KEY2
	vmov	HI, KEY3
	square	KEY2, KEY4
	fetch	SC_STREAM_HASH, SC_POLYVAL_ACC, HI
	xor	POSITION_32, POSITION_32
	jmp	.Ltext\@

	.balign	32
.Lround\@:
	hash_round \ghash, \cipher
.Ltext\@:
	transpose PENDING0, PENDING1, PENDING2, PENDING3
	crypt_entry 0, PENDING0, T0
	crypt_entry 1, PENDING1, T1
	crypt_entry 2, PENDING2, T2
	crypt_entry 3, PENDING3, T3
	batch_text SC_BATCHED_DST, 0, PENDING0, PENDING1, PENDING2, PENDING3
	/* Transpose the ciphertext back, by way of LO and MID, which are free. */
	vunzip	T0, T1, LO, MID
	vunzip	T2, T3, T0, T1
	vunzip	LO, T0, PENDING0, PENDING2
	vunzip	MID, T1, PENDING1, PENDING3
	add	$SC_BATCH_ROUND, POSITION
	cmp	BATCH_LEN, POSITION
	jb	.Lround\@

	hash_round \ghash
	save	HI, SC_STREAM_HASH, SC_POLYVAL_ACC
.Lstore\@:
	\cipher\()_store
	vreturn
.endm
