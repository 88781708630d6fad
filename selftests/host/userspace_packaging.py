#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# timeout: 900
# long: it builds the tools twice
"""What "make tools" was told holds, through to "make install-tools".

userspace_toolchains tries more compilers and flags, and takes longer.
"""

import re
import shutil
from pathlib import Path

from userspace.cases import case, run_cases
from userspace.packager import ARM64, build, check, use_arm64_compiler

# isort: split
from testbed import host, modules


@case
def a_cross_build_is_what_gets_installed():
    def make(*arguments, environment=()):
        return host.run(["env", *environment, "make", f"-j{host.JOBS}", *arguments], Path("copy"))

    for path in modules.project_files():
        ("copy" / path.parent).mkdir(parents=True, exist_ok=True)
        shutil.copy(host.CHECKOUT / path, "copy" / path)
    use_arm64_compiler()
    flags = "-O1 -Werror -static -mbranch-protection=standard"
    make("tools", "CROSS_COMPILE=aarch64-linux-gnu-", f"CFLAGS={flags}",
         "CPPFLAGS=-DODD='\"a  #$$b\"'")

    # A program is marked for BTI only if every object is, and then lacks no landing pad.
    assert "BTI, PAC" in host.run(["readelf", "-n", "copy/build/tools/libstreamcrypt.a"])
    for path in Path("copy/build/tools/asm").rglob("*.o"):
        listing = host.run(["aarch64-linux-gnu-objdump", "-d", "--no-show-raw-insn", path])
        assert set(re.findall(r">:\n.*?\t(.*)", listing)) <= {"bti\tc"}, path

    # Under sudo the compiler may be off the PATH. A packager's environment may hold other flags.
    Path("bin").rename("away")
    install = ("install-tools", f"PREFIX={Path.cwd()}/usr")
    assert not re.search(r"^  (CC|AS|LD) ", make(*install, environment=["CFLAGS=-O3"]), re.M)
    Path("away").rename("bin")
    Path("copy/userspace/lib/box.c").touch()
    assert re.findall(r"^  CC .*/(.*)", make(*install), re.M) == ["box.c.o"]

    shutil.copy("usr/bin/streamcrypt", "usr/lib")
    assert "-ce" in check(f"aarch64-linux-gnu-gcc {flags}", ARM64, "usr/lib")
    assert "INTERP" not in host.run(["readelf", "-l", "usr/bin/streamcrypt"])
    assert "AArch64" in host.run(["readelf", "-h", "usr/lib/libstreamcrypt.so"])


@case
def a_missing_compiler_is_named():
    status, said = host.attempt(["make", "-f", "userspace/Makefile", f"O={Path.cwd()}/out",
                                 "CROSS_COMPILE=absent-"], host.CHECKOUT)
    assert status and 'cannot compile with "absent-gcc' in said, said


@case
def with_musl():
    host.need("musl-tools")
    build(CC="musl-gcc", CFLAGS="-O0")
    check("musl-gcc")


if __name__ == "__main__":
    host.main(run_cases)
