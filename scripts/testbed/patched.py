# SPDX-License-Identifier: GPL-2.0-only
"""Runs the make targets that rebuild one of a kernel's modules with patches/."""

from pathlib import Path

from . import host, source
from .system import System


def make(system: System, *args: str) -> None:
    kernel = system.kernel
    tree = source.part(kernel.series, system.target.suite)
    with host.lock(kernel.kdir, shared=True), host.lock(_directory(system)):
        host.run([*kernel.make, "-s", "-C", host.CHECKOUT, f"KDIR={kernel.kdir}", f"KSRC={tree}",
                  *args])


def _directory(system: System) -> Path:
    return host.BUILD / "patched" / system.kernel.release


def xfrm_algo(system: System) -> Path:
    make(system, "xfrm-algo")
    return _directory(system) / "xfrm_algo/xfrm_algo.ko"


def tcrypt(system: System) -> Path:
    # User-Mode Linux has no get_cycles(), but runs on a CPU that has the counter.
    clock = ["KCFLAGS=-Dget_cycles=__builtin_ia32_rdtsc"] if system.target.machine == "uml" else []
    make(system, "tcrypt-module", *clock)
    return _directory(system) / "tcrypt/tcrypt.ko"
