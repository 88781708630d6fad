#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""Where the command's output goes. What takes root or a mount is in the guests' command_outputs."""

import os
import pty
import re
import resource
import select
import signal
import socket
import stat
import struct
import subprocess

from userspace.cases import Skip, case, make, run_cases
from userspace.command import (
    KEY,
    MAGIC,
    PIPE,
    PROGRAM,
    TEXT,
    key,
    ok,
    read,
    refused,
    seal,
    text_of,
    write,
)

# isort: split
from testbed import host


def mode(name):
    return stat.S_IMODE(os.stat(name).st_mode)


def commands():
    """The arguments of each subcommand that has -o, and a pattern for what it writes."""
    return ((("open", *key(), write("sealed", seal(b"hi"))), b"hi"),
            (("seal", *key(), write("text", b"hi")), re.escape(MAGIC) + b"(?s:.{50})"),
            (("keygen",), b"[0-9a-f]{64}\n"))


@case
def a_descriptor_gets_the_bytes_though_its_file_has_no_name():
    for command, pattern in commands():
        unlinked = os.open(write("gone", b""), os.O_RDWR)
        os.unlink("gone")
        for fd in (unlinked, os.memfd_create("output")):
            os.symlink(f"/dev/fd/{fd}", "link")
            for path in (f"/dev/fd/{fd}", f"/proc/self/fd/{fd}", f"/proc/thread-self/fd/{fd}",
                         f"/proc/{os.getpid()}/fd/{fd}", f"/dev/./fd//{fd}", "link"):
                start = os.lseek(fd, 0, os.SEEK_CUR)
                ok(*command, "-o", path, pass_fds=[fd])
                assert re.fullmatch(pattern, os.pread(fd, 999, start))
            os.unlink("link")
            os.close(fd)
        assert sorted(os.listdir()) == ["key", "sealed", "text"]


@case
def a_descriptor_that_appends_keeps_what_was_there():
    for command, pattern in commands():
        with open(write("log", b"old "), "ab") as log:
            ok(*command, "-o", f"/dev/fd/{log.fileno()}", pass_fds=[log.fileno()])
            ok(*command, "-o", "/dev/stdout", stdout=log)
            subprocess.run([PROGRAM, *command, "-o", "/dev/stderr"], stderr=log, check=True)
        assert re.fullmatch(b"old " + 3 * pattern, read("log"))


@case
def a_descriptor_may_be_a_pipe_or_a_socket():
    for command, pattern in commands():
        for reader, writer in (os.pipe(), [end.detach() for end in socket.socketpair()]):
            ok(*command, "-o", f"/dev/fd/{writer}", pass_fds=[writer])
            assert re.fullmatch(pattern, os.read(reader, 999))


@case
def another_process_s_descriptor_is_written_only_if_empty():
    for command, pattern in commands():
        fd = os.memfd_create("output")
        ok(*command, "-o", f"/proc/{os.getpid()}/fd/{fd}")
        refused("another process's descriptor", *command, "-o", f"/proc/{os.getpid()}/fd/{fd}")
        assert re.fullmatch(pattern, os.pread(fd, 999, 0))


@case
def a_descriptor_that_cannot_be_written_is_refused_before_the_input_is_read():
    files = {"input": seal(b"hi"), "old": b"precious"}
    with open(write("input", files["input"])) as source, open(write("old", b"precious")) as old:
        for command in (("seal", *key()), ("open", *key()), ("keygen",)):
            refused("not open for writing", *command, "-o", f"/dev/fd/{old.fileno()}",
                    pass_fds=[old.fileno()], stdin=source)
            refused("not open for writing", *command, "-o", "/dev/stdin", stdin=source)
            refused("not open for writing", *command, stdin=source, stdout=old)
            assert source.tell() == 0
    # The caller holds none of these. The command's own files get such numbers.
    for fd in range(3, 9):
        refused("(not open|No such file)", "seal", *key(), "-o", f"/dev/fd/{fd}", "input")
    assert {name: read(name) for name in os.listdir() if name != "key"} == files
    assert read("key").strip() == KEY.hex().encode()


