// SPDX-License-Identifier: GPL-2.0-only
/*
 * The HBSH construction of Adiantum (Crowley and Biggers, 2018), with the hash of
 * HCTR2 (Crowley, Huckleberry and Biggers, 2021). Call a message's last block R
 * and the rest L. Both directions have one shape:
 *
 *	A  = R ^ H(tweak, L)
 *	B  = AES-256 of A, forwards or backwards
 *	L' = L ^ the keystream whose IV is B when encrypting, and A when decrypting
 *	R' = B ^ H(tweak, L')
 *
 * H is POLYVAL of a header block, the tweak and the text. A text that ends inside
 * a block is padded with a one and then zeros.
 */
#include <linux/slab.h>
#include <linux/string.h>
#include <linux/unaligned.h>

#include "modes/hbsh.h"

#if defined(SC_X86)
#include "asm/x86/hbsh.h"
#elif defined(SC_ARM64)
#include "asm/arm64/hbsh.h"
#else
#define SC_ARCH_HBSH_PARTS
#endif

#define SC_HBSH_PARTS(hash_suffix, aes_suffix) {			\
	.hash = sc_polyval_rows_##hash_suffix,				\
	.encrypt = sc_aes256_encrypt_##aes_suffix,			\
	.decrypt = sc_aes256_decrypt_##aes_suffix,			\
}

const struct sc_hbsh_parts sc_hbsh_parts[SC_LEVELS] = {
	[SC_GENERIC] = SC_HBSH_PARTS(generic, generic),
	SC_ARCH_HBSH_PARTS
};
EXPORT_SYMBOL_GPL(sc_hbsh_parts);

#define BLOCK		SC_HBSH_BLOCK
#define ROW		SC_POLYVAL_ROW
#define WINDOW		(SC_POLYVAL_LEAD + ROW)

/* A lead's first block is always zero; the header and the tweak fill the rest. */
#define LEAD_USED	(BLOCK + STREAMCRYPT_HBSH_TWEAK_SIZE)

static_assert(SC_PIECE <= SC_POLYVAL_MAX_ROWS * ROW && ROW <= SC_MAX_STRIDE &&
	      BLOCK + LEAD_USED == SC_POLYVAL_LEAD);

/**
 * struct job - a message in progress
 * @keys: its keys
 * @cipher: its cipher
 * @m: the message
 * @rows: the bytes of L that make whole rows
 * @rest: the bytes of L after those
 * @state: the stream cipher's
 * @secret: what is wiped at the end
 * @secret.window: the hash's lead, then room for one row
 * @secret.a: A
 * @secret.b: B
 * @simd: its sections
 */
struct job {
	const struct sc_hbsh_keys *keys;
	const struct sc_hbsh_cipher *cipher;
	struct sc_hbsh_message *m;
	size_t rows, rest;
	void *state;
	struct {
		u8 window[WINDOW];
		u8 a[BLOCK];
		u8 b[BLOCK];
	} secret;
	struct sc_simd simd;
};

static void start_hash(struct job *j)
{
	u8 *lead = j->secret.window;

	memset(lead, 0, 2 * BLOCK);
	put_unaligned_le64(SC_HBSH_HEADER + !!(j->rest % BLOCK), lead + BLOCK);
	memcpy(lead + 2 * BLOCK, j->m->tweak, STREAMCRYPT_HBSH_TWEAK_SIZE);
}

/*
 * The hash takes whole rows, and zeros in front do not change it. So the lead,
 * L's padded rest and a last block are moved up against the window's end.
 * Returns where the rest goes.
 */
static u8 *place_rest(struct job *j)
{
	u8 *window = j->secret.window, *last = window + WINDOW - BLOCK;
	u8 *rest = last - round_up(j->rest, BLOCK), *lead = rest - LEAD_USED;

	if (lead != window + BLOCK) {
		memmove(lead, window + BLOCK, LEAD_USED);
		memset(window, 0, lead - window);
	}
	if (j->rest % BLOCK) {
		memset(last - BLOCK, 0, BLOCK);
		rest[j->rest] = 1;
	}
	return rest;
}

