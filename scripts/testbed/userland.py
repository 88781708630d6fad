# SPDX-License-Identifier: GPL-2.0-only
"""The programs in a guest: Debian's, and the project's tests and tools."""

from pathlib import Path

from . import apt, host, source
from .targets import Target

PACKAGES = ("busybox-static", "cryptsetup-bin", "dash", "dmsetup", "dpkg", "e2fsprogs",
            "iproute2", "kcapi-tools", "kmod")
TEST_DIRECTORY = "usr/local/libexec/selftests"
KTAP_HELPERS = f"{TEST_DIRECTORY}/ktap_helpers.sh"


def debian(arch: str) -> Path:
    """A root directory with PACKAGES."""
    def fill(root: Path) -> None:
        host.say(f"fetching the guest's programs for {arch} (25 MB, seconds)")
        archive = apt.Archive(arch=arch)
        archive.unpack(archive.closure(PACKAGES), root)
        (root / "etc/passwd").write_text("root:x:0:0::/root:/bin/sh\n")
        (root / "etc/group").write_text("root:x:0:\n")

    return host.cached(f"userland-{arch}-{host.digest(*PACKAGES)}", fill)


def test_programs(target: Target) -> dict[str, Path]:
    """Build the C files under selftests/; map each path in the guest to its file."""
    arch = target.arch
    host.need("make", *([target.gcc, "libc6-dev-arm64-cross"] if arch == "arm64"
                        else ["gcc", "libc6-dev"]))
    out = host.BUILD / f"selftests-{arch}"
    kselftest = source.kselftest()
    with host.lock(out):
        host.run(["make", "-s", f"-j{host.JOBS}", "-f", host.HERE / "programs.mk",
                  "CC=aarch64-linux-gnu-gcc-12" if arch == "arm64" else "CC=gcc",
                  f"O={out.relative_to(host.CHECKOUT)}", f"KSELFTEST={kselftest}"], host.CHECKOUT)
    files = {KTAP_HELPERS: kselftest / "kselftest/ktap_helpers.sh"}
    for path in host.CHECKOUT.glob("selftests/*.c"):
        files[f"{TEST_DIRECTORY}/{path.stem}"] = out / path.stem
    for path in host.CHECKOUT.glob("selftests/tools/*.c"):
        files[f"usr/local/bin/{path.stem}"] = out / "tools" / path.stem
    return files
