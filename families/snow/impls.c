// SPDX-License-Identifier: GPL-2.0-only
/* SNOW's code for each mode and level. */
#include "families/snow/snow.h"
#include "families/stream_code.h"
#include "generic/snow.h"

SC_CIPHER_SIZES(snowv, SC_STATE_LAST, 16);
SC_BARE_CODE(snowv, SC_ARCH_BATCHES(snowv));
SC_GCM_CODE(snowv_gcm, snowv, SC_GCM);
SC_NMH_CODE(snowv);

SC_CIPHER_SIZES(snowvi, SC_STATE_LAST, 16);
SC_BARE_CODE(snowvi, SC_ARCH_BATCHES(snowvi));
SC_GCM_CODE(snowvi_gcm, snowvi, SC_GCM);
SC_NMH_CODE(snowvi);

SC_CIPHER_SIZES(snow5g, SC_STATE_LAST, 16);
SC_BARE_CODE(snow5g, SC_ARCH_BATCHES(snow5g));
SC_GCM_CODE(snow5g_nca4, snow5g, SC_NCA4);
