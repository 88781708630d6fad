#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""<streamcrypt/file.h>, from a program that is built against an installed copy."""

import errno
import os
import subprocess
import tempfile
from pathlib import Path

from userspace.cases import case, make, run_cases
from userspace.command import CHUNK, HEADER, TEXT, flip, key, ok, read, seal, text_of, write

# isort: split
from testbed import host
from testbed.manual import from_docs


def user(*arguments, data=b""):
    """The program's exit status, which is an errno value, and its output."""
    with open(write("input", data), "rb") as source:
        done = subprocess.run(["file_user", *arguments], stdin=source, stdout=subprocess.PIPE,
                              check=False)
    return done.returncode, done.stdout


@case
def a_program_and_the_command_open_each_other_s_files():
    for size in (0, 1, TEXT - 1, TEXT, TEXT + 1, 3 * TEXT):
        text = text_of(size)
        status, sealed = user("seal", data=text)
        assert status == 0 and ok("open", *key(), input=sealed) == text
        assert user("open", data=seal(text)) == (0, text)


@case
def a_program_opens_the_frozen_file():
    assert user("open", data=read(host.CHECKOUT / "vectors/zeros-70000.sealed")) == \
        (0, bytes(70000))


@case
def the_manual_s_function_reads_a_chunk_from_the_middle():
    text = text_of(3 * TEXT + 5)
    sealed = flip(seal(text), HEADER + CHUNK)
    assert user("chunk", "2", data=sealed) == (0, text[2 * TEXT:3 * TEXT])
    assert user("chunk", "3", data=sealed) == (0, text[3 * TEXT:])
    assert user("chunk", "1", data=sealed) == (errno.EBADMSG, b"")
    assert user("chunk", "4", data=sealed) == (errno.ENODATA, b"")


@case
def wrong_use_is_refused():
    assert user("rules") == (0, b"")


def main():
    host.need("pkgconf")
    with tempfile.TemporaryDirectory() as prefix:
        make("install-tools", f"PREFIX={prefix}")
        Path(prefix, "read_chunk.c").write_text(from_docs("files.md", "From a program", "c"))
        host.pipeline(f"""set -e; cd "$1"; export PKG_CONFIG_PATH="$1/lib/pkgconfig"
            {from_docs("files.md", "From a program")}
            cc -std=c99 -Wall -Werror -o bin/file_user "$2" read_chunk.o -Wl,-rpath,"$1/lib" \\
                $(pkg-config --cflags --libs streamcrypt)
            """, prefix, host.CHECKOUT / "selftests/host/userspace/file_user.c")
        os.environ["PATH"] += f":{prefix}/bin"
        return run_cases()


if __name__ == "__main__":
    host.main(main)
