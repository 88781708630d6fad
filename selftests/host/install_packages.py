#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# targets: x86_64
# timeout: 7200
# slow: builds every module for Debian's kernel, by package and from a clone
"""In a Debian system, the main jobs run after each way of installing, and removal is clean.

No way of installing lets an initramfs that boots be replaced by one that does not.
"""

import contextlib
import re

from testbed import families, host, packages, rootfs

MODULES = sorted(["streamcrypt", *(f.module for f in families.ALL if f.kind != "insecure")])
# Outside the checkout and the package manager's own records
LIST = ("find /etc /usr /var/lib/dkms ! -name '*.pyc' ! -name __pycache__ ! -name 'mok.*' "
        "! -name 'modules.*' | sort")
FILES = """
streamcrypt keygen -o key
streamcrypt seal -k key -o sealed /etc/passwd
streamcrypt open -k key sealed | cmp - /etc/passwd
cc -o program streamcrypt/samples/nea4_user.c $(pkg-config --cflags --libs streamcrypt)
./program
"""
SIGN = """
openssl req -new -x509 -newkey rsa:2048 -nodes -subj /CN=mine -keyout key.pem -outform DER -out der
for module in streamcrypt/*.ko; do
    "/lib/modules/$1/build/scripts/sign-file" sha256 key.pem der "$module"
done
$2 install
"""
IN_GUEST = """
mount --bind /proc /run/exchange/proc && mount --bind /sys /run/exchange/sys &&
"$0" /run/exchange/root/user/nea4_burst.ko &&
chroot /run/exchange sh -ec 'cd /root; PATH=$PATH:/usr/local/bin
    streamcrypt open --kernel -k key sealed | cmp - /etc/passwd; streamcrypt status'
"""

LATE = "vault /vault none plain,cipher=loldouble_x4-hbsh-plain64,size=256,hash=sha256\n"
EARLY = LATE.replace("plain,", "plain,initramfs,")
# Only cryptsetup's own hook knows that the initramfs must open the vault for this one's key.
DERIVED = LATE + ("other /other vault plain,cipher=aes-xts-plain64,size=256,hash=sha256,"
                  "initramfs,keyscript=decrypt_derived\n")
TOOLS = {"initramfs-tools": 'update-initramfs -u -k "$1"',
         "dracut": 'dracut -qf --no-compress --nostrip -m "base streamcrypt" '
                   '"/boot/initrd.img-$1" "$1"'}
OLD_IMAGE = "an image that boots"


def image(root, release):
    return root.path / f"boot/initrd.img-{release}"


def crypttab(root, text):
    (root.path / "etc/crypttab").write_text(text)


def keeps_image(root, release, table, tools=TOOLS):
    """Remake the initramfs, for a kernel that lacks the modules."""
    crypttab(root, table)
    for tool in tools:
        image(root, release).write_text(OLD_IMAGE)
        status, said = root.attempt(TOOLS[tool], release)
        kept = image(root, release).read_bytes() == OLD_IMAGE.encode()
        needed = table != LATE
        yield f"{tool} {'keeps the old image' if needed else 'only warns of a later volume'}", (
            bool(status) == kept == needed and "CANNOT OPEN THE VOLUME vault" in said), said
    image(root, release).unlink()


@contextlib.contextmanager
def modules_lost(root, release):
    """As if the build for that kernel had failed."""
    root.run('mv "/lib/modules/$1/updates" /lost; depmod "$1"', release)
    yield
    root.run('mv /lost "/lib/modules/$1/updates"; depmod "$1"', release)


def in_use(root, release):
    """Where modprobe would find each module."""
    return set(root.run('modinfo -k "$1" -n "${@:2}" | xargs dirname | sed s,.*/updates/,,',
                        release, *MODULES).split())


def main_jobs(root, release, built):
    status, said = root.attempt(FILES)
    yield "the command and the library work", status == 0, said
    packages.write_user(root.path / "root/user")
    root.run('make -C "/lib/modules/$1/build" M="$PWD/user" STREAMCRYPT="$2"', release, built)
    with packages.boot(root, "sh", "-c", IN_GUEST, str(packages.SCRIPTS / "use.sh")) as running:
        yield from packages.used(running.wait())
    root.run("rm -r key sealed program user")


