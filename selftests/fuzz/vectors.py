# SPDX-License-Identifier: GPL-2.0-only
"""Check a build of modes/ and generic/ against vectors/, through the program in answers/."""

import hashlib
import json
import re
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from testbed import families

Call = Callable[..., bytes]

VECTORS = Path(__file__).resolve().parents[2] / "vectors"
# These describe how instances are generated, which is the build machine's job.
NOT_CIPHERS = ("lowmc-instances", "lowmc-sampled")
# The calls that count bits have tests of their own.
IN_BITS = ("snow-5g-bits",)
# LowMC's modes are in lowmc.ko or the kernel, and have nothing of their own in generic/.
KERNEL_MODES = ("ctr-lowmc", "xts-lowmc", "cmac-lowmc")
TWINKLE_HALF_ROUNDS = {"64": b"\x0a", "128": b"\x13", "256": b"\x25"}


class Vector:
    def __init__(self, fields: dict[str, Any]) -> None:
        self.key, self.iv, self.aad, self.plaintext, self.ciphertext, self.tag = (
            bytes.fromhex(fields.get(name) or "")
            for name in ("key", "iv", "aad", "plaintext", "ciphertext", "tag"))


def lesca(call: Call, v: Vector, text: bytes) -> bytes:
    mixed = bytes(a ^ b for a, b in zip(v.key, v.iv.ljust(len(v.key), b"\0"), strict=True))
    return call("lesca", hashlib.sha512(mixed).digest(), text)


def passes(call: Call, name: str, v: Vector) -> bool:
    want = v.ciphertext + v.tag
    if name.startswith(tuple(family.name for family in families.ALL if family.kind == "stream")):
        algorithm = re.sub(r"^(lol|snow)-", r"\1", name).replace("-", "_").encode()
        return call("library", algorithm, v.key, v.iv, v.aad, v.plaintext,
                    bytes(len(v.tag))) == want
    if name.startswith("hbsh"):
        return call("hbsh", v.key, v.iv, v.plaintext, v.ciphertext) == v.ciphertext + v.plaintext
    if match := re.fullmatch(r"(ctr-)?twinkle(\d+)", name):
        text = v.plaintext if match[1] else bytes(len(v.tag))
        return call("twinkle-ctr", v.key, TWINKLE_HALF_ROUNDS[match[2]], v.iv, text) == want
    if name == "twinkle-pa":
        return call("twinkle-ctr", v.key, TWINKLE_HALF_ROUNDS["64"], v.plaintext, bytes(4)) == want
    if name.startswith("twinkle-ae-"):
        rounds = TWINKLE_HALF_ROUNDS["256" if name.endswith("c") else "128"]
        return call("twinkle-seal", v.key, rounds, v.iv, v.plaintext, bytes(len(v.tag))) == want
    if name == "lesca":
        return lesca(call, v, v.plaintext) == want
    return call(name, v.key, v.plaintext, v.ciphertext) == v.ciphertext + v.plaintext


def results(call: Call, path: Path) -> Iterator[bool]:
    content = json.loads(path.read_text())
    for fields in content["vectors"]:
        yield passes(call, path.stem, Vector(fields))
    for fields in content.get("long_vectors", []):
        keystream = lesca(call, Vector(fields), bytes(fields["length"]))
        yield hashlib.sha256(keystream).hexdigest() == fields["keystream_sha256"]


def check(command: list[str]) -> int:
    """Print KTAP, a result for each file, and return an exit status."""
    paths = [path for path in sorted(VECTORS.glob("*.json"))
             if not path.stem.startswith(NOT_CIPHERS + IN_BITS + KERNEL_MODES)]
    failed = False
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as p:

        def call(operation: str, *arguments: bytes) -> bytes:
            assert p.stdin and p.stdout
            print(operation, *("x" + data.hex() for data in arguments), file=p.stdin, flush=True)
            if not (answer := p.stdout.readline()):
                raise SystemExit(f"Bail out! {command[-1]} gave no answer to {operation}")
            return bytes.fromhex(answer)

        print(f"KTAP version 1\n1..{len(paths)}")
        for number, path in enumerate(paths, 1):
            outcome = list(results(call, path))
            ok = bool(outcome) and all(outcome)
            print(f"{'ok' if ok else 'not ok'} {number} {path.stem}: "
                  f"{sum(outcome)} of {len(outcome)} vectors")
            failed |= not ok
    return int(failed or p.returncode != 0)
