#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml
# timeout: 3600
"""Builds and installs from a clone, never on the host, and uses the result in a guest."""

import os
import shutil

from testbed import families, guest, host, packages, system, targets

AWKWARD = "My Projects/it's #1 (a$b)"
# An ordinary user's, on Debian
PATH = "/usr/local/bin:/usr/bin:/bin"


def make(source, *args, path=PATH):
    return host.attempt(["env", f"PATH={path}", "make", "-s", "-C", source, *args])


def files(directory):
    return sorted(str(path.relative_to(directory)) for path in directory.rglob("*"))


def write(directory, texts):
    for name, text in texts.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_text(text + "\n")
        (directory / name).chmod(0o755)
    return directory


def headers(directory, *settings, release="6.12.0"):
    """Enough of a kernel's headers to show what make asks of them."""
    return "KDIR=" + str(write(directory, {
        "Makefile": "modules:\n\t@echo $(filter CC=% LLVM%,$(MAKEOVERRIDES))",
        "include/generated/utsrelease.h": f'#define UTS_RELEASE "{release}"',
        "include/config/auto.conf": "\n".join(f"CONFIG_{s}" for s in ("MODULES=y", *settings))}))


def refusals(source, work):
    """Each gets one line of ours, with the fix, and writes nothing."""
    good = headers(work / "good", "XFRM_ALGO=m")
    write(work, {"file": "", "dkms/lib/modules/6.12.0/updates/dkms/streamcrypt.ko.xz": "",
                 "unbuilt/Makefile": ""})
    cases = [
        ("no headers", source, [f"KDIR={work}"], "install linux-headers-"),
        ("unbuilt source", source, [f"KDIR={work}/unbuilt"], "has not been built"),
        ("an old kernel", source, [headers(work / "old", release="5.15.0")], "is Linux 5.15"),
        ("no Python", source, [good, "PYTHON3=nonesuch"], "python3 is missing: install"),
        ("no source", source, [good, f"KSRC={work}/{AWKWARD}", "xfrm-algo"], "(a$b): install"),
        ("xfrm_algo built in", source, [headers(work / "y", "XFRM_ALGO=y"), "xfrm-algo"],
         "rebuild the kernel with"),
        ("headers in an awkward place", source, [headers(work / "a b")], "cannot use a path"),
        ("an awkward root", source, [good, "-j2", "install", f"INSTALL_MOD_PATH={work}/{AWKWARD}"],
         "change INSTALL_MOD_PATH="),
        ("a root that is a file", source, [good, "install", f"INSTALL_MOD_PATH={work}/file"],
         "is not a directory"),
        ("DKMS has them", source, [good, "install", f"INSTALL_MOD_PATH={work}/dkms"],
         "remove it first")]
    for name in ("a b", "a#b", "a'b", "a(b", "a$b", "a:b", "a,b", "a%b"):
        shutil.copytree(source / "scripts", work / "in" / name / "scripts")
        shutil.copy(source / "Makefile", work / "in" / name)
        cases += [(f"make {goal} in {name}", work / "in" / name, [good, goal], "move it")
                  for goal in ("all", "install", "xfrm-algo")]
    before = files(work), files(source)
    for name, checkout, args, fix in cases:
        status, output = make(checkout, *args)
        ours = [line for line in output.splitlines() if not line.startswith("make: ***")]
        yield name, status != 0 and len(ours) == 1 and fix in ours[0], output
    yield "nothing was written", (files(work), files(source)) == before, files(work)


def compilers(source, work):
    path = f"{write(work / 'bin', dict.fromkeys(('clang-99', 'ld.lld-99', 'gcc-99'), ''))}:{PATH}"
    clang = ("CC_IS_CLANG=y", "CLANG_VERSION=990001")
    for name, settings, args, wanted in (
            ("GCC", ["CC_VERSION_TEXT=gcc-99 (GCC) 99.1"], [], "CC=gcc-99"),
            ("Clang", clang, [], "CC=clang-99"),
            ("Clang and LLD", [*clang, "LD_IS_LLD=y"], [], "LLVM=-99"),
            ("the user's own", clang, ["CC=mine"], "CC=mine")):
        # With -j2, so that a make without the jobserver would complain
        seen = make(source, "-j2", headers(work / "kernel", *settings), *args, path=path)
        yield name, seen == (0, wanted + "\n"), seen

    if "debug" in os.environ.get("STREAMCRYPT_TARGETS", "").split():
        kernel = system.kernel(targets.find("debug"))
        with host.lock(kernel.kdir, shared=True):
            seen = make(source, f"KDIR={kernel.kdir}", *families.only())
        yield "a real kernel built by Clang", seen[0] == 0 and "differs" not in seen[1], seen
        make(source, "clean")