def from_packages(root, release):
    before = set(root.run(LIST).splitlines())
    files = packages.build(root, every_family=True)
    yield "make deb", files.keys() >= packages.NAMES, files
    host.need("lintian")
    status, said = host.attempt(["lintian", "--fail-on=error,warning", "--allow-root",
                                 *root.path.glob("root/streamcrypt/build/deb/*.changes")])
    yield "lintian finds no error or warning", status == 0, said

    root.install(*(files[name] for name in packages.NAMES))
    names = sorted(path.name.split(".")[0]
                   for path in root.path.glob("usr/lib/modules/*/updates/dkms/*"))
    yield "every module but LESCA", names == MODULES, names
    said = root.run('modinfo -k "$1" -F signer lol', release)
    yield "DKMS signs them", said == "DKMS module signing key\n", said
    yield from main_jobs(root, release, f"/var/lib/dkms/streamcrypt/kernel-{release}-x86_64/module")

    with modules_lost(root, release):
        yield from keeps_image(root, release, EARLY)
        yield from keeps_image(root, release, DERIVED, ["initramfs-tools"])
        yield from keeps_image(root, release, LATE)

    crypttab(root, EARLY)
    status, said = root.attempt("apt-get -qy remove streamcrypt-dkms")
    yield "removal is refused while the boot needs them", (
        status != 0 and "cryptsetup reencrypt" in said and in_use(root, release) == {"dkms"}), said
    root.run("dpkg --force-remove-essential --remove streamcrypt-dkms")
    root.install(files["streamcrypt-dkms"])

    crypttab(root, LATE)
    said = root.run('dpkg --purge "$@"', *packages.NAMES)
    yield "purging warns of a volume that needs them", "CANNOT OPEN THE VOLUME vault" in said, said
    changed = set(root.run(LIST).splitlines()) ^ before
    yield "and leaves nothing", not changed, changed


def from_clone(root, release):
    packages.clone(root)
    before = set(root.run(LIST).splitlines())
    make = (f"make -s -j{host.JOBS} -C streamcrypt KDIR=/lib/modules/{release}/build "
            "CONFIG_STREAMCRYPT_LESCA=")
    image(root, release).touch()
    said = root.run(f"{make} install install-tools")
    # cryptsetup's hook complains that a scratch system has no root device.
    said = re.sub(r"(?m)^cryptsetup: .*", "", said)
    yield "it says that they are unsigned, and no more", "Installed unsigned" in said and not any(
        word in said.lower() for word in ("ssl", "error", "warning")), said
    said = root.run('lsinitramfs "/boot/initrd.img-$1"', release)
    yield "they are in the initramfs", "updates/streamcrypt/lol.ko" in said, said
    image(root, release).unlink()
    with modules_lost(root, release):
        yield from keeps_image(root, release, EARLY)
    status, said = root.attempt(f"{make} uninstall")
    yield "make uninstall is refused while the boot needs them", (
        status != 0 and "Nothing was removed" in said
        and in_use(root, release) == {"streamcrypt"}), said
    crypttab(root, "")

    root.run(SIGN, release, make)
    said = root.run('modinfo -k "$1" -F signer "${@:2}"', release, *MODULES)
    yield "a signature given before installing stays", said.split() == ["mine"] * len(MODULES), said
    yield from main_jobs(root, release, "/root/streamcrypt")

    # From the same sources, so DKMS takes its modules for those that are there.
    # The hooks go first, to show that DKMS brings its own.
    root.run("rm -r /usr/libexec/streamcrypt /usr/share/initramfs-tools/hooks/streamcrypt "
             "/usr/lib/dracut/modules.d/90streamcrypt")
    dkms = f"streamcrypt/{packages.VERSION} -k {release}"
    said = root.run(f"git clone -q streamcrypt fresh; dkms add ./fresh; dkms install {dkms}")
    yield "DKMS by hand replaces them", in_use(root, release) == {"dkms"}, said
    status, said = root.attempt(f"{make} install")
    yield "make install then refuses", status != 0 and "remove it first" in said, said
    root.run(f"{make} uninstall uninstall-tools")
    yield "make uninstall leaves those of DKMS", in_use(root, release) == {"dkms"}, None
    crypttab(root, EARLY)
    said = root.run(f"dkms uninstall {dkms}")
    yield "DKMS cannot refuse, but warns", "needs the modules to boot" in said, said
    yield from keeps_image(root, release, EARLY)
    crypttab(root, "")
    root.run(f"dkms install {dkms}; dkms remove {dkms}; rm -r /usr/src/streamcrypt-*")
    left = {path for path in set(root.run(LIST).splitlines()) ^ before
            if not (root.path / path[1:]).is_dir() or "streamcrypt" in path}
    yield "nothing is left", not left, left


def checks(_):
    release, layers = packages.debian()
    for part in (from_packages, from_clone):
        with rootfs.mounted(layers) as root:
            # The volumes are made up. Nothing may ask the host's device mapper about them.
            root.run("ln -sf /bin/false /sbin/dmsetup")
            (root.path / "etc/initramfs-tools/conf.d/quick").write_text("COMPRESSLEVEL=1\n")
            yield from packages.titled(part.__name__, part(root, release))


packages.main(checks, rootfs.unavailable())
