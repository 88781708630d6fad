#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""Times every contender in the running kernel, as root, and writes the CSV files."""

import argparse
import collections
import contextlib
import errno
import json
import math
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

sys.path.append(str(Path(__file__).resolve().parent.parent / "scripts"))

import targets
from results import (
    BATCH,
    IPSEC_MB,
    LONG_SIZES,
    MIN_ROUNDS,
    MIXED_BYTES,
    PEERS,
    SIZES,
    VARIANT_SIZE,
    VARIANTS,
    WIDE_BLOCK,
    Key,
    Results,
    kept,
    rivals,
)
from testbed import families

RUN = "/sys/module/streamcrypt_bench/parameters/run"
OURS = [family.module for family in families.ALL]
PEER_MODULES = ("aesni-intel", "chacha-x86_64", "poly1305-x86_64", "aegis128-aesni", "aes-ce-blk",
                "aes-neon-bs", "ghash-ce", "chacha-neon", "poly1305-neon", "aegis128",
                "polyval-clmulni", "polyval-ce", "nhpoly1305-avx2", "nhpoly1305-neon")
# A template's instance appears only once it has been asked for.
INSTANCES = (("skcipher", "ctr(aes-generic)", 32), ("skcipher", "xts(ecb(aes-generic))", 64),
             ("aead", "gcm_base(ctr(aes-generic),ghash-generic)", 32),
             ("aead", "rfc7539(chacha20,poly1305)", 32),
             ("aead", "rfc7539(chacha20-generic,poly1305-generic)", 32),
             *(("skcipher", name, 32) for name in WIDE_BLOCK))
KEY_SIZES = {"aegis128": 16, "twinkle512": 224, "twinkle1024": 288, "twinkle_pa": 160}
LONG = ("xts(aes)", "gcm(aes)", "lolmini", "loldouble", "snow5g", "loldouble_gcm", "loldouble_x4",
        "loldouble_x4_gcm")
# What fits in the module's buffer 16 times, and in that of ipsec_mb.c
MAX_BATCHED = 120 * 1024
MAX_IPSEC_MB = 1024 * 1024
# Many sections' worth of text, flat and in one-byte segments
SECTION_BYTES = {"flat": 32768, "bytewise": 8192}
REQUESTS = ("skcipher", "aead")
AAD = 16
CLOCK_CYCLES = 4096
PROGRESS_SECONDS = 15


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
    # A key of VARIANTS, or nothing for the plain request
    how: str = ""


TWINKLE_LIBRARY = (
    Contender("twinkle512b", "library", "lines", 224, 0, 64, ("seal", "open"), 64, 64),
    Contender("twinkle512b", "library", "lines", 224, 0, 4096,
              ("seal, in a run of 64", "open, in a run of 64"), 64, 4096),
    Contender("twinkle512b", "library", "prepared", 224, 0, 64,
              ("seal, once prepared", "open, once prepared"), 64, 64),
    Contender("twinkle_pa", "library", "pointer", 160, 0, 0, ("sign", "check"), 16, 16),
)


def sample(kind: str, driver: str, key_len: int, aad_len: int, length: int,
           how: str = "") -> list[int]:
    """Picoseconds per call, forward and backward, and the request context's size.

    If how is a key of SECTION_BYTES, the times are those of the longest SIMD section.
    """
    fd = os.open(RUN, os.O_RDWR)
    try:
        os.write(fd, f"{kind} {driver} {key_len} {aad_len} {length} {how}".encode())
        return [int(word) for word in os.pread(fd, 100, 0).split()]
    finally:
        os.close(fd)


def drivers() -> list[dict[str, str]]:
    entries = [dict(re.findall(r"^(.*?) *: (.*)$", text, re.MULTILINE))
               for text in Path("/proc/crypto").read_text().split("\n\n")]
    return [entry for entry in entries if entry.get("type") in ("skcipher", "aead", "shash")
            and entry.get("internal") != "yes" and not entry["driver"].startswith("cryptd(")
            and (entry["module"] in OURS or entry["name"] in PEERS)]


