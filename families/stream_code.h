/* SPDX-License-Identifier: GPL-2.0-only */
/* checkpatch-ignore: MULTISTATEMENT_MACRO_USE_DO_WHILE MACRO_ARG_UNUSED COMPLEX_MACRO TRAILING_SEMICOLON */
/*
 * Makes a stream cipher's &struct sc_code for each mode. The sc_crypt_fn of an
 * algorithm at one level is named after both, as in lolmini_gcm_avx2. It is either
 * assembly, or one of the inline functions in modes/, which these macros expand.
 */
#ifndef _SC_FAMILIES_STREAM_CODE_H
#define _SC_FAMILIES_STREAM_CODE_H

#include "modes/gcm.h"
#include "modes/nmh.h"

/* Declares the bytes in a cipher's registers, and in one step of its keystream. */
#define SC_CIPHER_SIZES(cipher, state_size, step)					\
	enum { cipher##_state_size = state_size, cipher##_step = step };		\
	static_assert((state_size) >= 16 && (state_size) <= SC_MAX_STATE_SIZE &&	\
		      (state_size) % 8 == 0,						\
		      "the state must be whole words, from 16 to SC_MAX_STATE_SIZE bytes"); \
	static_assert((step) >= 16 && (step) <= SC_MAX_STEP && !((step) & ((step) - 1)), \
		      "the step must be a power of two from 16 to SC_MAX_STEP")

#define SC_CRYPT_FN(name)	void name(struct sc_progress *p, u8 *dst, const u8 *src, size_t len)

/* Defines <cipher>_generic from <cipher>_init_generic and <cipher>_xor_generic. */
#define SC_BARE_IN_C(cipher)								\
	sc_crypt_fn cipher##_generic;							\
	SC_CRYPT_FN(cipher##_generic)							\
	{										\
		sc_bare_crypt(p, dst, src, len, cipher##_init_generic,			\
			      cipher##_xor_generic, cipher##_state_size + cipher##_step); \
	}

/* Defines <name>_<level> from <cipher>_<level> and a @hash. */
#define SC_GCM_IN_C(name, cipher, level, kind, hash)					\
	static SC_CRYPT_FN(name##_##level)						\
	{										\
		static_assert((kind) == SC_X4_GCM ? cipher##_step == SC_X4_STEP :	\
			      cipher##_step <= ((kind) == SC_GCM ? 32 : 16),		\
			      "the mode's header must be whole steps of the cipher");	\
		sc_gcm_crypt(p, dst, src, len, kind, cipher##_##level, hash);		\
	}

/* Defines <cipher>_nmh_<level>. The last arguments are those of a woven loop, if any. */
#define SC_NMH_IN_C(cipher, level, hash_level, ...)					\
	static SC_CRYPT_FN(cipher##_nmh_##level)					\
	{										\
		static_assert(cipher##_step <= 32, "NMH's header must be whole steps");	\
		sc_nmh_crypt(p, dst, src, len, (struct sc_nmh_parts){			\
			cipher##_##level, sc_nmh_hash_##hash_level,			\
			sc_nmh_crypt_##hash_level, __VA_ARGS__ });			\
	}

/* Defines <name>_code. The last arguments may be SC_ARCH_LEVELS() and SC_BATCHES(). */
#define SC_CODE(name, cipher, ...)							\
	const struct sc_code name##_code = {						\
		cipher##_state_size, cipher##_step,					\
		.crypt[SC_GENERIC] = name##_generic, __VA_ARGS__			\
	}

#define SC_BATCHES(...)									\
	.batches = (const struct sc_batch_code []){ __VA_ARGS__ },			\
	.batch_count = sizeof((struct sc_batch_code []){ __VA_ARGS__ }) /		\
		       sizeof(struct sc_batch_code)

#define SC_WOVEN_NMH(cipher, level, hash_level, unit)					\
	sc_xor_nmh_fn cipher##_xor_nmh_##level;						\
	SC_NMH_IN_C(cipher, level, hash_level, cipher##_xor_nmh_##level, unit)

/* What LOL and SNOW have on this architecture. A cipher in C alone needs none of it. */
#if defined(SC_X86)
#define SC_ARCH_LEVELS(name)	.crypt[SC_AESNI] = name##_aesni, .crypt[SC_AVX2] = name##_avx2, \
				.crypt[SC_AVX512] = name##_avx512,
#define SC_ARCH_BARE(name)	sc_crypt_fn name##_aesni, name##_avx2, name##_avx512;	\
				sc_batch_fn name##_batch2_avx2, name##_batch4_avx512;
#define SC_ARCH_GCM(name, cipher, kind, hash)	SC_ARCH_BARE(name)
#define SC_ARCH_NMH(cipher)	SC_NMH_IN_C(cipher, aesni, aesni)			\
				SC_WOVEN_NMH(cipher, avx2, avx2, 128)			\
				SC_WOVEN_NMH(cipher, avx512, avx512, 256)
#define SC_ARCH_BATCHES(name, ...)							\
	SC_BATCHES({ SC_AVX2, 2, name##_batch2_avx2 },					\
		   { SC_AVX512, 4, name##_batch4_avx512 }, __VA_ARGS__)
#define SC_ARCH_GCM_BATCHES(name)	SC_BATCHES({ SC_AVX512, 4, name##_batch4_avx512 })
#elif defined(SC_ARM64)
#define SC_ARCH_LEVELS(name)	.crypt[SC_NEON] = name##_neon, .crypt[SC_CE] = name##_ce, \
				.crypt[SC_CE_SHA3] = name##_sha3,
#define SC_ARCH_BARE(name)	sc_crypt_fn name##_neon, name##_ce, name##_sha3;
#define SC_ARCH_GCM(name, cipher, kind, hash)						\
				sc_crypt_fn name##_ce, name##_sha3;			\
				SC_GCM_IN_C(name, cipher, neon, kind, hash##_neon)
#define SC_ARCH_NMH(cipher)	SC_NMH_IN_C(cipher, neon, neon)				\
				SC_WOVEN_NMH(cipher, ce, ce, SC_NMH_PAIR)		\
				SC_WOVEN_NMH(cipher, sha3, ce, SC_NMH_PAIR)
#define SC_ARCH_BATCHES(name, ...)
#define SC_ARCH_GCM_BATCHES(name)
#else
#define SC_ARCH_LEVELS(name)
#define SC_ARCH_BARE(name)
#define SC_ARCH_GCM(name, cipher, kind, hash)
#define SC_ARCH_NMH(cipher)
#define SC_ARCH_BATCHES(name, ...)
#define SC_ARCH_GCM_BATCHES(name)
#endif

/* Each of these defines one mode's code at every level. A bare cipher may add batches. */
#define SC_BARE_CODE(cipher, ...)							\
	SC_BARE_IN_C(cipher)								\
	SC_ARCH_BARE(cipher)								\
	SC_CODE(cipher, cipher, SC_ARCH_LEVELS(cipher) __VA_ARGS__)

#define SC_GCM_CODE(name, cipher, kind)							\
	SC_GCM_IN_C(name, cipher, generic, kind, sc_polyval_generic)			\
	SC_ARCH_GCM(name, cipher, kind, sc_polyval)					\
	SC_CODE(name, cipher, SC_ARCH_LEVELS(name) SC_ARCH_GCM_BATCHES(name))

#define SC_NMH_CODE(cipher)								\
	SC_NMH_IN_C(cipher, generic, generic)						\
	SC_ARCH_NMH(cipher)								\
	SC_CODE(cipher##_nmh, cipher, SC_ARCH_LEVELS(cipher##_nmh))

#endif
