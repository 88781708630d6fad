#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml
# timeout: 3600
# slow: builds the modules again, in a copy of the tree
"""The manual's recipe for a new cipher, followed as it is written."""

import re

from testbed import host, packages
from testbed.manual import from_docs

FILES = {
    "generic/toy.h": from_docs("architecture.md", "generic/toy.h", "c"),
    "generic/toy.c": from_docs("architecture.md", "generic/toy.c", "c"),
    "vectors/toy.json": from_docs("architecture.md", "vectors/toy.json", "json"),
    "vectors/toy-gcm.json": from_docs("architecture.md", "vectors/toy-gcm.json", "json"),
    "toy_glue.c": from_docs("architecture.md", "toy_glue.c", "c"),
    "kunit/toy_kunit.c": from_docs("architecture.md", "kunit/toy_kunit.c", "c"),
}

SEAL = """
import json, socket

vector = json.load(open("vectors/toy-gcm.json"))["vectors"][0]
v = {name: bytes.fromhex(value) for name, value in vector.items() if name != "source"}
alg = socket.socket(socket.AF_ALG, socket.SOCK_SEQPACKET)
alg.bind(("aead", "toy_gcm"))
alg.setsockopt(socket.SOL_ALG, socket.ALG_SET_KEY, v["key"])
op = alg.accept()[0]
op.sendmsg_afalg([v["aad"] + v["plaintext"]], op=socket.ALG_OP_ENCRYPT, iv=v["iv"],
                 assoclen=len(v["aad"]))
want = v["aad"] + v["ciphertext"] + v["tag"]
print("matches" if op.recv(len(want)) == want else "differs")
"""


def checks(work):
    tree = work / "tree"
    packages.commit(tree)
    for name, text in FILES.items():
        (tree / name).write_text(text)

    def run(commands):
        # The runner's PYTHONPATH would lead the copy's scripts back to this checkout.
        return host.attempt(["env", "-u", "PYTHONPATH", "sh", "-ec", commands], tree)

    status, said = run(from_docs("architecture.md", "Build, test and time it"))
    log = "".join(path.read_text() for path in (tree / "build/test-logs").rglob("toy_kunit*"))
    yield "the commands succeed", status == 0, said
    yield "the KUnit template runs", bool(re.search(r" ok \d+ toy_gcm-generic", log)), log
    yield "the benchmark times both", all(
        re.search(rf"\| {name}-generic +\| +\d", said) for name in ("toy", "toy_gcm")), said
    edited = host.run(["git", "diff", "--name-only"], tree).split()
    yield "one old file was edited", edited == ["MODULES"], edited

    (tree / "build/seal.py").write_text(SEAL)
    status, said = run("scripts/vm uml -- /usr/bin/python3 build/seal.py")
    yield "AF_ALG loads the module and seals", status == 0 and "matches" in said, said

    status, said = run("make tools && build/tools/streamcrypt bench toy_gcm")
    yield "the library has it too", status == 0 and "toy_gcm-generic" in said, said

    for sizes, cause in (("648, 16", "SC_MAX_STATE_SIZE"), ("16, 64", "whole steps")):
        glue = FILES["toy_glue.c"].replace("TOY_REGISTERS, TOY_STEP", sizes)
        (tree / "toy_glue.c").write_text(glue)
        status, said = run("make tools")
        yield f"sizes of {sizes} fail the build", status != 0 and cause in said, said


packages.main(checks)
