/* SPDX-License-Identifier: GPL-2.0-only */
/* Truth tables for "vpternlog $table, a, b, d", which sets d to a function of all three. */
#ifndef _SC_ASM_X86_TERNLOG_H
#define _SC_ASM_X86_TERNLOG_H

#define TERN_XOR3	0x96	/* d ^ a ^ b */
#define TERN_XOR_AND	0x78	/* d ^ (a & b) */
#define TERN_XOR_ANDN	0xd2	/* d ^ (a & ~b) */
#define TERN_B_XOR_ANDN	0xc6	/* b ^ (a & ~d) */
#define TERN_MAJORITY	0xe8	/* (a & b) | (a & d) | (b & d) */
#define TERN_TAKE	0xd8	/* a ? b : d, so d takes the bits of b that the mask a marks */
#define TERN_KEEP	0xe4	/* a ? d : b, so d keeps those bits and takes the rest */
#define TERN_ONES	0xff

#endif
