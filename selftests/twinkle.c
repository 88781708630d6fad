// SPDX-License-Identifier: GPL-2.0-only
/* Every Twinkle driver through AF_ALG: known answers, bad input and cut messages. */
/* targets: uml x86_64* arm64* */
/* checkpatch-ignore: SPACING COMPLEX_MACRO */
#define _GNU_SOURCE
#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "afalg.h"
#include "drivers.h"
#include "kselftest_harness.h"

#define MAX_TEXT	4096
#define POISON		0xa5

struct field {
	uint8_t data[MAX_TEXT];
	size_t len;
};

struct vector {
	struct field key, iv, plaintext, ciphertext, tag;
};

static bool is_aead(const struct driver *d)
{
	return !strcmp(d->type, "aead");
}

/* The last hexadecimal string called @name */
static void read_field(struct field *field, const char *json, const char *name)
{
	const char *hex = "";
	char label[32];

	snprintf(label, sizeof(label), "\"%s\": \"", name);
	while ((json = strstr(json, label)))
		hex = json += strlen(label);
	for (field->len = 0; field->len < MAX_TEXT && isxdigit(hex[0]); field->len++, hex += 2)
		field->data[field->len] = strtoul((char[]){ hex[0], hex[1], '\0' }, NULL, 16);
}

/* The last vector in the file of @d's algorithm. If there is none, it has no key. */
static void read_vector(struct vector *v, const struct driver *d)
{
	static char json[1 << 16];
	const char *size = strpbrk(d->algorithm, "0123456789");
	char path[192];
	size_t len = 0;
	FILE *file;

	if (is_aead(d))
		snprintf(path, sizeof(path), "vectors/twinkle-ae-%s.json", size);
	else if (size)
		snprintf(path, sizeof(path), "vectors/ctr-twinkle%.3s.json", size);
	else
		snprintf(path, sizeof(path), "vectors/twinkle-pa.json");
	file = fopen(path, "r");
	if (file) {
		len = fread(json, 1, sizeof(json) - 1, file);
		fclose(file);
	}
	json[len] = '\0';
	read_field(&v->key, json, "key");
	read_field(&v->iv, json, "iv");
	read_field(&v->plaintext, json, "plaintext");
	read_field(&v->ciphertext, json, "ciphertext");
	read_field(&v->tag, json, "tag");
}

static const char *socket_type(const struct driver *d)
{
	return strcmp(d->type, "shash") ? d->type : "hash";
}

static bool all_bytes(const uint8_t *buf, size_t len, uint8_t value)
{
	while (len && buf[len - 1] == value)
		len--;
	return !len;
}

FIXTURE(twinkle) {
	const struct driver *d;
	struct vector v;
	struct afalg alg;
	struct afalg_header seal, open;
	uint8_t in[MAX_TEXT], out[MAX_TEXT];
};

/* Binding by name is what loads the module. */
FIXTURE_SETUP(twinkle)
{
	int tfm = afalg_bind("skcipher", "ctr(twinkle128)");

	ASSERT_LE(0, tfm) TH_LOG("%s", afalg_strerror(tfm));
	close(tfm);
}

FIXTURE_TEARDOWN(twinkle)
{
}

typedef void check_fn(struct __test_metadata *_metadata, FIXTURE_DATA(twinkle) *self);
#define CHECK(name) \
	static void name(struct __test_metadata *_metadata, FIXTURE_DATA(twinkle) *self)

