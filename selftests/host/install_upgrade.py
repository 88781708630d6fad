#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# targets: x86_64
# timeout: 7200
# slow: builds two releases, twice each
"""Upgrades from the last release while a volume is open, by package and by "make install"."""

import time

from testbed import families, guest, host, packages, released, rootfs

SCRIPT = str(packages.SCRIPTS / "upgrade.sh")
FEW = families.only("lol", "snowvi")
# Two more kernels, which borrow the real one's headers, so that the compiler's cache serves them
OLDER = ["6.12.1-older", "6.12.2-older"]


def judge(result):
    seen = packages.answers(result.stdout)
    yield "nothing crashes", result.ok, result
    yield "it began on the old modules", seen.get("before", "").startswith(
        f"{released.VERSION}+"), seen
    yield "the open volume keeps working", seen.get("while open") == "intact", seen
    yield "a new family refuses the old core", "reboot_or_unload" in seen.get("mixed", ""), seen
    yield "no old module is left", seen.get("copies") == "1 1 1", seen
    after = set(seen.get("after", "").split())
    yield "the new modules are in use afterwards", len(after) == 1 and all(
        version.startswith(f"{packages.VERSION}+") for version in after), seen
    yield "they read what the old ones wrote", seen.get("reopened") == "intact", seen


def install_released(root):
    for name in OLDER:
        root.run('cp -a /lib/modules/*-amd64 "/lib/modules/$1"; depmod "$1"', name)
    released.unpack(root.path / "root/released")
    root.run("make -C released deb")
    root.install(*(f"/{path.relative_to(root.path)}"
                   for path in root.path.glob("root/released/build/deb/*.deb")))
    root.run("cc -o program released/samples/nea4_user.c -lstreamcrypt;"
             "streamcrypt keygen -o key; streamcrypt seal -k key -o sealed /etc/passwd")


def by_package(_):
    """dpkg runs beside the guest, on the files that the guest uses: emulated, it takes an hour."""
    release, layers = packages.debian()
    with rootfs.mounted(rootfs.layer(released.COMMIT, layers, install_released)) as root:
        # DKMS chooses which kernels to build for by the one that is running.
        root.pretend_running(release)
        files = packages.build(root)
        (root.path / f"boot/initrd.img-{release}").touch()
        wait = "echo ready; until [ -e /run/exchange/upgraded ]; do sleep 2; done"
        with packages.boot(root, SCRIPT, "sh", "-c", wait) as running:
            while running.running() and "ready" not in running.output():
                time.sleep(1)
            root.install(*(files[name] for name in packages.NAMES))
            (root.path / "upgraded").touch()
            yield from judge(running.wait())
        status = root.run("dkms status 2>/dev/null").splitlines()
        yield "every kernel has the new release, and no other", sorted(status) == sorted(
            f"streamcrypt/{packages.VERSION}, {name}, x86_64: installed"
            for name in (release, *OLDER)), status
        said = root.attempt('unmkinitramfs "/boot/initrd.img-$1" image; '
                            "modinfo -F version $(find image -name 'streamcrypt.ko*')", release)[1]
        yield "so has the initramfs", said.startswith(f"{packages.VERSION}+"), said
        failed, said = root.attempt("./program; streamcrypt open -k key sealed | cmp - /etc/passwd")
        yield "an old program runs, and an old file opens", not failed, said


def by_make(work):
    """On a kernel without MODVERSIONS, where nothing else keeps two builds apart."""
    prepared = packages.bare("uml")
    kernel = prepared.kernel
    make = [*kernel.make, "-s", f"KDIR={kernel.kdir}", *FEW]

    def install(directory):
        released.unpack(work / "released")
        host.run([*make, "-C", work / "released", "install", f"INSTALL_MOD_PATH={directory}"])

    packages.commit(work / "new")
    with host.lock(kernel.kdir, shared=True):
        old = host.cached(f"installed-{released.COMMIT}-{kernel.modules.parent.name}", install)
        host.run([*make, "-C", work / "new", f"-j{host.JOBS}"])
        yield from judge(guest.run(prepared, [
            "sh", "-c", 'cp -R "$0"/lib/modules /usr/lib && depmod && exec "$@"', str(old),
            SCRIPT, *make, "-C", str(work / "new"), "install"],
            guest.Options(shares=[work, old], timeout=1800)))


def checks(work):
    for part in (by_package, by_make):
        yield from packages.titled(part.__name__, part(work))


packages.main(checks, released.unavailable() or rootfs.unavailable())
