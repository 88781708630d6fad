#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""Build modes/, generic/ and asm/ in user space, installing what that needs, and check them."""

import argparse
import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "scripts"))

import vectors

from testbed import apt, host

PACKAGES = {
    "sanitized": [],
    "native": [],
    "arm64": ["gcc-12-aarch64-linux-gnu", "libc6-dev-arm64-cross", "qemu-user"],
    "powerpc": ["gcc-12-powerpc-linux-gnu", "libc6-dev-powerpc-cross", "qemu-user"],
}
EMULATORS = {"arm64": ["qemu-aarch64", "-cpu", "max"], "powerpc": ["qemu-ppc"]}

# For each check: the build, and the mode of check/.
CHECKS = {
    "fuzz": ("sanitized", "results"),
    "fuzz-arm64": ("arm64", "results"),
    "secrets": ("native", "secrets"),
    "secrets-arm64": ("arm64", "secrets"),
    "timing-shapes": ("native", "shapes"),
    "timing": ("native", "timing"),
}


def build(variant: str, program: str) -> str:
    """Bring a program up to date, and return its path."""
    host.need("gcc", "make", "libc6-dev", "valgrind", *PACKAGES[variant])
    path = f"build/userspace/{variant}/{program}"
    with host.lock(host.BUILD / "userspace"):
        host.run(["make", "-s", f"-j{host.JOBS}", "-f", "selftests/fuzz/Makefile",
                  f"VARIANT={variant}", path], host.CHECKOUT)
    return path


def valgrind(variant: str) -> list[str]:
    """The command that starts memcheck. The check counts its reports, so it has no limit."""
    options = ["--quiet", "--error-limit=no", "--num-callers=4"]
    if variant != "arm64":
        return ["valgrind", *options]
    archive = apt.Archive(arch="arm64")
    root = host.cached(f"valgrind-arm64-{host.digest(archive.show('valgrind').version)}",
                       lambda directory: archive.unpack(["valgrind"], directory))
    # The launcher would exec() its way out of the emulator, so do its work here.
    tools = root / "usr/libexec/valgrind"
    os.environ.update(VALGRIND_LIB=str(tools), VALGRIND_LAUNCHER=str(root / "usr/bin/valgrind"))
    return [str(tools / "memcheck-arm64-linux"), "--suppressions=selftests/fuzz/static-libc.supp",
            *options]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="check", required=True)
    for name in (*CHECKS, "reader"):
        command = commands.add_parser(name)
        command.add_argument("seed", type=int)
        command.add_argument("trials", type=int)
        if name in CHECKS:
            command.add_argument("pattern", nargs="?", help="names to run, such as 'lol*-avx2'")
    commands.add_parser("vectors").add_argument("variant", choices=PACKAGES)
    args = parser.parse_args()

    os.chdir(host.CHECKOUT)
    if args.check == "vectors":
        return vectors.check([*EMULATORS.get(args.variant, []), build(args.variant, "answers")])
    if args.check == "reader":
        program = build("sanitized", "reader")
        os.execv(program, [program, str(args.seed), str(args.trials)])
    variant, mode = CHECKS[args.check]
    argv = [*EMULATORS.get(variant, []), *(valgrind(variant) if mode == "secrets" else []),
            build(variant, "check"), mode, str(args.seed), str(args.trials)]
    os.execvp(argv[0], argv + ([args.pattern] if args.pattern else []))


if __name__ == "__main__":
    host.main(main)
