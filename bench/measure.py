#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""Times every contender in the running kernel, as root, and writes the CSV files."""

import argparse
import contextlib
import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from results import BATCH, IPSEC_MB, LONG_SIZES, MIXED_BYTES, PEERS, SIZES, Key, Results

RUN = "/sys/module/streamcrypt_bench/parameters/run"
OURS = ("lol", "snowvi", "twinkle", "lowmc", "lesca")
PEER_MODULES = ("aesni-intel", "chacha-x86_64", "poly1305-x86_64", "aegis128-aesni", "aes-ce-blk",
                "aes-neon-bs", "ghash-ce", "chacha-neon", "poly1305-neon", "aegis128")
# A template's instance appears only once it has been asked for.
INSTANCES = (("skcipher", "ctr(aes-generic)", 32), ("skcipher", "xts(ecb(aes-generic))", 64),
             ("aead", "gcm_base(ctr(aes-generic),ghash-generic)", 32),
             ("aead", "rfc7539(chacha20,poly1305)", 32),
             ("aead", "rfc7539(chacha20-generic,poly1305-generic)", 32))
KEY_SIZES = {"aegis128": 16, "twinkle512": 224, "twinkle1024": 288, "twinkle_pa": 160}
LONG = ("xts(aes)", "gcm(aes)", "lolmini", "loldouble", "snow5g", "loldouble_gcm")
AAD = 16
CLOCK_CYCLES = 4096


class Contender(NamedTuple):
    algorithm: str
    driver: str
    kind: str
    key_len: int
    aad_len: int
    length: int
    # What to record: the forward and backward operations, the size, and the bytes per call
    operations: tuple[str, ...]
    size: int
    total: int


TWINKLE_LIBRARY = (
    Contender("twinkle512b", "library", "lines", 224, 0, 64, ("seal", "open"), 64, 64),
    Contender("twinkle512b", "library", "lines", 224, 0, 4096,
              ("seal, in a run of 64", "open, in a run of 64"), 64, 4096),
    Contender("twinkle_pa", "library", "pointer", 160, 0, 0, ("sign", "check"), 16, 16),
)


def sample(kind: str, driver: str, key_len: int, aad_len: int, length: int) -> list[int]:
    """Picoseconds per call, forward and backward, and the request context's size."""
    fd = os.open(RUN, os.O_RDWR)
    try:
        os.write(fd, f"{kind} {driver} {key_len} {aad_len} {length}".encode())
        return [int(word) for word in os.pread(fd, 100, 0).split()]
    finally:
        os.close(fd)


def drivers() -> list[dict[str, str]]:
    entries = [dict(re.findall(r"^(.*?) *: (.*)$", text, re.MULTILINE))
               for text in Path("/proc/crypto").read_text().split("\n\n")]
    return [entry for entry in entries if entry.get("type") in ("skcipher", "aead", "shash")
            and entry.get("internal") != "yes" and not entry["driver"].startswith("cryptd(")
            and (entry["module"] in OURS or entry["name"] in PEERS)]


