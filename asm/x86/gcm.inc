/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The sc_crypt_fn of GCM and of 3GPP's NCA4, for any cipher of stream.inc. The order
 * of events is that of modes/gcm.h, and polyval.inc has the hash's method. An
 * argument \ghash is 1 for GCM, and 0 for NCA4.
 *
 * Each step of a cipher waits for the one before, which leaves execution ports idle,
 * so the hash goes between the steps. Each byte of text is read once, and the hash
 * gets its copy from the register that was encrypted or decrypted.
 *
 * A group is the blocks that are reduced together, and is at most a chunk. The first
 * group and a short last one draw all their keystream, park it, and then use it.
 * Meanwhile the first makes the powers of the key, which take longer than its steps.
 *
 * The ciphertext of a whole chunk is parked in turn, and hashed during the next chunk's
 * steps. Hashed at once, its products would fill the CPU's queues while they waited.
 *
 *	LO	between groups, the hash so far, Y, and then zeros
 *	15	CARRY: Y, until a group's first block has taken it in
 *	14	KEYSTREAM: a vector that is being gathered from a few steps
 *	19-22	PARKED0 to 3, on AVX-512. The other levels have fewer powers, and park
 *		vectors in the rest of the powers' room.
 *
 * SSE has no register to spare, so it keeps CARRY in memory too.
 */
#define CARRY		15
#define KEYSTREAM	14
#define PARKED0		19
#define PARKED1		20
#define PARKED2		21
#define PARKED3		22

/* HASH points to a struct sc_gcm_hash. */
#define POWER		STATE	/* the address of the next block's power */
#define FOLDED		STATE	/* or, in whole chunks, that of fold_powers' results */
#define AAD		%r10
#define AAD_LEN		%r11
#define PARKED		AAD	/* the address of the next parked vector */

/* The powers of the key cost more than they save for AAD of up to this length. */
#define SHORT_AAD	48

/* An output for a step, into the header. SC_GCM_MASK is the last of HEADER_LEN bytes. */
.macro	to_header a, b, at
	vxor	\a, \b, T2
	vstore	T2, SC_GCM_MASK+16-HEADER_LEN+\at(HASH)
.endm

/* Puts a ^ b in its place in the vector \d. */
.macro	gather a, b, at, d
.if \at % WIDEST == 0
	vxor	\a, \b, \d
.else
	vxor	\a, \b, T2
.if LEVEL == AVX2
	join	\d, T2, \d
.elseif VL == 32
	vinserti64x4 $1, YMM(T2), %zmm\d, %zmm\d
.else
	vinserti32x4 $\at % 64 / 16, XMM(T2), %zmm\d, %zmm\d
.endif
.endif
.endm

/* The outputs for the loop's steps. AVX-512 gathers; the others do the text, and park it. */
.macro	to_keystream a, b, at
	gather	\a, \b, \at, KEYSTREAM
.endm

.macro	to_sealed a, b, at
	to_text	\a, \b, \at
	vstore	T2, SC_POLYVAL_POWERS+\at(HASH)
.endm

.macro	to_opened a, b, at
	vload	\at(SRC), T2
	vstore	T2, SC_POLYVAL_POWERS+\at(HASH)
	vxor3	\b, \a, T2
	vstore	T2, \at(DST)
.endm

/* The output for the other groups' steps */
.macro	to_parked a, b, at
.if LEVEL == AESNI
	vxor	\a, \b, T2
	vstore	T2, SC_POLYVAL_POWERS+\at(HASH)
.elseif LEVEL == AVX2
	gather	\a, \b, \at, KEYSTREAM
	vmovdqu	YMM(KEYSTREAM), SC_POLYVAL_POWERS + \at / 32 * 32(HASH)
.else
.irp reg, PARKED0, PARKED1, PARKED2, PARKED3
.if \reg == PARKED0 + \at / 64
	gather	\a, \b, \at, \reg
.endif
.endr
.endif
.endm

/*
 * Makes the powers that vector \i of a group needs, unless an earlier group has made
 * them all. With n blocks to a vector, the first holds h^n down to h, and is made from
 * h in T1. Each vector is left in HI, for the next to start from.
 */
.macro	make_powers i, len
	cmpl	$CHUNK / 16, SC_POLYVAL_NPOWERS(HASH)
	je	.Ldone\@
.if \i == 0 && LEVEL == AESNI
	vmov	T1, HI
.elseif \i == 0
	cmp	$16, \len
	jbe	.Ldone\@
	.set	VL, 16
	square	T1, T0
	.set	VL, 32
.if LEVEL == AVX2
	join	T0, T1, HI			// h^2, h
