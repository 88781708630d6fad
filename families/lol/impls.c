// SPDX-License-Identifier: GPL-2.0-only
/* checkpatch-ignore: MULTISTATEMENT_MACRO_USE_DO_WHILE */
/* LOL's code at each level. */
#include "families/lol/lol.h"
#include "families/stream_impls.h"
#include "generic/lol_x4.h"

/* The four lanes of one message; @hash is the suffix of their GHASH. */
#define X4_IMPL(suffix, hash, ...)					\
	sc_init_fn loldouble_x4_init_##suffix;				\
	sc_xor_fn loldouble_x4_xor_##suffix;				\
	sc_x4_ghash_fn loldouble_x4_ghash_##hash;			\
	static const struct sc_x4_impl x4_##suffix = {			\
		.stream.init = loldouble_x4_init_##suffix,		\
		.stream.xor = loldouble_x4_xor_##suffix,		\
		.ghash = loldouble_x4_ghash_##hash,			\
		__VA_ARGS__						\
	}

/* The same, at a level that hashes between the cipher's steps */
#define X4_WOVEN_IMPL(suffix, hash, ...)				\
	sc_x4_crypt_fn loldouble_x4_seal_##suffix, loldouble_x4_open_##suffix; \
	X4_IMPL(suffix, hash, .seal = loldouble_x4_seal_##suffix,	\
		.open = loldouble_x4_open_##suffix, __VA_ARGS__)

static const struct sc_x4_impl x4_generic = {
	.stream.init = loldouble_x4_init_generic,
	.stream.xor = loldouble_x4_xor_generic,
	.ghash = sc_x4_ghash_generic,
};

#if defined(SC_X86)
SC_X86_COMMON_LANES(lolmini);
SC_X86_LANES(lolmini, 8, .narrower = &lolmini_x4);
SC_X86_IMPLS(lolmini, 8);

SC_X86_COMMON_LANES(loldouble);
SC_X86_IMPLS(loldouble, 4);

sc_fused_fn loldouble_x4_fused_avx512;
sc_x4_fused_fn loldouble_x4_seal_fused_avx512, loldouble_x4_open_fused_avx512;

X4_WOVEN_IMPL(aesni, aesni);
X4_WOVEN_IMPL(avx2, avx2);
X4_IMPL(avx512, avx512, .stream.fused = loldouble_x4_fused_avx512,
	.seal_fused = loldouble_x4_seal_fused_avx512,
	.open_fused = loldouble_x4_open_fused_avx512);
#elif defined(SC_ARM64)
SC_ARM64_IMPLS_WITH_LANES(lolmini);
SC_ARM64_IMPLS(loldouble);

X4_IMPL(neon, neon);
X4_WOVEN_IMPL(ce, ce);
X4_WOVEN_IMPL(sha3, ce);
#endif

SC_IMPLS(lolmini);
SC_IMPLS(loldouble);

const struct sc_stream_impl *loldouble_x4_impls[SC_LEVELS] __ro_after_init = {
	[SC_GENERIC] = &x4_generic.stream,
};

static void find_x4_impls(void)
{
#if defined(SC_X86)
	loldouble_x4_impls[SC_AESNI] = &x4_aesni.stream;
	loldouble_x4_impls[SC_AVX2] = sc_cpu_has_vaes() ? &x4_avx2.stream : NULL;
	loldouble_x4_impls[SC_AVX512] = &x4_avx512.stream;
#elif defined(SC_ARM64)
	loldouble_x4_impls[SC_NEON] = &x4_neon.stream;
	loldouble_x4_impls[SC_CE] = cpu_have_named_feature(SHA3) ?
				    &x4_sha3.stream : &x4_ce.stream;
#endif
}

struct sc_hbsh_impl lol_hbsh_impls[SC_LEVELS] __ro_after_init;

#if defined(SC_X86)
sc_xor_rows_fn loldouble_x4_xor_rows_aesni, loldouble_x4_xor_rows_avx2;
sc_xor_rows_fn loldouble_x4_xor_rows_avx512;
sc_hbsh_sector_fn loldouble_x4_encrypt_sector_avx512, loldouble_x4_decrypt_sector_avx512;
#elif defined(SC_ARM64)
sc_xor_rows_fn loldouble_x4_xor_rows_ce, loldouble_x4_xor_rows_sha3;
#endif

static void find_hbsh_impls(void)
{
#if defined(SC_X86)
	lol_hbsh_impls[SC_AESNI].xor_rows = loldouble_x4_xor_rows_aesni;
	lol_hbsh_impls[SC_AVX2].xor_rows = loldouble_x4_xor_rows_avx2;
	lol_hbsh_impls[SC_AVX512] = (struct sc_hbsh_impl){
		.xor_rows = loldouble_x4_xor_rows_avx512,
		.encrypt_sector = loldouble_x4_encrypt_sector_avx512,
		.decrypt_sector = loldouble_x4_decrypt_sector_avx512,
	};
#elif defined(SC_ARM64)
	lol_hbsh_impls[SC_CE].xor_rows = cpu_have_named_feature(SHA3) ?
					 loldouble_x4_xor_rows_sha3 : loldouble_x4_xor_rows_ce;
#endif
}

int lol_find_impls(void)
{
	sc_find_impls(lolmini);
	sc_find_impls(loldouble);
	find_x4_impls();
	find_hbsh_impls();
	return 0;
}
