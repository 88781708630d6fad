#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# timeout: 3600
# long: compiles every module again, inside a kernel tree
"""Grafts the project into a kernel tree and compiles it there, part built in and part modular."""

import shutil
import tempfile
from pathlib import Path

from testbed import grafted, host, modules, selfcheck

GRAFT = host.CHECKOUT / "scripts/graft"
OPTIONS = {"64BIT": "y", "MODULES": "y", "CRYPTO": "y", "STREAMCRYPT": "y", "STREAMCRYPT_LOL": "y",
           "STREAMCRYPT_LOWMC": "y", "STREAMCRYPT_SNOW": "m", "STREAMCRYPT_TWINKLE": "m",
           "STREAMCRYPT_LESCA": "m", "STREAMCRYPT_SAMPLES": "m", "UNWINDER_FRAME_POINTER": "y"}


def checks(work):
    tree, objects = grafted.writable_tree(work / "linux"), work / "objects"
    target = tree / "crypto/streamcrypt"

    status, output = host.attempt([GRAFT, work])
    yield "refuses what is no kernel tree", status == 1 and output.count("\n") == 1, output
    (target / "theirs").mkdir(parents=True)
    status, output = host.attempt([GRAFT, tree])
    yield "spares a directory it did not make", status == 1 and (target / "theirs").exists(), output
    shutil.rmtree(target)

    host.run([GRAFT, tree])
    (target / "stale.c").touch()
    host.run([GRAFT, tree])
    mentions = [(tree / "crypto" / name).read_text().count("streamcrypt/")
                for name in ("Kconfig", "Makefile")]
    mentions.append((tree / "tools/testing/selftests/Makefile").read_text().count("streamcrypt"))
    yield "can be repeated", mentions == [1] * 3 and not (target / "stale.c").exists(), mentions

    (work / "wanted").write_text("".join(f"CONFIG_{k}={v}\n" for k, v in OPTIONS.items()))
    make = ["make", "-s", f"-j{host.JOBS}", "-C", str(tree), f"O={objects}", "ARCH=x86_64"]
    host.run([*make, f"KCONFIG_ALLCONFIG={work}/wanted", "allnoconfig"])
    status, output = host.attempt([*make, "crypto/streamcrypt/"])
    yield "compiles without a warning", status == 0 and not modules.warnings(output), output

    built = objects / "crypto/streamcrypt"
    members = {path.name for path in built.rglob("*.o") if not path.name.startswith(".")}
    _, archive = host.attempt(["ar", "t", built / "built-in.a"])
    inside = {Path(line).name for line in archive.split()}
    yield "y is built in", {"esp.o", "lol_glue.o", "lowmc_glue.o"} <= inside, inside
    modular = {"snowvi_glue.o", "twinkle_glue.o", "lesca_glue.o", "nea4_burst.o"}
    yield "m is not", modular <= members - inside, members


with tempfile.TemporaryDirectory() as directory:
    host.main(lambda: selfcheck.report(list(checks(Path(directory)))))
