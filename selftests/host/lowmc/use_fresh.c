// SPDX-License-Identifier: GPL-2.0-only
/* Prints the known answer of an instance from "lowmc-sample --name fresh". */
#include <stdio.h>

#include "generic/lowmc/lowmc.h"

extern const struct lowmc_instance fresh;

int main(void)
{
	u8 raw[LOWMC_MAX_BYTES], block[LOWMC_MAX_BYTES];
	struct lowmc_key key;

	for (unsigned int i = 0; i < LOWMC_MAX_BYTES; i++) {
		raw[i] = i;
		block[i] = 0x80 + i;
	}
	lowmc_expand_key(&key, &fresh, raw, lowmc_mul_generic);
	lowmc_encrypt_block(&key, block, block, &lowmc_generic);
	for (unsigned int i = 0; i < fresh.n / 8; i++)
		printf("%02x", block[i]);
	return 0;
}
