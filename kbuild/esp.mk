# SPDX-License-Identifier: GPL-2.0-only

streamcrypt-y += core/esp.o
