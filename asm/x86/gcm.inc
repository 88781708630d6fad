/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The sc_crypt_fn of GCM and of 3GPP's NCA4, for any cipher of stream.inc. The order
 * of events is that of modes/gcm.h, and polyval.inc has the hash's method. An
 * argument \ghash is 1 for GCM, and 0 for NCA4.
 *
 * Each step of a cipher waits for the one before, which leaves execution ports idle,
 * so the hash goes between the steps. The keystream of a few steps is gathered into
 * one vector, and that vector of text is then read once, written, and hashed from
 * its register.
 *
 * HASH points to a struct sc_gcm_hash. Between the groups of blocks that are reduced
 * together, the hash so far, Y, is the first block of LO, and the rest of LO is zero.
 */
#define KEYSTREAM	14	/* SSE has no register to spare, and uses the free header */
#define POWER		STATE	/* the address of the next block's power */
#define AAD		%r10
#define AAD_LEN		%r11

/* The powers of the key cost more than they save for AAD of up to this length. */
#define SHORT_AAD	48

/* An output for a step, into the header. SC_GCM_MASK is the last of HEADER_LEN bytes. */
.macro	to_header a, b, at
	vxor	\a, \b, T2
	vstore	T2, SC_GCM_MASK+16-HEADER_LEN+\at(HASH)
.endm

/* An output that gathers the UNIT bytes of keystream that are to be used next */
.macro	to_keystream a, b, at
.if LEVEL == AESNI
	vxor	\a, \b, T2
	vstore	T2, SC_GCM_HEADER+(\at%UNIT)(HASH)
.elseif \at % UNIT == 0
	vxor	\a, \b, KEYSTREAM
.else
	vxor	\a, \b, T2
.if LEVEL == AVX2
	join	KEYSTREAM, T2, KEYSTREAM
.elseif VL == 32
	vinserti64x4 $1, YMM(T2), ZMM(KEYSTREAM), ZMM(KEYSTREAM)
.else
	vinserti32x4 $\at % UNIT / 16, XMM(T2), ZMM(KEYSTREAM), ZMM(KEYSTREAM)
.endif
.endif
.endm

/* Calls \crypt, a macro of text.inc, with \args and the gathered keystream for offset \at. */
.macro	with_keystream at, crypt, job, args:vararg
	.set	VL, WIDEST
.if LEVEL != AESNI
	\crypt	\job, \args, KEYSTREAM
.else
.if \job != HASH_ONLY
	vload	SC_GCM_HEADER+(\at%UNIT)(HASH), T1
.endif
	\crypt	\job, \args, T1
.endif
.endm

/*
 * From the key h in T1, makes as many of its powers as %rax bytes can use, up to a
 * chunk's. The key is new for each message, so each power counts. Each round
 * doubles how many there are.
 */
.macro	make_powers
	.set	VL, 16
	cmp	$16, %rax
	jbe	.Ldone\@
.if LEVEL != AESNI
	square	T1, T0
	join	T0, T1, T1			// h^2, h
	.set	VL, 32
.if LEVEL == AVX512
	spread	T0, T0
	multiply T0, T1				// h^4, h^3
	vinserti64x4 $1, YMM(T1), ZMM(HI), ZMM(T1)
	.set	VL, 64
.endif
	vstore	T1, POWERS_END-VL(HASH)
	cmp	$VL, %rax
	jbe	.Ldone\@
.endif
	/* T1 now has h^n down to h, where n blocks fill a vector. */
	spread	T1, T0
	multiply T0, T1				// times h^n
	vstore	HI, POWERS_END-2*VL(HASH)
	cmp	$2 * VL, %rax
	jbe	.Ldone\@
	spread	HI, T0
	multiply T0, T1				// both vectors times h^2n
	vstore	HI, POWERS_END-3*VL(HASH)
	vload	POWERS_END-2*VL(HASH), T1
	multiply T0, T1
	vstore	HI, POWERS_END-4*VL(HASH)
	movl	$CHUNK / 16, SC_POLYVAL_NPOWERS(HASH)
.Ldone\@:
.endm

/* Does vector \i of a chunk. Only the sum lives from one vector to the next. */
.macro	chunk_vector cipher, ghash, job, src, i
	.set	.Lvector_at, \i * WIDEST
.if \job != HASH_ONLY && .Lvector_at % UNIT == 0
	steps	\cipher, to_keystream, .Lvector_at, .Lvector_at+UNIT
.endif
	with_keystream .Lvector_at, crypt_vector, \job, \src, .Lvector_at
	field_order T0, \ghash
	vload	POWERS_END-4*VL+\i*VL(HASH), T1
.if \i == 0
	vxor	LO, T0, T0			// Y ^ B[0]
	clmul_first T0, T1
.else
	clmul_add
.endif
.endm

/*
 * Gathers UNIT bytes of keystream, but stops once there are \len. Only a message's
 * last piece can end that early, so then the registers need not be put back in place.
 */
.macro	last_steps cipher, len
	.set	.Lgathered, 0
.rept UNIT / STEP - 1
	steps	\cipher, to_keystream, .Lgathered, .Lgathered+STEP
	.set	.Lgathered, .Lgathered + STEP
	cmp	$.Lgathered, \len
	jbe	.Ldone\@
.endr
	steps	\cipher, to_keystream, .Lgathered, UNIT
.if UNIT / STEP % 4
	\cipher\()_realign (UNIT/STEP)
.endif
.Ldone\@:
.endm

