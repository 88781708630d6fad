# SPDX-License-Identifier: GPL-2.0-only
# The benchmark module. Kbuild includes this file.

streamcrypt_bench-y := bench/main.o bench/api.o bench/batch.o bench/sections.o
streamcrypt_bench-$(if $(CONFIG_STREAMCRYPT_TWINKLE),y) += bench/twinkle.o
