#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# targets: x86_64
# timeout: 7200
# slow: makes two initramfs images, and boots Debian's kernel four times
"""Debian's kernel boots from an encrypted root of each kind, with nobody listing modules."""

import re
import subprocess
import threading

from testbed import guest, machines, packages, rootfs, system

KINDS = {"authenticated": "loldouble_x4_gcm", "wide": "hbsh(loldouble_x4)"}
PASSPHRASE = "secret"
UUID = "0b5e55ed-0000-4000-8000-000000000001"
PROMPT = re.compile(r"unlock disk root: |Enter passphrase for .*: ")
BOOT_TIMEOUT = 1200


def boot(scratch, image, disk):
    """Boot that initramfs, type the passphrase when asked, and return the console."""
    scratch.mkdir()
    (scratch / "initramfs").symlink_to(image)
    options = guest.Options(disk=disk, kernel_args=(
        f"root=/dev/mapper/root rw rd.luks.uuid={UUID} rd.shell=0 cryptomgr.notests"))
    machine = machines.qemu(packages.bare("x86_64"), options, scratch, None, [])
    console, asked = "", False
    with subprocess.Popen(["setpriv", "--pdeathsig", "KILL", *machine.command], bufsize=0,
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE) as qemu:
        assert qemu.stdin and qemu.stdout
        timer = threading.Timer(BOOT_TIMEOUT, qemu.kill)
        timer.start()
        while data := qemu.stdout.read(4096):
            console += data.decode(errors="replace").replace("\r", "")
            prompts = len(PROMPT.findall(console))
            if prompts > 1:
                qemu.kill()
            elif prompts and not asked:
                asked = True
                qemu.stdin.write(f"{PASSPHRASE}\n".encode())
        timer.cancel()
    return console


def checks(work):
    release, layers = packages.debian()
    with rootfs.mounted(layers) as root:
        root.install(packages.build(root)["streamcrypt-dkms"])
        # The tools look at the open volume, so they run in a guest too.
        result = guest.run(
            system.prepare("uml"),
            [str(packages.SCRIPTS / "root.sh"), str(root.path), release, UUID, PASSPHRASE],
            guest.Options(shares=[root.path], exchange=work, memory_mib=2048, timeout=3600))
    yield "the disks and images are made", result.ok, result

    for tool in ("update-initramfs", "dracut"):
        said = (work / f"{tool}.log").read_text()
        yield f"{tool}: no warning", "streamcrypt: " not in said, said
        for kind, algorithm in KINDS.items():
            console = boot(work / f"{tool}-{kind}", work / f"{tool}.img", work / f"{kind}.disk")
            seen = packages.answers(console)
            yield f"{tool}: it boots from the {kind} root", (
                seen.get("root") == "/dev/mapper/root ext4" and seen.get("written") == "yes"
                and algorithm in seen.get("in use", "").split()
                and not guest.fault(console)), console[-3000:]


packages.main(checks, rootfs.unavailable())
