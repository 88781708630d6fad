/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The functions of generic/stream.h, for any cipher C that has these macros:
 *
 *	C_setup		sets STEP, and VL if need be, and loads the constants
 *	C_init		takes the key and IV to the first state, in registers
 *	C_load, C_store	read and write the state
 *	C_step		does one step, and hands each part of its output to "emit"
 *	C_realign	puts the registers back in place after a step of phase 0
 *
 * A step leaves a register's new value wherever an old one has died, so nothing
 * is moved, and after four steps all are back in place. Beside LEVEL and VL,
 * these assembler variables tell a step where it stands:
 *
 *	STEP	the bytes of keystream that one step gives a stream
 *	PHASE	how many steps have gone before, modulo 4
 *	OFFSET	how many bytes they gave since the top of the loop
 *	SINK	where the keystream goes: one of TO_* below
 *	LANES	how many streams run side by side, each in its own block of the
 *		registers. Code that treats all blocks alike serves any number.
 *	GROUP	for eight lanes, which four the registers in hand belong to
 *
 * vector.inc has the map of the vector registers. %rax is scratch.
 */
#include "asm/x86/vector.inc"
#include "asm/x86/polyval.inc"
#include "asm/x86/nmh.inc"
#include "generic/stream.h"

/* The arguments, by the prototypes below */
#define STATE		%rdi
#define DST		%rsi
#define SRC		%rdx
#define LEN		%rcx
#define LEN_8		%cl
#define HASH		%r8
#define HASH_SRC	%r9
#define NMH_DECRYPT	%r9b
#define INIT_KEY	%rsi
#define INIT_IV		%rdx
#define INIT_IV_TAIL	%rcx
#define LANE_ARRAY	%rdi	/* in place of all those, if there are lanes */

/* Values of SINK */
#define TO_TEXT		0	/* XORed with SRC into DST */
#define TO_LAST		1	/* to SC_STATE_LAST, for a step that is not used up */
#define TO_LANES	2	/* into the PENDING registers */
#define TO_INIT		3	/* back to the cipher, which is initialising */
#define TO_KEYS		4	/* into the keys of the struct sc_nmh at HASH */

/*
 * A step of lanes gives one block of each lane, but text is read a vector of one
 * lane at a time. So the keystream waits here until there is a square of blocks
 * to transpose: 4 by 4 for each group, or with AVX2, 2 by 2. AVX2 has no hash
 * beside its lanes, and takes the hash's registers.
 */
#define PENDING0	16
#define PENDING1	17
#define PENDING2	18
#define PENDING3	19
#define PENDING4	20
#define PENDING5	21
#define PENDING6	22
#define PENDING7	23
#define AVX2_PENDING0	LO
#define AVX2_PENDING1	MID

/*
 * Loads the block at \offset behind a pointer, for each stream. \field names the
 * pointer by its place in struct sc_lane; a lone stream has it as an argument.
 */
.macro	fetch field, offset, d
.if LANES > 1
	mov	\field + GROUP * 4 * SC_LANE_SIZE(LANE_ARRAY), %rax
	_move	u, \offset(%rax), %xmm\d
.irp i, 1, 2, 3
.if \i < VL / 16
	mov	\field + (GROUP * 4 + \i) * SC_LANE_SIZE(LANE_ARRAY), %rax
.if VL == 32
	vinserti128 $\i, \offset(%rax), %ymm\d, %ymm\d
.else
	vinserti32x4 $\i, \offset(%rax), %zmm\d, %zmm\d
.endif
.endif
.endr
.elseif \field == SC_LANE_STATE
	vload	\offset(STATE), \d
.elseif \field == SC_LANE_KEY
	vload	\offset(INIT_KEY), \d
.elseif \field == SC_LANE_IV
	vload	\offset(INIT_IV), \d
.else
	vload	\offset(INIT_IV_TAIL), \d
.endif
.endm

/* The reverse. A lone stream writes only to its state. */
.macro	save a, field, offset
.if LANES > 1
	mov	\field + GROUP * 4 * SC_LANE_SIZE(LANE_ARRAY), %rax
	_move	u, %xmm\a, \offset(%rax)