def sizes_of(name: str, block: int, sizes: Sequence[int]) -> list[int]:
    if line := re.fullmatch(r"twinkle(\d+)[abc]", name):
        return [int(line[1]) // 8]
    if name == "twinkle_pa":
        return [16]
    if re.match(r"ecb\(lowmc", name):
        return sorted({block, *(size - size % block for size in sizes if size > block)})
    return [size for size in sizes if size >= block]


def contenders_for(entry: dict[str, str], wanted: Sequence[int]) -> Iterator[Contender]:
    name, driver, kind = entry["name"], entry["driver"], entry["type"]
    key_len = next((size for prefix, size in KEY_SIZES.items() if name.startswith(prefix)),
                   int(entry.get("max keysize", 32)))
    aad = AAD if kind == "aead" and entry["module"] != "twinkle" else 0
    sizes = sizes_of(name, int(entry["blocksize"]), wanted)
    if name in LONG and "-generic" not in driver and tuple(wanted) == SIZES:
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
        for size in wanted:
            if size <= MAX_BATCHED:
                yield Contender(name, driver, "batch", key_len, aad, size,
                                ("batch", "batch-decrypt"), size, BATCH * size)
        for how in ("batch", "singly"):
            yield Contender(name, driver, how, key_len, aad, 0, (f"mixed-{how}",),
                            MIXED_BYTES // BATCH, MIXED_BYTES)


def variants(c: Contender) -> Iterator[Contender]:
    if c.algorithm not in PEERS and c.kind in REQUESTS and c.size == VARIANT_SIZE:
        for how, words in VARIANTS.items():
            yield c._replace(how=how, operations=tuple(f"{way}, {words}" for way in c.operations))


def choose(only: str, sizes: Sequence[int], plain: bool) -> list[Contender]:
    """Our drivers whose own or algorithm's name matches, and the peers that they are held to."""
    def matches(algorithm: str, driver: str) -> bool:
        return bool(re.search(only, algorithm) or re.search(only, driver))

    entries = drivers()
    chosen = [entry for entry in entries if matches(entry["name"], entry["driver"])]
    library = [c for c in TWINKLE_LIBRARY if matches(c.algorithm, c.driver)]
    if not chosen and not library:
        sys.exit(f"streamcrypt: no algorithm or driver here matches {only}")
    if plain:
        return [c for entry in chosen for c in contenders_for(entry, sizes) if c.kind in REQUESTS]
    names = {entry[field] for entry in chosen for field in ("name", "driver")}
    needed = targets.peers_of(names).union(
        *(rivals(entry["name"], entry["type"] == "aead") for entry in chosen))
    # A peer's C code takes long, and is never its fastest driver where there is another.
    fast = {entry["name"] for entry in entries if "-generic" not in entry["driver"]}
    chosen += [entry for entry in entries if entry not in chosen and (
        entry["driver"] in needed or (entry["name"] in needed and (
            "-generic" not in entry["driver"] or entry["name"] not in fast)))]
    return [*(each for entry in chosen for c in contenders_for(entry, sizes)
              for each in (c, *variants(c))), *library]


def section_trials(only: str) -> Iterator[tuple[str, str, Contender]]:
    """Each of our vector drivers at its longest, as (family, key of SECTION_BYTES, request)."""
    for entry in drivers():
        if (entry["module"] not in OURS or entry["driver"].endswith("-generic")
                or not any(re.search(only, entry[field]) for field in ("name", "driver"))):
            continue
        for how, size in SECTION_BYTES.items():
            longest = {c.kind: c for c in contenders_for(entry, [size]) if c.length or c.aad_len}
            for c in longest.values():
                if c.kind == "aead" and c.length == size:
                    yield entry["module"], how, c._replace(aad_len=size)
                elif c.kind != "singly" and (how == "flat" or c.kind in REQUESTS):
                    yield entry["module"], how, c


def longest_sections(only: str) -> dict[str, dict[str, tuple[float, str]]]:
    """For each family and way of cutting the text, microseconds and the driver that took them."""
    trials = list(section_trials(only))
    best = [float("inf")] * len(trials)
    for _ in range(3):
        for index, (_, how, c) in enumerate(trials):
            try:
                times = sample(c.kind, c.driver, c.key_len, c.aad_len, c.length, how)[:2]
            except OSError as error:
                if error.errno == errno.EOPNOTSUPP:  # The core was built without the tests' hook.
                    return {}
                sys.exit(f"{c.driver} failed on {how} text: {error}")
            best[index] = min(best[index], max(times) / 1e6)
    longest: dict[str, dict[str, tuple[float, str]]] = {}
    for (family, how, c), micros in zip(trials, best, strict=True):
        found = longest.setdefault(family, {})
        found[how] = max(found.get(how, (0, "")), (micros, c.driver))
    return longest


def load(arguments: str, directory: Path | None, stack: contextlib.ExitStack) -> None:
    """Load one of our modules until the stack unwinds, unless it is loaded already."""
    name, *options = arguments.split()
    if Path("/sys/module", name).exists():
        return
    command = ["insmod", str(directory / f"{name}.ko")] if directory else ["modprobe", name]
    if subprocess.run([*command, *options], check=False).returncode:
        sys.exit(f"streamcrypt: {name} did not load; under Secure Boot, sign the modules first")
    stack.callback(subprocess.run, ["rmmod", name], check=False)


@contextlib.contextmanager
def our_modules(directory: Path | None) -> Iterator[None]:
    with contextlib.ExitStack() as stack:
        for each in ("streamcrypt", *(family.load for family in families.ALL), "streamcrypt_bench"):
            load(each, directory, stack)
        yield


def rounds(seconds: float, extend: bool) -> Iterator[int]:
    """Count rounds for that long. If they are too few, go on with extend, and refuse without."""
    start = told = time.monotonic()
    count = 0
    while True:
        yield count
        count += 1
        now = time.monotonic()
        # How long the least number of rounds takes at this pace
        needed = (now - start) * MIN_ROUNDS / count
        if now - start >= seconds and count >= MIN_ROUNDS:
            return
        if now - start >= seconds and not extend:
            sys.exit(f"streamcrypt: a figure takes {MIN_ROUNDS} rounds, and {seconds:g} seconds "
                     f"gave {count}; leave DURATION out, or make it {math.ceil(1.2 * needed)}")
        if now - told >= PROGRESS_SECONDS:
            told = now
            say(f"round {count}; about {max(seconds, needed) - (now - start):.0f} seconds to go")


def say(message: str) -> None:
    print(f"streamcrypt: {message}", file=sys.stderr, flush=True)


def measure(args: argparse.Namespace) -> None:
    for kind, driver, key_len in INSTANCES:
        with contextlib.suppress(FileNotFoundError):
            sample(kind, driver, key_len, 0, 64)
    contenders = choose(args.only, args.sizes, args.plain)
    against_ipsec_mb = {(c.algorithm, c.size) for c in contenders
                        if c.algorithm in ("snowv", "snowv_gcm") and c.size in args.sizes
                        and c.size <= MAX_IPSEC_MB and args.ipsec_mb}
    results, largest = Results(args.sizes), 0
    clock: list[int] = []
    readings: dict[tuple[Key, int], list[float]] = collections.defaultdict(list)
    for number in rounds(args.seconds, args.extend):
        for c in contenders:
            try:
                *times, request = sample(c.kind, c.driver, c.key_len, c.aad_len, c.length, c.how)
            except OSError as error:
                sys.exit(f"{c.driver} failed at {c.size} bytes: {error}")
            for operation, ps in zip(c.operations, times, strict=False):
                readings[Key(c.algorithm, c.driver, operation, c.size), c.total].append(ps)
            if c.algorithm not in PEERS:
                largest = max(largest, request)
        # Each of these takes as long as a hundred of the others, and has as many samples.
        for name, size in against_ipsec_mb if number % 4 == 0 else ():
            speed = subprocess.run([args.ipsec_mb, name, str(size)], check=True,
                                   stdout=subprocess.PIPE).stdout
            readings[Key(name, IPSEC_MB, "encrypt", size), size].append(8000 * size / float(speed))
        clock += [sample("clock", "none", 0, 0, CLOCK_CYCLES)[0] for _ in range(8)]
    for (key, total), each in readings.items():
        results[key] = 8000 * total / kept(each)
    results.save(args.output)
    version = Path("/sys/module/aesni_intel/version")
    (args.output / "bench-facts.json").write_text(json.dumps({
        "request": largest, "ghz": 1000 * CLOCK_CYCLES / kept(clock),
        "sections": {} if args.plain else longest_sections(args.only),
        "aeads": sorted({c.algorithm for c in contenders if c.kind == "aead"}),
        "kernel": os.uname().release,
        "aes": version.read_text().strip() if version.exists() else ""}))
    say(f"{len(contenders)} contenders, {number + 1} rounds")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="the directory for the files")
    parser.add_argument("--seconds", type=float, required=True)
    parser.add_argument("--extend", action="store_true", help="go on until the rounds are enough")
    parser.add_argument("--plain", action="store_true",
                        help="only plain requests to the drivers that match, and no other peers")
    parser.add_argument("--only", default="", help="a regular expression for our drivers")
    parser.add_argument("--size", dest="sizes", type=int, action="append", required=True)
    parser.add_argument("--ipsec-mb", help="the program that times libipsec-mb")
    parser.add_argument("--modules", type=Path, help="take our modules from here, not modprobe")
    args = parser.parse_args()

    subprocess.run(["modprobe", "-qa", *PEER_MODULES], check=False)
    with our_modules(args.modules):
        measure(args)


if __name__ == "__main__":
    main()
