#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml
# timeout: 3600
# slow: bootstraps Debian and builds a strongSwan plugin
"""Debian's strongSwan, with the plugin rebuilt, negotiates our AEADs and renews their keys."""

import re
import shutil

from testbed import guest, host, packages, rootfs, system
from testbed.manual import from_docs

PATCHES = host.CHECKOUT / "patches"
RECIPE = "apt-get -qq update\n" + from_docs("ipsec.md", "strongSwan")
# Peers of different releases must agree on these.
NUMBERS = {"lolmini_gcm": 23553, "loldouble_gcm": 23554, "loldouble_gcm_iv16": 23555,
           "loldouble_x4_gcm": 23556, "snowv_gcm": 23557, "snowvi_gcm": 23558}


def rebuild_plugin(root):
    shutil.copytree(PATCHES / "strongswan", root.path / "root/patches/strongswan")
    root.run(RECIPE + "\nrm -r strongswan*")


def checks(_):
    listed = re.findall(r'"esp\((\w+)\)"', (PATCHES / "xfrm_algo.patch").read_text())
    yield "every esp() name has a number", sorted(listed) == sorted(NUMBERS), listed

    prepared = system.prepare("uml")
    key = host.digest(RECIPE, host.digest_tree(PATCHES / "strongswan"))
    with rootfs.mounted(rootfs.layer(f"strongswan-{key}", [], rebuild_plugin)) as root:
        result = guest.run(prepared, ["selftests/host/install/ike.sh", str(root.path), *NUMBERS],
                           guest.Options(shares=[root.path], timeout=1800))
    yield "the guest ran to its end", result.ok, result
    print(re.sub(r"(?m)^", "# ", result.stdout.rstrip()))
    seen = dict(re.findall(r"^(\w+ [a-z ]+): (.*)", result.stdout, re.MULTILINE))

    kernel_names = {name: f"esp({name})" for name in NUMBERS}
    for name, wanted in (*kernel_names.items(), ("aes256gcm16", "rfc4106(gcm(aes))")):
        yield f"{name} is negotiated", seen.get(f"{name} state") == f"{wanted} 128", seen
        yield f"{name} carries TCP", seen.get(f"{name} transfer") == "0", seen
    numbers = {name: seen.get(f"{name} number") for name in NUMBERS}
    yield "the numbers are fixed", numbers == {k: str(v) for k, v in NUMBERS.items()}, numbers

    yield "one connection outlives a rekey", seen.get("rekey transfer") == "0", seen
    yield "more than one key carried it", int(seen.get("rekey keys used", 0)) > 1, seen
    yield "no segment was lost", seen.get("rekey segments after a gap") == "0", seen


packages.main(checks, rootfs.unavailable())
