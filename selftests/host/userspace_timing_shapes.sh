#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only
# The messages that "make timing" would time reach every entry point of the host's assembly.
exec userspace/run.py timing-shapes 233331866 1
