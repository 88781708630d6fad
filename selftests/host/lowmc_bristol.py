#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# long: the evaluator is in Python, and runs most of a million gates
"""The circuits of lowmc-sample --bristol, run by bfcl, an evaluator that others wrote."""

import collections
import hashlib
import json
import os
import re
import sys
import tempfile
from pathlib import Path

from testbed import host, selfcheck
from testbed.manual import from_docs

MAKE = "make lowmc-sample"
SAMPLE = host.CHECKOUT / "build/lowmc/lowmc-sample"

REQUIREMENTS = """\
bfcl==1.0.1 --hash=sha256:5c1e49d92913d00d000ba38ea36597236de601a4caf6abe089bb4b20e916f3ba
circuit==1.1.0 --hash=sha256:3193c1910cb242877b6cbe36a53d924d9836b38b1b9f09735a58abf0eaf52d7e
logical==1.0.0 --hash=sha256:b3663abaf62211df91fcf0535bbf0f675b673e59b3ee681258b3dbefdfbd0ef7
parts==1.7.0 --hash=sha256:8308ac0293511f1ee25a62bb1fb6e3662b248848314fddf92cb437414bb5d1f1
"""


def fetch_bfcl(directory):
    host.need("python3-venv")
    (directory / "requirements.txt").write_text(REQUIREMENTS)
    with tempfile.TemporaryDirectory() as venv:
        host.run([sys.executable, "-m", "venv", venv])
        host.run([f"{venv}/bin/python", "-m", "pip", "install", "--quiet", "--retries=1",
                  "--target", directory, "-r", directory / "requirements.txt"])


def sample(arguments):
    return host.run([SAMPLE, *arguments.split()])


def encrypt(circuit, vector):
    inputs = [[byte >> 7 - i & 1 for byte in bytes.fromhex(vector[name]) for i in range(8)]
              for name in ("key", "plaintext")]
    [bits] = circuit.evaluate(inputs)
    return f"{int(''.join(map(str, bits)), 2):0{len(bits) // 4}x}"


def is_well_formed(circuit):
    """bfcl reads an unset wire as 0, and takes gates that other readers do not."""
    first = circuit.wire_in_count
    return circuit.wire_count == first + len(circuit.gate) and all(
        gate.wire_out_index == [wire] and max(gate.wire_in_index) < wire
        for wire, gate in enumerate(circuit.gate, first))


def check(parse, arguments, vectors):
    text = sample(f"--bristol {arguments}")
    circuit = parse(text)
    seen = [encrypt(circuit, vector) for vector in vectors]
    yield f"{arguments}: encrypts", seen and seen == [v["ciphertext"] for v in vectors], seen
    yield f"{arguments}: each wire is set once, before use", is_well_formed(circuit), None

    gates = collections.Counter(re.findall("[A-Z]+", text))
    counted = {kind: int(number) for kind, number
               in map(str.split, sample(f"--bristol --count {arguments}").splitlines())}
    s, r = map(int, arguments.split()[-2:])
    yield f"{arguments}: --count", counted == gates and gates["AND"] == s * r, (counted, gates)


def standard_vectors(shape):
    """The known answers that the kernel's drivers are held to."""
    path = host.CHECKOUT / f"vectors/lowmc-{shape.replace(' ', '-')}.json"
    return json.loads(path.read_text())["vectors"][:1]


def fresh_vectors(arguments):
    """The known answer that our C prints beside a fresh instance."""
    return [dict(re.findall(r"^ \* (\w+): (\w+)$", sample(arguments), re.MULTILINE))]


def checks(parse):
    for form, shape in (("", "128 3 287"), ("", "128 30 20"), ("--plain ", "128 30 20")):
        yield from check(parse, form + shape, standard_vectors(shape))

    # These plain circuits would be too long at full rounds, so the two forms are compared.
    for shape in ("192 3 2", "256 3 1"):
        size = int(shape[:3]) // 8
        vector = {name: hashlib.shake_128(name.encode()).hexdigest(size)
                  for name in ("key", "plaintext")}
        vector["ciphertext"] = encrypt(parse(sample(f"--bristol {shape}")), vector)
        yield from check(parse, f"--plain {shape}", [vector])

    for arguments in ("--grain 192 3 12", "--grain 256 27 3", "--grain 128 6 1"):
        yield from check(parse, arguments, fresh_vectors(arguments))

    # Rows with one term and with none: A_1 and Q_0 are the identity, and Q_1 is zero.
    identity = "".join(f"{1 << 127 - row:0128b}" for row in range(128))
    bits = (identity + "1" * (128 + 3) + identity).ljust(1 << 16, "0")
    Path("bits").write_bytes(int(bits, 2).to_bytes(len(bits) // 8, "big"))
    arguments = "--bits bits 128 3 1"
    yield from check(parse, arguments, fresh_vectors(arguments))

    # main() has run the page's make command, in the checkout.
    Path("build").symlink_to(host.BUILD)
    said = host.run(["sh", "-ec", from_docs("lowmc.md", "Circuits").replace(MAKE, ":")])
    yield "the manual's commands print what it shows", said == from_docs(
        "lowmc.md", "Circuits", "text"), said
    seen = Path("lowmc.txt").read_text()
    yield "the manual's commands write the circuit", seen == sample("--bristol 128 3 287"), None


def main():
    host.need("gcc", "libc6-dev", "make")
    try:
        sys.path.insert(0, str(host.cached(f"bfcl-{host.digest(REQUIREMENTS)}", fetch_bfcl, 50)))
    except host.Error as error:
        print(f"1..0 # SKIP bfcl cannot be fetched: {str(error).splitlines()[-1]}")
        return 0
    import bfcl

    with host.lock(SAMPLE.parent):
        host.run(MAKE.split(), cwd=host.CHECKOUT)
    with tempfile.TemporaryDirectory() as work:
        os.chdir(work)
        return selfcheck.report(list(checks(bfcl.circuit)))


host.main(main)