/* Returns the window's last block XORed with H. */
static const u8 *finish_hash(struct job *j)
{
	u8 *window = j->secret.window;

	sc_hbsh_parts[sc_simd_spend(&j->simd, ROW)].hash(&j->keys->table, window,
							 window + SC_POLYVAL_LEAD, ROW);
	return window + SC_POLYVAL_RESULT;
}

static void hash_piece(void *ctx, enum sc_level level, u8 *dst, const u8 *src,
		       size_t len)
{
	struct job *j = ctx;

	sc_hbsh_parts[level].hash(&j->keys->table, j->secret.window, src, len);
}

static void crypt_piece(void *ctx, enum sc_level level, u8 *dst, const u8 *src,
			size_t len)
{
	struct job *j = ctx;
	sc_xor_rows_fn *xor_rows = j->cipher->impls[level].xor_rows;

	if (xor_rows) {
		xor_rows(j->state, dst, src, len, &j->keys->table, j->secret.window);
	} else {
		j->cipher->stream[level]->xor(j->state, dst, src, len);
		hash_piece(j, level, NULL, dst, len);
	}
}

/* Finds A and B. */
static void first_pass(struct job *j)
{
	struct sc_cursor src = j->m->src;
	const struct sc_hbsh_parts *parts;

	start_hash(j);
	sc_walk(&j->simd, NULL, &src, j->rows, ROW, hash_piece, j);
	sc_cursor_read(&src, place_rest(j), j->rest);
	sc_cursor_read(&src, j->secret.window + WINDOW - BLOCK, BLOCK);
	memcpy(j->secret.a, finish_hash(j), BLOCK);

	parts = &sc_hbsh_parts[j->simd.level];
	(j->m->decrypt ? parts->decrypt : parts->encrypt)(&j->keys->aes, j->secret.b,
							  j->secret.a);
}

/* Writes L' and R'. Out of line, since the job and the state do not fit one frame */
static noinline void second_pass(struct job *j)
{
	const struct sc_stream_impl *const *stream = j->cipher->stream;
	struct sc_keystream k __uninitialized;
	struct sc_hbsh_message *m = j->m;
	u8 *rest;

	j->state = k.state;
	stream[j->simd.level]->init(k.state, j->keys->stream,
				    m->decrypt ? j->secret.a : j->secret.b,
				    j->cipher->text_tail);
	start_hash(j);
	sc_walk(&j->simd, &m->dst, &m->src, j->rows, ROW, crypt_piece, j);

	rest = place_rest(j);
	if (j->rest) {
		sc_cursor_read(&m->src, rest, j->rest);
		stream[j->simd.level]->xor(k.state, rest, rest, j->rest);
		sc_cursor_write(&m->dst, rest, j->rest);
	}
	memcpy(j->secret.window + WINDOW - BLOCK, j->secret.b, BLOCK);
	sc_cursor_write(&m->dst, finish_hash(j), BLOCK);
	sc_wipe_words(&k, sizeof(k));
	j->state = NULL;
}

/* Does the message in one call, if it is like a disk sector and the level can. */
static bool crypt_sector(struct job *j)
{
	const struct sc_hbsh_impl *impl = &j->cipher->impls[j->simd.level];
	struct sc_hbsh_message *m = j->m;
	sc_hbsh_sector_fn *fn = m->decrypt ? impl->decrypt_sector : impl->encrypt_sector;

	if (!fn || m->len % ROW || m->len > SC_PIECE ||
	    m->len > sc_cursor_direct(&m->src) || m->len > sc_cursor_direct(&m->dst))
		return false;
	fn(j->keys, m->dst.addr, m->src.addr, m->len, m->tweak);
	sc_cursor_wrote(&m->dst, m->len);
	return true;
}

