#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# timeout: 900
"""streamcrypt seal, open and bench, as a user meets them. The guests test --kernel and status."""

import hashlib
import os
import re
import subprocess
import time

from userspace.cases import case, make, run_cases
from userspace.command import (
    CHUNK,
    HEADER,
    KEY,
    MAGIC,
    PROGRAM,
    TEXT,
    flip,
    key,
    ok,
    read,
    refused,
    run,
    seal,
    text_of,
    write,
)

# isort: split
import model
from testbed import host, tools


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
        ("takes no", "status", "-o", "out"), ("only the names", "bench", "--kernel"),
    ):
        assert not refused(f"{cause}.*--help", *arguments, status=2)


@case
def help_version_and_manual_page_agree():
    host.need("groff-base")
    version = (host.CHECKOUT / "VERSION").read_text().strip()
    assert ok("--version") == ok("-V") == f"streamcrypt {version}\n".encode()
    usage = ok("--help").decode()
    assert ok("seal", "-h").decode() == usage
    page = host.run(["groff", "-t", "-ww", "-man", "-Tascii", "-P-cbou", f"{PROGRAM}.1"])
    assert "warning" not in page and version in page
    for item in re.findall(r"streamcrypt [a-z]+\b.*|--[a-z]+", usage):
        assert item in page, item

    write("notes", b"hi")
    os.mkdir("photos")
    examples = page.split("EXAMPLES\n")[1].split("\n\n")[0]
    host.pipeline(f'set -e; PATH="$1:$PATH"\n{examples}', PROGRAM.parent)
    assert read("notes.copy") == b"hi"


BENCH_ROW = re.compile(r"^(\S+) +(\S+-\w+)((?: +\d+\.\d+){6})$", re.MULTILINE)


def check_bench(said, names):
    """The figures cannot be judged here, but each row must have them, beside its own driver."""
    rows = BENCH_ROW.findall(said)
    assert [name for name, _, _ in rows] == names, said
    assert f"Self-tests: {len(algorithms())} of {len(algorithms())} algorithms passed" in said
    for name, driver, speeds in rows:
        assert driver.rpartition("-")[0] == name.replace("(", "-").rstrip(")")
        assert all(float(speed) > 0 for speed in speeds.split()), said
    return {driver.rpartition("-")[2] for _, driver, _ in rows}


def algorithms():
    headers = "".join(path.read_text() for path in host.CHECKOUT.glob("include/streamcrypt/*.h"))
    return {*re.findall(r"extern struct streamcrypt_alg streamcrypt_(\w+);", headers),
            "hbsh(loldouble_x4)"}


def known_to_bench():
    done = run("bench", "lolmini", "aes")
    assert (done.returncode, done.stdout) == (2, b"")
    return re.fullmatch(r"streamcrypt: unknown algorithm 'aes'.* has: (.*);.*\n",
                        done.stderr.decode())[1].split()


@case
def bench_knows_and_times_every_algorithm():
    assert set(known_to_bench()) == algorithms()
    said = ok("bench").decode()
    check_bench(said, known_to_bench())
    assert "\nCPU: x86_64, " in said


@case
def bench_times_those_named_on_arm64():
    host.need("qemu-user")
    said = host.run(["qemu-aarch64", "-cpu", "neoverse-n1", tools.build("arm64"), "bench",
                     "HBSH", "snow5g_nia4", "--", "LOLMINI_GCM", "hbsh(loldouble_x4)"])
    assert check_bench(said, ["lolmini_gcm", "snow5g_nia4", "hbsh(loldouble_x4)"]) == {"ce"}
    assert "\nCPU: aarch64" in said


def main():
    make("tools")
    return run_cases()


if __name__ == "__main__":
    host.main(main)
