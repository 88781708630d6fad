/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The bare cipher and NMH's loop, for any cipher C that has the macros below.
 * gcm.inc and batch.inc make their functions from the same macros.
 *
 *	C_constants	sets STEP, the bytes in one step's keystream, and loads
 *			the constants
 *	C_init		takes the key and IV to the first state, in registers
 *	C_load		reads the state instead
 *	C_ready		follows either, and prepares a lone stream's steps
 *	C_step n, out	does one step, and hands its keystream to the macro \out,
 *			as text.inc describes
 *	C_realign n	puts the registers back in place after one step or two
 *	C_store		writes the state
 *
 * A step leaves a register's new value wherever an old one has died, so nothing
 * is moved. \n counts the steps since all were in place, as they are again after
 * four. A step may change VL and destroy T0 to T2.
 *
 * Beside LEVEL, one assembler variable holds for a whole function. STREAMS is how
 * many messages run side by side, each in its own block of the registers. Code
 * that treats all blocks alike serves any number.
 *
 * Include vector.inc, text.inc, polyval.inc and nmh.inc first.
 */
#define STATE	%r8
#define HASH	%r9

/* Starts a function. BLOCK_OF_EACH is the VL at which a register has a block of each stream. */
.macro	begin cipher, level, streams=1
	.set	LEVEL, \level
	.set	STREAMS, \streams
.if STREAMS > 1
	.set	BLOCK_OF_EACH, WIDEST
.else
	.set	BLOCK_OF_EACH, 16
.endif
	.set	VL, BLOCK_OF_EACH
	\cipher\()_constants
.endm

/*
 * Loads the block at \offset behind a pointer, for each stream from the \first.
 * \field names the pointer by its place in struct sc_stream. %rdi points to one
 * of those, or to a batch's array. Destroys %rax.
 */
.macro	fetch field, offset, d, first=0
	mov	\field + \first * SC_BATCHED_SIZE(%rdi), %rax
.if STREAMS == 1 && \field != SC_STREAM_KEY
	load_words \offset, %rax, \d
.else
	_move	u, \offset(%rax), %xmm\d
.endif
.irp i, 1, 2, 3
.if \i < BLOCK_OF_EACH / 16
	mov	\field + (\first + \i) * SC_BATCHED_SIZE(%rdi), %rax
.if VL == 32
	vinserti128 $\i, \offset(%rax), %ymm\d, %ymm\d
.else
	vinserti32x4 $\i, \offset(%rax), %zmm\d, %zmm\d
.endif
.endif
.endr
.endm

/* The reverse, for a batch */
.macro	save a, field, offset, first=0
	mov	\field + \first * SC_BATCHED_SIZE(%rdi), %rax
	_move	u, %xmm\a, \offset(%rax)
.irp i, 1, 2, 3
.if \i < VL / 16
	mov	\field + (\first + \i) * SC_BATCHED_SIZE(%rdi), %rax
.if VL == 32
	vextracti128 $\i, %ymm\a, \offset(%rax)
.else
	vextracti32x4 $\i, %zmm\a, \offset(%rax)
.endif
.endif
.endr
.endm

/* Reads or writes the state's blocks, in the order of the generic C. A lone one is at STATE. */
.macro	load_state first, regs:vararg
	.set	.Loffset, 0
.irp reg, \regs
.if STREAMS > 1
	fetch	SC_STREAM_STATE, .Loffset, \reg, \first
.else
	vload	.Loffset(STATE), \reg
.endif
	.set	.Loffset, .Loffset + 16
.endr
.endm

.macro	store_state first, regs:vararg
	.set	.Loffset, 0
.irp reg, \regs
.if STREAMS > 1
	save	\reg, SC_STREAM_STATE, .Loffset, \first
.else
	vstore	\reg, .Loffset(STATE)
.endif
	.set	.Loffset, .Loffset + 16
.endr
.endm

/* d ^= key[offset : offset + 16]. Destroys T0. */
.macro	add_key offset, d, first=0
	fetch	SC_STREAM_KEY, \offset, T0, \first
	vxor	T0, \d, \d
.endm

/* Unrolls the steps that give the keystream from offset \from up to \to. */
.macro	steps cipher, out, from, to
	.set	.Lstep, (\from) / STEP
.rept ((\to) - (\from)) / STEP
	\cipher\()_step .Lstep, \out
	.set	.Lstep, .Lstep + 1
.endr
.endm

/* The same for \bytes from the start, after which it moves the registers back in place */
.macro	lone_steps cipher, out, bytes
	steps	\cipher, \out, 0, \bytes
