/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Unwind tables, with which a debugger or a profiler finds the caller of one of our
 * functions. Only libstreamcrypt has them: the kernel unwinds in its own way.
 *
 * A function that leaves the stack pointer and its caller's registers alone needs
 * nothing from here. Any other says what it did, straight after each instruction
 * that did it. The test userspace_unwind compares the tables with the code.
 */
#ifndef _SC_ASM_COMMON_UNWIND_INC
#define _SC_ASM_COMMON_UNWIND_INC

/* Wraps any of the assembler's .cfi directives. */
#ifdef SC_UNWIND
#define CFI(...)	__VA_ARGS__
#else
#define CFI(...)
#endif

/* The stack has just grown by this many bytes, or shrunk if they are negative. */
#define CFI_STACK(bytes)	CFI(.cfi_adjust_cfa_offset bytes)

#ifdef __x86_64__
/* Push and pop a register whose value the caller expects back: rbx, rbp, or r12 to r15. */
#define SAVE_REG(reg)		push reg; CFI_STACK(8); CFI(.cfi_rel_offset reg, 0)
#define RESTORE_REG(reg)	pop reg; CFI_STACK(-8); CFI(.cfi_restore reg)
#endif

#endif
