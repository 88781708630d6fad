// SPDX-License-Identifier: GPL-2.0-only
/* Checks the calls that only programs have. The argument names the check. */
#include <err.h>
#include <errno.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <streamcrypt/hbsh.h>
#include <streamcrypt/lol.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#define CHECK(condition)	check(condition, __LINE__)

#define POISON		0xa5
#define TAG		STREAMCRYPT_TAG_SIZE
#define LONGEST		5000
#define WORKERS		4
#define BOXES_EACH	500

static const struct streamcrypt_alg *alg = &streamcrypt_loldouble_gcm;
static uint8_t key[STREAMCRYPT_KEY_SIZE] = "a key", aad[5] = "head", text[LONGEST];
static uint8_t box[LONGEST + 64], out[LONGEST + 64];

static void check(bool ok, int line)
{
	if (!ok)
		errx(1, "line %d, with %s", line, streamcrypt_name(alg));
}

static bool is_all(const uint8_t *bytes, size_t len, uint8_t value)
{
	while (len && bytes[len - 1] == value)
		len--;
	return !len;
}

static int do_box(uint8_t *dst, const uint8_t *src, size_t len)
{
	return streamcrypt_box(alg, dst, src, len, aad, sizeof(aad), key);
}

static int do_unbox(uint8_t *dst, const uint8_t *src, size_t len)
{
	return streamcrypt_unbox(alg, dst, src, len, aad, sizeof(aad), key);
}

/* The test compares what this prints with the headers and the vectors. */
static void list(void)
{
	size_t i;

	puts(streamcrypt_version());
	for (i = 0; (alg = streamcrypt_alg_at(i)); i++) {
		CHECK(streamcrypt_find(streamcrypt_name(alg)) == alg);
		printf("%s %zu %zu\n", streamcrypt_name(alg), streamcrypt_iv_size(alg),
		       streamcrypt_tag_size(alg));
	}
	CHECK(!streamcrypt_alg_at(i + 1) && !streamcrypt_alg_at(SIZE_MAX));
	CHECK(streamcrypt_find("lolmini") == &streamcrypt_lolmini);
	CHECK(!streamcrypt_find("") && !streamcrypt_find("lol") && !streamcrypt_find("lolmini_"));
	CHECK(!streamcrypt_find("hbsh(loldouble_x4)") && !streamcrypt_find(NULL));
}

static void drivers(void)
{
	for (size_t i = 0; (alg = streamcrypt_alg_at(i)); i++)
		puts(streamcrypt_driver(alg));
}

static void no_algorithm(void)
{
	const struct streamcrypt_msg msg = { key, sizeof(key), text, 16, NULL, 0, out, text, 16 };
	struct streamcrypt_job jobs[2] = { { msg }, { msg } };
	struct streamcrypt_stream stream;

	alg = NULL;
	CHECK(streamcrypt_encrypt(alg, &msg) == -EINVAL && streamcrypt_seal(alg, &msg) == -EINVAL);
	CHECK(streamcrypt_open(alg, &msg) == -EINVAL);
	CHECK(streamcrypt_init(&stream, alg, key, sizeof(key), text, 16) == -EINVAL);
	CHECK(streamcrypt_encrypt_batch(alg, jobs, 2) == 2 && jobs[1].status == -EINVAL);
	CHECK(streamcrypt_seal_batch(alg, jobs, 2) == 2);
	CHECK(streamcrypt_open_batch(alg, jobs, 2) == 2);
	CHECK(!streamcrypt_name(alg) && !streamcrypt_driver(alg));
	CHECK(!streamcrypt_iv_size(alg) && !streamcrypt_tag_size(alg));
	CHECK(do_box(box, text, 1) == -EINVAL && do_unbox(out, box, 100) == -EINVAL);
}

/* After a failed start, or a wipe, nothing goes on under the old key. */
static void old_keys(void)
{
	static const struct {
		const struct streamcrypt_alg *alg;
		size_t key_len, iv_len;
	} bad[] = {
		{ &streamcrypt_lolmini, 16, 16 }, { &streamcrypt_lolmini, 32, 15 }, { NULL, 32, 16 },
		{ &streamcrypt_lolmini_gcm, 32, 16 }, { &streamcrypt_loldouble_x4, 32, 16 },
	};
	static struct streamcrypt_hbsh_key wide;
	struct streamcrypt_stream stream;

	for (size_t i = 0; i < sizeof(bad) / sizeof(*bad); i++) {
		CHECK(!streamcrypt_init(&stream, &streamcrypt_lolmini, key, 32, text, 16));
		CHECK(!streamcrypt_crypt(&stream, box, text, 5));
		CHECK(streamcrypt_init(&stream, bad[i].alg, key, bad[i].key_len, text,
				       bad[i].iv_len) == -EINVAL);
		CHECK(streamcrypt_crypt(&stream, out, text, 5) == -EINVAL);
		CHECK(is_all((uint8_t *)&stream, sizeof(stream), 0));
	}

	CHECK(!streamcrypt_hbsh_setkey(&wide, key, sizeof(key)));
	CHECK(!streamcrypt_hbsh_encrypt(&wide, box, text, 512, text));
	CHECK(!streamcrypt_hbsh_decrypt(&wide, box, box, 512, text) && !memcmp(box, text, 512));
	CHECK(streamcrypt_hbsh_setkey(&wide, key, 16) == -EINVAL);
	CHECK(streamcrypt_hbsh_encrypt(&wide, out, text, 512, text) == -EINVAL);

	CHECK(!streamcrypt_hbsh_setkey(&wide, key, sizeof(key)));
	streamcrypt_hbsh_wipe(&wide);
	CHECK(is_all((uint8_t *)&wide, sizeof(wide), 0));
	CHECK(streamcrypt_hbsh_encrypt(&wide, out, text, 512, text) == -EINVAL);
	CHECK(is_all(out, sizeof(out), 0));
}

