#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# targets: x86_64
# long: it boots an emulated guest of its own
"""The command's outputs on the file systems of removable disks: FAT, and exFAT by both drivers."""

from testbed import apt, guest, host, system

PACKAGES = ("dosfstools", "exfat-fuse", "exfatprogs", "libfuse2")


def main():
    programs = host.cached(f"sticks-{host.digest(*PACKAGES)}",
                           lambda root: apt.Archive(arch="amd64").unpack(PACKAGES, root))
    result = guest.run(system.prepare("x86_64"), ["sh", "selftests/lib/sticks.sh", str(programs)],
                       guest.Options(shares=[programs]))
    print(result.stdout, end="")
    if not result.ok:
        raise host.Error(result.problem or f"the guest's test failed: {result.stderr}")
    return 0


host.main(main)
