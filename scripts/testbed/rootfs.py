# SPDX-License-Identifier: GPL-2.0-only
"""A Debian system to install things in, so that the host's own is never touched.

It is bootstrapped once into the cache. Each use gets a copy-on-write view of it.
"""

import contextlib
import ctypes
import functools
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from . import apt, host

PACKAGES = ("build-essential", "busybox", "ccache", "cryptsetup-initramfs", "debhelper", "dh-dkms",
            "dkms", "dracut-core", "e2fsprogs", "git", "initramfs-tools", "iproute2", "libelf1",
            "libstrongswan-standard-plugins", "mount", "openssl", "pkgconf", "python3",
            "strongswan-charon", "strongswan-swanctl", "zstd")
PATH = "/usr/lib/ccache:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
CLONE_NEWNS = 0x20000

# Of a kernel's modules
DROPPED = ("drivers/*.ko*", "fs/*.ko*", "net/*.ko*", "sound/*.ko*")
KEPT = ("drivers/block/virtio_blk.*", "drivers/block/loop.*", "drivers/dax/*", "drivers/md/dm-*",
        "drivers/net/veth.*", "drivers/virtio/*", "fs/ext4/*", "fs/jbd2/*", "fs/mbcache.*",
        "net/ipv4/esp4.*", "net/xfrm/*")


def _bootstrap(root: Path) -> None:
    host.need("mmdebstrap", "debian-archive-keyring")
    host.say(f"bootstrapping Debian {apt.STABLE} (150 MB, about a minute)")
    main, security = apt.mirrors()
    host.run(["mmdebstrap", "--quiet", "--mode=root", "--variant=apt",
              "--dpkgopt=force-unsafe-io", "--dpkgopt=path-exclude=/usr/share/locale/*",
              f"--include={','.join(PACKAGES)}", apt.STABLE, root,
              *(f"{kind} {source} main" for kind in ("deb", "deb-src") for source in
                (f"{main} {apt.STABLE}", f"{security} {apt.STABLE}-security"))])


def _base() -> Path:
    return host.cached(f"rootfs-{apt.STABLE}-{host.digest(*PACKAGES)}", _bootstrap)


@dataclass(frozen=True)
class Root:
    path: Path

    def _command(self, script: str, args: Sequence[str]) -> list[str | Path]:
        return ["chroot", self.path, "env", "-i", "-C", "/root", f"PATH={PATH}", "HOME=/root",
                "LC_ALL=C.UTF-8", "DEBIAN_FRONTEND=noninteractive", "CCACHE_DIR=/var/cache/ccache",
                "CC=gcc", "bash", "-eo", "pipefail", "-c", script, "script", *args]

    def run(self, script: str, *args: str) -> str:
        """Run a script that has to succeed, in /root; return all that it printed."""
        return host.run(self._command(script, args))

    def attempt(self, script: str, *args: str) -> tuple[int, str]:
        return host.attempt(self._command(script, args))

    def pretend_running(self, release: str) -> None:
        """Have "uname -r" name that kernel, and not the host's."""
        program = self.path / "usr/local/bin/uname"
        program.write_text(f'#!/bin/sh\n[ "$*" = -r ] && echo {release} || exec /bin/uname "$@"\n')
        program.chmod(0o755)

    def install(self, *packages: str) -> str:
        """Install packages: either files, or names from Debian's archive, which are cached."""
        install = 'apt-get -qy -oDPkg::Path="$PATH" install --no-install-recommends "$@"'
        if "/" in packages[0]:
            return self.run(install, "-oDir::Cache::Archives=/tmp", *packages)
        with host.lock(host.CACHE / "rootfs-archives"):
            return self.run(f"apt-get -qq update; {install}", *packages)


@functools.cache
def unavailable() -> str:
    """Why this host can mount no such system; empty if it can, and then in private."""
    if os.geteuid() or not host.is_debian():
        return "a scratch system takes root on Debian"
    if ctypes.CDLL(None).unshare(CLONE_NEWNS):
        return "a scratch system takes a mount namespace"
    host.run(["mount", "--make-rprivate", "/"])
    if "overlay" not in Path("/proc/filesystems").read_text().split():
        return "a scratch system takes overlayfs"
    return ""


@contextlib.contextmanager
def mounted(layers: Sequence[Path], keep: Path | None = None) -> Iterator[Root]:
    """The system with these layers on it. What changes is lost, or goes to keep."""
    if reason := unavailable():
        raise host.Error(reason)
    lower = ":".join(map(str, reversed([_base(), *layers])))
    with tempfile.TemporaryDirectory(prefix="streamcrypt-") as directory:
        scratch = Path(directory)
        host.run(["mount", "-t", "tmpfs", "scratch", scratch])
        try:
            root, upper, work = (scratch / name for name in ("root", "upper", "work"))
            for path in (root, upper, work):
                path.mkdir()
            host.run(["mount", "-t", "overlay", "root", root,
                      "-o", f"lowerdir={lower},upperdir={upper},workdir={work}"])
            host.run(["mount", "-t", "proc", "proc", root / "proc"])
            for name in ("ccache", "apt/archives"):
                cache = host.CACHE / f"rootfs-{Path(name).name}"
                for path in (cache, root / "var/cache" / name):
                    path.mkdir(parents=True, exist_ok=True)
                host.run(["mount", "--bind", cache, root / "var/cache" / name])
            # It reaches the archive as the host does.
            for name in ("hosts", "resolv.conf"):
                shutil.copy(f"/etc/{name}", root / "etc")
            yield Root(root)
            if keep:
                host.run(["cp", "-aT", upper, keep])
        finally:
            host.run(["umount", "--lazy", scratch])


def layer(name: str, below: Sequence[Path], fill: Callable[[Root], object]) -> list[Path]:
    """Those layers and one more, which holds what fill() changes and is cached by its name."""
    def make(directory: Path) -> None:
        with mounted(below, directory) as root:
            fill(root)

    key = host.digest(*(path.name for path in (_base(), *below)))
    return [*below, host.cached(f"rootfs-{name}-{key}", make)]


def with_kernel(release: str) -> list[Path]:
    """A layer with Debian's packages of that kernel and its headers, but no initramfs yet."""
    def fill(root: Root) -> None:
        host.say(f"installing Linux {release} in a scratch system (120 MB, about a minute)")
        # With all four thousand modules, each run of depmod would take ten seconds.
        (root.path / "etc/dpkg/dpkg.cfg.d/few-modules").write_text("".join(
            f"path-{kind}=*/lib/modules/*/kernel/{pattern}\n"
            for kind, patterns in (("exclude", DROPPED), ("include", KEPT))
            for pattern in patterns))
        root.run("apt-get -qq update")
        root.run('INITRD=No apt-get -qy install --no-install-recommends "$@"',
                 f"linux-image-{release}", f"linux-headers-{release}")

    return layer(release, [], fill)