.if (\bytes) / STEP % 4
	\cipher\()_realign ((\bytes)/STEP)
.endif
.endm

/* Sets VL for the bare cipher's memory, since it keeps out of the 512-bit registers. */
.macro	narrow_vectors bytes
.if LEVEL == AESNI
	.set	VL, 16
.else
	.set	VL, \bytes
.endif
.endm

/*
 * Starts an sc_crypt_fn, with the state in registers and STATE pointing to its
 * room. If this is a message's last call, that room is wiped at once.
 */
.macro	take_state cipher, level
	begin	\cipher, \level
	mov	SC_STREAM_STATE(PROGRESS), STATE
	testb	$SC_START, FLAGS
	jnz	.Lstart\@
	\cipher\()_load
	testb	$SC_FINISH, FLAGS
	jz	.Lready\@
	narrow_vectors 32
	wipe	STATE, 0, SC_STATE_LAST+STEP
	jmp	.Lready\@
.Lstart\@:
	.set	VL, 16
	\cipher\()_init
.Lready\@:
	\cipher\()_ready
.endm

/* An output for a step that is not used up */
.macro	to_last a, b, at
	vxor	\a, \b, T2
	vstore	T2, SC_STATE_LAST+\at(STATE)
.endm

/* The sc_crypt_fn of a bare cipher */
.macro	bare cipher, level
	take_state \cipher, \level

	/* In each loop LEN is one turn short, so that a borrow ends the loop. */
	sub	$4 * STEP, LEN
	jb	.Lrest\@
	.balign	32
.Lfour\@:
	steps	\cipher, to_text, 0, 4*STEP
	advance	4*STEP
	jae	.Lfour\@
.Lrest\@:
	add	$3 * STEP, LEN			// now one step short
	jnc	.Ltail\@
.Lone\@:
	lone_steps \cipher, to_text, STEP
	advance	STEP
	jae	.Lone\@
.Ltail\@:
	add	$STEP, LEN			// now the bytes that are left
	jz	.Lend\@
	lone_steps \cipher, to_last, STEP
	narrow_vectors STEP
	lea	SC_STATE_LAST(STATE), %r9
	xor_from_memory %r9
	testb	$SC_FINISH, FLAGS
	jz	.Lstore\@
	wipe	STATE, SC_STATE_LAST, SC_STATE_LAST+STEP
.Lend\@:
	testb	$SC_FINISH, FLAGS
	jnz	.Ldone\@
.Lstore\@:
	\cipher\()_store
.Ldone\@:
	vreturn
.endm

/* An output for a step, into the keys of the struct sc_nmh at HASH */
.macro	to_nmh_keys a, b, at
	vxor	\a, \b, T2
	vstore	T2, SC_NMH_KEYS+\at(HASH)
.endm

/*
 * nmh->keys has two slots of CHUNK bytes. This fills one, which serves half a
 * chunk of text, since NMH takes two blocks of keystream for each of text.
 */
.macro	nmh_draw cipher, slot
	steps	\cipher, to_nmh_keys, (\slot*CHUNK), ((\slot+1)*CHUNK)
.endm

/* Spends a slot on the half chunk of text that is \at half chunks from SRC. */
.macro	nmh_spend slot, at
	.set	VL, WIDEST
	.set	.Ltext_at, \at * CHUNK / 2
	.set	.Lkeys_at, SC_NMH_KEYS + \slot * CHUNK
	nmh_vectors 1, DST, SRC, .Ltext_at, HASH, .Lkeys_at
.endm

/*
 * An sc_xor_nmh_fn, whose unit is CHUNK. It is only for levels at which the cipher
 * leaves nmh.inc's registers free.
 *
 * The keystream is stored a step at a time and loaded a vector at a time, and a
 * load that spans recent stores stalls. Ciphers with short steps are slow enough
 * to hide that. For the others, one slot is spent while the next is drawn.
 */
.macro	xor_nmh cipher, level
	mov	%r9d, %r10d			// decrypt
	mov	%r8, HASH
	mov	%rdi, STATE
	begin	\cipher, \level
	\cipher\()_load
	\cipher\()_ready
	nmh_start 1, %r10b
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
	advance	.Lbytes
	jnz	.Lfirst\@
	nmh_spend slot=1, at=-1
.else
	.set	.Lbytes, CHUNK / 2
	.balign	32
.Lhalf\@:
	nmh_draw \cipher, slot=0
	nmh_spend slot=0, at=0
	advance	.Lbytes
	jnz	.Lhalf\@
.endif
	nmh_finish HASH
	\cipher\()_store
	vreturn
.endm
