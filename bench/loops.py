# SPDX-License-Identifier: GPL-2.0-only
"""Finds a function's main loop in llvm-objdump's listing of arm64 or x86-64, and prices it.

The main loop is the one with the most cryptographic instructions, which means the longest key;
then one that writes text, or in the kernel the most text; then the fewest instructions.
"""

import fnmatch
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from testbed import host

# For each of LLVM's names for a core, its features
ARM64_CORES: dict[str, tuple[str, ...]] = {
    "cortex-a55": ("aes",), "cortex-a72": ("aes",), "neoverse-n1": ("aes",),
    "neoverse-v2": ("aes", "sha3"),
}

LABEL = re.compile(r"([0-9a-f]+) <(.+)>:")
INSTRUCTION = re.compile(r" *([0-9a-f]+):\s+(.*?)\s*(?://.*|# .*)?")
TARGET = re.compile(r"0x([0-9a-f]+) <.*>")

CRYPTOGRAPHIC = re.compile(r"v?aes|pmull|v?pclmul|tb[lx]\b")
CONDITIONAL = re.compile(r"b\.|[ct]bn?z\b|j(?!mp)")
JUMP = re.compile(r"(b|jmpq?)\s")
CALL = re.compile(r"(blr?|callq?)\s")
RETURN = re.compile(r"retq?\b")
DEAD_END = re.compile(r"(br|int3|ud2)\b")


@dataclass(frozen=True)
class Instruction:
    address: int
    text: str

    @property
    def target(self) -> int | None:
        found = TARGET.search(self.text)
        return int(found[1], 16) if found else None


Loop = Sequence[Instruction]
# The index of an instruction, after those that the calls in progress will return to
Place = tuple[int, ...]


def _is_branch(insn: Instruction) -> bool:
    return bool(CONDITIONAL.match(insn.text) or JUMP.match(insn.text))


class Program:
    """The .text section of one object."""

    def __init__(self, listing: str) -> None:
        self.code: list[Instruction] = []
        self.functions: dict[str, int] = {}
        text = listing.partition("section .text:")[2].partition("Disassembly of section")[0]
        for line in text.splitlines():
            if label := LABEL.fullmatch(line):
                self.functions[label[2]] = len(self.code)
            elif found := INSTRUCTION.fullmatch(line):
                self.code.append(Instruction(int(found[1], 16), " ".join(found[2].split())))
        self._index = {insn.address: i for i, insn in enumerate(self.code)}

    def _successors(self, place: Place) -> list[Place]:
        *stack, index = place
        insn = self.code[index]
        target = -1 if insn.target is None else self._index.get(insn.target, -1)
        if RETURN.match(insn.text):
            return [tuple(stack)] if stack else []
        if CALL.match(insn.text):
            return [(*stack, index + 1, target)] if target >= 0 else []
        following = [] if JUMP.match(insn.text) or DEAD_END.match(insn.text) else [index + 1]
        # An x86 jump to the next address awaits relocation: it leaves the object.
        if _is_branch(insn) and target != index + 1:
            following.append(target)
        return [(*stack, i) for i in following if 0 <= i < len(self.code)]

    def ranges(self, function: str, branches: int) -> Iterator[Loop]:
        """Each range of the function that has this many branches, and whose last repeats it."""
        first = self.functions[function]
        end = min((i for i in self.functions.values() if i > first), default=len(self.code))
        for i, insn in enumerate(self.code[first:end], first):
            if CONDITIONAL.match(insn.text) and insn.target in self._index:
                loop = self.code[self._index[insn.target]:i + 1]
                if sum(map(_is_branch, loop)) == branches:
                    yield loop

    def paths(self, function: str) -> Iterator[Loop]:
        """Every closed path that the function can reach, some more than once."""
        path: dict[Place, int] = {}
        pending: list[tuple[Place, int]] = [((self.functions[function],), 0)]
        while pending:
            place, depth = pending.pop()
            while len(path) > depth:
                path.popitem()
            if place in path:
                yield [self.code[step[-1]] for step in list(path)[path[place]:]]
            else:
                path[place] = depth
                pending += [(successor, depth + 1) for successor in self._successors(place)]


