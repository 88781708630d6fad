// SPDX-License-Identifier: GPL-2.0-only
/* checkpatch-ignore: COMPLEX_MACRO */
/* Feeds the many-blocks kernels of LowMC: their keys, and their slices. */
#include <linux/string.h>

#include "generic/lowmc/layer.h"
#include "generic/lowmc/sliced.h"
#include "generic/transpose.h"

/* Finds the k_i and w by encrypting a zero block without the S-boxes. */
static void derive_sliced_keys(struct lowmc_key *key, lowmc_mul_t *mul)
{
	const struct lowmc_instance *inst = key->instance;
	const unsigned int n = inst->n, words = n / 64;
	const u8 *top = inst->layers, *swaps = inst->swaps;
	struct {
		u64 x[LOWMC_MAX_WORDS];
		u8 bytes[LOWMC_MAX_BYTES];
	} v = {};
	unsigned int i, w, bit;

	memset(key->sliced, 0, sizeof(key->sliced));
	for (w = 0; w < words; w++)
		v.x[w] = load_word(key->rk, w);
	for (i = 0; ; i++, top += lowmc_layer_size(n, 3)) {
		u8 *k = key->sliced[i / LOWMC_GROUP_ROUNDS];
		u64 lo;

		for (bit = 0; bit < 3; bit++) {
			unsigned int at = lowmc_slot(i % LOWMC_GROUP_ROUNDS, bit);

			k[at / 8] |= v.x[0] << bit >> 63 << (7 - at % 8);
		}
		v.x[0] ^= lowmc_round_key(key, n, 3, i + 1);
		if (i + 1 == inst->r)
			break;
		lo = narrow_layer(v.x, top, next_swaps(&swaps), words);
		v.x[0] ^= lo;
	}
	for (w = 0; w < words; w++)
		store_word(v.x[w], v.bytes, w);
	memset(key->whitening, 0, sizeof(key->whitening));
	mul(key->whitening, inst->last, v.bytes, n / 8, n / 32);
	memzero_explicit(&v, sizeof(v));
}

/* Expands n / 8 bytes at @raw. Every implementation gives the same result. */
void lowmc_impl_setkey(const struct lowmc_impl *impl, struct lowmc_key *key,
		       const struct lowmc_instance *inst, const u8 *raw)
{
	lowmc_expand_key(key, inst, raw, impl->mul);
	if (inst->sliced)
		derive_sliced_keys(key, impl->mul);
}

#define for_each_of_eight(i) _Pragma("GCC unroll 8") for (i = 0; i < 8; i++)

static __always_inline void transpose_bytes(u64 *t)
{
	unsigned int i;

	for_each_of_eight(i)
		if (!(i & 1))
			sc_swap_bits(&t[i], &t[i + 1], 8, 0x00ff00ff00ff00ffULL);
	for_each_of_eight(i)
		if (!(i & 2))
			sc_swap_bits(&t[i], &t[i + 2], 16, 0x0000ffff0000ffffULL);
	for_each_of_eight(i)
		if (!(i & 4))
			sc_swap_bits(&t[i], &t[i + 4], 32, 0x00000000ffffffffULL);
}

/* Where, once bit-sliced, byte @byte of the eight blocks from @block on lies. */
static __always_inline unsigned int slice_offset(unsigned int lanes,
						 unsigned int block,
						 unsigned int byte)
{
	return (byte / 2 * lanes + block) * 2 + byte % 2 * 8;
}

/* One word of @count blocks, which lie @bytes apart, plus @add */
static __always_inline void slice_bits(u8 *state, unsigned int lanes,
				       const u8 *src, unsigned int count,
				       unsigned int bytes, u64 add)
{
	unsigned int block, i;
	u64 t[8];

	for (block = 0; block < count; block += 8, src += 8 * bytes) {
		for_each_of_eight(i)
			t[i] = block + i < count ?
			       get_unaligned_le64(src + i * bytes) ^ add : 0;
		transpose_bytes(t);
		for_each_of_eight(i)
			put_unaligned_be64(sc_transpose_bits(t[i]),
					   state + slice_offset(lanes, block, i));
	}
}