.irp i, 1, 2, 3
.if \i < VL / 16
	mov	\field + (GROUP * 4 + \i) * SC_LANE_SIZE(LANE_ARRAY), %rax
.if VL == 32
	vextracti128 $\i, %ymm\a, \offset(%rax)
.else
	vextracti32x4 $\i, %zmm\a, \offset(%rax)
.endif
.endif
.endr
.else
	vstore	\a, \offset(STATE)
.endif
.endm

/* Reads or writes the state's blocks, in the order of the generic C. */
.macro	load_state regs:vararg
	.set	.Loffset, 0
.irp reg, \regs
	fetch	SC_LANE_STATE, .Loffset, \reg
	.set	.Loffset, .Loffset + 16
.endr
.endm

.macro	store_state regs:vararg
	.set	.Loffset, 0
.irp reg, \regs
	save	\reg, SC_LANE_STATE, .Loffset
	.set	.Loffset, .Loffset + 16
.endr
.endm

/*
 * The state's blocks at offsets \low and \high, as one ymm register. They were
 * stored singly, and a load that spans two recent stores stalls, so it takes two.
 */
.macro	wide_load low, high, d
	vmovdqu	\low(STATE), %xmm\d
	vinserti128 $1, \high(STATE), %ymm\d, %ymm\d
.endm

.macro	wide_store a, low, high
	vmovdqu	%xmm\a, \low(STATE)
	vextracti128 $1, %ymm\a, \high(STATE)
.endm

/* d ^= key[offset : offset + 16]. Destroys T0. */
.macro	add_key offset, d
	fetch	SC_LANE_KEY, \offset, T0
	vxor	T0, \d, \d
.endm

/*
 * Sends a ^ b, the keystream from byte \at of this step, to the SINK; TO_INIT
 * leaves it in \z. The others may destroy T2. \a should be the one ready last.
 */
.macro	emit a, b, at=0, z=T2
.if SINK == TO_TEXT
	vload	OFFSET+\at(SRC), T2
	vxor3	\b, \a, T2
	vstore	T2, OFFSET+\at(DST)
.elseif SINK == TO_LAST
	vxor	\a, \b, T2
	vstore	T2, SC_STATE_LAST+\at(STATE)
.elseif SINK == TO_KEYS
	vxor	\a, \b, T2
	vstore	T2, SC_NMH_KEYS+OFFSET+\at(HASH)
.elseif SINK == TO_INIT
	vxor	\a, \b, \z
.else
	.set	.Lblock_in_vector, (OFFSET + \at) % VL / 16
.if VL == 32
	.set	.Lpending, AVX2_PENDING0 + .Lblock_in_vector
.else
	.set	.Lpending, PENDING0 + 4 * GROUP + .Lblock_in_vector
.endif
	/* A register's name is made from digits, so find the digits of that sum. */
.irp reg, AVX2_PENDING0, AVX2_PENDING1, PENDING0, PENDING1, PENDING2, PENDING3, \
	  PENDING4, PENDING5, PENDING6, PENDING7
.if \reg == .Lpending
	vxor	\a, \b, \reg
.endif
.endr
.endif
.endm

/* Starts a function: sets every variable, and loads the cipher's constants. */
.macro	begin cipher, level, lanes, sink
	.set	LEVEL, \level
	.set	LANES, \lanes
	.set	SINK, \sink
	.set	GROUP, 0
	.set	OFFSET, 0
	.set	PHASE, 0
	.set	VL, 16
.if LANES > 1
	.set	VL, WIDEST
.endif
	\cipher\()_setup
	.set	CIPHER_VL, VL			// a hash between steps changes VL
.endm

/* Ends one: saves the state and returns. */
.macro	finish cipher
	.set	VL, CIPHER_VL
	\cipher\()_store
	vreturn
.endm

/* Unrolls steps until OFFSET reaches \end. */
.macro	steps cipher, end
.rept (\end - OFFSET) / STEP
	.set	VL, CIPHER_VL
	\cipher\()_step
	.set	OFFSET, OFFSET + STEP
	.set	PHASE, (PHASE + 1) % 4
