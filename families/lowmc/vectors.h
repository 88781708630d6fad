/* SPDX-License-Identifier: GPL-2.0-only */
/* The known answers of the nine LowMC instances. */
#include "vectors/lowmc-128-3-182.gen.h"
#include "vectors/lowmc-128-3-287.gen.h"
#include "vectors/lowmc-128-30-20.gen.h"
#include "vectors/lowmc-192-3-284.gen.h"
#include "vectors/lowmc-192-3-413.gen.h"
#include "vectors/lowmc-192-30-30.gen.h"
#include "vectors/lowmc-256-3-363.gen.h"
#include "vectors/lowmc-256-3-537.gen.h"
#include "vectors/lowmc-256-30-38.gen.h"
