# SPDX-License-Identifier: GPL-2.0-only
"""Debian packages of any suite and architecture, unpacked but never installed.

Each archive has apt state of its own in the cache, so the host's is untouched.
"""

import contextlib
import functools
import os
import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from . import host

STABLE = "bookworm"
NEWEST = "trixie"
DAY = 24 * 60 * 60


@functools.cache
def mirrors() -> tuple[str, str]:
    """The main and security mirrors: the user's choice, else the host's, else debootstrap's."""
    main = os.environ.get("DEBIAN_MIRROR")
    security = os.environ.get("DEBIAN_SECURITY_MIRROR")
    if not main:
        listing = host.run(["apt-get", "indextargets", "--format", "$(LABEL)|$(REPO_URI)"])
        known = dict(line.split("|", 1) for line in listing.splitlines() if "|" in line)
        main, security = known.get("Debian"), security or known.get("Debian-Security")
    if not main and host.is_debian():
        host.need("debootstrap")
        script = Path("/usr/sbin/debootstrap").read_text()
        if default := re.search(r'^DEF_MIRROR="(\w+://[^"]+)"', script, re.MULTILINE):
            main = default[1]
    if not main:
        raise host.Error("no Debian mirror is known; set DEBIAN_MIRROR to the URL of one")
    return main, security or main.rstrip("/") + "-security"


def _is_fresh(path: Path) -> bool:
    return path.exists() and time.time() - path.stat().st_mtime < DAY


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    depends: tuple[str, ...]

    def dependency(self, pattern: str) -> str:
        """The first dependency whose name matches."""
        for name in self.depends:
            if re.fullmatch(pattern, name):
                return name
        raise host.Error(f"{self.name} no longer depends on a package like {pattern}")


@dataclass(frozen=True)
class Archive:
    suite: str = STABLE
    arch: str = "amd64"

    @property
    def _state(self) -> Path:
        return host.CACHE / f"apt-{self.suite}-{self.arch}"

    def _command(self, program: str, *args: str) -> list[str]:
        options = {
            "Dir::Etc::SourceList": self._state / "sources.list",
            "Dir::Etc::SourceParts": self._state / "empty",
            "Dir::Etc::Preferences": self._state / "preferences",
            "Dir::Etc::PreferencesParts": self._state / "empty",
            "Dir::State::Lists": self._state / "lists",
            "Dir::State::status": self._state / "status",
            "Dir::Cache": self._state,
            "Dir::Cache::pkgcache": "pkgcache.bin",
            "APT::Architecture": self.arch,
            "APT::Architectures": self.arch,
            "APT::Sandbox::User": "root",
            "Acquire::Languages": "none",
            "Acquire::Retries": "3",
        }
        return [program, "-c", str(host.HERE / "config/apt.conf"),
                *(f"-o{name}={value}" for name, value in options.items()), *args]

    def _update(self) -> None:
        stamp = self._state / "updated"
        with host.lock(self._state):
            if _is_fresh(stamp):
                return
            host.need_room(host.CACHE, host.STEP_MIB)
            host.need("apt", "dpkg", "debian-archive-keyring", "xz-utils")
            host.say(f"reading Debian's package lists for {self.suite}/{self.arch} (seconds)")
            for directory in ("empty", "lists/partial", "archives/partial"):
                (self._state / directory).mkdir(parents=True, exist_ok=True)
            (self._state / "status").touch()
            main, security = mirrors()
            extra = (f"{security} {STABLE}-security" if self.suite == STABLE
                     else f"{main} {self.suite}-backports")
            key = host.PROBES["debian-archive-keyring"]
            (self._state / "sources.list").write_text("".join(
                f"deb [signed-by={key}] {source} main\n"
                for source in (f"{main} {self.suite}", extra)))
            (self._state / "preferences").write_text(
                f"Package: linux-*\nPin: release n={self.suite}-backports\nPin-Priority: 990\n")
            status, output = host.attempt(
                self._command("apt-get", "-qq", "--error-on=any", "update"))
            if status and not stamp.exists():
                raise host.Error(f"cannot read Debian's package lists:\n{output.rstrip()}")
            if status:
                host.say("the mirror does not answer; keeping the old package lists")
            stamp.touch()

    def show(self, name: str) -> Package:
        """Look a package up. The answer is kept for a day."""
        memo = self._state / f"{name}.control"
        with host.lock(memo):
            # A full disk leaves an empty file.
            if not _is_fresh(memo) or not memo.stat().st_size:
                self._update()
                memo.write_text(
                    host.run(self._command("apt-cache", "--no-all-versions", "show", name)))
            fields = dict(re.findall(r"^(\w+): (.*)", memo.read_text(), re.MULTILINE))
        depends = re.findall(r"(?:^|[,|] )([^\s,]+)", fields.get("Depends", ""))
        return Package(name, fields["Version"], tuple(depends))

    def search(self, pattern: str) -> list[str]:
        """The names that match a regular expression."""
        self._update()
        listing = host.run(self._command("apt-cache", "--names-only", "search", pattern))
        return [line.split()[0] for line in listing.splitlines()]

    @contextlib.contextmanager
    def download(self, names: Sequence[str]) -> Iterator[list[Path]]:
        """The .deb files of these packages, for the length of a with statement."""
        self._update()
        path = host.CACHE / f"download-{host.digest(str(self), *names)}"
        with host.lock(path), host.partial(path) as directory:
            try:
                host.run(self._command("apt-get", "-qq", "download", *names), directory)
            except host.Error:
                # A point release may have replaced the package: look it up anew next time.
                for stale in (self._state / "updated", *self._state.glob("*.control")):
                    os.utime(stale, (0, 0))
                raise
            yield sorted(directory.glob("*.deb"))

    def unpack(self, names: Sequence[str], root: Path) -> None:
        """Unpack these packages under root, with /usr merged."""
        for directory in ("bin", "sbin", "lib", "lib64"):
            if not (root / directory).is_symlink():
                (root / "usr" / directory).mkdir(parents=True, exist_ok=True)
                (root / directory).symlink_to(f"usr/{directory}")
        with self.download(names) as files:
            for file in files:
                host.pipeline(
                    'dpkg-deb --fsys-tarfile "$1" | tar -x --keep-directory-symlink -C "$2" '
                    "--exclude=./usr/share/{doc,info,locale,man}", file, root)

    def closure(self, names: Sequence[str]) -> list[str]:
        """These packages and all that they depend on."""
        self._update()
        plan = host.run(
            self._command("apt-get", "-s", "--no-install-recommends", "install", *names))
        return re.findall(r"^Inst (\S+)", plan, re.MULTILINE)
