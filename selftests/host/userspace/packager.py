# SPDX-License-Identifier: GPL-2.0-only
"""Builds the tools with a chosen toolchain, in a case's own directory, and tries them."""

import os
import shlex
import shutil
from pathlib import Path

from testbed import host, tools

ARM64 = ("qemu-aarch64", "-cpu", "max", "-L", "/usr/aarch64-linux-gnu")


def use_arm64_compiler():
    """Put it on the PATH, under the name that CROSS_COMPILE=aarch64-linux-gnu- gives."""
    compiler, *packages = tools.COMPILERS["arm64"]
    host.need("qemu-user", *packages)
    Path("bin").mkdir()
    Path("bin/aarch64-linux-gnu-gcc").symlink_to(shutil.which(compiler))
    os.environ["PATH"] = f"{Path.cwd()}/bin:{os.environ['PATH']}"


def build(**settings):
    """Make everything in out/. Nothing may be printed, so the linker's warnings count too."""
    settings["CFLAGS"] += " -Werror"
    said = host.run(["make", "-s", f"-j{host.JOBS}", "-f", "userspace/Makefile",
                     f"O={Path.cwd()}/out", *map("=".join, settings.items())], host.CHECKOUT)
    assert not said, said


def opens_the_frozen_file(*command):
    Path("key").write_text(bytes(range(32)).hex())
    host.run([*command, "open", "-k", "key", "-o", "text",
              host.CHECKOUT / "vectors/zeros-70000.sealed"])
    assert Path("text").read_bytes() == bytes(70000)


def check(compiler, emulator=(), out="out"):
    """Try the command, and a program with each library. Return the drivers that it used."""
    opens_the_frozen_file(*emulator, f"{out}/streamcrypt")
    words = shlex.split(compiler)
    for library in ["libstreamcrypt.a"] + ["libstreamcrypt.so"] * ("-static" not in words):
        host.run([*words, "-pthread", f"-I{host.CHECKOUT}/include", "-o", "calls",
                  Path(__file__).with_name("calls.c"), f"{out}/{library}",
                  f"-Wl,-rpath,{Path(out).resolve()}"])
        for name in ("boxes", "batches", "fresh_ivs", "old_keys"):
            host.run([*emulator, "./calls", name])
    return host.run([*emulator, "./calls", "drivers"])
