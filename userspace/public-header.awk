# SPDX-License-Identifier: GPL-2.0-only
# Prints a header as a program sees it: without what "#ifdef __KERNEL__" keeps for the kernel.

/^#if/ { depth++ }
/^#ifn?def __KERNEL__$/ { ours = depth; hidden = /ifdef/; next }
/^#else/ && depth == ours { hidden = !hidden; next }
/^#endif/ && depth-- == ours { ours = hidden = 0; next }
!hidden
