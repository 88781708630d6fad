#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# targets: x86_64
# timeout: 7200
# slow: builds every module for Debian's kernel, by package and from a clone
"""In a Debian system, the main jobs run after each way of installing, and removal is clean."""

from testbed import host, packages, rootfs

MODULES = ["lol", "lowmc", "snowvi", "streamcrypt", "twinkle"]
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
    files = packages.build(root)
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

    (root.path / "etc/crypttab").write_text("vault /vault none cipher=loldouble_x4-hbsh-plain64\n")
    # Keep the check from asking the host's device mapper.
    said = root.run("mount --bind /bin/false /sbin/dmsetup; trap 'umount /sbin/dmsetup' EXIT;"
                    'dpkg --purge "$@"', *packages.NAMES)
    yield "purging warns of a volume that needs them", "CANNOT OPEN THE VOLUME vault" in said, said
    changed = set(root.run(LIST).splitlines()) ^ before
    yield "and leaves nothing", not changed, changed


def from_clone(root, release):
    packages.clone(root)
    before = set(root.run(LIST).splitlines())
    make = (f"make -s -j{host.JOBS} -C streamcrypt KDIR=/lib/modules/{release}/build "
            "CONFIG_STREAMCRYPT_LESCA=")
    said = root.run(f"{make} install install-tools")
    yield "it says that they are unsigned, and no more", "Installed unsigned" in said and not any(
        word in said.lower() for word in ("ssl", "error", "warning")), said
    root.run(SIGN, release, make)
    said = root.run('modinfo -k "$1" -F signer "${@:2}"', release, *MODULES)
    yield "a signature given before installing stays", said.split() == ["mine"] * 5, said
    yield from main_jobs(root, release, "/root/streamcrypt")

    # From the same sources, so DKMS takes its modules for those that are there.
    dkms = f"streamcrypt/{packages.VERSION} -k {release}"
    said = root.run(f"git clone -q streamcrypt fresh; dkms add ./fresh; dkms install {dkms}")
    yield "DKMS by hand replaces them", in_use(root, release) == {"dkms"}, said
    status, said = root.attempt(f"{make} install")
    yield "make install then refuses", status != 0 and "remove it first" in said, said
    root.run(f"{make} uninstall uninstall-tools")
    yield "make uninstall leaves those of DKMS", in_use(root, release) == {"dkms"}, None
    root.run(f"dkms remove {dkms}; rm -r /usr/src/streamcrypt-*")
    left = {path for path in set(root.run(LIST).splitlines()) ^ before
            if not (root.path / path[1:]).is_dir() or "streamcrypt" in path}
    yield "nothing is left", not left, left


def checks(_):
    release, layers = packages.debian()
    for part in (from_packages, from_clone):
        with rootfs.mounted(layers) as root:
            yield from packages.titled(part.__name__, part(root, release))


packages.main(checks, rootfs.unavailable())
