#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# timeout: 900
"""streamcrypt keygen, seal and open, as a user meets them. The guests test --kernel and status."""

import hashlib
import os
import pty
import random
import re
import resource
import select
import signal
import stat
import struct
import subprocess
import time
from pathlib import Path

from userspace.cases import Skip, case, make, run_cases

# isort: split
import model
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


def x4_gcm(key, iv, aad, text):
    """loldouble_x4_gcm from its definition: four runs of LOL-DOUBLE-GCM, dealt block by block."""
    def share(data, lane):
        return b"".join(data[i:i + 16] for i in range(16 * lane, len(data), 64))

    lanes = [model.gcm_seal(model.loldouble(key, iv + bytes([lane, 4, 1]) + bytes(13)),
                            share(aad, lane), share(text, lane)) for lane in range(4)]
    blocks = [lanes[j % 4][:-16][j // 4 * 16:][:16] for j in range((len(text) + 15) // 16)]
    return b"".join(blocks) + model.xor(*(sealed[-16:] for sealed in lanes))


def model_keys(salt):
    derived = x4_gcm(KEY, salt, MAGIC, bytes(32))
    return derived[:32], derived[32:]


def model_chunk(file_key, number, text):
    return x4_gcm(file_key, number.to_bytes(15, "little") + bytes([len(text) < TEXT]), b"", text)


def model_seal(salt, text):
    file_key, check = model_keys(salt)
    return MAGIC + salt + check + b"".join(
        model_chunk(file_key, at // TEXT, text[at:at + TEXT])
        for at in range(0, len(text) + 1, TEXT))


@case
def the_model_gives_the_check_values_and_they_open():
    for size, digest in {
        0: "5709cc0461d36e0ab440d2c599d1008569367db33882a5f847b350d09fe514ab",
        5: "098e0c23c983d345542eed8eb0f77f07096921974e1cf578a89e65c931d517f6",
        65536: "028f69ee7901a2a687bbfee23fa5cbb5ffbb752d70e7f42c11a82af670372bd4",
        70000: "977b0e142b4de57b42a0da2563ebee1b8cddcb5d4163996aa19c455374d444d8",
    }.items():
        sealed = model_seal(bytes(range(0x40, 0x50)), bytes(size))
        assert hashlib.sha256(sealed).hexdigest() == digest
        assert ok("open", *key(), input=sealed) == bytes(size)
    assert sealed == read(host.CHECKOUT / "vectors/zeros-70000.sealed")


@case
def seal_writes_what_the_model_does():
    for size in (0, 1, 100, 2 * TEXT + 77):
        sealed = seal(text_of(size))
        assert sealed == model_seal(sealed[16:32], text_of(size))


@case
def each_file_has_its_own_salt():
    assert len({seal(b"same")[16:32] for _ in range(8)}) == 8


@case
def files_and_pipes_of_every_edge_size():
    for size in (0, 1, 15, 16, TEXT - 1, TEXT, TEXT + 1, 2 * TEXT, 5 * TEXT - 16):
        text = text_of(size)
        ok("seal", *key(), "-o", "sealed", write("text", text))
        assert len(read("sealed")) == HEADER + size + 16 * (size // TEXT + 1)
        assert ok("open", *key(), "-o", "-", "-", input=read("sealed")) == text
        ok("open", "--output=copy", write("piped", seal(text)), "--key", "key")
        assert read("copy") == text


@case
def a_pipe_that_trickles_and_does_not_block():
    text = text_of(TEXT + 100)
    sealed, (reader, writer) = seal(text), os.pipe()
    os.set_blocking(reader, False)
    with subprocess.Popen([PROGRAM, "open", *key(), "-o", "out"], stdin=reader) as child:
        for start, end in ((0, 7), (7, 50), (50, CHUNK), (CHUNK, CHUNK + 47), (CHUNK + 47, None)):
            time.sleep(0.02)
            os.write(writer, sealed[start:end])
        os.close(writer)
    assert child.returncode == 0 and read("out") == text


@case
def over_4_gib_through_pipes_in_8_mib():
    host.need("time")
    size = 2**32 + TEXT + 5
    # A child of Python would inherit its peak. cmp says where its shorter input ends.
    said = host.pipeline("""
        head -c "$1" /dev/zero | command time -f %M -o seal.kib "$2" seal "$3" "$4" |
            tee >(head -c 48 >header; tail -c 21 >end) |
            command time -f %M -o open.kib "$2" open "$3" "$4" | { cmp - /dev/zero || true; }
        """, str(size), PROGRAM, *key())
    assert re.search(f"EOF on .* after byte {size}\\b", said), said
    assert read("end") == model_chunk(model_keys(read("header")[16:32])[0], size // TEXT, bytes(5))
    peaks = [int(read(name)) for name in ("seal.kib", "open.kib")]
    print(f"# peak memory in KiB: {peaks}")
    assert max(peaks) < 8192


@case
def keygen_makes_private_keys_and_overwrites_none():
    ok("keygen", "-o", "new", umask=0)
    first = read("new")
    assert re.fullmatch(b"[0-9a-f]{64}\n", first)
    assert stat.S_IMODE(os.stat("new").st_mode) == 0o600
    os.symlink("elsewhere", "link")
    for name in ("new", "link"):
        refused("already exists", "keygen", "-o", name)
    assert read("new") == first and not os.path.exists("elsewhere")
    assert len({first, ok("keygen"), ok("keygen", "-o", "-")}) == 3
    with open("redirected", "wb") as file:
        os.fchmod(file.fileno(), 0o644)
        ok("keygen", stdout=file)
    assert stat.S_IMODE(os.stat("redirected").st_mode) == 0o600
    assert ok("open", "-k", "new", input=ok("seal", "-k", "new", input=b"hi")) == b"hi"


@case
def keys_as_people_save_them():
    digits, sealed = KEY.hex().encode(), write("sealed", seal(b"hi"))
    for form in (digits, digits.upper(), digits + b"\r\n", b"\n\t " + digits + b" \n\n",
                 b"\xef\xbb\xbf" + digits, b" " * 99999 + digits):
        assert ok("open", "-k", write("my key", form), sealed) == b"hi"
        assert ok("open", "-k", "-", sealed, input=form) == b"hi"


@case
def what_is_not_a_key():
    digits = KEY.hex().encode()
    for form, cause in ((b"", "empty"), (digits[1:], "too few"), (digits + b"0", "too many"),
                        (b"0x" + digits, "other char"), (KEY, "other char"),
                        (digits[:32] + b" " + digits[32:], "other char"),
                        (digits + b"\0", "other char"), (KEY.hex().encode("utf-16"), "UTF-16")):
        assert not refused(f"bad: .*64 hex digits: .*{cause}", "seal", "-k", write("bad", form))
    refused("larger than 1 MiB", "seal", "-k", "/dev/zero")
    refused("absent: No such file", "seal", "-k", "absent")
    done = run("seal", "-k", KEY.hex())
    assert b"not the key itself" in done.stderr and digits not in done.stderr


@case
def each_bad_file_has_its_cause():
    text = text_of(2 * TEXT + 100)
    sealed, second, third = seal(text), HEADER + CHUNK, HEADER + 2 * CHUNK
    for data, cause, chunks in (
        (b"", "not a sealed file: it is empty", 0),
        (b"hello", "not a sealed file", 0),
        (text, "not a sealed file", 0),
        (sealed.replace(b"v1", b"v2", 1), r"newer version .*\(v2\)", 0),
        (b"streamcrypt v10\n", r"newer version .*\(v10\)", 0),
        (sealed.replace(b"\n", b"\r\n"), "line ends were converted", 0),
        (flip(sealed, 20), "wrong key", 0),
        (flip(sealed, 47), "wrong key", 0),
        (sealed[:5], "cut short at offset 5", 0),
        (sealed[:47], "cut short at offset 47", 0),
        (sealed[:HEADER], "cut short at offset 48", 0),
        (sealed[:third], f"cut short at offset {third}", 2),
        (sealed[:-1], f"cut short, or damaged .* offset {third}", 2),
        (sealed + b"\n", f"damaged in its last chunk, at offset {third}", 2),
        (flip(sealed, HEADER), "damaged in the chunk at offset 48", 0),
        (flip(sealed, third - 1), f"damaged in the chunk at offset {second}", 1),
        (sealed[:HEADER] + sealed[second:], "damaged in the chunk at offset 48", 0),
        (flip(seal(b""), 63), "damaged in its last chunk, at offset 48", 0),
    ):
        assert refused(f"bad: .*{cause}", "open", *key(), write("bad", data)) == \
            text[:chunks * TEXT]
    assert not refused("wrong key", "open", "-k", write("other", b"1" * 64), input=sealed)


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
    assert read("file") == text and stat.S_IMODE(os.stat("file").st_mode) == 0o640
    ok("seal", *key(), "-o", "new", "file", umask=0o027)
    assert stat.S_IMODE(os.stat("new").st_mode) == 0o640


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
    with open(write("log", b"oh "), "ab") as log:
        ok("open", *key(), "-o", "/dev/stdout", sealed, stdout=log)
    assert read("log") == b"oh hi"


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


@case
def any_name_is_a_name():
    for name in ("my file", "-x", "it's $(x) *", "é\n\x1b", "%s%n", "x" * 255):
        ok("seal", *key(), "-o", name, "--", write(name, b"hi"))
        assert ok("open", *key(), "--", name) == b"hi"
        refused("not a sealed file", "open", *key(), "--", write(name, b"hi"))


@case
def wrong_usage():
    for cause, *arguments in (
        ("no command",), ("unknown command 'close'", "close"), ("-k KEY is missing", "seal"),
        ("unknown option '--fast'", "seal", "--fast"), ("unknown option '-xk'", "seal", "-xk"),
        ("-k needs", "seal", "-k"), ("only one input", "seal", *key(), "a", "b"),
        ("only one key", "seal", *key(), *key()), ("is empty", "seal", *key(), "-o", ""),
        ("both come from", "seal", "-k", "-"), ("takes only", "keygen", "name"),
        ("takes no", "status", "-o", "out"),
    ):
        assert not refused(f"{cause}.*--help", *arguments, status=2)


@case
def help_version_and_manual_page_agree():
    host.need("groff-base")
    version = (host.CHECKOUT / "VERSION").read_text().strip()
    assert ok("--version") == ok("-V") == f"streamcrypt {version}\n".encode()
    usage = ok("--help").decode()
    assert ok("seal", "-h").decode() == usage
    page = host.run(["groff", "-ww", "-man", "-Tascii", "-P-cbou", f"{PROGRAM}.1"])
    assert "warning" not in page and version in page
    for item in re.findall(r"streamcrypt [a-z]+\b.*|--[a-z]+", usage):
        assert item in page, item

    write("notes", b"hi")
    os.mkdir("photos")
    examples = page.split("EXAMPLES\n")[1].split("\n\n")[0]
    host.pipeline(f'set -e; PATH="$1:$PATH"\n{examples}', PROGRAM.parent)
    assert read("notes.copy") == b"hi"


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


def main():
    make("tools")
    return run_cases()


if __name__ == "__main__":
    host.main(main)
