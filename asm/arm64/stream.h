/* SPDX-License-Identifier: GPL-2.0-only */
/* The tables for the functions that stream.inc defines. */
/* checkpatch-ignore: MULTISTATEMENT_MACRO_USE_DO_WHILE */
#ifndef _SC_ASM_ARM64_STREAM_H
#define _SC_ASM_ARM64_STREAM_H

#include "generic/stream.h"

#define SC_ARM64_NEON(name)						\
	sc_init_fn name##_init_neon;					\
	sc_xor_fn name##_xor_neon;					\
	static const struct sc_stream_impl name##_neon = {		\
		.init = name##_init_neon,				\
		.xor = name##_xor_neon,					\
	}

/* Weaving the hash into one stream gains more than running two. */
#define SC_ARM64_LANES(name, suffix)					\
	sc_init_lanes_fn name##_init_lanes_##suffix;			\
	sc_xor_lanes_fn name##_xor_lanes_##suffix;			\
	static const struct sc_lanes_impl name##_lanes_##suffix = {	\
		.width = 2,						\
		.init = name##_init_lanes_##suffix,			\
		.xor = name##_xor_lanes_##suffix,			\
		.bare_only = true,					\
	}

/* The chunk is that of polyval.inc. */
#define SC_ARM64_CE(name, suffix, two_lanes)				\
	sc_init_fn name##_init_##suffix;				\
	sc_xor_fn name##_xor_##suffix;					\
	sc_xor_hash_fn name##_xor_hash_##suffix;			\
	sc_xor_nmh_fn name##_xor_nmh_##suffix;				\
	static const struct sc_stream_impl name##_##suffix = {		\
		.init = name##_init_##suffix,				\
		.xor = name##_xor_##suffix,				\
		.xor_hash = name##_xor_hash_##suffix,			\
		.xor_nmh = name##_xor_nmh_##suffix,			\
		.chunk = 128,						\
		.lanes = two_lanes,					\
	}

#define SC_ARM64_IMPLS(name)						\
	SC_ARM64_NEON(name);						\
	SC_ARM64_CE(name, ce, NULL);					\
	SC_ARM64_CE(name, sha3, NULL)

#define SC_ARM64_IMPLS_WITH_LANES(name)					\
	SC_ARM64_NEON(name);						\
	SC_ARM64_LANES(name, ce);					\
	SC_ARM64_LANES(name, sha3);					\
	SC_ARM64_CE(name, ce, &name##_lanes_ce);			\
	SC_ARM64_CE(name, sha3, &name##_lanes_sha3)

#endif
