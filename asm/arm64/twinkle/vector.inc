/* SPDX-License-Identifier: GPL-2.0-only */
/* Assembly, not C. */
/* checkpatch-ignore: SPACING */
/* Vector operations for Twinkle, on NEON registers given by number. */

.macro vmove r, x
	mov	v\r\().16b, v\x\().16b
.endm

.macro bytewise insn, r, x, y
	\insn	v\r\().16b, v\x\().16b, v\y\().16b
.endm

.macro vxor r, x, y
	bytewise eor, \r, \x, \y
.endm

.macro vor r, x, y
	bytewise orr, \r, \x, \y
.endm

.macro vand r, x, y
	bytewise and, \r, \x, \y
.endm

.macro vandn r, x, y
	bytewise bic, \r, \x, \y
.endm

/* r ^= x ^ y */
.macro vxor3 r, x, y
	vxor	\r, \r, \x
	vxor	\r, \r, \y
.endm

.macro vshuffle r, x, indices
	tbl	v\r\().16b, {v\x\().16b}, v\indices\().16b
.endm

.macro sbox regs:vararg
	sbox_gates \regs
.endm

/* vswapbits keeps its masks in v30 and v31 and clobbers v28 and v29. */
.macro swapbits_masks
	movi	v30.16b, #0x55
	movi	v31.16b, #0x33
.endm

.macro swapbits_with x, y, n, mask
	ushr	v28.16b, v\x\().16b, #\n
	shl	v29.16b, v\y\().16b, #\n
	bytewise bit, \y, 28, \mask
	bytewise bif, \x, 29, \mask
.endm

.macro vswapbits x, y, n
.if \n == 1
	swapbits_with \x, \y, 1, 30
.elseif \n == 2
	swapbits_with \x, \y, 2, 31
.else
	vmove	28, \x
	sli	v\x\().16b, v\y\().16b, #4
	sri	v\y\().16b, v28.16b, #4
.endif
.endm

.macro address_of reg, symbol
	adrp	\reg, \symbol
	add	\reg, \reg, :lo12:\symbol
.endm
