#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""Model the cycles of one whole message on arm64, in the last release and in this checkout.

QEMU lists every instruction that one call of libstreamcrypt runs, C included, and llvm-mca
prices that list. It takes each branch as predicted and each load as a hit in the first-level
cache, and does not make a load wait for a store. The destination is not the source.
"""

import argparse
import fnmatch
import re
import sys
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "scripts"))

import loops
from testbed import host, released

# The names that model_messages.c knows
ALGORITHMS = ("lolmini", "loldouble", "loldouble_x4", "snowv", "snowvi", "snow5g",
              "lolmini_gcm", "loldouble_gcm", "loldouble_x4_gcm", "snowv_gcm", "snowvi_gcm",
              "snow5g_nca4", "lolmini_nmh", "loldouble_nmh", "snowv_nmh", "snowvi_nmh", "hbsh")
HWCAPS = {"aes": "HWCAP_AES|HWCAP_PMULL", "sha3": "HWCAP_SHA3"}
CC = "aarch64-linux-gnu-gcc-12"
WORK = host.BUILD / "model" / "messages"

# In QEMU's log: the first address of a block that it runs, and an instruction that it translates
RUN = re.compile(r"Trace .*?\[\w+/(\w+)/")
TRANSLATED = re.compile(r"0x(\w+): ")


def build(tree: Path, name: str, features: tuple[str, ...]) -> Path:
    """The program, with the library of this tree, for a CPU that has only these features."""
    library = WORK / name / "libstreamcrypt.a"
    # The makefile's paths are relative, so that the checkout's may hold a space.
    out = Path("..", name) if tree != host.CHECKOUT else library.parent.relative_to(tree)
    host.run(["make", "-s", f"-j{host.JOBS}", "-f", "userspace/Makefile", f"O={out}", f"CC={CC}",
              "AR=aarch64-linux-gnu-ar", "CFLAGS=-O2", out / library.name], tree)
    program = library.with_name("-".join(("messages", *features)))
    hwcap = "|".join(["HWCAP_ASIMD", *(HWCAPS[feature] for feature in features)])
    host.run([CC, "-O2", "-static", f"-DFEATURES=({hwcap})", "-Wl,--wrap=getauxval",
              f"-I{tree / 'include'}", "-o", program, Path(__file__).with_suffix(".c"), library])
    return program


def blocks(log: Path) -> Iterator[list[int]]:
    """The addresses of the instructions in each block, in the order in which the blocks ran."""
    known: dict[int, list[int]] = {}
    block: list[int] = []
    with log.open() as lines:
        for line in lines:
            if found := RUN.match(line):
                if block:
                    known[block[0]], block = block, []
                yield known[int(found[1], 16)]
            elif found := TRANSLATED.match(line):
                block.append(int(found[1], 16))


def traces(program: Path, llvm: int, messages: list[str]) -> list[list[str]]:
    """For each message, the instructions that it ran, as input for llvm-mca."""
    listing = loops.Program(host.run([f"llvm-objdump-{llvm}", "-d", "--no-show-raw-insn", program]))
    code = {insn.address: insn for insn in listing.code}
    mark = listing.code[listing.functions["mark"]].address
    log = program.with_suffix(".log")
    host.run(["qemu-aarch64", "-cpu", "max,sve=off", "-d", "in_asm,exec,nochain", "-D", log,
              program, *messages])
    runs: list[list[int]] = []
    inside = False
    for block in blocks(log):
        if block[0] == mark:
            inside = not inside
            runs += [[]] * inside
        elif inside:
            runs[-1] += block
    log.unlink()
    # The linker's stubs, through which memcpy() is called, lie outside the listing.
    return [loops.assembly([code[at] for at in run if at in code], fuse=True) for run in runs]


def cycles(llvm: int, core: str, messages: list[list[str]]) -> list[int]:
    path = WORK / "messages.s"
    regions = ("\n".join(["# LLVM-MCA-BEGIN", *lines, "# LLVM-MCA-END\n"]) for lines in messages)
    path.write_text("turn:\n" + "".join(regions))
    return loops.llvm_mca(llvm, "aarch64", core, path, 1)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[256], metavar="BYTES",
                        help="of text (default: 256)")
    parser.add_argument("--aad", type=int, default=16, metavar="BYTES", help="(default: 16)")
    parser.add_argument("--open", action="store_true", help="decrypt")
    parser.add_argument("--neon", action="store_true", help="do without the Crypto Extensions")
    parser.add_argument("--rows", default="*", metavar="GLOB", help="only these algorithms")
    parser.add_argument("--llvm", type=int, default=19, metavar="N", help="use Debian's llvm-N")
    args = parser.parse_args()

    rows = [(name, size) for name in fnmatch.filter(ALGORITHMS, args.rows) for size in args.sizes]
    if not rows:
        raise host.Error(f"no algorithm is named {args.rows}")
    if reason := released.unavailable():
        raise host.Error(reason)
    host.need(f"llvm-{args.llvm}", "make", "gcc-12-aarch64-linux-gnu", "libc6-dev-arm64-cross",
              "qemu-user")
    messages = [f"{name} {'open' if args.open else 'seal'} {args.aad} {size}"
                for name, size in rows]
    cores = {core: () if args.neon else features for core, features in loops.ARM64_CORES.items()}
    figures: dict[str, list[list[int]]] = {core: [] for core in cores}
    with host.lock(WORK):
        old = WORK / f"source-{released.COMMIT}"
        WORK.mkdir(exist_ok=True)
        released.unpack(old)
        for tree, name in ((old, released.COMMIT), (host.CHECKOUT, "checkout")):
            ran = {features: traces(build(tree, name, features), args.llvm, messages)
                   for features in set(cores.values())}
            for core, features in cores.items():
                figures[core].append(cycles(args.llvm, core, ran[features]))

    print(f"Modelled cycles for one message: release {released.VERSION}, this checkout, "
          "and their ratio\n")
    print(f"| algorithm | bytes | {' | '.join(cores)} |\n| --- |{' ---: |' * (1 + len(cores))}")
    for i, (name, size) in enumerate(rows):
        cells = (f"{before[i]}, {after[i]}, {before[i] / after[i]:.2f}"
                 for before, after in figures.values())
        print(f"| {name} | {size} | {' | '.join(cells)} |")
    return 0


if __name__ == "__main__":
    host.main(main)