static void round_trip(size_t len)
{
	size_t iv = streamcrypt_iv_size(alg), size = iv + len + TAG;
	const struct streamcrypt_msg parts = {
		key, sizeof(key), box, iv, aad, sizeof(aad), out, box + iv, len, box + iv + len, TAG
	};

	memset(box, POISON, sizeof(box));
	memset(out, POISON, sizeof(out));
	CHECK(!do_box(box, text, len) && is_all(box + size, sizeof(box) - size, POISON));
	CHECK(!do_unbox(out, box, size) && !memcmp(out, text, len));
	CHECK(is_all(out + len, sizeof(out) - len, POISON));
	memset(out, POISON, sizeof(out));
	CHECK(!streamcrypt_open(alg, &parts) && !memcmp(out, text, len));

	for (size_t offset = 0; offset <= iv; offset += iv) {
		memcpy(box + offset, text, len);
		CHECK(!do_box(box, box + offset, len));
		CHECK(!do_unbox(out, box, size) && !memcmp(out, text, len));
		CHECK(!do_unbox(box + offset, box, size) && !memcmp(box + offset, text, len));
		CHECK(offset || is_all(box + len, iv + TAG, 0));
	}
}

static void forgeries(void)
{
	size_t len = 40, iv = streamcrypt_iv_size(alg), size = iv + len + TAG;

	CHECK(!do_box(box, text, len));
	for (size_t i = 0; i < size; i++) {
		memset(out, POISON, sizeof(out));
		CHECK(do_unbox(out, box, i) == -EBADMSG);
		CHECK(i < iv + TAG ? is_all(out, sizeof(out), POISON) : is_all(out, i - iv - TAG, 0));

		box[i] ^= 1;
		CHECK(do_unbox(out, box, size) == -EBADMSG && is_all(out, len, 0));
		memcpy(out, box, size);
		CHECK(do_unbox(out, out, size) == -EBADMSG && is_all(out, size, 0));
		box[i] ^= 1;
	}
	CHECK(streamcrypt_unbox(alg, out, box, size, NULL, 0, key) == -EBADMSG);
	CHECK(streamcrypt_unbox(alg, out, box, size, aad, sizeof(aad), text) == -EBADMSG);

	CHECK(!streamcrypt_box(alg, box, NULL, 0, NULL, 0, key));
	CHECK(!streamcrypt_unbox(alg, NULL, box, iv + TAG, NULL, 0, key));
}

/* Slides the text, the AAD and the key across an output, from wholly before to wholly after. */
static void overlaps(void)
{
	long len = 40, iv = streamcrypt_iv_size(alg), size = iv + len + TAG;
	uint8_t *at = box + 200;

	for (long i = -100; i < 100; i++) {
		bool allowed = i <= -len || i >= size || i == 0 || i == iv;

		memset(box, POISON, sizeof(box));
		CHECK(do_box(at, at + i, len) == (allowed ? 0 : -EINVAL));
		CHECK(allowed || is_all(box, sizeof(box), POISON));
		CHECK(!do_box(at, text, len));
		CHECK(do_unbox(at + i, at, size) == (allowed ? 0 : -EINVAL));

		CHECK(streamcrypt_box(alg, at, text, len, at + i, 5, key) ==
		      (i <= -5 || i >= size ? 0 : -EINVAL));
		CHECK(streamcrypt_box(alg, at, text, len, NULL, 0, at + i) ==
		      (i <= -32 || i >= size ? 0 : -EINVAL));
		CHECK(streamcrypt_unbox(alg, at, text, size, at + i, 5, key) ==
		      (i <= -5 || i >= len ? -EBADMSG : -EINVAL));
		CHECK(streamcrypt_unbox(alg, at, text, size, NULL, 0, at + i) ==
		      (i <= -32 || i >= len ? -EBADMSG : -EINVAL));
	}
}

