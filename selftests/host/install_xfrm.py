#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# targets: x86_64
# timeout: 7200
# slow: installs a second kernel and the kernel's source
"""The package that rebuilds xfrm_algo follows kernels, or says why it cannot."""

from testbed import packages, rootfs, targets

STOCK = "keeps its stock xfrm_algo"
ADD_STATE = """ip xfrm state add src 192.0.2.1 dst 192.0.2.2 proto esp spi 1 \
    aead 'esp(loldouble_x4_gcm)' 0x$(printf %080d 1) 128 && ip xfrm state"""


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

        root.run(f"echo garbage >/usr/src/{source}.tar.xz")
        said = root.run("dpkg-reconfigure streamcrypt-xfrm-dkms")
        yield "a failed build is no failure of dpkg", not rebuilt(release) and any(
            STOCK in line and "not a tarball" in line for line in said.splitlines()), said

        left = root.run("dpkg --purge streamcrypt-xfrm-dkms >/dev/null; find /lib/modules/ "
                        "/usr/src /var/lib/dkms -name '*-xfrm*' -o -path '*/updates/*xfrm*'")
        yield "purging leaves nothing", not left, left


packages.main(checks, rootfs.unavailable())
