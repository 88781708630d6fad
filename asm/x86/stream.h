/* SPDX-License-Identifier: GPL-2.0-only */
/* checkpatch-ignore: MULTISTATEMENT_MACRO_USE_DO_WHILE */
/* The tables for the functions that stream.inc defines. */
#ifndef _SC_ASM_X86_STREAM_H
#define _SC_ASM_X86_STREAM_H

#include "generic/stream.h"

#define SC_X86_LANES(name, n, ...)					\
	sc_init_lanes_fn name##_init_x##n;				\
	sc_xor_lanes_fn name##_xor_x##n;				\
	sc_whole_lanes_fn name##_whole_x##n;				\
	static const struct sc_lanes_impl name##_x##n = {		\
		.width = n,						\
		.init = name##_init_x##n,				\
		.xor = name##_xor_x##n,					\
		.whole = name##_whole_x##n,				\
		__VA_ARGS__						\
	}

/* What every cipher has: two lanes of AVX2 and four of AVX-512 */
#define SC_X86_COMMON_LANES(name)					\
	sc_xor_hash_lanes_fn name##_xor_hash_x4;			\
	SC_X86_LANES(name, 2);						\
	SC_X86_LANES(name, 4, .xor_hash = name##_xor_hash_x4)

/* A chunk is four vectors of @width bytes. */
#define SC_X86_IMPL(name, suffix, width, ...)				\
	sc_init_fn name##_init_##suffix;				\
	sc_xor_fn name##_xor_##suffix;					\
	sc_xor_hash_fn name##_xor_hash_##suffix;			\
	static const struct sc_stream_impl name##_##suffix = {		\
		.init = name##_init_##suffix,				\
		.xor = name##_xor_##suffix,				\
		.xor_hash = name##_xor_hash_##suffix,			\
		.chunk = 4 * (width),					\
		__VA_ARGS__						\
	}

#define SC_X86_IMPLS(name, avx512_lanes)				\
	sc_xor_nmh_fn name##_xor_nmh_avx2, name##_xor_nmh_avx512;	\
	SC_X86_IMPL(name, aesni, 16);					\
	SC_X86_IMPL(name, avx2, 32, .xor_nmh = name##_xor_nmh_avx2,	\
		    .lanes = &name##_x2);				\
	SC_X86_IMPL(name, avx512, 64, .xor_nmh = name##_xor_nmh_avx512,	\
		    .lanes = &name##_x##avx512_lanes)

#endif
