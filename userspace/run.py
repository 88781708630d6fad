#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""Runs the fuzzer and its sister checks, which live in selftests/fuzz/."""

import os
import sys
from pathlib import Path

RUN = Path(__file__).resolve().parents[1] / "selftests/fuzz/run.py"
os.execv(sys.executable, [sys.executable, str(RUN), *sys.argv[1:]])
