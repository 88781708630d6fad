// SPDX-License-Identifier: GPL-2.0-only
/* The drivers of lol.ko. */
#include "kunit/streams.h"
#include "vectors/lol-double-gcm-iv16.gen.h"
#include "vectors/lol-double-gcm.gen.h"
#include "vectors/lol-double-nmh.gen.h"
#include "vectors/lol-double.gen.h"
#include "vectors/lol-mini-gcm.gen.h"
#include "vectors/lol-mini-nmh.gen.h"
#include "vectors/lol-mini.gen.h"
#include "vectors/loldouble-x4-gcm.gen.h"
#include "vectors/loldouble-x4.gen.h"

static const struct sc_test_alg lol_algs[] = {
	STREAM("lolmini", 16, lol_mini_vectors, BARE, .no_zmm = true),
	STREAM("lolmini_gcm", 16, lol_mini_gcm_vectors, AEAD),
	STREAM("lolmini_nmh", 16, lol_mini_nmh_vectors, AEAD),
	STREAM("loldouble", 32, lol_double_vectors, BARE, .no_zmm = true),
	STREAM("loldouble_gcm", 32, lol_double_gcm_vectors, AEAD),
	STREAM("loldouble_nmh", 32, lol_double_nmh_vectors, AEAD),
	STREAM("loldouble_gcm_iv16", 16, lol_double_gcm_iv16_vectors, AEAD),
	STREAM("loldouble_x4", 16, loldouble_x4_vectors, BARE),
	STREAM("loldouble_x4_gcm", 16, loldouble_x4_gcm_vectors, AEAD),
};

SC_TEST_SUITE(lol, lol_algs, SC_AEAD_CASES, SC_CHAINING_CASES);
kunit_test_suites(&lol_drivers);

MODULE_DESCRIPTION("KUnit tests for the LOL drivers");
MODULE_LICENSE("GPL");
