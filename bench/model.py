#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""Model our inner loops, and the kernel's own AES-256 loops, with llvm-mca.

Prints cycles per byte, and exits with status 1 if a target is missed.
"""

import argparse
import fnmatch
import sys
from dataclasses import dataclass
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "scripts"))

import loops
from testbed import host, source, system, targets

# Two runs of these many instructions; their difference leaves out the pipeline's start.
SHORT_RUN, LONG_RUN = 2000, 8000


@dataclass(frozen=True)
class Row:
    name: str
    function: str
    # Bytes per turn, where the loop's stores do not tell.
    length: float | None = None
    # A feature that not every modelled core has.
    needs: str = ""
    # The branches in a turn; see loops.find().
    branches: int | None = 1


@dataclass(frozen=True)
class Machine:
    target: str
    triple: str
    # For each of LLVM's core names, its features
    cores: dict[str, tuple[str, ...]]
    our_sources: tuple[str, ...]
    kernel_sources: tuple[str, ...]
    rows: tuple[Row, ...]


@dataclass(frozen=True)
class Goal:
    # A glob. Of the cores that match, the one with the worst ratio counts.
    core: str
    # Each is a row's name, or several joined by " + " for passes that run one after another.
    row: str
    peer: str
    ratio: float


# SNOW 5G's loops are SNOW-Vi's with narrower additions.
CIPHERS = ("lolmini", "loldouble", "snowvi", "snowv")


def ce_rows(name: str, function: str, branches: int = 1) -> tuple[Row, Row]:
    return (Row(name, f"{function}_ce", branches=branches),
            Row(f"{name}, EOR3", f"{function}_sha3", needs="sha3", branches=branches))


def kernel_row(name: str, function: str, length: float | None = None) -> Row:
    return Row(f"kernel {name}", function, length, branches=None)


WITH_X4 = (*CIPHERS, "loldouble_x4")
# AVX-512 has measured figures, and its four-lane GCM has no loop without branches.
X86_LEVELS = ("avx2", "aesni")

MACHINES = {
    "arm64": Machine(
        "arm64", "aarch64", loops.ARM64_CORES,
        tuple(f"asm/arm64/{name}.S"
              for name in ("hash", "polyval_table", "lolmini", "loldouble", "snow")),
        tuple(f"arch/arm64/crypto/{name}.S"
              for name in ("aes-ce", "aes-neonbs-core", "ghash-ce-core")),
        (kernel_row("ctr-aes-ce", "ce_aes_ctr_encrypt"),
         *(row for c in WITH_X4 for row in ce_rows(f"{c}-ce", c)),
         *ce_rows("lolmini-ce, batch", "lolmini_batch2"),
         kernel_row("gcm-aes-ce", "pmull_gcm_encrypt"),
         # Sealing and opening have the same instructions, in nearly the same order.
         *(row for c in WITH_X4 for row in ce_rows(f"{c}_gcm-ce", f"{c}_gcm")),
         *(row for c in CIPHERS for row in ce_rows(f"{c}_nmh-ce", f"{c}_xor_nmh")),
         Row("HBSH's first pass, -ce", "sc_polyval_rows_ce"),
         # A turn has two steps, each with its own branch out.
         *ce_rows("HBSH's second pass, -ce", "loldouble_x4_xor_rows", branches=2),
         # A turn is one of fourteen rounds on eight blocks.
         kernel_row("ctr-aes-neonbs, rounds only", "aesbs_encrypt8", 128 / 14),
         *(Row(f"{c}-neon", f"{c}_neon") for c in WITH_X4),
         kernel_row("GHASH, NEON", "pmull_ghash_update_p8", 16),
         Row("GHASH, -neon", "sc_polyval_neon", 128),
         Row("GHASH in four lanes, -neon", "sc_x4_ghash_neon", 64),
         Row("NMH without its keystream, -neon", "sc_nmh_crypt_neon"))),
    "x86": Machine(
        "x86_64", "x86_64", {"icelake-server": (), "znver4": ()},
        tuple(f"asm/x86/{name}.S" for name in ("lol", "lol_x4", "snow")),
        tuple(f"arch/x86/crypto/aes-{name}-x86_64.S" for name in ("xts-avx", "gcm-avx10")),
        (kernel_row("xts-aes-vaes-avx2", "aes_xts_encrypt_vaes_avx2"),
         *(Row(f"{c}-{level}", f"{c}_{level}") for level in X86_LEVELS for c in WITH_X4),
         *(Row(f"{c}-avx2, batch", f"{c}_batch2_avx2") for c in CIPHERS),
         kernel_row("gcm-vaes-avx10_256", "aes_gcm_enc_update_vaes_avx10_256"),
         *(Row(f"{c}_gcm-{level}", f"{c}_gcm_{level}") for level in X86_LEVELS for c in WITH_X4))),
}

GOALS = (
    Goal("neoverse-n1", "lolmini-ce", "kernel ctr-aes-ce", 1),
    Goal("neoverse-n1", "loldouble-ce", "kernel ctr-aes-ce", 1),
    Goal("neoverse-n1", "snowvi-ce", "kernel ctr-aes-ce", 1.2),
    Goal("neoverse-n1", "loldouble_gcm-ce", "kernel gcm-aes-ce", 1),
    *(Goal("*", f"loldouble_x4{rest}", f"loldouble{rest}", 1.15)
      for rest in ("-ce", "-ce, EOR3", "_gcm-ce", "_gcm-ce, EOR3", "-neon")),
    Goal("*", "loldouble_x4-neon + GHASH in four lanes, -neon",
         "loldouble-neon + GHASH, -neon", 1.15),
)

Table = dict[str, dict[str, float]]


def build(machine: Machine) -> list[Path]:
    """Assemble both sets of sources as the target's kernel would; return the objects."""
    kernel = system.kernel(targets.find(machine.target), bootable=False)
    tree = source.tree()
    directory = host.BUILD / "model" / machine.target
    directory.mkdir(parents=True, exist_ok=True)
    sources = [*(host.CHECKOUT / name for name in machine.our_sources),
               *(tree / name for name in machine.kernel_sources)]
    objects = [f"{path.stem}.o" for path in sources]
    files = {path.name: f'#include "{path}"\n' for path in sources}
    files["Kbuild"] = f"obj-m := {' '.join(objects)}\nasflags-y := -I{host.CHECKOUT}\n"
    for name, text in files.items():
        if not (directory / name).exists() or (directory / name).read_text() != text:
            (directory / name).write_text(text)
    status, output = kernel.build_modules(directory, goals=objects)
    if status:
        raise host.Error(f"cannot assemble for {machine.target}:\n{output.rstrip()}")
    return [directory / name for name in objects]


