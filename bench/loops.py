# SPDX-License-Identifier: GPL-2.0-only
"""Finds a function's main loop in llvm-objdump's listing of arm64 or x86-64 code.

The kernel's loops call subroutines and branch on the key's length, so a loop is a closed path
through the code and not a range of it. The main one is the path with the most cryptographic
instructions, which means the longest key; then the most text; then the fewest instructions.
"""

import fnmatch
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from testbed import host

LABEL = re.compile(r"([0-9a-f]+) <(.+)>:")
INSTRUCTION = re.compile(r" *([0-9a-f]+):\s+(.*?)\s*(?://.*|# .*)?")
TARGET = re.compile(r"0x([0-9a-f]+) <.*>")

CRYPTOGRAPHIC = re.compile(r"v?aes|pmull|v?pclmul|tb[lx]\b")
CONDITIONAL = re.compile(r"b\.|[ct]bn?z\b|j(?!mp)")
JUMP = re.compile(r"(b|jmpq?)\s")
CALL = re.compile(r"(bl|callq?)\s")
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

    def loops(self, function: str) -> Iterator[Loop]:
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


def _x86_stored(text: str) -> int:
    store = re.fullmatch(r"v?mov(?:dq|[au]ps)\w* %([xyz])mm\d+, \S*\((?!%rsp).*\)", text)
    return 16 << "xyz".index(store[1]) if store else 0


def text_bytes(loop: Loop) -> int:
    """How much text one turn writes."""
    return sum(_arm64_stored(insn.text, loop) + _x86_stored(insn.text) for insn in loop)


def _rank(loop: Loop) -> tuple[int, int, int]:
    return sum(bool(CRYPTOGRAPHIC.match(i.text)) for i in loop), text_bytes(loop), -len(loop)


def find(programs: Sequence[Program], pattern: str, branches: int | None) -> tuple[str, Loop]:
    """The last function in name order that matches a glob, and its main loop.

    A turn of an outer loop holds more work than one of the loop inside it, and would be chosen.
    So the caller may say how many branches a turn has.
    """
    homes = {name: program for program in programs
             for name in fnmatch.filter(program.functions, pattern)}
    if not homes:
        raise host.Error(f"no object has a function {pattern}")
    function = max(homes)
    candidates = (loop for loop in homes[function].loops(function)
                  if branches in (None, sum(map(_is_branch, loop))))
    loop = max(candidates, key=_rank, default=None)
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
