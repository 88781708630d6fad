#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# timeout: 900
"""The -ce code for CPUs with EOR3 agrees with generic C. The guests' CPU lacks EOR3."""

import os
import sys

from testbed import host

sys.path.insert(0, str(host.CHECKOUT / "userspace"))

import run


def main():
    os.chdir(host.CHECKOUT)
    program = run.build("arm64", "check")
    os.execvp("qemu-aarch64",
              ["qemu-aarch64", "-cpu", "max", program, "results", "1", "100", "*-ce"])


host.main(main)
