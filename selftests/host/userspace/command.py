# SPDX-License-Identifier: GPL-2.0-only
"""What the host's tests of the streamcrypt command share."""

import random
import re
import subprocess
from pathlib import Path

from testbed import host

PROGRAM = host.BUILD / "tools/streamcrypt"
KEY = bytes(range(32))
MAGIC = b"streamcrypt v1\n\0"
HEADER, TEXT, CHUNK = 48, 65536, 65552
PIPE = subprocess.PIPE


def run(*arguments, **options):
    options = {"stdout": PIPE, "stderr": PIPE, **options}
    if "stdin" not in options:
        options.setdefault("input", b"")
    return subprocess.run([PROGRAM, *arguments], check=False, timeout=120, **options)


def ok(*arguments, **options):
    done = run(*arguments, **options)
    assert (done.returncode, done.stderr) == (0, b""), done.stderr
    return done.stdout


def refused(cause, *arguments, status=1, **options):
    """It must fail with one line that matches cause. Returns what it wrote."""
    done = run(*arguments, **options)
    assert re.fullmatch(f"streamcrypt: .*{cause}.*\n", done.stderr.decode()), done.stderr
    assert done.returncode == status
    return done.stdout


def write(name, data):
    Path(name).write_bytes(data)
    return name


def read(name):
    return Path(name).read_bytes()


def key():
    return "-k", write("key", KEY.hex().encode() + b"\n")


def text_of(size):
    return random.Random(size).randbytes(size)


def seal(text):
    return ok("seal", *key(), input=text)


def flip(data, at):
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1:]