/* Does \job with the \len bytes at \src, and takes them into Y. Destroys \src, \len and DST. */
.macro	gcm_bytes cipher, ghash, job, src, len
	.set	.Lchunk_len, CHUNK
	sub	$.Lchunk_len, \len
	jb	.Lrest\@
	.balign	32
.Lchunk\@:
.irp i, 0, 1, 2, 3
	chunk_vector \cipher, \ghash, \job, \src, \i
.endr
	reduce
	sum_blocks HI, LO
	advance	.Lchunk_len, \len, \src, \job
	jae	.Lchunk\@
.Lrest\@:
	add	$.Lchunk_len, \len
	jz	.Ldone\@

	/*
	 * The n blocks that are left make one more group, which starts at h^n. A last
	 * vector reads past the powers, but multiplies what it finds there by zero.
	 */
	.set	VL, WIDEST
	lea	POWERS_END(HASH), POWER
	lea	15(\len), %rax
	and	$-16, %rax
	sub	%rax, POWER
	vload	(POWER), T1
	vmov	LO, T0
	clmul_first T0, T1			// Y * h^n
.Lunit\@:
.if \job != HASH_ONLY
	last_steps \cipher, \len
.endif
.irp at, 0, 16
.if \at == 0 || UNIT > WIDEST
	with_keystream \at, crypt_bytes, \job, \src, \len
	field_order T0, \ghash
	vload	(POWER), T1
	clmul_add
	add	$VL, POWER
	advance	VL, \len, \src, \job
.if \at + VL < UNIT
	jbe	.Lreduce\@
.endif
.endif
.endr
	ja	.Lunit\@
.Lreduce\@:
	reduce
	sum_blocks HI, LO
.Ldone\@:
	.set	VL, 16
.endm

/* Y = dot(Y ^ T0, the block at \key) */
.macro	hash_block key
	vxor	LO, T0, T0
	vload	\key, T1
	multiply T0, T1
	vmov	HI, LO
.endm

.macro	gcm cipher, level, ghash
	take_state \cipher, \level
	.set	HEADER_LEN, 48 - 16 * \ghash
.if STEP > WIDEST
	.set	UNIT, STEP
.else
	.set	UNIT, WIDEST
.endif
	mov	SC_STREAM_HASH(PROGRESS), HASH
	mov	SC_PROGRESS_AAD_LEN(PROGRESS), AAD_LEN
	testb	$SC_HEADER, FLAGS
	jnz	.Lheader\@
	cmpl	$CHUNK / 16, SC_POLYVAL_NPOWERS(HASH)
	je	.Laad\@
	.set	VL, 16
	vload	POWERS_END-16(HASH), T1
	jmp	.Lpowers\@

.Lheader\@:
	lone_steps \cipher, to_header, HEADER_LEN
	.set	VL, 16
	vload	SC_GCM_MASK+16-HEADER_LEN(HASH), T1
.if \ghash
	ghash_key T1
.endif
	vstore	T1, POWERS_END-16(HASH)
	wipe	HASH, SC_POLYVAL_ACC, SC_POLYVAL_ACC+16
	movl	$1, SC_POLYVAL_NPOWERS(HASH)
	movl	$\ghash, SC_POLYVAL_GHASH(HASH)
.Lpowers\@:
	mov	LEN, %rax
	cmp	AAD_LEN, %rax
	cmovb	AAD_LEN, %rax
	make_powers

.Laad\@:
	.set	VL, 16
	vload	SC_POLYVAL_ACC(HASH), LO
	test	AAD_LEN, AAD_LEN
	jz	.Ltext\@
	mov	SC_PROGRESS_AAD(PROGRESS), AAD
	cmp	$SHORT_AAD, AAD_LEN
	ja	.Llong_aad\@
.Laad_block\@:
	crypt_bytes HASH_ONLY, AAD, AAD_LEN
	field_order T0, \ghash
	hash_block POWERS_END-16(HASH)
	advance	16, AAD_LEN, AAD, HASH_ONLY
	ja	.Laad_block\@

.Ltext\@:
	testb	$SC_DECRYPT, FLAGS
	jnz	.Lopen\@
	gcm_bytes \cipher, \ghash, SEAL, SRC, LEN
.Lend\@:
	testb	$SC_FINISH, FLAGS
	jz	.Lpause\@

	/* Both modes hash the same last block, once GHASH's bytes are reversed. */
	load_words SC_PROGRESS_TEXT_BITS, PROGRESS, T0
.if \ghash
	hash_block POWERS_END-16(HASH)
.else
	hash_block SC_GCM_HEADER+16(HASH)
.endif
	field_order LO, \ghash
	vload	SC_GCM_MASK(HASH), T0
	vxor	T0, LO, LO
	vstore	LO, SC_PROGRESS_TAG(PROGRESS)
	.set	VL, WIDEST
	wipe	HASH, (POWERS_END-CHUNK), SC_GCM_HASH_SIZE
	vreturn

.Lpause\@:
	.set	VL, 16
	vstore	LO, SC_POLYVAL_ACC(HASH)
	mov	SC_STREAM_STATE(PROGRESS), STATE
	\cipher\()_store
	vreturn

.Llong_aad\@:
	gcm_bytes \cipher, \ghash, HASH_ONLY, AAD, AAD_LEN
	jmp	.Ltext\@
.Lopen\@:
	gcm_bytes \cipher, \ghash, OPEN, SRC, LEN
	jmp	.Lend\@
.endm
