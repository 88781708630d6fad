#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""LowMC's generated tables against the plain cipher and the checkpoints; the sampler's command."""

import hashlib
import json
import re
import subprocess
import tempfile
from pathlib import Path

from testbed import host, selfcheck

BUILD = host.CHECKOUT / "build/lowmc"

# The paper's optimised sizes, in KB.
PAPER_SIZES = {(128, 30, 20): 35.4, (192, 30, 30): 92.8, (256, 30, 38): 128.3,
               (128, 3, 182): 45.4, (192, 3, 284): 108.3, (256, 3, 363): 148.5}

# No compact layer; one; groups of ten that are full, and just begun; other widths.
OTHER_SHAPES = [(128, 3, 1), (192, 30, 1), (256, 3, 2), (192, 3, 10), (128, 3, 11),
                (128, 6, 9), (192, 15, 7), (256, 27, 5)]

# Arguments, the exit status, and what the one line of the message must name.
MISTAKES = [
    ("128 3", 2, "give three numbers"),
    ("--fast 128 3 10", 2, "--fast"),
    ("160 3 10", 2, "N must be"),
    ("128 4 10", 2, "S must be"),
    ("128 33 10", 2, "S must be"),
    ("128 3 0", 2, "R must be from 1 to 1000"),
    ("128 30 101", 2, "R must be from 1 to 100"),
    ("128 3 4294967297", 2, "R must be from"),
    ("128 3 ten", 2, "R must be a number"),
    ("--name 2x 128 3 10", 2, "C identifier"),
    ("--grain --bits - 128 3 10", 2, "not both"),
    ("--bits /nonexistent 128 3 10", 1, "cannot open /nonexistent"),
    ("--bits /dev/null 128 3 10", 1, "ended too soon"),
    ("--bits /dev/zero 128 3 10", 1, "supply random"),
    ("--bristol 100 3 10", 2, "N must be"),
    ("--bristol --plain 128 3 1001", 2, "R must be from"),
    ("--plain 128 3 10", 2, "--plain needs --bristol"),
    ("--count 128 3 10", 2, "--count needs --bristol"),
    ("--bristol --name x 128 3 10", 2, "leave out --name"),
    ("--bristol --plain --grain 128 3 10", 2, "leave out --grain"),
    ("--bristol --plain --bits - 128 3 10", 2, "leave out --bits"),
]


def vectors(name):
    return json.loads((host.CHECKOUT / f"vectors/{name}.json").read_text())


def probe(n, s, r):
    """What the probe reports, with the checkpoints of the plain matrices added."""
    with tempfile.NamedTemporaryFile() as file:
        seen = json.loads(host.run([BUILD / "probe", str(n), str(s), str(r), file.name]))
        plain = Path(file.name).read_bytes()
    row = n // 8
    for name, index in (("l1_row0", 0), ("c1", r * n), ("k0_row0", r * n + r)):
        seen[name] = plain[index * row:][:row].hex()
    return seen | {"sha256": hashlib.sha256(plain).hexdigest()}


def agreement(name, seen):
    held = seen["plain_inverts"] and not any(seen["wrong"].values())
    return f"{name}: {', '.join(seen['wrong'])} agree with the plain cipher", held, seen


def size_limit(n, s, r):
    """Twice the paper's figure, or where it has none twice its formula, which is less."""
    if (n, s, r) in PAPER_SIZES:
        return 2000 * PAPER_SIZES[n, s, r]
    return 2 * (n * n + (r - 1) * (2 * s * n - s * s) + (n + r * s) * n) / 8


def instance_checks():
    for expected in vectors("lowmc-instances")["instances"]:
        name = expected.pop("algorithm")
        shape = tuple(map(int, name.split("-")[1:]))
        seen = probe(*shape)
        yield f"{name}: checkpoints", {key: seen[key] for key in expected} == expected, seen
        yield f"{name}: size", seen["size"] <= size_limit(*shape), seen["size"]
        yield agreement(name, seen)
    for shape in OTHER_SHAPES:
        yield agreement("-".join(map(str, shape)), probe(*shape))


def sample(arguments, stdin=b""):
    done = subprocess.run([BUILD / "lowmc-sample", *arguments.split()], input=stdin,
                          capture_output=True, check=False)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def known_answer(source):
    return dict(re.findall(r"^ \* (\w+): (\w+)$", source, re.MULTILINE))


def compiled_answer(source):
    """Build a printed instance into a program, and let that encrypt."""
    with tempfile.TemporaryDirectory() as directory:
        instance, program = Path(directory, "instance.c"), Path(directory, "program")
        instance.write_text(source)
        host.run(["cc", "-Wall", "-Werror", "-Iuserspace/include", "-Iinclude", "-I.", instance,
                  "selftests/host/lowmc/use_fresh.c", BUILD / "generic/lowmc/lowmc.c.o",
                  "-o", program], cwd=host.CHECKOUT)
        return host.run([program])


def sampler_checks():
    for vector in vectors("lowmc-sampled")["vectors"]:
        shape = "{n} {s} {r}".format(**vector)
        seen = known_answer(sample(f"--grain {shape}")[1])
        expected = {key: str(vector[key])
                    for key in ("bits_used", "key", "plaintext", "ciphertext")}
        yield f"sampler: vector for {shape}", seen == expected, seen

    first, second = (sample("--name fresh 192 6 40")[1] for _ in range(2))
    answers = [known_answer(source)["ciphertext"] for source in (first, second)]
    yield "sampler: each run gives another cipher", answers[0] != answers[1], answers
    seen = compiled_answer(first)
    yield "sampler: the printed instance is that cipher", seen == answers[0], seen

    bits = hashlib.shake_256(b"streamcrypt").digest(1 << 20)
    for shape in ("256 3 1000", "256 30 100"):
        runs = [sample(f"--bits - {shape}", bits) for _ in range(2)]
        yield (f"sampler: 1 MiB of given bits decides {shape}",
               runs[0][0] == 0 and runs[0] == runs[1], runs[0][::2])

    for arguments, status, message in MISTAKES:
        seen = sample(arguments)
        yield (f"sampler: refuses '{arguments}'",
               seen[:2] == (status, "") and message in seen[2] and seen[2].count("\n") == 1, seen)
    seen = sample("")
    yield "sampler: no arguments give the usage", seen[0] == 2 and "usage:" in seen[2], seen


def main():
    host.need("gcc", "libc6-dev", "make")
    with host.lock(BUILD):
        host.run(["make", "build/lowmc/probe", "build/lowmc/lowmc-gains", "lowmc-sample"],
                 cwd=host.CHECKOUT)
    return selfcheck.report([*instance_checks(), *sampler_checks()])


host.main(main)