def options(source, _):
    kernel = packages.bare("uml").kernel
    for option in ("CONFIG_CRYPTO_AEAD", "CONFIG_CRYPTO_SKCIPHER", "CONFIG_CRYPTO_SHA512"):
        with host.lock(kernel.kdir, shared=True):
            status, output = make(source, "ARCH=um", f"KDIR={kernel.kdir}",
                                  f"{option}=", f"{option}2=")
        yield f"a lack of {option} is named before compiling", (
            status != 0 and f"needs {option}:" in output and not any(source.rglob("*.o"))), output


def installing(source, work):
    prepared = packages.bare("uml")
    kernel, root = prepared.kernel, work / "root"
    tree = root / "lib/modules" / kernel.release
    write(tree, dict.fromkeys(("updates/twinkle.ko", "updates/lol.ko.orig"), "someone else's"))
    host.run(["depmod", "-b", root, kernel.release])
    before = files(root)

    def run(*args):
        # The test of the packages builds the other families.
        with host.lock(kernel.kdir, shared=True):
            status, output = make(source, "ARCH=um", f"-j{host.JOBS}", f"KDIR={kernel.kdir}",
                                  f"INSTALL_MOD_PATH={os.path.relpath(root, source)}",
                                  *families.only("lol", "snowvi", "lesca"), *args)
        if status:
            raise host.Error(output)
        return {path.stem for path in tree.glob("updates/streamcrypt/**/*.ko")}

    names = run("install", "CONFIG_STREAMCRYPT_SAMPLES=m")
    yield "make install", names == {"streamcrypt", "lol", "snowvi", "lesca", "nea4_burst"}, names
    yield "with both initramfs hooks", {
        "usr/share/initramfs-tools/hooks/streamcrypt",
        "usr/lib/dracut/modules.d/90streamcrypt/module-setup.sh"} <= set(files(root)), files(root)
    names = run("install", "CONFIG_STREAMCRYPT_LESCA=")
    yield "again, it keeps nothing stale", names == {"streamcrypt", "lol", "snowvi"}, names

    packages.write_user(work / "user")
    kernel.build_support(work / "user", f"STREAMCRYPT={source}")
    yield from packages.used(guest.run(prepared, [
        "sh", "-c", 'mount --bind /run/exchange/root/lib/modules /lib/modules && "$@"', "sh",
        str(packages.SCRIPTS / "use.sh"), "/run/exchange/user/nea4_burst.ko"],
        guest.Options(exchange=work)))

    # The shell once split this path, and rm got its first word.
    write(work, {"pi": ""})
    shutil.copytree(root, work / "pi root")
    run("uninstall", f"INSTALL_MOD_PATH={work}/pi root")
    yield "make uninstall takes a path whole", (
        (work / "pi").exists() and files(work / "pi root") == before), files(work / "pi root")
    run("uninstall")
    yield "it removes ours and nothing else", files(root) == before, files(root)
    yield "and their names", "lolmini" not in (tree / "modules.alias").read_text(), None


def packaging(source, work):
    if not host.is_debian():
        yield "# SKIP it takes Debian", True, None
        return
    host.need("build-essential", "debhelper", "dh-dkms", "python3")
    # A tarball, of a later version, in a place where the modules could not be built
    tree = work / AWKWARD
    tree.mkdir(parents=True)
    host.pipeline('git -C "$1" archive HEAD | tar -x -C "$2"', source, tree)
    write(tree, {"VERSION": "9.8.7"})
    status, output = make(tree, "deb", f"XDG_CACHE_HOME={work}/cache")
    built = {path.name.split("_")[0]: path for path in tree.glob("build/deb/*_9.8.7_*.deb")}
    yield "make deb", status == 0 and built.keys() >= packages.NAMES, output
    yield "it fetched nothing", not (work / "cache").exists(), None
    for path in built.values():
        host.run(["dpkg-deb", "--extract", path, work / "root"])
    headers = [files(top / "include/streamcrypt") for top in (work / "root/usr", source)]
    kernel_only = {"lowmc.h", "twinkle.h"}
    yield "every header of the library is packed", (
        set(headers[0]) == set(headers[1]) - kernel_only), headers
    for name, script in (
            ("dkms.conf", '. "$1"/usr/src/streamcrypt-9.8.7/dkms.conf; echo $PACKAGE_VERSION'),
            ("the command", '"$1"/usr/bin/streamcrypt --version'),
            ("the library", 'grep ^Version "$1"/usr/lib/*/pkgconfig/streamcrypt.pc')):
        said = host.pipeline(script, work / "root")
        yield f"{name} follows VERSION", "9.8.7" in said.split(), said


def checks(work):
    packages.commit(work / "origin")
    source = work / "clone"
    host.run(["git", "-c", "core.autocrlf=true", "-c", "core.symlinks=false", "clone",
              f"file://{work}/origin", source])
    # The product is built without them.
    for name in ("kunit", "selftests", "scripts/testbed"):
        shutil.rmtree(source / name)
    for part in (refusals, compilers, options, installing, packaging):
        yield from packages.titled(part.__name__, part(source, work / part.__name__))


packages.main(checks)
