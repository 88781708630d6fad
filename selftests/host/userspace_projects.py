#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# timeout: 900
# slow: it installs CMake, Meson and Go
"""Projects outside the checkout find an installed libstreamcrypt through pkg-config."""

import os
import shutil
from pathlib import Path

from userspace.cases import case, make, run_cases

# isort: split
from testbed import host

WANTED = 'a box of 54 bytes opens as "hello"\nwith one bit changed: Bad message\n'


def start(project, *packages):
    host.need("pkgconf", *packages)
    prefix = Path.cwd() / "prefix"
    make("install-tools", f"PREFIX={prefix}")
    os.environ.update(PKG_CONFIG_PATH=f"{prefix}/lib/pkgconfig", LD_LIBRARY_PATH=f"{prefix}/lib")
    shutil.copy(host.CHECKOUT / "selftests/host/userspace/projects" / project, ".")
    shutil.copy(host.CHECKOUT / "samples/box.c", ".")


@case
def cmake():
    start("CMakeLists.txt", "cmake")
    host.run(["cmake", "-B", "out"])
    host.run(["cmake", "--build", "out"])
    assert host.run(["out/box"]) == WANTED


@case
def meson():
    start("meson.build", "meson", "ninja-build")
    host.run(["meson", "setup", "--werror", "out"])
    host.run(["ninja", "-C", "out"])
    assert host.run(["out/box"]) == host.run(["out/box-static"]) == WANTED
    assert "libstreamcrypt" not in host.run(["readelf", "-d", "out/box-static"])


@case
def go():
    start("box.go", "golang-go")
    os.remove("box.c")
    # Go would cache the flags of an earlier prefix.
    assert host.run(["env", f"GOCACHE={Path.cwd()}/cache", "CGO_ENABLED=1", "/usr/bin/go", "run",
                     "box.go"]) == "37 0 0 hello\n"


if __name__ == "__main__":
    host.main(run_cases)