def sizes_of(name: str, block: int) -> list[int]:
    if line := re.fullmatch(r"twinkle(\d+)[abc]", name):
        return [int(line[1]) // 8]
    if name == "twinkle_pa":
        return [16]
    if re.match(r"ecb\(lowmc", name):
        return [block, *(size - size % block for size in SIZES)]
    return list(SIZES)


def contenders_for(entry: dict[str, str]) -> Iterator[Contender]:
    name, driver, kind = entry["name"], entry["driver"], entry["type"]
    key_len = next((size for prefix, size in KEY_SIZES.items() if name.startswith(prefix)),
                   int(entry.get("max keysize", 32)))
    aad = AAD if kind == "aead" and entry["module"] != "twinkle" else 0
    sizes = sizes_of(name, int(entry["blocksize"]))
    if name in LONG and "-generic" not in driver:
        sizes += LONG_SIZES
    for size in sizes:
        lengths = (size, 0) if name.endswith("_nia4") else (aad, size)
        if name.startswith("ecb(lowmc") and size != sizes[0]:
            try:
                sample(kind, driver, key_len, *lengths)
            except OSError:  # The one-way instances take two blocks at most.
                break
        yield Contender(name, driver, kind, key_len, *lengths, ("encrypt", "decrypt"), size, size)

    # Batches of the others are loops over the single call.
    if re.fullmatch(r"(lol|snow)[a-z5]+(_gcm|_nca4)?-(avx2|avx512|ce)", driver):
        for size in SIZES:
            yield Contender(name, driver, "batch", key_len, aad, size,
                            ("batch", "batch-decrypt"), size, BATCH * size)
        for how in ("batch", "singly"):
            yield Contender(name, driver, how, key_len, aad, 0, (f"mixed-{how}",),
                            MIXED_BYTES // BATCH, MIXED_BYTES)


def load(name: str, directory: Path | None, stack: contextlib.ExitStack) -> None:
    """Load one of our modules until the stack unwinds, unless it is loaded already."""
    if Path("/sys/module", name).exists():
        return
    options = ["allow_insecure=1"] if name == "lesca" else []
    if directory:
        subprocess.run(["insmod", directory / f"{name}.ko", *options], check=True)
    else:
        subprocess.run(["modprobe", name, *options], check=True)
    stack.callback(subprocess.run, ["rmmod", name], check=False)


def measure(args: argparse.Namespace) -> None:
    for kind, driver, key_len in INSTANCES:
        with contextlib.suppress(FileNotFoundError):
            sample(kind, driver, key_len, 0, 64)
    contenders = [*(c for entry in drivers() for c in contenders_for(entry)), *TWINKLE_LIBRARY]
    contenders = [c for c in contenders if re.search(args.only, c.driver) or c.algorithm in PEERS]
    results, largest, rounds, ghz = Results(), 0, 0, 0.0
    deadline = time.monotonic() + args.seconds
    while not rounds or time.monotonic() < deadline:
        for c in contenders:
            try:
                *times, request = sample(c.kind, c.driver, c.key_len, c.aad_len, c.length)
            except OSError as error:
                sys.exit(f"{c.driver} failed at {c.size} bytes: {error}")
            for operation, ps in zip(c.operations, times, strict=False):
                results.offer(Key(c.algorithm, c.driver, operation, c.size), 8000 * c.total / ps)
            if c.algorithm not in PEERS:
                largest = max(largest, request)
        for name in ("snowv", "snowv_gcm") if args.ipsec_mb else ():
            for size in SIZES:
                speed = subprocess.run([args.ipsec_mb, name, str(size)], check=True,
                                       stdout=subprocess.PIPE).stdout
                results.offer(Key(name, IPSEC_MB, "encrypt", size), float(speed))
        for _ in range(8):
            ghz = max(ghz, 1000 * CLOCK_CYCLES / sample("clock", "none", 0, 0, CLOCK_CYCLES)[0])
        rounds += 1
    results.save(args.output)
    (args.output / "bench-facts.json").write_text(json.dumps({"request": largest, "ghz": ghz}))
    print(f"{len(contenders)} contenders, {rounds} rounds", file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="the directory for the files")
    parser.add_argument("--seconds", type=float, required=True)
    parser.add_argument("--only", default="", help="a regular expression for our drivers")
    parser.add_argument("--ipsec-mb", help="the program that times libipsec-mb")
    parser.add_argument("--modules", type=Path, help="take our modules from here, not modprobe")
    args = parser.parse_args()

    subprocess.run(["modprobe", "-qa", *PEER_MODULES], check=False)
    with contextlib.ExitStack() as stack:
        for name in ("streamcrypt", *OURS, "streamcrypt_bench"):
            load(name, args.modules, stack)
        measure(args)


if __name__ == "__main__":
    main()