def cycles(llvm: int, machine: Machine, core: str, path: Path, length: int) -> float:
    """Cycles per turn of the loop of this many instructions in a file."""
    short, long = 1 + SHORT_RUN // length, 2 + LONG_RUN // length
    totals = [loops.llvm_mca(llvm, machine.triple, core, path, n)[0] for n in (short, long)]
    return (totals[1] - totals[0]) / (long - short)


def model(machine: Machine, llvm: int, fuse: bool, pattern: str) -> Table:
    objects = build(machine)
    objdump = [f"llvm-objdump-{llvm}", "-d", "--no-show-raw-insn"]
    programs = [loops.Program(host.run([*objdump, path])) for path in objects]
    table: Table = {}
    for row in machine.rows:
        if not fnmatch.fnmatch(row.name, pattern):
            continue
        function, loop = loops.find(programs, row.function, row.branches)
        lines = loops.assembly(loop, fuse)
        path = objects[0].with_name(f"{function}.loop")
        path.write_text("\n".join(["turn:", *lines, ""]))
        length = row.length or loops.text_bytes(loop)
        if not length:
            raise host.Error(f"the loop of {function}, in {path}, writes no text")
        table[row.name] = {core: cycles(llvm, machine, core, path, len(lines)) / length
                           for core, features in machine.cores.items()
                           if not row.needs or row.needs in features}
    return table


def show(machine: Machine, table: Table) -> None:
    width = max(map(len, [*table, "modelled cycles per byte"]))
    print(f"| {'modelled cycles per byte':{width}} | {' | '.join(machine.cores)} |")
    print(f"| {'-' * width} |" + "".join(f" {'-' * (len(c) - 1)}: |" for c in machine.cores))
    for name, figures in table.items():
        cells = (f"{figures[core]:{len(core)}.3f}" if core in figures else " " * len(core)
                 for core in machine.cores)
        print(f"| {name:{width}} | {' | '.join(cells)} |")
    print(flush=True)


def missed_goals(table: Table) -> int:
    """Print how each target that the table covers has fared."""
    missed = 0
    for goal in GOALS:
        rows, peers = goal.row.split(" + "), goal.peer.split(" + ")
        if not table.keys() >= {*rows, *peers}:
            continue
        ratio, core = max((sum(table[row][core] for row in rows)
                           / sum(table[peer][core] for peer in peers), core)
                          for core in fnmatch.filter(table[rows[0]], goal.core))
        missed += ratio > goal.ratio
        print(f"{'MISSED' if ratio > goal.ratio else 'met'}: on {core}, {goal.row} takes "
              f"{ratio:.2f} x the cycles of {goal.peer}; at most {goal.ratio:.2f} is wanted")
    return missed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--arch", choices=MACHINES, help="only this architecture")
    parser.add_argument("--rows", default="*", metavar="GLOB", help="only rows with such a name")
    parser.add_argument("--llvm", type=int, default=19, metavar="N", help="use Debian's llvm-N")
    parser.add_argument("--no-fusion", action="store_true",
                        help="charge for each AESMC, as llvm-mca would by itself")
    args = parser.parse_args()

    host.need(f"llvm-{args.llvm}")
    host.say("modelling the loops (under a minute)")
    everything: Table = {}
    for name in [args.arch] if args.arch else MACHINES:
        with host.lock(host.BUILD / "model"):
            table = model(MACHINES[name], args.llvm, not args.no_fusion, args.rows)
        if table:
            show(MACHINES[name], table)
        everything |= table
    if not everything:
        raise host.Error(f"no row is named {args.rows}")
    return 1 if missed_goals(everything) else 0


if __name__ == "__main__":
    host.main(main)