@case
def no_output_replaces_the_key_however_that_came():
    saved = read(key()[1])
    os.link("key", "link")
    write("copy", b"\xef\xbb\xbf" + saved.upper() + b"\r\n")
    for command in (("seal", write("text", b"hi")), ("open", write("sealed", seal(b"hi")))):
        for output in ("key", "link", "copy"):
            refused("is the key file", *command, "-k", "key", "-o", output)
            refused("is the key file", *command, "-k", "-", "-o", output, input=saved)
        with open("key", "r+b") as file:
            refused("is the key file", *command, "-k", "-", input=saved, stdout=file)
            refused("is the key file", *command, "-k", "key", "-o", f"/dev/fd/{file.fileno()}",
                    pass_fds=[file.fileno()])
        ok(*command, "-k", "key", "-o", write("other", b"1" * 64))
    assert read("key") == saved


@case
def a_key_goes_only_where_it_is_private_and_destroys_nothing():
    os.mkfifo("fifo")
    os.chmod("fifo", 0o644)
    refused("others can read", "keygen", "-o", "fifo")
    fifo = os.open("fifo", os.O_RDWR)
    refused("others can read", "keygen", stdout=fifo)
    os.chmod("fifo", 0o600)
    ok("keygen", "-o", "fifo")
    assert len(os.read(fifo, 999)) == 65
    with open(write("old", b"precious"), "r+b") as old:
        refused("already has content", "keygen", stdout=old)
    assert read("old") == b"precious"


@case
def a_new_file_shuts_out_whoever_could_not_read_the_input():
    for given, wanted in ((0o600, 0o600), (0o400, 0o600), (0o640, 0o660), (0o755, 0o666)):
        os.chmod(write(f"text{given}", b"hi"), given)
        ok("seal", *key(), "-o", f"sealed{given}", f"text{given}", umask=0)
        ok("open", *key(), "-o", f"copy{given}", f"sealed{given}", umask=0)
        assert mode(f"sealed{given}") == mode(f"copy{given}") == wanted


@case
def keygen_makes_private_keys_and_overwrites_none():
    ok("keygen", "-o", "new", umask=0)
    first = read("new")
    assert re.fullmatch(b"[0-9a-f]{64}\n", first)
    assert mode("new") == 0o600
    os.symlink("elsewhere", "link")
    for name in ("new", "link"):
        refused("already exists", "keygen", "-o", name)
    assert read("new") == first and not os.path.exists("elsewhere")
    assert len({first, ok("keygen"), ok("keygen", "-o", "-")}) == 3
    with open("redirected", "wb") as file:
        os.fchmod(file.fileno(), 0o644)
        ok("keygen", stdout=file)
    assert mode("redirected") == 0o600
    assert ok("open", "-k", "new", input=ok("seal", "-k", "new", input=b"hi")) == b"hi"


@case
def a_failure_leaves_the_directory_as_it_was():
    sealed = seal(text_of(3 * TEXT))
    files = {"bad": sealed[:-1], "good": sealed, "old": b"precious"}
    for name, data in files.items():
        write(name, data)

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (TEXT, TEXT))

    for output in ("new", "old", "bad", "good"):
        refused("cut short", "open", *key(), "-o", output, "bad")
        refused("Is a directory", "seal", *key(), "-o", output, ".")
        refused("File too large", "open", *key(), "-o", output, "good", preexec_fn=small_disk)
    assert {name: read(name) for name in os.listdir() if name != "key"} == files


@case
def an_interruption_leaves_it_too():
    write("old", b"precious")
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL):
        with subprocess.Popen([PROGRAM, "seal", *key(), "-o", "old"], stdin=PIPE,
                              preexec_fn=lambda: [signal.signal(n, signal.SIG_DFL) for n in (1, 2)]
                              ) as child:
            assert child.stdin
            # More than a pipe holds, so that it has begun to write.
            child.stdin.write(bytes(32 * TEXT))
            child.stdin.flush()
            assert read("old") == b"precious"
            child.send_signal(number)
            assert child.wait() == -number
        assert sorted(os.listdir()) == ["key", "old"] and read("old") == b"precious"


@case
def a_full_disk():
    refused("No space left", "seal", *key(), "-o", "/dev/full")
    with open("/dev/full", "wb") as full:
        refused("standard output: No space left", "open", *key(), input=seal(b"hi"), stdout=full)
        for command in ("keygen", "--help", "--version"):
            refused("No space left", command, stdout=full)