def _arm64_stored(text: str, loop: Loop) -> int:
    store = re.fullmatch(r"(?:st1|str|stp) (.*), \[(x\d+)(?:, #\w+)?\](.*)", text)
    if not store:
        return 0
    registers, base, writeback = store.groups()
    # A pointer that stands still is not the text's.
    if not writeback and not any(insn.text.startswith(f"add {base},") for insn in loop):
        return 0
    return 16 * len(re.findall(r"\bq\d+|\.16b", registers))


def _x86_stored(text: str, loop: Loop) -> int:
    store = re.fullmatch(r"v?mov(?:dq|[au]ps)\w* %([xyz])mm\d+, \S*\((.*)\)", text)
    if not store:
        return 0
    moving = {insn.text.split()[-1] for insn in loop if insn.text.startswith(("add", "sub"))}
    return 16 << "xyz".index(store[1]) if moving & set(store[2].split(",")) else 0


def text_bytes(loop: Loop) -> int:
    """How much text one turn writes."""
    return sum(_arm64_stored(insn.text, loop) + _x86_stored(insn.text, loop) for insn in loop)


def _rank(loop: Loop, ours: bool) -> tuple[int, int, int]:
    # On x86 our opening loops also store a copy of the ciphertext, which must not count as text.
    text = min(text_bytes(loop), 1) if ours else text_bytes(loop)
    return sum(bool(CRYPTOGRAPHIC.match(i.text)) for i in loop), text, -len(loop)


def find(programs: Sequence[Program], pattern: str, branches: int | None) -> tuple[str, Loop]:
    """The last function in name order that matches a glob, and its main loop.

    Each of our loops is a range of code, and the caller says how many branches it has. The
    kernel's loops call subroutines and branch on the key's length. For those the caller gives
    None, and every path is tried, which would take too long in a function as large as ours.
    """
    homes = {name: program for program in programs
             for name in fnmatch.filter(program.functions, pattern)}
    if not homes:
        raise host.Error(f"no object has a function {pattern}")
    function = max(homes)
    home = homes[function]
    candidates = home.ranges(function, branches) if branches else home.paths(function)
    loop = max(candidates, key=lambda loop: _rank(loop, bool(branches)), default=None)
    if not loop:
        raise host.Error(f"{function} has no loop")
    return function, loop


def assembly(loop: Loop, fuse: bool) -> list[str]:
    """The loop as input for llvm-mca, whose branches go to a label "turn".

    llvm-mca charges 100 cycles for a call, so calls and returns are left out. Nor does it know
    that cores run an adjacent AESE and AESMC as one; with fuse, such an AESMC is left out too.
    """
    lines = []
    for before, insn in zip([loop[-1], *loop], loop, strict=False):
        mix = re.fullmatch(r"aesmc (\S+), \1", insn.text)
        fused = fuse and mix and before.text.startswith(f"aese {mix[1]},")
        if not fused and not CALL.match(insn.text) and not RETURN.match(insn.text):
            lines.append(TARGET.sub("turn", insn.text))
    return lines


def llvm_mca(llvm: int, triple: str, core: str, path: Path, turns: int) -> list[int]:
    """The cycles that each region of a file takes to run this many times."""
    features = ",".join(f"+{name}" for name in ARM64_CORES.get(core, ()))
    report = host.run([f"llvm-mca-{llvm}", f"-mtriple={triple}", f"-mcpu={core}",
                       f"-mattr={features}", f"-iterations={turns}", "-json",
                       "-all-views=false", "-summary-view", path])
    return [region["SummaryView"]["TotalCycles"] for region in json.loads(report)["CodeRegions"]]
