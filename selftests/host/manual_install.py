#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# targets: x86_64
# timeout: 7200
# slow: installs in every way that the manual gives
"""The manual's commands that change a system, each way in a fresh clone in a scratch Debian."""

import contextlib
import shutil

from testbed import packages, rootfs, source, targets
from testbed.manual import from_docs

# The scratch system runs as root, on the host's kernel, and has no firmware. It must not load
# modules there, nor ask that kernel what "streamcrypt status" would.
STAND_INS = {
    "sudo": 'exec "$@"',
    "mokutil": '[ "$1" = --import ] && exec openssl x509 -inform DER -noout -subject -in "$2"',
}
STATUS = "streamcrypt status\n"


@contextlib.contextmanager
def scratch():
    release, layers = packages.debian()
    with rootfs.mounted(layers) as root:
        root.pretend_running(release)
        for name, text in STAND_INS.items():
            program = root.path / "usr/local/bin" / name
            program.write_text(f"#!/bin/sh\n{text}\n")
            program.chmod(0o755)
        (root.path / "etc/apt/apt.conf.d/unattended").write_text(
            'APT::Get::Assume-Yes "true";\nAPT::Install-Recommends "false";\n')
        root.run("apt-get -qq update")
        packages.clone(root)
        yield root


def then(root, commands, test):
    """Whether the commands work in the checkout, and the test holds after them."""
    status, said = root.attempt(f'cd streamcrypt\n{commands}\nrelease=$(uname -r)\n{test}')
    return status == 0, said[-3000:]


def by_make(root):
    first, status, rest = from_docs("../README.md", "Use it").partition(STATUS)
    yield "the README", *then(root, first + rest, "cmp COPYING COPYING.out")
    with packages.boot(root, "sh", "-c", f"PATH=/run/exchange/usr/local/bin:$PATH; {status}") as on:
        result = on.wait()
    yield "its status, once booted", result.ok and "loldouble_x4_gcm-" in result.stdout, result

    root.run("make -C streamcrypt uninstall uninstall-tools")
    yield "another prefix", *then(root, from_docs("install.md", "Under another prefix"), """
        cc -o ~/program samples/nea4_user.c $(pkg-config --cflags --libs streamcrypt)
        ~/program; streamcrypt --version""")
    yield "the tools", *then(root, from_docs("install.md", "The command and library"),
                             "streamcrypt --version")
    yield "programs", *then(root, from_docs("library.md", "In a program"), "ldd nea4_user")
    yield "the modules", *then(root, from_docs("install.md", "From a checkout"),
                               "modinfo -k $release lol")

    root.install(f"linux-source-{targets.SERIES}")
    yield "your own key", *then(root, from_docs("install.md", "With your own key"), """
        for name in streamcrypt lol snowvi twinkle lowmc xfrm_algo; do
            [ "$(modinfo -k $release -F signer $name)" = modules ]
        done""")
    # The scratch system's kernel comes without one.
    root.run("touch /boot/initrd.img-$(uname -r)")
    yield "an initramfs", *then(root, from_docs("install.md", "In an initramfs"),
                                "lsinitramfs /boot/initrd.img-$release | grep /streamcrypt.ko")


def by_dkms(root):
    yield "DKMS", *then(root, from_docs("install.md", "DKMS by hand"),
                        "modinfo -k $release -n lol | grep /dkms/")
    yield "its key", *then(root, from_docs("install.md", "With DKMS"),
                           "modinfo -k $release -F signer lol | grep DKMS")
    user = root.path / "root/user"
    user.mkdir()
    shutil.copy(root.path / "root/streamcrypt/samples/nea4_burst.c", user)
    (user / "Kbuild").write_text(from_docs("install.md", "Linking another module", "make"))
    yield "another module", *then(
        root, "cd ../user\n" + from_docs("install.md", "Linking another module"),
        "modinfo -F depends nea4_burst.ko | grep snowvi")


def by_packages(root):
    yield "the packages", *then(root, from_docs("install.md", "Debian packages"),
                                "streamcrypt --version; modinfo -k $release -n lol | grep /dkms/")
    yield "xfrm_algo", *then(root, from_docs("ipsec.md", "Letting the kernel accept the names"),
                             "modinfo -k $release -n xfrm_algo | grep /dkms/")


def by_graft(root):
    tree = root.path / "root/linux"
    for folder in ("crypto", "net/xfrm"):
        shutil.copytree(source.tree() / folder, tree / folder)
    (tree / "tools/testing/selftests").mkdir(parents=True)
    for name in ("Makefile", "Kconfig", "Kbuild", "tools/testing/selftests/Makefile"):
        shutil.copy(source.tree() / name, tree / name)
    yield "a kernel tree", *then(root, from_docs("install.md", "In a kernel tree"), """
        grep streamcrypt/ ~/linux/crypto/Kconfig
        grep 'esp(loldouble_x4_gcm)' ~/linux/net/xfrm/xfrm_algo.c""")


def checks(_):
    for way in (by_make, by_dkms, by_packages, by_graft):
        with scratch() as root:
            yield from way(root)


packages.main(checks, rootfs.unavailable())
