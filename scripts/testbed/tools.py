# SPDX-License-Identifier: GPL-2.0-only
"""Builds libstreamcrypt and the streamcrypt command for guests and emulators."""

from pathlib import Path

from . import host

# For each architecture: its compiler, and the packages that it comes from
COMPILERS = {
    "amd64": ("gcc", "gcc", "libc6-dev"),
    "arm64": ("aarch64-linux-gnu-gcc-12", "gcc-12-aarch64-linux-gnu", "libc6-dev-arm64-cross"),
    "powerpc": ("powerpc-linux-gnu-gcc-12", "gcc-12-powerpc-linux-gnu", "libc6-dev-powerpc-cross"),
}


def build(arch: str, name: str = "streamcrypt") -> Path:
    """Bring one file of "make tools" up to date, with warnings fatal. The command is static."""
    compiler, *packages = COMPILERS[arch]
    host.need("make", *packages)
    out = f"build/tools-{arch}"
    with host.lock(host.CHECKOUT / out):
        host.run(["make", "-s", f"-j{host.JOBS}", "-f", "userspace/Makefile", f"O={out}",
                  f"CC={compiler}", "CPPFLAGS=", "CFLAGS=-O2 -Werror", "LDFLAGS=-static",
                  f"{out}/{name}"], host.CHECKOUT)
    return host.CHECKOUT / out / name