static __always_inline void unslice_bits(u8 *dst, const u8 *state,
					 unsigned int lanes, unsigned int count,
					 unsigned int bytes, u64 add)
{
	unsigned int block, i;
	u64 t[8];

	for (block = 0; block < count; block += 8, dst += 8 * bytes) {
		for_each_of_eight(i) {
			const u8 *in = state + slice_offset(lanes, block, i);

			t[i] = sc_transpose_bits(get_unaligned_be64(in));
		}
		transpose_bytes(t);
		for_each_of_eight(i)
			if (block + i < count)
				put_unaligned_le64(t[i] ^ add, dst + i * bytes);
	}
}

static void copy_words(u8 *dst, unsigned int dst_step, const u8 *src,
		       unsigned int src_step, unsigned int count, u64 add)
{
	for (; count; count--, dst += dst_step, src += src_step)
		put_unaligned_le64(get_unaligned_le64(src) ^ add, dst);
}

/* Moves @count blocks of @bytes each into @state, adding @add to each. */
static void slice(const struct lowmc_kernel *k, u8 *state, const u8 *src,
		  unsigned int count, unsigned int bytes, const u8 *add)
{
	unsigned int byte;

	for (byte = 0; byte < bytes; byte += 8, state += 8 * k->lanes) {
		u64 word = get_unaligned_le64(add + byte);

		if (k->transpose) {
			copy_words(state, 8, src + byte, bytes, count, word);
			k->transpose(state);
		} else {
			slice_bits(state, k->lanes, src + byte, count, bytes, word);
		}
	}
}

static void unslice(const struct lowmc_kernel *k, u8 *dst, u8 *state,
		    unsigned int count, unsigned int bytes, const u8 *add)
{
	unsigned int byte;

	for (byte = 0; byte < bytes; byte += 8, state += 8 * k->lanes) {
		u64 word = get_unaligned_le64(add + byte);

		if (k->transpose) {
			k->transpose(state);
			copy_words(dst + byte, bytes, state, 8, count, word);
		} else {
			unslice_bits(dst + byte, state, k->lanes, count, bytes, word);
		}
	}
}

static void run_kernel(const struct lowmc_kernel *k,
		       const struct lowmc_key *key, u8 *dst, const u8 *src,
		       unsigned int count, bool decrypt, u8 *scratch)
{
	static const u8 nothing[LOWMC_MAX_BYTES];
	const struct lowmc_instance *inst = key->instance;
	const unsigned int n = inst->n, bytes = n / 8;
	const unsigned int groups = lowmc_groups(inst);
	const u8 *inverse = inst->sliced + n * bytes;
	const u8 *first = inverse + n * bytes;
	u8 *y = scratch, *x = scratch + k->lanes * bytes;

	if (decrypt) {
		slice(k, x, src, count, bytes, key->whitening);
		k->mul(y, x, inverse, bytes);
		k->decrypt(y, first + (groups - 1) * lowmc_group_size(n),
			   key->sliced[groups - 1], bytes, groups);
		unslice(k, dst, y, count, bytes, nothing);
	} else {
		slice(k, y, src, count, bytes, nothing);
		k->encrypt(y, first, key->sliced[0], bytes, groups);
		k->mul(x, y, inst->sliced, bytes);
		unslice(k, dst, x, count, bytes, key->whitening);
	}
	memzero_explicit(scratch, 2 * k->lanes * bytes);
}

/*
 * Encrypts or decrypts whole blocks; @dst is @src or does not overlap it.
 * @scratch, which is wiped after use, has LOWMC_SCRATCH_SIZE bytes aligned to
 * LOWMC_SCRATCH_ALIGN. Without it the blocks go one at a time.
 */
void lowmc_impl_crypt(const struct lowmc_impl *impl,
		      const struct lowmc_key *key, u8 *dst, const u8 *src,
		      size_t nblocks, bool decrypt, u8 *scratch)
{
	const struct lowmc_kernel *k = NULL;
	const unsigned int bytes = key->instance->n / 8;

	if (scratch && key->instance->sliced)
		k = impl->kernel;
	while (nblocks) {
		unsigned int count = 1;

		while (k && nblocks < k->min_blocks)
			k = k->narrower;
		if (k) {
			count = min_t(size_t, nblocks, k->lanes);
			run_kernel(k, key, dst, src, count, decrypt, scratch);
		} else if (decrypt) {
			lowmc_decrypt_block(key, dst, src, impl);
		} else {
			lowmc_encrypt_block(key, dst, src, impl);
		}
		dst += count * bytes;
		src += count * bytes;
		nblocks -= count;
	}
}