.else
	join	T0, T1, T1
	spread	T0, T0
	multiply T0, T1				// h^4, h^3
	vinserti64x4 $1, YMM(T1), ZMM(HI), ZMM(HI)
.endif
	.set	VL, WIDEST
	vstore	HI, POWERS_END-VL(HASH)
.else
	.set	VL, WIDEST
.if \i == 1
	spread	HI, T0
	vmov	HI, T1				// the first vector times h^n
.elseif \i == 2
	spread	HI, T0
	vload	POWERS_END-VL(HASH), T1		// the first times h^2n
.else
	broadcast POWERS_END-2*VL(HASH), T0
	vload	POWERS_END-2*VL(HASH), T1	// the second times h^2n
	movl	$CHUNK / 16, SC_POLYVAL_NPOWERS(HASH)
.endif
	multiply T0, T1
	vstore	HI, POWERS_END-(\i+1)*VL(HASH)
.endif
.Ldone\@:
.endm

/*
 * Makes the powers for a group of up to \len bytes, and if \cipher is given, parks that
 * much of its keystream. It can stop after any step. Only a piece that ends on a
 * multiple of 64 bytes has another after it, and needs the registers back in place.
 */
.macro	begin_group len, cipher
	.set	VL, 16
.if LEVEL == AESNI
	vstore	LO, SC_POLYVAL_ACC(HASH)
.else
	vmov	LO, CARRY
.endif
	.set	.Lparked, 0
.rept CHUNK / 16
.if .Lparked % WIDEST == 0
	make_powers (.Lparked/WIDEST), \len
.endif
.ifnb \cipher
.if .Lparked % STEP == 0
	steps	\cipher, to_parked, .Lparked, .Lparked+STEP
.endif
.endif
	.set	.Lparked, .Lparked + 16
.if .Lparked < CHUNK && (.Lparked % STEP == 0 || .Lparked % WIDEST == 0)
	cmp	$.Lparked, \len
.if .Lparked % 128 == 64
	jbe	.Lhalf_way\@
.else
	jbe	.Ldone\@
.endif
.endif
.endr
	jmp	.Ldone\@
.Lhalf_way\@:
.ifnb \cipher
	\cipher\()_realign (64/STEP)
.endif
.Ldone\@:
.endm

/*
 * Does \job with that group, if it is less than a chunk. Its n blocks start at h^n. The
 * last vector may read past the powers, but multiplies what it finds there by zero.
 */
.macro	short_group ghash, job, src, len
	.set	VL, WIDEST
	lea	15(\len), POWER
	and	$-16, POWER
	neg	POWER
	lea	POWERS_END(HASH, POWER), POWER
.if \job != HASH_ONLY && LEVEL != AVX512
	lea	SC_POLYVAL_POWERS(HASH), PARKED
.endif
	clmul_clear
.Lvector\@:
.if \job == HASH_ONLY
	crypt_bytes \job, \src, \len
.elseif LEVEL == AVX512
	crypt_bytes \job, \src, \len, PARKED0
	vmov	PARKED1, PARKED0
	vmov	PARKED2, PARKED1
	vmov	PARKED3, PARKED2
.else
	vload	(PARKED), T1
	add	$VL, PARKED
	crypt_bytes \job, \src, \len, T1
.endif
	field_order T0, \ghash
.if LEVEL == AESNI
	vload	SC_POLYVAL_ACC(HASH), T1
	vxor	T1, T0, T0
	vxor	T1, T1, T1
	vstore	T1, SC_POLYVAL_ACC(HASH)
.else
	vxor	CARRY, T0, T0
	vxor	CARRY, CARRY, CARRY
.endif
	vload	(POWER), T1
	clmul_add
	advance	VL, \len, \src, \job
	add	$VL, POWER
	lea	POWERS_END(HASH), %rax
	cmp	%rax, POWER
	jb	.Lvector\@
	reduce
	sum_blocks HI, LO
.endm

/* Copies \x to the place of parked vector \i, or if \back, from there. */
.macro	park i, x, back=0
.if LEVEL == AVX512
.irp reg, PARKED0, PARKED1, PARKED2, PARKED3
.if \reg == PARKED0 + \i && \back
	vmov	\reg, \x
.elseif \reg == PARKED0 + \i
	vmov	\x, \reg
.endif
.endr
.elseif \back
	vload	SC_POLYVAL_POWERS+(\i)*VL(HASH), \x
.else
	vstore	\x, SC_POLYVAL_POWERS+(\i)*VL(HASH)
.endif
.endm

/* Does \job with vector \i of a chunk and the keystream \z, and parks its ciphertext. */
.macro	crypt_and_park job, src, i, z
	.set	VL, WIDEST
	crypt_vector \job, \src, (\i*VL), \z
	park	\i, T0
