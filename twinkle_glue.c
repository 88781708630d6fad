// SPDX-License-Identifier: GPL-2.0-only
/* twinkle.ko: Twinkle's six AEADs, its pointer tag and counter mode. */
#include <sc/module.h>

#include "families/twinkle/twinkle.h"
#include "vectors/ctr-twinkle128.gen.h"
#include "vectors/ctr-twinkle256.gen.h"
#include "vectors/twinkle-ae-1024a.gen.h"
#include "vectors/twinkle-ae-1024b.gen.h"
#include "vectors/twinkle-ae-1024c.gen.h"
#include "vectors/twinkle-ae-512a.gen.h"
#include "vectors/twinkle-ae-512b.gen.h"
#include "vectors/twinkle-ae-512c.gen.h"
#include "vectors/twinkle-pa.gen.h"

#define PARAMS(...)	(&(const struct twinkle_params){ __VA_ARGS__ })

#define TWINKLE_AE_ALG(variant, prf, line_size, tag_size)				\
	SC_ALG(twinkle##variant, "twinkle" #variant, "twinkle" #variant, twinkle_ae_mode, \
	       PARAMS(prf, line_size, tag_size), twinkle_ae_##variant##_kat)

TWINKLE_AE_ALG(512a, TWINKLE128, 64, 8);
TWINKLE_AE_ALG(512b, TWINKLE128, 64, 16);
TWINKLE_AE_ALG(512c, TWINKLE256, 64, 16);
TWINKLE_AE_ALG(1024a, TWINKLE128, 128, 8);
TWINKLE_AE_ALG(1024b, TWINKLE128, 128, 16);
TWINKLE_AE_ALG(1024c, TWINKLE256, 128, 16);
SC_ALG(twinkle_pa, "twinkle_pa", "twinkle_pa", twinkle_pa_mode, PARAMS(TWINKLE64), twinkle_pa_kat);
SC_ALG(ctr_twinkle128, "ctr(twinkle128)", "ctr-twinkle128", twinkle_ctr_mode.mode,
	PARAMS(TWINKLE128), ctr_twinkle128_kat);
SC_ALG(ctr_twinkle256, "ctr(twinkle256)", "ctr-twinkle256", twinkle_ctr_mode.mode,
	PARAMS(TWINKLE256), ctr_twinkle256_kat);

struct streamcrypt_alg *const twinkle_algs[TWINKLE_ALGS] = {
	[TWINKLE_512A]   = &twinkle512a,
	[TWINKLE_512B]   = &twinkle512b,
	[TWINKLE_512C]   = &twinkle512c,
	[TWINKLE_1024A]  = &twinkle1024a,
	[TWINKLE_1024B]  = &twinkle1024b,
	[TWINKLE_1024C]  = &twinkle1024c,
	[TWINKLE_PA]     = &twinkle_pa,
	[TWINKLE_CTR128] = &ctr_twinkle128,
	[TWINKLE_CTR256] = &ctr_twinkle256,
};

SC_MODULE(twinkle_algs, .setup = twinkle_module_setup, .teardown = twinkle_module_teardown);

MODULE_DESCRIPTION("Twinkle cache-line AEADs, pointer tag and counter mode");
MODULE_LICENSE("GPL");
