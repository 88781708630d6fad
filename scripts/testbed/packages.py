# SPDX-License-Identifier: GPL-2.0-only
"""What the tests of installing share: clones, packages, and guests without our modules."""

import contextlib
import re
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NoReturn

import model

from . import guest, host, modules, rootfs, selfcheck, system, targets

VERSION = (host.CHECKOUT / "VERSION").read_text().strip()
NAMES = {"streamcrypt-dkms", "streamcrypt-xfrm-dkms", "streamcrypt", "libstreamcrypt0",
         "libstreamcrypt-dev"}
SCRIPTS = host.CHECKOUT / "selftests/host/install"

Check = tuple[str, bool, object]


def answers(output: str) -> dict[str, str]:
    """The lines "name: what was seen" that a script printed."""
    return dict(re.findall(r"^([a-z ]+): (.*)", output, re.MULTILINE))


def commit(origin: Path) -> None:
    """Make a repository of the checkout as it stands, committed or not."""
    host.need("git")
    for path in modules.project_files():
        (origin / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(host.CHECKOUT / path, origin / path)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@invalid"]
    for command in (["init"], ["add", "."], ["commit", "--no-verify", "--no-gpg-sign", "-m", "."]):
        host.run([*git, *command], origin)


def clone(root: rootfs.Root) -> None:
    """Clone the checkout to /root/streamcrypt."""
    commit(root.path / "srv/streamcrypt")
    root.run("git clone -q file:///srv/streamcrypt")


def build(root: rootfs.Root, every_family: bool = False) -> dict[str, str]:
    """Clone and run "make deb"; map each package's name to its file in root.

    To save time, DKMS gets only the stream ciphers unless every family is asked for.
    """
    clone(root)
    if not every_family:
        root.run("sed -i '/^[a-z].*other$/d' streamcrypt/MODULES")
    root.run("make -C streamcrypt deb")
    return {path.name.split("_")[0]: f"/{path.relative_to(root.path)}"
            for path in root.path.glob("root/streamcrypt/build/deb/*.deb")}


def bare(name: str) -> system.System:
    """A target with none but its kernel's own modules."""
    target = targets.find(name)
    kernel = system.kernel(target)

    def fill(directory: Path) -> None:
        host.need("kmod")
        shutil.copytree(kernel.modules, directory / "root/usr/lib/modules" / kernel.release)
        (directory / "root/lib").symlink_to("usr/lib")
        host.run(["depmod", "-b", directory / "root", kernel.release])

    return system.System(target, kernel, host.cached(f"bare-{kernel.modules.parent.name}", fill))


def boot(root: rootfs.Root, *command: str,
         kernel_args: str = "") -> contextlib.AbstractContextManager[guest.Guest]:
    """Start Debian's kernel with root as /run/exchange, and with root's modules as its own."""
    script = 'mount --bind /run/exchange/usr/lib/modules /usr/lib/modules && exec "$@"'
    return guest.start(bare("x86_64"), ["sh", "-c", script, "sh", *command],
                       guest.Options(exchange=root.path, timeout=1800, kernel_args=kernel_args))


def debian() -> tuple[str, list[Path]]:
    """The release of Debian's kernel, and the layers of a scratch system that has it."""
    release = system.kernel(targets.find("x86_64")).release
    return release, rootfs.with_kernel(release)


def write_user(directory: Path) -> None:
    """Another project's module, which includes every public header."""
    directory.mkdir(parents=True)
    shutil.copy(SCRIPTS / "Kbuild", directory)
    # The calls for sealed files are for programs only.
    headers = sorted(path for path in host.CHECKOUT.glob("include/streamcrypt/*.h")
                     if path.name != "file.h")
    (directory / "nea4_burst.c").write_text(
        (host.CHECKOUT / "samples/nea4_burst.c").read_text()
        + "".join(f"#include <streamcrypt/{path.name}>\n" for path in headers))


def used(result: guest.Result) -> Iterator[Check]:
    """Judge a run of use.sh."""
    seen = answers(result.stdout) if result.ok else {}
    wanted = {name: model.encrypt(model.KEYSTREAMS[name](b"0" * 32, bytes(16)), bytes(32)).hex()
              for name in ("lolmini", "snowvi")}
    yield "a name loads its module", seen.get("loaded") == "lol snowvi streamcrypt", result
    yield "it has this version", seen.get("version", "").startswith(f"{VERSION}+"), result
    yield "it encrypts", wanted.items() <= seen.items(), result
    yield "another module links to it", seen.get("linked") == "0", result
    yield "in use, it stays loaded", seen.get("removed in use") == "1", result
    yield "it unloads", seen.get("removed") == "0", result


def titled(title: str, checks: Iterable[Check]) -> Iterator[Check]:
    return ((f"{title}: {name}", held, seen) for name, held, seen in checks)


def main(checks: Callable[[Path], Iterable[Check]], skip: str = "") -> NoReturn:
    """Report the checks, which get a directory to work in, unless there is a reason to skip."""
    def run() -> int:
        if skip:
            print(f"KTAP version 1\n1..0 # SKIP {skip}")
            return 0
        with tempfile.TemporaryDirectory(prefix="streamcrypt-") as directory:
            return selfcheck.report(list(checks(Path(directory))))

    host.main(run)