@case
def a_file_is_replaced_in_place_with_its_mode():
    text = text_of(2 * TEXT + 1)
    os.chmod(write("file", text), 0o640)
    ok("seal", *key(), "-o", "file", "file")
    assert read("file").startswith(MAGIC)
    ok("open", *key(), "-o", "file", "file")
    assert read("file") == text and mode("file") == 0o640
    ok("seal", *key(), "-o", "new", "file", umask=0o027)
    assert mode("new") == 0o640


@case
def a_replaced_file_keeps_its_acl():
    # The owner and user 1234 may read; the group may not, though the mode's bits suggest so.
    entries = ((1, 6, -1), (2, 4, 1234), (4, 0, -1), (16, 4, -1), (32, 0, -1))
    acl = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)
    try:
        os.setxattr(write("file", b"hi"), "system.posix_acl_access", acl)
    except OSError as error:
        raise Skip(f"no ACLs here: {error.strerror}") from error
    ok("seal", *key(), "-o", "file", "file")
    assert os.getxattr("file", "system.posix_acl_access") == acl


@case
def links_and_pipes_are_written_through():
    sealed = write("sealed", seal(b"hi"))
    os.mkdir("dir")
    os.symlink("dir/second", "first")
    os.symlink("target", "dir/second")
    for _ in ("dangling", "existing"):
        ok("open", *key(), "-o", "first", sealed)
        assert os.path.islink("first") and read("dir/target") == b"hi"
    os.mkfifo("fifo")
    reader = os.open("fifo", os.O_RDONLY | os.O_NONBLOCK)
    ok("open", *key(), "-o", "fifo", sealed)
    assert os.read(reader, 9) == b"hi"


@case
def outputs_that_are_refused():
    refused("is the key file", "seal", *key(), "-o", "./key")
    assert read("key").strip() == KEY.hex().encode()
    with open(write("file", b"hi"), "ab") as file:
        refused("written into the input", "seal", *key(), "file", stdout=file)
    assert read("file") == b"hi"
    for output, cause in ((".", "Is a directory"), ("new/", "Is a directory"),
                          ("no/new", "No such file"), ("x" * 5000, "too long")):
        refused(cause, "seal", *key(), "-o", output)
    refused("standard input: Bad file", "seal", *key(), preexec_fn=lambda: os.close(0))
    refused("standard output: Bad file", "seal", *key(), preexec_fn=lambda: os.close(1))
    assert sorted(os.listdir()) == ["file", "key"]


def shown(terminal, wait=0.0):
    return os.read(terminal, 9999) if select.select([terminal], [], [], wait)[0] else b""


@case
def no_ciphertext_on_a_terminal():
    terminal, line = pty.openpty()
    refused("to a terminal", "seal", *key(), stdout=line)
    refused("to a terminal", "seal", *key(), "-o", os.ttyname(line))
    refused("from a terminal", "open", *key(), stdin=line)
    ok("open", *key(), input=seal(b"hi"), stdout=line)
    assert shown(terminal, 60) == b"hi"


@case
def progress_on_a_terminal_only():
    terminal, line = pty.openpty()
    command = [PROGRAM, "seal", *key(), "-o", "/dev/null"]
    with (subprocess.Popen(command, stdin=PIPE, stderr=line) as watched,
          subprocess.Popen(command, stdin=PIPE, stderr=PIPE) as logged):
        assert watched.stdin and logged.stdin
        seen = b""
        for _ in range(600):
            for pipe in (logged.stdin, watched.stdin):
                pipe.write(bytes(16 * TEXT))
            if (seen := seen + shown(terminal, 0.1)).count(b"MiB/s") >= 2:
                break
        assert logged.communicate() == (None, b"")
    assert re.match(rb"\r\d+ MiB, \d+ MiB/s", seen)
    while more := shown(terminal, 0.2):
        seen += more
    assert seen.endswith(b"\r\x1b[K")


@case
def only_text_is_shown_on_a_terminal():
    terminal, line = pty.openpty()
    for binary in (text_of(100), b"\x1f\x8b\x08", b"a\0b", b"\x1b[2J", b"a" * 3000 + b"\x07"):
        refused("binary data to a terminal", "open", *key(), input=seal(binary), stdout=line)
        refused("binary data", "open", *key(), "-o", os.ttyname(line), input=seal(binary))
    ok("open", *key(), input=seal("\tcafé\r\f".encode()), stdout=line)
    assert shown(terminal, 60) == "\tcafé\r\f".encode()


def main():
    make("tools")
    return run_cases()


if __name__ == "__main__":
    host.main(main)
