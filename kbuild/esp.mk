# SPDX-License-Identifier: GPL-2.0-only

streamcrypt-y += core/esp.o

obj-$(CONFIG_STREAMCRYPT_SAMPLES) += samples/nea4_burst.o
