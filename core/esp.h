/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef _SC_CORE_ESP_H
#define _SC_CORE_ESP_H

#include <crypto/algapi.h>

extern struct crypto_template sc_esp_template;

#endif