.endm

/* T0 = in each block, the XOR of \a's two words and then that of \b's. Destroys T2. */
.macro	fold_words a, b
	vreg	punpckhqdq, \b, \a, T2
	vreg	punpcklqdq, \b, \a, T0
	vxor	T2, T0, T0
.endm

/*
 * On Zen 3 a product costs as much as three XORs, so with AVX2 whole chunks use
 * Karatsuba's method: three products for a vector, not four. The middle one is of the
 * operands' folded words. This folds the powers, two vectors at a time. They go into
 * the room of the cipher's state, which is free while that is in registers.
 */
.macro	fold_powers
	mov	SC_STREAM_STATE(PROGRESS), FOLDED
.irp pair, 0, 1
	vload	POWERS_END-(4-2*\pair)*VL(HASH), T0
	vload	POWERS_END-(3-2*\pair)*VL(HASH), T1
	fold_words T0, T1
	vstore	T0, \pair*VL(FOLDED)
.endr
.endm

/* \sum += the product that \words selects, or if \first, \sum = that. Destroys T2. */
.macro	add_product text, offset, base, words, sum, first=0
.if \first
	vmem	pclmulqdq, \offset(\base), \text, \sum, \words
.else
	vmem	pclmulqdq, \offset(\base), \text, T2, \words
	vxor	T2, \sum, \sum
.endif
.endm

/* Adds parked vector \i by that method, in the register \x. An even one waits in CARRY. */
.macro	karatsuba ghash, i, x
	park	\i, \x, back=1
	field_order \x, \ghash
.if \i == 0
	vxor	LO, \x, \x			// Y ^ B[0]
.endif
	add_product \x, POWERS_END-(4-\i)*VL, HASH, 0x00, LO, first=(\i==0)
	add_product \x, POWERS_END-(4-\i)*VL, HASH, 0x11, HI, first=(\i==0)
.if \i % 2
	fold_words CARRY, \x
	add_product T0, \i/2*VL, FOLDED, 0x00, MID, first=(\i==1)
	add_product T0, \i/2*VL, FOLDED, 0x11, MID
.endif
.if \i == 3
	vxor3	LO, HI, MID
.endif
.endm

/* Does one of the eight parts of the hash of the parked chunk. Part 4 lets the products end. */
.macro	hash_part ghash, part
	.set	VL, WIDEST
.if \part < 4 && LEVEL == AVX2 && \part % 2
	karatsuba \ghash, \part, T0
.elseif \part < 4 && LEVEL == AVX2
	karatsuba \ghash, \part, CARRY
.elseif \part < 4
	park	\part, T0, back=1
	field_order T0, \ghash
	vload	POWERS_END-(4-\part)*VL(HASH), T1
.if \part == 0
	vxor	LO, T0, T0			// Y ^ B[0]
	clmul_first T0, T1
.else
	clmul_add
.endif
.elseif \part == 5
	clear_word LO, MID
.elseif \part == 6
	clear_word MID, HI
.elseif \part == 7
	sum_blocks HI, LO
.endif
.endm

/*
 * Hashes the parked chunk between the steps of the next, and parks that one. The
 * hash takes each vector before its place is needed, since it goes twice as fast.
 */
.macro	woven_chunk cipher, ghash, job, src
	.set	.Lpart, 0
	.set	.Ldrawn, 0
.rept CHUNK / STEP
.rept (.Ldrawn + STEP) * 8 / CHUNK - .Lpart
	hash_part \ghash, .Lpart
	.set	.Lpart, .Lpart + 1
.endr
.if \job != HASH_ONLY && LEVEL == AVX512
	steps	\cipher, to_keystream, .Ldrawn, .Ldrawn+STEP
.elseif \job == SEAL
	steps	\cipher, to_sealed, .Ldrawn, .Ldrawn+STEP
.elseif \job == OPEN
	steps	\cipher, to_opened, .Ldrawn, .Ldrawn+STEP
.endif
	.set	.Lvector, .Ldrawn / WIDEST
	.set	.Ldrawn, .Ldrawn + STEP
.if \job == HASH_ONLY || LEVEL == AVX512
.rept .Ldrawn / WIDEST - .Lvector
	crypt_and_park \job, \src, .Lvector, KEYSTREAM
	.set	.Lvector, .Lvector + 1
.endr
.endif
.endr
.endm

/*
 * Follows begin_group. Does \job with that group and all the whole chunks after it.
 * Goes back to \begin if part of a chunk is left, and otherwise on to \end.
 */
