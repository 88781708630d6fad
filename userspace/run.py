#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""Build generic/ and asm/ in user space, installing what that needs, and check them."""

import argparse
import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "scripts"))

import vectors

from testbed import host

PACKAGES = {
    "sanitized": [],
    "native": ["valgrind"],
    "arm64": ["gcc-12-aarch64-linux-gnu", "libc6-dev-arm64-cross", "qemu-user"],
    "powerpc": ["gcc-12-powerpc-linux-gnu", "libc6-dev-powerpc-cross", "qemu-user"],
}
EMULATORS = {"arm64": ["qemu-aarch64", "-cpu", "cortex-a57"], "powerpc": ["qemu-ppc"]}

# Undefined values are the point of the check; each contract's child counts the reports.
VALGRIND = ["valgrind", "--quiet", "--error-limit=no", "--num-callers=4"]

# For each check: the build, a program to run it under, and the mode of userspace/check.
CHECKS = {
    "fuzz": ("sanitized", [], "results"),
    "fuzz-arm64": ("arm64", [], "results"),
    "secrets": ("native", VALGRIND, "secrets"),
    "timing": ("native", [], "timing"),
}


def build(variant: str, program: str) -> list[str]:
    """Bring a program up to date, and return the command that runs it."""
    host.need("gcc", "make", "libc6-dev", *PACKAGES[variant])
    path = f"build/userspace/{variant}/{program}"
    with host.lock(host.BUILD / "userspace"):
        host.run(["make", "-s", f"-j{host.JOBS}", "-f", "userspace/Makefile",
                  f"VARIANT={variant}", path], host.CHECKOUT)
    return [*EMULATORS.get(variant, []), path]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="check", required=True)
    for name in CHECKS:
        command = commands.add_parser(name)
        command.add_argument("seed", type=int)
        command.add_argument("trials", type=int)
        command.add_argument("pattern", nargs="?", help="names to run, such as 'lol*-avx2'")
    commands.add_parser("vectors").add_argument("variant", choices=PACKAGES)
    args = parser.parse_args()

    os.chdir(host.CHECKOUT)
    if args.check == "vectors":
        return vectors.check(build(args.variant, "answers"))
    variant, wrapper, mode = CHECKS[args.check]
    argv = [*wrapper, *build(variant, "check"), mode, str(args.seed), str(args.trials)]
    os.execvp(argv[0], argv + ([args.pattern] if args.pattern else []))


if __name__ == "__main__":
    host.main(main)