static void boxes(void)
{
	static const size_t lengths[] = { 0, 1, 15, 16, 33, 256, 1420, LONGEST };

	for (size_t i = 0; (alg = streamcrypt_alg_at(i)); i++) {
		memset(box, POISON, sizeof(box));
		CHECK(do_box(box, box, SIZE_MAX - 10) == -EINVAL);
		CHECK(streamcrypt_box(alg, box, text, 1, NULL, 0, NULL) == -EINVAL);
		if (!strstr(streamcrypt_name(alg), "_gcm")) {
			CHECK(do_box(box, text, 0) == -EINVAL && do_unbox(box, text, 99) == -EINVAL);
			CHECK(is_all(box, sizeof(box), POISON));
			continue;
		}
		for (size_t j = 0; j < sizeof(lengths) / sizeof(*lengths); j++)
			round_trip(lengths[j]);
		forgeries();
		overlaps();
	}
}

/* For the sanitizers: jobs whose private parts are unset, and empty buffers that are NULL. */
static void batches(void)
{
	for (size_t i = 0; (alg = streamcrypt_alg_at(i)); i++) {
		size_t tag_len = streamcrypt_tag_size(alg), count = 9;
		size_t step = strstr(streamcrypt_name(alg), "nia4") ? 0 : 50;
		struct streamcrypt_job *jobs = malloc(count * sizeof(*jobs));
		uint8_t *sealed = malloc(count * 500);

		CHECK(jobs && sealed);
		for (size_t j = 0; j < count; j++)
			jobs[j].msg = (struct streamcrypt_msg){
				key, sizeof(key), text + j, streamcrypt_iv_size(alg), NULL, 0,
				j ? sealed + 500 * j : NULL, j ? text : NULL, j * step,
				tag_len ? sealed + 500 * j + 450 : NULL, tag_len
			};
		CHECK(tag_len ? !streamcrypt_seal_batch(alg, jobs, count) :
				!streamcrypt_encrypt_batch(alg, jobs, count));
		for (size_t j = 0; j < count; j++) {
			struct streamcrypt_msg *msg = &jobs[j].msg;

			msg->src = msg->dst;
			CHECK(!(tag_len ? streamcrypt_open : streamcrypt_encrypt)(alg, msg));
			CHECK(!j || !memcmp(msg->dst, text, msg->len));
		}
		free(sealed);
		free(jobs);
	}
}

/* Stores the IVs of many boxes. */
static void *draw_ivs(void *ivs)
{
	for (int i = 0; i < BOXES_EACH; i++) {
		uint8_t own[LOLDOUBLE_IV_SIZE + 100 + TAG];

		CHECK(!do_box(own, text, 100));
		memcpy((uint8_t *)ivs + i * LOLDOUBLE_IV_SIZE, own, LOLDOUBLE_IV_SIZE);
		CHECK(!do_unbox(own, own, sizeof(own)) && !memcmp(own, text, 100));
	}
	return NULL;
}

static int compare_halves(const void *a, const void *b)
{
	return memcmp(a, b, LOLDOUBLE_IV_SIZE / 2);
}

/* No half of an IV may repeat, across the threads of a parent and its child. */
static void fresh_ivs(void)
{
	size_t share = BOXES_EACH * LOLDOUBLE_IV_SIZE, size = 2 * WORKERS * share;
	uint8_t *ivs = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	pthread_t threads[WORKERS];
	int status;
	pid_t child;

	CHECK(ivs != MAP_FAILED && !do_box(box, text, 1));
	child = fork();
	for (int i = 0; i < WORKERS; i++)
		CHECK(!pthread_create(&threads[i], NULL, draw_ivs, ivs + (2 * i + !child) * share));
	for (int i = 0; i < WORKERS; i++)
		pthread_join(threads[i], NULL);
	if (!child)
		_exit(0);
	CHECK(waitpid(child, &status, 0) == child && !status);
	qsort(ivs, size / 16, 16, compare_halves);
	for (size_t i = 16; i < size; i += 16)
		CHECK(compare_halves(ivs + i - 16, ivs + i));
}

#ifdef NO_ENTROPY
/* This takes the place of the C library's. */
int getentropy(void *buffer, size_t len)
{
	errno = EIO;
	return -1;
}
#endif

static void no_entropy(void)
{
	memcpy(box, text, LONGEST);
	CHECK(do_box(box, box, 100) == -EIO && !memcmp(box, text, LONGEST));
}

int main(int argc, char **argv)
{
	static const struct {
		const char *name;
		void (*run)(void);
	} checks[] = {
		{ "list", list }, { "no_algorithm", no_algorithm }, { "boxes", boxes },
		{ "fresh_ivs", fresh_ivs }, { "no_entropy", no_entropy }, { "batches", batches },
		{ "drivers", drivers }, { "old_keys", old_keys },
	};

	for (size_t i = 0; i < sizeof(text); i++)
		text[i] = i % 251 + 1;
	for (size_t i = 0; argc == 2 && i < sizeof(checks) / sizeof(*checks); i++) {
		if (!strcmp(argv[1], checks[i].name)) {
			checks[i].run();
			return 0;
		}
	}
	errx(2, "no such check");
}