.endr
.endm

/* One step that leaves the registers in place, at the cost of moving them */
.macro	lone_step cipher
	.set	OFFSET, 0
	.set	PHASE, 0
	steps	\cipher, STEP
	.set	VL, CIPHER_VL
	\cipher\()_realign
.endm

/*
 * \count initialisation steps, an even number, as a loop. The steps that are
 * used here have their registers back in place after two. Destroys %eax.
 */
.macro	init_steps cipher, count
	mov	$\count / 2, %eax
.Lloop\@:
.irp phase, 0, 1
	.set	PHASE, \phase
	\cipher\()_step
.endr
	dec	%eax
	jnz	.Lloop\@
.endm

/* Moves past \bytes of text, and jumps to \loop if any is left. */
.macro	advance bytes, loop
	add	$\bytes, SRC
	add	$\bytes, DST
	sub	$\bytes, LEN
	jnz	\loop
.endm

/*
 * void C_init_LEVEL(void *state, const u8 *key, const u8 *iv, const u8 *iv_tail);
 * void C_init_xLANES(const struct sc_lane *lanes);
 *
 * Writes the first state of one stream, or of each lane. The key has 32 bytes,
 * and iv and iv_tail 16 each.
 */
.macro	stream_init cipher, level, lanes=1
	begin	\cipher, \level, \lanes, TO_INIT
	\cipher\()_init
	finish	\cipher
.endm

/* XORs LEN bytes, fewer than STEP, with the last output. Touches no text past them. */
.macro	xor_tail
.if LEVEL == AVX512
	.set	VL, STEP
	first_bytes LEN
	vload_masked (SRC), T0
	vmem	pxord, SC_STATE_LAST(STATE), T0, T0
	vstore_masked T0, (DST)
.else
	/* From the end: bytes until LEN is a multiple of 8, and then words */
.Lbyte\@:
	test	$7, LEN_8
	jz	.Lword\@
	movzbl	-1(SRC, LEN), %eax
	xor	SC_STATE_LAST - 1(STATE, LEN), %al
	mov	%al, -1(DST, LEN)
	dec	LEN
	jmp	.Lbyte\@
.Lnext\@:
	mov	(SRC, LEN), %rax
	xor	SC_STATE_LAST(STATE, LEN), %rax
	mov	%rax, (DST, LEN)
.Lword\@:
	sub	$8, LEN
	jae	.Lnext\@
	xor	%eax, %eax			// leave no text behind
.endif
.endm

/*
 * void C_xor_LEVEL(void *state, u8 *dst, const u8 *src, size_t len);
 *
 * XORs len bytes, at least one, with the output of fresh steps. If len ends
 * inside a step, that step's whole output is left at SC_STATE_LAST. dst is src
 * or does not overlap it.
 */
.macro	stream_xor cipher, level
	begin	\cipher, \level, 1, TO_TEXT
	\cipher\()_load

	/* In each loop LEN is one turn short, so that a borrow ends the loop. */
	sub	$4 * STEP, LEN
	jb	.Lrest\@
	.balign	32
.Lfour\@:
	steps	\cipher, 4*STEP
	add	$4 * STEP, SRC
	add	$4 * STEP, DST
	sub	$4 * STEP, LEN
	jae	.Lfour\@
.Lrest\@:
	add	$3 * STEP, LEN			// now one step short
	jnc	.Ltail\@
.Lone\@:
	lone_step \cipher
	add	$STEP, SRC
	add	$STEP, DST
	sub	$STEP, LEN
	jae	.Lone\@
.Ltail\@:
	add	$STEP, LEN			// now the bytes that are left
	jz	.Ldone\@
	.set	SINK, TO_LAST
	lone_step \cipher
	xor_tail
.Ldone\@:
	finish	\cipher
.endm

