// SPDX-License-Identifier: GPL-2.0-only
/* libipsec-mb as a function that ctypes can call. */
#include "bench/ipsec_mb.h"

void peer(int decrypt, const uint8_t *key, const uint8_t *iv, const uint8_t *aad, int aad_len,
	  const uint8_t *src, int len, uint8_t *dst, uint8_t *tag)
{
	static IMB_MGR *manager;

	if (!manager)
		manager = peer_manager();
	peer_crypt(manager, &(struct peer_message){
		.decrypt = decrypt, .key = key, .iv = iv, .aad = aad, .aad_len = aad_len,
		.src = src, .len = len, .dst = dst, .tag = tag,
	}, true);
}
