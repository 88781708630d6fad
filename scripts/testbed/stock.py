# SPDX-License-Identifier: GPL-2.0-only
"""Debian's own kernel images and headers, unpacked in the cache."""

import lzma
import os
import re
import shutil
from pathlib import Path

from . import apt, host
from .kernel import Kernel
from .targets import TRIPLETS, Target

# The modules that a guest gets, with their dependencies. With all four thousand, depmod
# would add ten seconds to every build.
KEPT = re.compile(r"""kernel/(
    crypto/ | lib/(crypto/|crc|libcrc) | arch/\w+/(crypto|lib)/ | net/(xfrm|key|9p)/ |
    net/ipv[46]/(esp|xfrm|tunnel) | net/sched/sch_netem |
    fs/(9p|exfat|ext4|fat|fuse/fuse|isofs|nls/nls_(ascii|cp437|utf8)|overlayfs) |
    drivers/md/dm- | drivers/block/(brd|loop|virtio_blk) | drivers/net/(veth|dummy|tun)\. |
    drivers/virtio/virtio_pci | drivers/char/(virtio_console|hw_random/virtio) |
    drivers/ata/ata_piix | drivers/scsi/s[dr]_mod)""", re.VERBOSE)

NEWEST_TOOLS = ("bash", "coreutils", "dash", "diffutils", "findutils", "gcc",
                "gcc-aarch64-linux-gnu", "grep", "libc6-dev", "make", "mawk", "patch", "python3",
                "sed")


def _unpack_headers(target: Target, name: str, root: Path) -> None:
    host.say(f"fetching {name} (15 MB, seconds)")
    headers = target.archive.show(name)
    target.archive.unpack(
        [name, *(d for d in headers.depends if re.match(r"linux-(headers|base)-\d", d))], root)
    # The build tools run on the host, whatever the kernel is for.
    apt.Archive(target.suite).unpack([headers.dependency("linux-kbuild-.*")], root)
    makefile = root / "usr/src" / name / "Makefile"
    final = root.with_name(root.name.removesuffix(".partial"))
    makefile.write_text(makefile.read_text().replace("/usr/src/", f"{final}/usr/src/"))


def _keep_modules(source: Path, destination: Path) -> None:
    """Copy the KEPT modules, uncompressed because an emulated guest is slow to do that."""
    def name(path: Path) -> str:
        return path.name.split(".")[0].replace("-", "_")

    available = {name(path): path for path in source.rglob("*.ko*")}
    wanted = [key for key, path in available.items() if KEPT.match(str(path.relative_to(source)))]
    while wanted:
        if not (path := available.pop(wanted.pop(), None)):
            continue
        data = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
        copy = destination / str(path.relative_to(source)).removesuffix(".xz")
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(data)
        for depends in re.findall(rb"depends=([\w,-]+)\0", data):
            wanted += depends.decode().replace("-", "_").split(",")
    for path in source.glob("modules.*"):
        shutil.copy(path, destination)


def _unpack_image(target: Target, release: str, directory: Path) -> None:
    host.say(f"fetching Linux {release} (100 MB, about 20 seconds)")
    image = target.archive.show(f"linux-image-{release}")
    # Newer images are split into several packages.
    parts = [name for name in image.depends if name.endswith(release)]
    root = directory / "root"
    target.archive.unpack([image.name, *parts], root)
    modules = root / "lib/modules" / release
    found = [path for path in (modules / "vmlinuz", root / f"boot/vmlinuz-{release}")
             if path.exists()]
    shutil.copy(found[0], directory / "vmlinuz")
    _keep_modules(modules, directory / "modules")
    shutil.rmtree(root)


def _newest_toolchain(kbuild: str) -> tuple[str, ...]:
    """A prefix that runs a command with the newer suite's /usr, whose libc its tools need."""
    archive = apt.Archive(apt.NEWEST)
    libraries = [name for name in archive.show(kbuild).depends if name.startswith("lib")]

    def fill(root: Path) -> None:
        host.say(f"fetching the compilers of Debian {apt.NEWEST} (150 MB, about half a minute)")
        archive.unpack(archive.closure([*NEWEST_TOOLS, *libraries]), root)
        # Installing the packages would make these links.
        for name, program in (("awk", "mawk"), ("cc", "gcc")):
            (root / "usr/bin" / name).symlink_to(program)

    root = host.cached(f"toolchain-{apt.NEWEST}-{host.digest(*NEWEST_TOOLS, *libraries)}", fill)
    if any(path.is_relative_to("/usr") for path in (host.CHECKOUT, host.CACHE)):
        raise host.Error("this target needs the checkout and the cache to be outside /usr")
    unshare = ("unshare", "--mount", *(["--map-root-user"] if os.geteuid() else []))
    if host.attempt([*unshare, "true"])[0]:
        raise host.Error("this target needs a mount namespace: allow user namespaces, or be root")
    return (*unshare, "sh", "-c", 'mount --bind "$0" /usr && PATH=/usr/bin exec "$@"',
            str(root / "usr"))


def _oldest_like(archive: apt.Archive, name: str) -> str:
    """The package that differs from this one only by the lowest ABI number."""
    names = archive.search("^" + re.sub(r"-\d+-", "-[0-9]+-", name) + "$")
    return min(names, key=lambda other: [int(number) for number in re.findall(r"\d+", other)])


def get(target: Target, bootable: bool = True) -> Kernel:
    """A target's stock kernel, at whichever point release the archive has."""
    meta = target.archive.show(f"linux-headers-{target.stock}")
    name = meta.dependency(r"linux-headers-\d.*")
    if target.early:
        name = _oldest_like(target.archive, name)
    release = name.removeprefix("linux-headers-")
    make: tuple[str, ...] = ("make", "CONFIG_DEBUG_INFO_BTF_MODULES=")
    if target.arch in TRIPLETS:
        make += (f"CROSS_COMPILE={TRIPLETS[target.arch]}-",)
    if target.suite == apt.STABLE:
        host.need("make", "gcc", "libc6-dev", "libelf-dev", target.gcc)
    else:
        make = _newest_toolchain(target.archive.show(name).dependency("linux-kbuild-.*")) + make

    headers = host.cached(f"headers-{release}", lambda root: _unpack_headers(target, name, root))
    image = host.CACHE / f"image-{release}-{host.digest(KEPT.pattern)}"
    if bootable:
        host.cached(image.name, lambda directory: _unpack_image(target, release, directory))
    return Kernel(release, image / "vmlinuz", headers / "usr/src" / name, image / "modules", make)
