#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# targets: x86_64
# timeout: 7200
# slow: installs a second kernel and the kernel's source
"""The package that rebuilds xfrm_algo follows kernels, or says why it cannot."""

import shutil

from testbed import apt, packages, rootfs, targets

STOCK = "keeps its stock xfrm_algo"
ADD_STATE = """ip xfrm state add src 192.0.2.1 dst 192.0.2.2 proto esp spi 1 \
    aead 'esp(loldouble_x4_gcm)' 0x$(printf %080d 1) 128 && ip xfrm state"""

VERIFY = 'dpkg --verify "linux-image-$1" | grep xfrm_algo || true'
# In a guest that enforces signatures. The trigger of dpkg would run the same script.
ENFORCED = """
for name in dev proc sys; do mount --bind /$name /run/exchange/$name; done
chroot /run/exchange sh -c '
    cd /root/streamcrypt
    /var/lib/dpkg/info/streamcrypt-xfrm-dkms.postinst configure 2>&1 | grep stock
    check() { scripts/initramfs/check-signature $(uname -r) $1 && echo accepted; }
    echo "stock: $(check $(modinfo -n xfrm_user))"
    echo "unsigned: $(scripts/module-tree check-xfrm "" $(uname -r) /root/unsigned.ko 2>&1)"
    ours=$(echo /var/lib/dkms/streamcrypt-xfrm/*/*/*/module/xfrm_algo.ko*)
    for keys in namesake enrolled; do
        mount --bind /root/$keys /proc/keys
        echo "$keys: $(check $ours)"
    done'
modprobe xfrm_user && echo "ipsec: works"
"""
# What /proc/keys would show. No guest has firmware that could enrol a key.
KEYS = """
id=$(openssl x509 -inform DER -in /var/lib/dkms/mok.pub -noout -text |
    grep -A1 'Subject Key Id' | tail -1 | tr -d ' :' | tr A-F a-f)
line='0123abcd I------     1 perm 1f010000     0     0 asymmetri %s: %s: X509.rsa 0 []\\n'
printf "$line" 'DKMS module signing key' "$id" >enrolled
printf "$line" 'DKMS module signing key' "00$id" >namesake
"""


def enforced(root, release):
    root.run(KEYS + 'xz -dcf "$(modinfo -k "$1" -n xfrm_algo)" >unsigned.ko; strip -g unsigned.ko',
             release)
    # Emulated, the compiler would take minutes, so the module is left built but not installed.
    root.run('dkms uninstall "streamcrypt-xfrm/$2" -k "$1"; rm /var/lib/dkms/*xfrm/$2/$1/*/module/'
             "built-for", release, packages.VERSION)
    program = root.path / "usr/local/bin/dkms"
    program.write_text('#!/bin/sh\n[ "$1" != install ] || exec /usr/sbin/dkms "$@"\n')
    program.chmod(0o755)
    with packages.boot(root, "sh", "-c", ENFORCED, kernel_args="module.sig_enforce=1") as running:
        result = running.wait()
    program.unlink()
    seen = packages.answers(result.stdout)
    yield "with an unknown key the stock module stays", seen.get("ipsec") == "works", result
    yield "and one line says why", any(
        STOCK in line and "is not enrolled" in line for line in result.stdout.splitlines()), result
    yield "make would refuse an unsigned one", "it has none" in seen.get("unsigned", ""), result
    yield "the kernel's own key is known", seen.get("stock") == "accepted", result
    yield "an enrolled key is", seen.get("enrolled") == "accepted", result
    yield "another of the same name is not", "not enrolled" in seen.get("namesake", ""), result


def newer_dkms(root, release):
    with apt.Archive(apt.NEWEST).download(["dkms"]) as (package,):
        shutil.copy(package, root.path / "root/dkms.deb")
    root.run("dpkg --install --force-confnew dkms.deb; dpkg-reconfigure streamcrypt-xfrm-dkms")
    said = root.run('dkms --version; modinfo -k "$1" -n xfrm_algo', release)
    yield "it is rebuilt with a newer DKMS", "/updates/dkms/" in said, said
    said = root.run(VERIFY, release)
    yield "the kernel package's file stays in place", not said, said
    stock = f"/lib/modules/{release}/kernel/net/xfrm/xfrm_algo.ko.xz"
    status, said = root.attempt("""cp "$1" stock; xz -dc stock | xz -0 >newer; cp newer "$1"
        dkms uninstall "streamcrypt-xfrm/$2" --all; cmp newer "$1"; cp stock "$1"
        """, stock, packages.VERSION)
    yield "and its update outlives ours", status == 0, said


def checks(_):
    release, layers = packages.debian()
    second = release.replace("-amd64", "-cloud-amd64")
    source = f"linux-source-{targets.SERIES}"
    with rootfs.mounted(layers) as root:
        def rebuilt(kernel):
            return "/updates/dkms/" in root.run('modinfo -k "$1" -n xfrm_algo', kernel)

        files = packages.build(root)
        said = root.install(files["streamcrypt-xfrm-dkms"])
        yield "without source the stock module stays", not rebuilt(release), said
        yield "and it says what to install", f"{STOCK}, so IPsec cannot use esp() there: " \
            f"install {source}" in said, said

        said = root.install(source)
        yield "once the source comes, it is rebuilt", rebuilt(release) and STOCK not in said, said

        # An initramfs is not at issue here, and is slow to make.
        root.run("chmod -x /etc/kernel/postinst.d/initramfs-tools")
        said = root.install(f"linux-image-{second}")
        yield "a kernel without headers is named", f"install linux-headers-{second}" in said, said
        said = root.install(f"linux-headers-{second}")
        yield "a new kernel gets it", rebuilt(second), said
        yield "the first is not built again", f"{release}/updates" not in said, said

        root.run('apt-get -qy purge "linux-headers-$1" "linux-image-$1"', second)
        root.install(files["streamcrypt-dkms"])
        with packages.boot(root, "sh", "-c", ADD_STATE) as running:
            result = running.wait()
        yield "the kernel takes the name", result.ok and "esp(loldouble_x4" in result.stdout, result

        root.run("dpkg --purge streamcrypt-dkms")
        yield from enforced(root, release)
        yield from newer_dkms(root, release)

        root.run(f"echo garbage >/usr/src/{source}.tar.xz")
        said = root.run("dpkg-reconfigure streamcrypt-xfrm-dkms")
        yield "a failed build is no failure of dpkg", not rebuilt(release) and any(
            STOCK in line and "not a tarball" in line for line in said.splitlines()), said

        left = root.run("dpkg --purge streamcrypt-xfrm-dkms >/dev/null; find /lib/modules/ "
                        "/usr/src /var/lib/dkms -name '*-xfrm*' -o -path '*/updates/*xfrm*'")
        yield "purging leaves nothing", not left, left


packages.main(checks, rootfs.unavailable())