static void run(const struct sc_hbsh_key *key, struct sc_hbsh_message *m,
		bool try_sector)
{
	struct job j __uninitialized;

	j.keys = &key->keys;
	j.cipher = key->alg->cipher;
	j.m = m;
	sc_simd_begin(&j.simd, key->alg->level, m->may_sleep);
	if (!try_sector || !crypt_sector(&j)) {
		j.rest = (m->len - BLOCK) % ROW;
		j.rows = m->len - BLOCK - j.rest;
		first_pass(&j);
		second_pass(&j);
		sc_wipe(&j.secret);
	}
	sc_simd_end(&j.simd);
}

/**
 * sc_hbsh_crypt() - encrypt or decrypt one whole message
 * @key: the key
 * @m: the message, whose cursors are used up
 *
 * Return: 0, or -EINVAL, with nothing written, for a wrong length.
 */
int sc_hbsh_crypt(const struct sc_hbsh_key *key, struct sc_hbsh_message *m)
{
	u64 len = m->len;

	if (len < BLOCK || len - BLOCK > SC_MAX_KEYSTREAM)
		return -EINVAL;
	run(key, m, true);
	return 0;
}
EXPORT_SYMBOL_GPL(sc_hbsh_crypt);

/**
 * sc_hbsh_setkey() - derive the keys of AES and of the hash, and expand them
 * @key: receives them
 * @alg: the algorithm, at the level that @key's messages are to use
 * @raw: the stream cipher's key
 */
void sc_hbsh_setkey(struct sc_hbsh_key *key, const struct streamcrypt_alg *alg,
		    const u8 raw[STREAMCRYPT_KEY_SIZE])
{
	const struct sc_hbsh_cipher *cipher = alg->cipher;
	const struct sc_stream_impl *stream = cipher->stream[SC_GENERIC];
	struct sc_keystream k;
	struct {
		u8 aes[32], hash[16];
	} subkeys;

	stream->init(k.state, raw, sc_zeros, cipher->subkey_tail);
	stream->xor(k.state, (u8 *)&subkeys, sc_zeros, sizeof(subkeys));
	memcpy(key->keys.stream, raw, sizeof(key->keys.stream));
	sc_aes256_setkey(&key->keys.aes, subkeys.aes);
	sc_polyval_table_setkey(&key->keys.table, subkeys.hash);
	key->alg = alg;
	memzero_explicit(&subkeys, sizeof(subkeys));
	memzero_explicit(&k, sizeof(k));
}
EXPORT_SYMBOL_GPL(sc_hbsh_setkey);

static bool hbsh_exists(const struct streamcrypt_alg *alg)
{
	const struct sc_hbsh_cipher *cipher = alg->cipher;

	return cipher->stream[alg->level];
}

static bool gives_answer(const struct sc_hbsh_key *key, u8 *out, bool decrypt,
			 bool try_sector)
{
	const struct sc_vector *v = key->alg->kat;
	struct sc_hbsh_message m = {
		.src = sc_cursor_flat(decrypt ? v->ciphertext : v->plaintext),
		.dst = sc_cursor_flat(out),
		.len = v->plaintext_len,
		.tweak = v->iv,
		.decrypt = decrypt,
	};

	memset(out, 0, m.len);
	run(key, &m, try_sector);
	return !memcmp(out, decrypt ? v->plaintext : v->ciphertext, m.len);
}

/* The known answer is a sector, so it reaches all the code if done both ways. */
static int hbsh_selftest(const struct streamcrypt_alg *alg)
{
	struct {
		struct sc_hbsh_key key;
		u8 out[];
	} *t = kvcalloc(1, sizeof(*t) + alg->kat->plaintext_len, GFP_KERNEL);
	bool right = true;

	if (!t)
		return -ENOMEM;
	sc_hbsh_setkey(&t->key, alg, alg->kat->key);
	for (int decrypt = 0; decrypt < 2; decrypt++)
		right &= gives_answer(&t->key, t->out, decrypt, true) &&
			 gives_answer(&t->key, t->out, decrypt, false);
	kvfree(t);
	return right ? 0 : -EBADMSG;
}

const struct sc_mode sc_hbsh = {
	.type = SC_SKCIPHER,
	.exists = hbsh_exists,
	.selftest = hbsh_selftest,
};
EXPORT_SYMBOL_GPL(sc_hbsh);
