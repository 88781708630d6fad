#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# timeout: 1800
# slow: it builds the tools a dozen times
"""The tools build, with warnings fatal, and work, as packagers and their toolchains make them."""

import re
from pathlib import Path

from userspace.cases import case, run_cases
from userspace.packager import ARM64, build, check, use_arm64_compiler

# isort: split
from testbed import host

# Fedora's build flags, less the files of specs that come with its rpm
FEDORA = ("-O2 -flto=auto -ffat-lto-objects -fexceptions -g -grecord-gcc-switches -pipe -Wall "
          "-Werror=format-security -Wp,-U_FORTIFY_SOURCE,-D_FORTIFY_SOURCE=3 -fPIE "
          "-Wp,-D_GLIBCXX_ASSERTIONS -fstack-protector-strong -m64 -march=x86-64 -mtune=generic "
          "-fasynchronous-unwind-tables -fstack-clash-protection -fcf-protection "
          "-mtls-dialect=gnu2 -fno-omit-frame-pointer -mno-omit-leaf-frame-pointer")
FEDORA_LINK = "-Wl,-z,relro -Wl,--as-needed -Wl,-z,now -pie -Wl,--build-id=sha1"


def oldest(compiler):
    """Install the oldest version of it that this Debian serves."""
    names = host.run(["apt-cache", "search", "--names-only", f"^{compiler}-[0-9]+$"])
    name = f"{compiler}-{min(map(int, re.findall(r'^[a-z]+-([0-9]+) ', names, re.MULTILINE)))}"
    host.need(name)
    return name


def debian_flags():
    host.need("dpkg-dev")
    return {name: host.run(["env", "DEB_BUILD_MAINT_OPTIONS=hardening=+all optimize=+lto",
                            "dpkg-buildflags", "--get", name]).strip()
            for name in ("CPPFLAGS", "CFLAGS", "LDFLAGS")}


def best_code(compiler, flags="-O2", emulator=(), **settings):
    build(CC=compiler, CFLAGS=flags, **settings)
    assert "generic" not in check(f"{compiler} {flags} {settings.get('LDFLAGS', '')}", emulator)


@case
def with_debians_flags():
    flags = debian_flags()
    best_code("gcc", flags.pop("CFLAGS"), **flags)


@case
def with_fedoras_flags_and_cet():
    best_code("gcc", FEDORA, LDFLAGS=FEDORA_LINK)
    assert "IBT, SHSTK" in host.run(["readelf", "-n", "out/libstreamcrypt.a"])
    # A function that only a pointer reaches needs a landing pad.
    for path in Path("out/asm").rglob("*.o"):
        firsts = re.findall(r">:\n.*\t(\w+)", host.run(["objdump", "-d", path]))
        assert set(firsts) <= {"endbr64"}, path


@case
def with_the_oldest_gcc():
    best_code(oldest("gcc"))


@case
def with_the_oldest_clang():
    best_code(oldest("clang"))


@case
def with_clang_and_hardening():
    host.need("clang", "lld")
    best_code("clang", "-O2 -flto -fstack-protector-strong -fstack-clash-protection "
              "-fcf-protection",
              CPPFLAGS="-D_FORTIFY_SOURCE=2", LDFLAGS="-fuse-ld=lld -Wl,-z,relro,-z,now")
    assert "IBT, SHSTK" in host.run(["readelf", "-n", "out/libstreamcrypt.a"])


@case
def with_musl():
    host.need("musl-tools")
    best_code("musl-gcc")


@case
def for_size_and_for_a_debugger():
    for flags in ("-Os -DNDEBUG", "-O0"):
        best_code("gcc", flags)


@case
def with_clang_for_arm64():
    host.need("clang")
    use_arm64_compiler()
    flags = "-O2 -static -mbranch-protection=standard"
    build(CC="clang", CROSS_COMPILE="aarch64-linux-gnu-", CFLAGS=flags)
    assert "-ce" in check(f"clang --target=aarch64-linux-gnu {flags}", ARM64)
    assert "BTI, PAC" in host.run(["readelf", "-n", "out/libstreamcrypt.a"])


@case
def under_clangs_sanitizers():
    host.need("clang", "libclang-rt-dev")
    for kind in ("memory", "address,undefined", "thread"):
        flags = f"-O1 -g -fsanitize={kind} -fno-sanitize-recover=all"
        build(CC="clang", CFLAGS=flags)
        # These runtimes cannot start where the kernel uses many bits to randomise addresses.
        driver = check(f"clang {flags}", ("setarch", "-R"))
        assert ("generic" in driver) == (kind == "memory"), driver


if __name__ == "__main__":
    host.main(run_cases)