.macro	groups cipher, ghash, job, src, len, begin, end
	cmp	$CHUNK, \len
	jb	.Lshort\@
	.set	VL, 16
.if LEVEL == AESNI
	vload	SC_POLYVAL_ACC(HASH), LO
.else
	vmov	CARRY, LO
.endif
.irp i, 0, 1, 2, 3
	.set	VL, WIDEST
.if \job != HASH_ONLY
	park	\i, T1, back=1
.endif
	crypt_and_park \job, \src, \i, T1
.endr
.if LEVEL == AVX2
	fold_powers
.endif
	sub	$CHUNK, \len
	jmp	.Lnext\@
	.balign	32
.Lchunk\@:
	woven_chunk \cipher, \ghash, \job, \src
.Lnext\@:
	advance	CHUNK, \len, \src, \job
	jae	.Lchunk\@
.irp part, 0, 1, 2, 3, 4, 5, 6, 7
	hash_part \ghash, \part
.endr
.if LEVEL == AVX2
	.set	VL, WIDEST
	wipe	FOLDED, 0, 2*VL
.endif
	add	$CHUNK, \len
	jnz	\begin
	jmp	\end
.Lshort\@:
	short_group \ghash, \job, \src, \len
.endm

/* Y = dot(Y ^ T0, T1) */
.macro	hash_block
	vxor	LO, T0, T0
	multiply T0, T1
	vmov	HI, LO
.endm

.macro	gcm cipher, level, ghash
	take_state \cipher, \level
	.set	HEADER_LEN, 48 - 16 * \ghash
	mov	SC_STREAM_HASH(PROGRESS), HASH
	testb	$SC_HEADER, FLAGS
	jz	.Lresume\@
	lone_steps \cipher, to_header, HEADER_LEN
	.set	VL, 16
	vload	SC_GCM_MASK+16-HEADER_LEN(HASH), T1
.if \ghash
	ghash_key T1
.endif
	vstore	T1, POWERS_END-16(HASH)
	vxor	LO, LO, LO
	movl	$1, SC_POLYVAL_NPOWERS(HASH)
	movl	$\ghash, SC_POLYVAL_GHASH(HASH)

.Laad\@:
	mov	SC_PROGRESS_AAD_LEN(PROGRESS), AAD_LEN
	test	AAD_LEN, AAD_LEN
	jz	.Ltext\@
	mov	SC_PROGRESS_AAD(PROGRESS), AAD
	cmp	$SHORT_AAD, AAD_LEN
	ja	.Llong_aad\@
.Laad_block\@:
	crypt_bytes HASH_ONLY, AAD, AAD_LEN
	field_order T0, \ghash
	hash_block
	advance	16, AAD_LEN, AAD, HASH_ONLY
	ja	.Laad_block\@

.Ltext\@:
	test	LEN, LEN
	jz	.Lend\@
.Lgroup\@:
	begin_group LEN, \cipher
	testb	$SC_DECRYPT, FLAGS
	jnz	.Lopen\@
	groups	\cipher, \ghash, SEAL, SRC, LEN, .Lgroup\@, .Lend\@
.Lend\@:
	testb	$SC_FINISH, FLAGS
	jz	.Lpause\@

	/* Both modes hash the same last block, once GHASH's bytes are reversed. */
	load_words SC_PROGRESS_TEXT_BITS, PROGRESS, T0
.if \ghash
	vload	POWERS_END-16(HASH), T1
.else
	vload	SC_GCM_HEADER+16(HASH), T1
.endif
	hash_block
	field_order LO, \ghash
	vload	SC_GCM_MASK(HASH), T0
	vxor	T0, LO, LO
	vstore	LO, SC_PROGRESS_TAG(PROGRESS)
	.set	VL, WIDEST
	wipe	HASH, 0, SC_GCM_HASH_SIZE
	vreturn

	.set	VL, 16
.Lresume\@:
	vload	POWERS_END-16(HASH), T1
	vload	SC_POLYVAL_ACC(HASH), LO
	jmp	.Laad\@
.Lpause\@:
	vstore	LO, SC_POLYVAL_ACC(HASH)
	mov	SC_STREAM_STATE(PROGRESS), STATE
	\cipher\()_store
	vreturn

.Llong_aad\@:
	begin_group AAD_LEN
	groups	\cipher, \ghash, HASH_ONLY, AAD, AAD_LEN, .Llong_aad\@, .Laad_done\@
.Laad_done\@:
	vload	POWERS_END-16(HASH), T1
	jmp	.Ltext\@
.Lopen\@:
	groups	\cipher, \ghash, OPEN, SRC, LEN, .Lgroup\@, .Lend\@
	jmp	.Lend\@
.endm
