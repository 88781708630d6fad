// SPDX-License-Identifier: GPL-2.0-only
/*
 * AES-256 from the bit-sliced round that the stream ciphers use. The last round,
 * the key schedule and decryption differ from that round only by linear maps,
 * which are done here on eight bytes at a time.
 */
#include <linux/export.h>
#include <linux/string.h>

#include "generic/aes256.h"
#include "generic/aes_round.h"
#include "generic/burn.h"

#define EACH_BYTE(value)	((value) * 0x0101010101010101ULL)

/* Multiplies each byte by x. */
static u64 xtime(u64 x)
{
	u64 top = x >> 7 & EACH_BYTE(1);

	return (x << 1 & EACH_BYTE(0xfe)) ^ (((top << 8) - top) & EACH_BYTE(0x1b));
}

/* Row r becomes 14 a[r] ^ 11 a[r+1] ^ 13 a[r+2] ^ 9 a[r+3], in two columns. */
static u64 unmix_word(u64 x)
{
	u64 x2 = xtime(x), x4 = xtime(x2), x9 = xtime(x4) ^ x;

	return x9 ^ x4 ^ x2 ^ x ^ sc_aes_rotate_rows(x9 ^ x2, 1) ^
	       sc_aes_rotate_rows(x9 ^ x4, 2) ^ sc_aes_rotate_rows(x9, 3);
}

static struct sc_block inv_mix_columns(struct sc_block x)
{
	return (struct sc_block){ unmix_word(x.lo), unmix_word(x.hi) };
}

static struct sc_block full_round(struct sc_block x)
{
	struct sc_block four[4] = { x };

	sc_aes_round4(four);
	return four[0];
}

/* SubBytes and ShiftRows */
static struct sc_block last_round(struct sc_block x)
{
	return inv_mix_columns(full_round(x));
}

static u64 rotate_bits(u64 x, int bits)
{
	const u64 wrapped = EACH_BYTE((1 << bits) - 1);

	return (x << bits & ~wrapped) | (x >> (8 - bits) & wrapped);
}

/* The inverse of the S-box's affine map, on each byte */
static u64 inv_affine(u64 x)
{
	return rotate_bits(x, 1) ^ rotate_bits(x, 3) ^ rotate_bits(x, 6) ^
	       EACH_BYTE(0x05);
}

/*
 * InvSubBytes and InvShiftRows. The S-box is the field's inversion followed by
 * an affine map A, so its inverse is A^-1, the S-box, and A^-1 again. Rows 0 and
 * 2 shift alike in both directions; rows 1 and 3 end two columns out of place.
 */
static struct sc_block inv_last_round(struct sc_block x)
{
	u64 odd_rows;

	x = last_round((struct sc_block){ inv_affine(x.lo), inv_affine(x.hi) });
	odd_rows = (x.lo ^ x.hi) & 0xff00ff00ff00ff00ULL;
	return (struct sc_block){ inv_affine(x.lo ^ odd_rows),
				  inv_affine(x.hi ^ odd_rows) };
}

/* With all four columns equal, ShiftRows changes nothing. */
static u32 sub_word(u32 word)
{
	u64 twice = (u64)word << 32 | word;

	return last_round((struct sc_block){ twice, twice }).lo;
}

static noinline void expand(struct sc_aes256 *aes, const u8 key[32])
{
	u8 *w = (u8 *)aes->encrypt;

	memcpy(w, key, 32);
	for (size_t at = 32; at < sizeof(aes->encrypt); at += 4) {
		u32 word = get_unaligned_le32(w + at - 4);

		if (at % 16 == 0)
			word = sub_word(word);
		/* Only seven round constants are needed, so none wraps. */
		if (at % 32 == 0)
			word = (word >> 8 | word << 24) ^ 1 << (at / 32 - 1);
		put_unaligned_le32(word ^ get_unaligned_le32(w + at - 32), w + at);
	}
	for (int r = 0; r <= SC_AES256_ROUNDS; r++) {
		struct sc_block k = sc_load(aes->encrypt[SC_AES256_ROUNDS - r]);

		sc_store(aes->decrypt[r], r % SC_AES256_ROUNDS ? inv_mix_columns(k) : k);
	}
}

static noinline void encrypt_block(const struct sc_aes256 *aes, u8 *dst, const u8 *src)
{
	struct sc_block x = sc_xor(sc_load(src), sc_load(aes->encrypt[0]));

	for (int r = 1; r < SC_AES256_ROUNDS; r++)
		x = sc_xor(full_round(x), sc_load(aes->encrypt[r]));
	sc_store(dst, sc_xor(last_round(x), sc_load(aes->encrypt[SC_AES256_ROUNDS])));
}

static noinline void decrypt_block(const struct sc_aes256 *aes, u8 *dst, const u8 *src)
{
	struct sc_block x = sc_xor(sc_load(src), sc_load(aes->decrypt[0]));

	for (int r = 1; r < SC_AES256_ROUNDS; r++)
		x = sc_xor(inv_mix_columns(inv_last_round(x)), sc_load(aes->decrypt[r]));
	sc_store(dst, sc_xor(inv_last_round(x), sc_load(aes->decrypt[SC_AES256_ROUNDS])));
}

SC_DEFINE_BURN(aes256_burn, 768, 1024)

/**
 * sc_aes256_setkey() - expand a key for both directions
 * @aes: receives the round keys
 * @key: the key
 */
void sc_aes256_setkey(struct sc_aes256 *aes, const u8 key[32])
{
	expand(aes, key);
	aes256_burn();
}
EXPORT_SYMBOL_GPL(sc_aes256_setkey);

void sc_aes256_encrypt_generic(const struct sc_aes256 *aes, u8 *dst, const u8 *src)
{
	encrypt_block(aes, dst, src);
	aes256_burn();
}

void sc_aes256_decrypt_generic(const struct sc_aes256 *aes, u8 *dst, const u8 *src)
{
	decrypt_block(aes, dst, src);
	aes256_burn();
}
