/* SPDX-License-Identifier: GPL-2.0-only */
/* Found only where the kernel lacks this header: before 6.4. */
#include <crypto/algapi.h>
