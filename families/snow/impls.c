// SPDX-License-Identifier: GPL-2.0-only
/* SNOW's code for each mode and level. */
#include "families/snow/snow.h"
#include "families/stream_code.h"
#include "generic/snow.h"

SC_CIPHER_SIZES(snowv, SC_STATE_LAST, 16);
SC_BARE_CODE(snowv, SC_ARCH_BATCHES(snowv));
#ifdef SC_X86
/*
 * With AVX2, the other AEADs are as fast one message at a time. SNOW-V's longer step
 * gains from running two, even though each is then hashed in a pass of its own.
 */
sc_crypt_fn snowv_gcm_avx2;

static void snowv_gcm_batch2_avx2(const struct sc_batched *batch, size_t len, unsigned long flags)
{
	struct sc_batched pair[2] = { batch[0], batch[1] };

	for (int i = 0; flags & SC_DECRYPT && len && i < 2; i++) {
		pair[i].src = sc_steady_copy(pair[i].dst, pair[i].src, len);
		snowv_gcm_avx2(&(struct sc_progress){ pair[i].stream, 0, pair[i].dst, len },
			       NULL, NULL, 0);
	}
	snowv_batch2_avx2(pair, len, flags);
	for (int i = 0; !(flags & SC_DECRYPT) && len && i < 2; i++)
		snowv_gcm_avx2(&(struct sc_progress){ pair[i].stream, 0, pair[i].dst, len },
			       NULL, NULL, 0);
}
#endif
SC_GCM_CODE(snowv_gcm, snowv, SC_GCM, { SC_AVX2, 2, snowv_gcm_batch2_avx2 });
SC_NMH_CODE(snowv);

SC_CIPHER_SIZES(snowvi, SC_STATE_LAST, 16);
SC_BARE_CODE(snowvi, SC_ARCH_BATCHES(snowvi));
SC_GCM_CODE(snowvi_gcm, snowvi, SC_GCM);
SC_NMH_CODE(snowvi);

SC_CIPHER_SIZES(snow5g, SC_STATE_LAST, 16);
SC_BARE_CODE(snow5g, SC_ARCH_BATCHES(snow5g));
SC_GCM_CODE(snow5g_nca4, snow5g, SC_NCA4);
