// SPDX-License-Identifier: GPL-2.0-only
#include <linux/module.h>

MODULE_DESCRIPTION("Modes, request handling and self-tests for the streamcrypt ciphers");
MODULE_LICENSE("GPL");
