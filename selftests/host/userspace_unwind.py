#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# timeout: 900
"""A backtrace can start at any instruction of libstreamcrypt's assembly.

This follows every path through every function, keeps track of the stack, and compares what it
finds with the unwind tables. It runs no code, so it covers what this CPU lacks too.
"""

import bisect
import re
from dataclasses import dataclass

from testbed import host, selfcheck, tools


@dataclass
class Machine:
    binutils: str
    options: tuple
    sp: str
    # The frame address (CFA) is the stack pointer plus this, as a function starts.
    entry: int
    # The registers that a caller expects back
    kept: set


MACHINES = {
    "amd64": Machine("", ("-Mintel",), "rsp", 8, {"rbx", "rbp", "r12", "r13", "r14", "r15"}),
    "arm64": Machine("aarch64-linux-gnu-", (), "sp", 0, {f"x{n}" for n in range(19, 31)}),
}
BRANCH = re.compile(r"j\w+|b|b\.\w+|[ct]bn?z")
WRITES_NO_REGISTER = re.compile(rf"cmp|cmn|ccmp|test|tst|bt|push|st\w+|call|{BRANCH.pattern}")


def whole(register):
    """The 64-bit register that this is a part of."""
    for pattern, name in ((r"w(\d+)", r"x\1"), (r"(r\d+)[dwb]", r"\1"), (r"e(\w\w)", r"r\1"),
                          (r"([a-d])[xlh]", r"r\1x"), (r"(bp|si|di)l?", r"r\1")):
        if found := re.fullmatch(pattern, register):
            return found.expand(name)
    return register


def execute(machine, facts, op, operands):
    """Return the facts after an instruction. They are keyed by kind and register:

    frame: what must be added to the register to give the frame address
    slot: how far below that address the caller's value of the register was stored
    lost: the register no longer holds the caller's value
    """
    facts = dict(facts)
    sp = ("frame", machine.sp)
    words = [whole(word) for word in re.split(r"[\s,]+", operands.partition("[")[0].strip(", "))]

    def move_sp(by):
        if sp in facts:
            facts[sp] -= by

    stack = re.search(r"\[sp(?:, #(-?\w+))?\](!?)(?:, #(-?\w+))?", operands)
    at = re.search(r"\[rsp([+-]\w+)?\]", operands)
    if op == "push":
        move_sp(-8)
    if sp in facts and (op in ("push", "stp", "str") or op == "mov" and operands[0] == "Q"):
        offset = int((stack or at)[1] or "0", 0) if stack or at else 0 if op == "push" else None
        stored = [operands.split(",")[-1]] if at else words
        for i, register in enumerate(stored if offset is not None else ()):
            if register in machine.kept and ("lost", register) not in facts:
                facts["slot", register] = facts[sp] - offset - 8 * i
    if stack and (step := stack[2] and stack[1] or stack[3]):
        move_sp(int(step, 0))
    if op == "pop":
        move_sp(8)
    if WRITES_NO_REGISTER.fullmatch(op):
        return facts

    # A copy of the stack pointer, plus or minus a constant, still leads to the frame.
    if lea := op == "lea" and re.search(r"\[(\w+)([+-]0x\w+)?\]", operands):
        base, step = lea[1], int(lea[2] or "0", 0)
    elif op in ("add", "sub") and re.fullmatch(r"#?0x\w+", words[-1]):
        base, step = words[-2], int(words[-1].lstrip("#"), 0) * (1 if op == "add" else -1)
        step -= step >> 63 == 1 and 1 << 64
    else:
        base, step = words[-1] if op == "mov" and "[" not in operands else None, 0
    frame = facts.get(("frame", base))
    written = words[:2] if op == "ldp" else ["x30"] if op in ("bl", "blr") else words[:1]
    for register in written:
        facts.pop(("frame", register), None)
        if frame is not None:
            facts["frame", register] = frame - step
        if (op == "pop" or op in ("ldp", "ldr", "mov") and (stack or at)) and \
                ("slot", register) in facts:
            facts.pop(("lost", register), None)
        elif register in machine.kept:
            facts["lost", register] = True
    return facts


