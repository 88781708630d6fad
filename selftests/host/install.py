#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# targets: x86_64
# timeout: 3600
"""Installs from a clone and from the package, never on the host, and uses the result in a guest."""

import re
import shutil
import tempfile
from pathlib import Path

import model
from testbed import apt, guest, host, modules, selfcheck, system

HERE = Path(__file__).resolve().with_suffix("")
KEY = bytes(range(65, 97))
CIPHERS = ("lolmini", "snowvi")


def answers(output):
    return dict(re.findall(r"^([a-z ]+): (.*)", output, re.MULTILINE))


def names(directory):
    return {path.name.split(".")[0] for path in directory.rglob("*.ko*")}


def clone(work):
    """Clone the checkout as it stands, committed or not."""
    host.need("git")
    origin = work / "origin"
    for path in modules.project_files():
        (origin / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(host.CHECKOUT / path, origin / path)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@invalid"]
    for command in (["init"], ["add", "."], ["commit", "--no-verify", "--no-gpg-sign", "-m", "."]):
        host.run([*git, *command], origin)
    host.run(["git", "clone", f"file://{origin}", work / "clone"])
    return work / "clone"


def write_user(work):
    """Another project's module, which includes every public header."""
    (work / "user").mkdir(parents=True)
    shutil.copy(HERE / "Kbuild", work / "user")
    headers = sorted(host.CHECKOUT.glob("include/streamcrypt/*.h"))
    (work / "user/nea4_burst.c").write_text(
        (host.CHECKOUT / "samples/nea4_burst.c").read_text()
        + "".join(f"#include <streamcrypt/{path.name}>\n" for path in headers))


def use(prepared, work):
    (work / "key").write_bytes(KEY)
    result = guest.run(prepared, [str(HERE / "use.sh"), *CIPHERS], guest.Options(exchange=work))
    seen = answers(result.stdout) if result.ok else {}
    wanted = {name: model.encrypt(model.KEYSTREAMS[name](KEY, bytes(16)), bytes(32)).hex()
              for name in CIPHERS}
    yield "a name loads its module", seen.get("loaded") == "lol snowvi streamcrypt", result
    yield "it encrypts", wanted.items() <= seen.items(), result
    yield "another module links to it", seen.get("linked") == "0", result
    yield "in use, it stays loaded", seen.get("removed in use") == "1", result
    yield "it unloads", seen.get("removed") == "0", result


def from_clone(source, work):
    prepared = system.prepare("uml")
    kernel, root = prepared.kernel, work / "root"
    # The package builds the other families.
    make = [*kernel.make, f"-j{host.JOBS}", "-C", source, f"KDIR={kernel.kdir}",
            f"INSTALL_MOD_PATH={root}", "CONFIG_STREAMCRYPT_LOWMC=", "CONFIG_STREAMCRYPT_TWINKLE="]
    with host.lock(kernel.kdir, shared=True):
        host.run([*make, "install"])
    yield "make install", names(root) == {"streamcrypt", "lol", "snowvi", "lesca"}, names(root)
    shutil.copytree(root / "lib/modules" / kernel.release / "updates", work / "installed")
    write_user(work)
    kernel.build_support(work / "user", f"STREAMCRYPT={source}")
    yield from use(prepared, work)
    host.run([*make, "uninstall"])
    aliases = (root / "lib/modules" / kernel.release / "modules.alias").read_text()
    yield "make uninstall", not names(root) and "lolmini" not in aliases, names(root)


def throwaway_root(work):
    return ["unshare", "--mount", HERE / "throwaway-root", work, host.CACHE]


def from_package(source, work):
    prepared = system.prepare("x86_64")
    host.run(["make", "-C", source, "deb"])
    write_user(work)
    shutil.copy(next(source.glob("build/deb/streamcrypt-dkms_*_all.deb")), work)
    shutil.copy(HERE / "package.sh", work)
    # What the packages of DKMS and the headers would bring
    host.need("openssl", "pahole", "patch")
    with apt.Archive().download(["dkms"]) as (dkms,):
        shutil.copy(dkms, work)
    seen = answers(host.run([*throwaway_root(work), "/run/exchange/package.sh",
                             prepared.kernel.release, prepared.kernel.kdir]))
    families = {path.stem.removesuffix("_glue") for path in source.glob("*_glue.c")}
    installed = names(work / "installed")
    yield "DKMS installs it", seen.get("status") == "installed", seen
    yield "every module but LESCA", installed == {"streamcrypt", *families} - {"lesca"}, installed
    yield "DKMS signs them", seen.get("signer") == "DKMS module signing key", seen
    yield from use(prepared, work)
    yield "purging leaves nothing", seen.get("left") == "", seen


def refusals(source, work):
    """Each gets one line of ours, with the fix."""
    old, built_in = work / "old", work / "built-in"
    for kdir, release, setting in ((old, "5.15.0", "m"), (built_in, "6.12.0", "y")):
        for name, text in (("Makefile", ""),
                           ("include/generated/utsrelease.h", f'#define UTS_RELEASE "{release}"'),
                           ("include/config/auto.conf", f"CONFIG_XFRM_ALGO={setting}")):
            (kdir / name).parent.mkdir(parents=True, exist_ok=True)
            (kdir / name).write_text(text + "\n")
    for name, args, fix in (
            ("no headers", [f"KDIR={work}"], "install linux-headers-"),
            ("an old kernel", [f"KDIR={old}"], "is Linux 5.15: set KDIR= to 6.1 or later"),
            ("no Python", [f"KDIR={built_in}", "PYTHON3=nonesuch"], "python3 is missing: install"),
            ("no source", [f"KDIR={old}", f"KSRC={work}", "xfrm-algo"], "or set KSRC="),
            ("xfrm_algo built in", [f"KDIR={built_in}", "xfrm-algo"], "rebuild the kernel with")):
        status, output = host.attempt(["make", "-s", "-C", source, *args])
        ours = [line for line in output.splitlines() if not line.startswith("make: ***")]
        yield name, status != 0 and len(ours) == 1 and fix in ours[0], output


def checks(work):
    source = clone(work)
    parts = {"refused": refusals, "clone": from_clone, "package": from_package}
    if not host.is_debian() or host.attempt([*throwaway_root(work), "true"])[0]:
        yield "package # SKIP a throwaway root takes Debian, root and overlayfs", True, None
        del parts["package"]
    for title, part in parts.items():
        for name, held, seen in part(source, work / f"{title}-work"):
            yield f"{title}: {name}", held, seen


with tempfile.TemporaryDirectory() as directory:
    host.main(lambda: selfcheck.report(list(checks(Path(directory)))))
