// SPDX-License-Identifier: GPL-2.0-only
/* The drivers of snowvi.ko. */
#include "kunit/streams.h"
#include "vectors/snow-5g-nca4.gen.h"
#include "vectors/snow-5g-nia4.gen.h"
#include "vectors/snow-5g.gen.h"
#include "vectors/snow-v-gcm.gen.h"
#include "vectors/snow-v-nmh.gen.h"
#include "vectors/snow-v.gen.h"
#include "vectors/snow-vi-gcm.gen.h"
#include "vectors/snow-vi-nmh.gen.h"
#include "vectors/snow-vi.gen.h"

#define UNDER_2_32_BITS	{ 0, (1 << 29) - 1 }

static const struct sc_test_alg snow_algs[] = {
	STREAM("snowv", 16, snow_v_vectors, BARE, .no_zmm = true),
	STREAM("snowv_gcm", 16, snow_v_gcm_vectors, AEAD),
	STREAM("snowv_nmh", 16, snow_v_nmh_vectors, AEAD),
	STREAM("snowvi", 16, snow_vi_vectors, BARE, .no_zmm = true),
	STREAM("snowvi_gcm", 16, snow_vi_gcm_vectors, AEAD),
	STREAM("snowvi_nmh", 16, snow_vi_nmh_vectors, AEAD),
	STREAM("snow5g", 16, snow_5g_vectors, BARE, .no_zmm = true),
	STREAM("snow5g_nca4", 16, snow_5g_nca4_vectors,
	       .tag = { 4, 16 }, .aad = UNDER_2_32_BITS, .len = UNDER_2_32_BITS),
	STREAM("snow5g_nia4", 16, snow_5g_nia4_vectors,
	       .tag = { 4, 16 }, .aad = UNDER_2_32_BITS),
};

SC_TEST_SUITE(snow, snow_algs, SC_AEAD_CASES, SC_CHAINING_CASES);
kunit_test_suites(&snow_drivers);

MODULE_DESCRIPTION("KUnit tests for the SNOW drivers");
MODULE_LICENSE("GPL");