def trace(machine, code, start):
    """The facts that hold on every path to each instruction that a function reaches."""
    known, pending = {}, [(start, {("frame", machine.sp): machine.entry})]
    while pending:
        address, facts = pending.pop()
        if (old := known.get(address)) is not None:
            facts = dict(old.items() & facts.items()) | {
                key: True for key in (*old, *facts) if key[0] == "lost"}
        if facts == old:
            continue
        known[address] = facts
        op, operands, following = code[address]
        after = execute(machine, facts, op, operands)
        target = re.search(r"\b([0-9a-f]+) <[^>]*\+", operands)
        if target and BRANCH.fullmatch(op):
            pending.append((int(target[1], 16), after))
        if op not in ("ret", "jmp", "b", "br"):
            pending.append((following, after))
    return known


def tables(machine, library):
    """Sorted rows of the tables: the first address, the end of the function, and the rules."""
    rows = []
    dump = host.run([f"{machine.binutils}readelf", "--debug-dump=frames-interp", library])
    for start, end, text in re.findall(r"FDE .*pc=(\w+)\.\.(\w+)\n((?:.+\n)*)", dump):
        # Without rows of its own, a function keeps the rule that all begin with.
        names, *lines = text.replace(" ra", " x30").splitlines() or (
            "LOC CFA", f"{start} {machine.sp}+{machine.entry}")
        for line in lines:
            rules = dict(zip(names.split(), line.split(), strict=False))
            rows.append((int(rules["LOC"], 16), int(end, 16), rules))
    return sorted(rows, key=lambda row: row[0])


def fault(machine, facts, rules):
    if not rules:
        return "it has no table"
    base, _, offset = rules["CFA"].partition("+")
    frames = {key[1]: value for key, value in facts.items() if key[0] == "frame"}
    if str(frames.get(base)) != offset:
        return f"the table has the frame at {rules['CFA']}, and the code at {frames}"
    for register in machine.kept:
        rule = rules.get(register, "u")
        if ("lost", register) in facts and rule != f"c-{facts.get(('slot', register))}":
            return f"the table does not say where {register} was saved"
    return None


def faults(arch):
    """Map each assembly function to its first instruction with a wrong table, or to None."""
    machine, library = MACHINES[arch], tools.build(arch, "libstreamcrypt.so")
    objects = [library.parent / f"{name}.o" for name in
               (library.parent / "toolchain/sources").read_text().split() if name.endswith(".S")]
    names = re.findall(r" FUNC .* (\w+)$", host.run(["readelf", "-sW", *objects]), re.MULTILINE)
    listing = host.run([f"{machine.binutils}objdump", "-d", "--no-show-raw-insn",
                        *machine.options, library])
    starts = {name: int(address, 16)
              for address, name in re.findall(r"^(\w+) <(\w+)>:", listing, re.MULTILINE)}
    lines = re.findall(r"^ +(\w+):\t(\S+)[ \t]*(.*?)(?:\s+(?://|# ).*)?$", listing, re.MULTILINE)
    code = {int(address, 16): (op, operands, int(following[0], 16))
            for (address, op, operands), following in zip(lines, lines[1:], strict=False)}
    rows = tables(machine, library)
    firsts = [row[0] for row in rows]

    def first_fault(start):
        for address, facts in sorted(trace(machine, code, start).items()):
            first, end, rules = rows[bisect.bisect(firsts, address) - 1]
            if why := fault(machine, facts, rules if first <= address < end else None):
                return f"+{address - start:#x}, {' '.join(code[address][:2])}: {why}"
        return None

    # Of several names for one function, objdump shows one.
    return {name: first_fault(starts[name]) for name in names if name in starts}


def checks():
    for arch in MACHINES:
        found = faults(arch)
        wrong = [name + why for name, why in found.items() if why]
        print(*(f"# {line}\n" for line in wrong), sep="", end="")
        yield f"{arch}: the tables of {len(found)} functions", len(found) > 10 and not wrong, ""


host.main(lambda: selfcheck.report(list(checks())))