/* Runs @check on a keyed socket of each driver of @type; there are @algorithms of that type. */
static void on_each(struct __test_metadata *_metadata, FIXTURE_DATA(twinkle) *self,
		    const char *type, int algorithms, check_fn *check)
{
	struct vector *v = &self->v;
	int generic = 0;

	for_each_driver(d, drivers_list()) {
		if (strcmp(d->module, "twinkle") || strcmp(d->type, type))
			continue;
		generic += !!strstr(d->name, "-generic");
		read_vector(v, d);
		self->d = d;
		self->seal = (struct afalg_header){ .iv = v->iv.data, .iv_len = v->iv.len };
		self->open = self->seal;
		self->open.decrypt = true;
		memset(self->out, POISON, sizeof(self->out));
		ASSERT_EQ(0, afalg_open(&self->alg, socket_type(d), d->name, v->key.data,
					v->key.len, is_aead(d) ? d->tag_len : 0))
			TH_LOG("%s", d->name);
		check(_metadata, self);
		afalg_close(&self->alg);
	}
	EXPECT_EQ(algorithms, generic);
}

#define EXPECT_OF_DRIVER(expected, seen) EXPECT_EQ(expected, seen) TH_LOG("%s", self->d->name)

/* Puts the vector's ciphertext and tag in self->in. */
static size_t sealed_input(FIXTURE_DATA(twinkle) *self)
{
	const struct vector *v = &self->v;

	memcpy(mempcpy(self->in, v->ciphertext.data, v->ciphertext.len), v->tag.data, v->tag.len);
	return v->ciphertext.len + v->tag.len;
}

CHECK(known_answer)
{
	const struct field *plain = &self->v.plaintext;
	size_t len = sealed_input(self);

	EXPECT_OF_DRIVER(len, afalg_crypt(&self->alg, &self->seal, plain->data, plain->len,
					  self->out));
	EXPECT_OF_DRIVER(0, memcmp(self->out, self->in, len));
	EXPECT_OF_DRIVER(plain->len, afalg_crypt(&self->alg, &self->open, self->in, len,
						 self->out));
	EXPECT_OF_DRIVER(0, memcmp(self->out, plain->data, plain->len));
}

TEST_F(twinkle, ciphers_give_the_known_answers)
{
	on_each(_metadata, self, "aead", 6, known_answer);
	on_each(_metadata, self, "skcipher", 2, known_answer);
}

CHECK(forgery)
{
	size_t len = sealed_input(self), line = self->v.plaintext.len;

	self->in[len - 1] ^= 0x80;
	EXPECT_OF_DRIVER(-EBADMSG, afalg_crypt(&self->alg, &self->open, self->in, len, self->out));
	EXPECT_OF_DRIVER(true, all_bytes(self->out, line, 0));
	EXPECT_OF_DRIVER(true, all_bytes(self->out + line, MAX_TEXT - line, POISON));
}

TEST_F(twinkle, a_forged_line_comes_out_as_zeros)
{
	on_each(_metadata, self, "aead", 6, forgery);
}

CHECK(wrong_shapes)
{
	size_t line = self->v.plaintext.len, tag = self->v.tag.len;
	const size_t lengths[] = { 0, 1, line / 2, line - 1, line + 1, line + tag, 2 * line };
	struct afalg_header with_aad = self->seal;

	for (size_t i = 0; i < ARRAY_SIZE(lengths); i++) {
		EXPECT_OF_DRIVER(-EINVAL, afalg_crypt(&self->alg, &self->seal, self->in,
						      lengths[i], self->out));
		EXPECT_OF_DRIVER(-EINVAL, afalg_crypt(&self->alg, &self->open, self->in,
						      lengths[i] + tag, self->out));
	}
	EXPECT_OF_DRIVER(true, all_bytes(self->out, MAX_TEXT, POISON));

	/* AF_ALG itself copies the AAD to the output. */
	with_aad.aad_len = 16;
	EXPECT_OF_DRIVER(-EINVAL, afalg_crypt(&self->alg, &with_aad, self->in, 16 + line,
					      self->out));
	EXPECT_OF_DRIVER(true, all_bytes(self->out + 16, MAX_TEXT - 16, POISON));
}

TEST_F(twinkle, only_one_bare_line_is_taken)
{
	on_each(_metadata, self, "aead", 6, wrong_shapes);
}

