/* SPDX-License-Identifier: GPL-2.0-only */
/* Found only where the kernel lacks this header: before 6.12. */
#include <asm/unaligned.h>