/*
 * void C_xor_hash_LEVEL(struct streamcrypt_state *state, u8 *dst, const u8 *src,
 *			 size_t len, struct sc_polyval *hash, const u8 *hash_src);
 *
 * XORs len bytes, a nonzero multiple of CHUNK, and hashes as many at hash_src.
 * That is src when opening, and one chunk behind dst when sealing.
 *
 * Each step waits for the one before, which leaves execution ports idle, so the
 * hash goes between the steps. Opening may be in place: each vector is hashed
 * before the steps that overwrite it.
 */
.macro	stream_xor_hash cipher, level
	.set	LEVEL, \level
	powers_for_vector HASH
	powers_for_chunk HASH
	hash_load HASH
	begin	\cipher, \level, 1, TO_TEXT
	\cipher\()_load
	.balign	32
.Lchunk\@:
.irp i, 0, 1, 2, 3
	hash_vector HASH, HASH_SRC, \i
	/* The whole steps within the vectors that have been hashed */
	.set	.Lend, (\i + 1) * WIDEST / STEP * STEP
	steps	\cipher, .Lend
.endr
	.set	.Lbytes, CHUNK
	add	$.Lbytes, HASH_SRC
	advance	.Lbytes, .Lchunk\@
	hash_store HASH
	finish	\cipher
.endm

/*
 * nmh->keys has two slots of CHUNK bytes. This fills one, which serves half a
 * chunk of text, since NMH takes two blocks of keystream for each of text.
 */
.macro	nmh_draw cipher, slot
	.set	OFFSET, \slot * CHUNK
	.set	.Lend, OFFSET + CHUNK
	steps	\cipher, .Lend
.endm

/* Spends a slot on the half chunk of text that is \at half chunks from SRC. */
.macro	nmh_spend slot, at
	.set	VL, WIDEST
	.set	.Ltext, \at * CHUNK / 2
	.set	.Lkeys, SC_NMH_KEYS + \slot * CHUNK
	nmh_vectors 1, DST, SRC, .Ltext, HASH, .Lkeys
.endm

/*
 * void C_xor_nmh_LEVEL(struct streamcrypt_state *state, u8 *dst, const u8 *src,
 *			size_t len, struct sc_nmh *nmh, bool decrypt);
 *
 * Encrypts or decrypts len bytes, a nonzero multiple of CHUNK, and adds their
 * plaintext to NMH's sum. Only for levels at which the cipher leaves nmh.inc's
 * registers free.
 *
 * The keystream is stored a step at a time and loaded a vector at a time, and a
 * load that spans recent stores stalls. Ciphers with short steps are slow enough
 * to hide that. For the others, one slot is spent while the next is drawn.
 */
.macro	stream_xor_nmh cipher, level
	.set	LEVEL, \level
	nmh_start 1, NMH_DECRYPT
	begin	\cipher, \level, 1, TO_KEYS
	\cipher\()_load
.if LEVEL == AVX512 && STEP == 32
	.set	.Lbytes, CHUNK
	nmh_draw \cipher, slot=0
	jmp	.Lsecond\@
	.balign	32
.Lfirst\@:
	nmh_draw \cipher, slot=0
	nmh_spend slot=1, at=-1
.Lsecond\@:
	nmh_draw \cipher, slot=1
	nmh_spend slot=0, at=0
	advance	.Lbytes, .Lfirst\@
	nmh_spend slot=1, at=-1
.else
	.set	.Lbytes, CHUNK / 2
	.balign	32
.Lhalf\@:
	nmh_draw \cipher, slot=0
	nmh_spend slot=0, at=0
	advance	.Lbytes, .Lhalf\@
.endif
	nmh_finish HASH
	finish	\cipher
.endm

/* One level's functions. \init names the macros that initialise, \cipher the rest. */
#define STREAM_FUNCS(name, suffix, level, init, cipher)				\
	SC_FUNC(name##_init_##suffix, stream_init init, level);			\
	SC_FUNC(name##_xor_##suffix, stream_xor cipher, level);			\
	SC_FUNC(name##_xor_hash_##suffix, stream_xor_hash cipher, level)

#define NMH_FUNC(name, suffix, level, cipher) \
	SC_FUNC(name##_xor_nmh_##suffix, stream_xor_nmh cipher, level)