CHECK(wrong_sizes)
{
	static const size_t lengths[] = { 0, 32, 152, 159, 160, 161, 223, 224, 225, 287, 288, 289 };
	int tfm = afalg_bind(socket_type(self->d), self->d->name);

	for (size_t i = 0; i < ARRAY_SIZE(lengths); i++)
		EXPECT_OF_DRIVER(lengths[i] == self->v.key.len ? 0 : -EINVAL,
				 afalg_set_key(tfm, self->in, lengths[i]));
	for (size_t len = 0; is_aead(self->d) && len <= 17; len++)
		EXPECT_OF_DRIVER(len == self->v.tag.len ? 0 : -EINVAL, afalg_set_tag_len(tfm, len));
	close(tfm);
}

TEST_F(twinkle, other_key_and_tag_sizes_are_refused)
{
	on_each(_metadata, self, "aead", 6, wrong_sizes);
	on_each(_metadata, self, "skcipher", 2, wrong_sizes);
	on_each(_metadata, self, "shash", 1, wrong_sizes);
}

/* Each piece is a message to AF_ALG, and only the first has an IV; kcapi-enc does the same. */
CHECK(pieces)
{
	static const size_t sizes[] = { 1, 143, 144, 7, 137, 145, 1800, 16, MAX_TEXT };
	const struct vector *v = &self->v;
	size_t at = 0;

	for (size_t i = 0; at < v->plaintext.len; i++) {
		size_t left = v->plaintext.len - at, n = sizes[i] < left ? sizes[i] : left;

		ASSERT_EQ(n, afalg_send(self->alg.op, i ? NULL : &self->seal,
					v->plaintext.data + at, n, 0));
		ASSERT_EQ(n, afalg_recv(self->alg.op, self->out + at, n));
		at += n;
	}
	EXPECT_OF_DRIVER(0, memcmp(self->out, v->ciphertext.data, at));
}

CHECK(short_reads)
{
	const struct vector *v = &self->v;
	size_t len = v->plaintext.len;

	ASSERT_EQ(len, afalg_send(self->alg.op, &self->seal, v->plaintext.data, len, 0));
	for (size_t at = 0, n = 1; at < len; at += n++) {
		n = n < len - at ? n : len - at;
		ASSERT_EQ(n, afalg_recv(self->alg.op, self->out + at, n));
	}
	EXPECT_OF_DRIVER(0, memcmp(self->out, v->ciphertext.data, len));
}

TEST_F(twinkle, counter_mode_continues_after_any_cut)
{
	on_each(_metadata, self, "skcipher", 2, pieces);
	on_each(_metadata, self, "skcipher", 2, short_reads);
}

CHECK(pointer_tag)
{
	static const size_t lengths[] = { 0, 8, 15, 17, 32, 16 + 256 };
	const uint8_t *input = self->v.plaintext.data;
	int op = self->alg.op;

	for (size_t i = 0; i < ARRAY_SIZE(lengths); i++)
		EXPECT_OF_DRIVER(-EINVAL, afalg_hash(&self->alg, self->in, lengths[i],
						     self->out, 4));
	EXPECT_OF_DRIVER(true, all_bytes(self->out, MAX_TEXT, POISON));

	for (size_t cut = 0; cut < 16; cut++) {
		memset(self->out, 0, 4);
		ASSERT_EQ(cut, send(op, input, cut, MSG_MORE));
		ASSERT_EQ(16 - cut, send(op, input + cut, 16 - cut, 0));
		ASSERT_EQ(4, read(op, self->out, 4));
		EXPECT_OF_DRIVER(0, memcmp(self->out, self->v.tag.data, 4));
	}
}

TEST_F(twinkle, a_pointer_tag_takes_exactly_16_bytes)
{
	on_each(_metadata, self, "shash", 1, pointer_tag);
}

TEST_HARNESS_MAIN
