#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""Write a stub for each assembly entry, and the linker flags that put it in front.

A stub notes that its entry was called. It also sets the upper half of every
argument of 32 bits or fewer, which the ABIs allow and compilers seldom do.

The prototypes come from gcc's -fdump-go-spec, its one way to spell out a
function's parameter types when it is declared through a typedef.
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path

NARROW = re.compile(r"bool|u?int(8|16|32)?")
UPPER_HALF = 0xFFFFFFFF00000000
X86_ARGUMENTS = ("rdi", "rsi", "rdx", "rcx", "r8", "r9")
ARM64_ARGUMENTS = 8


def entries(objects: list[str]) -> list[str]:
    if not objects:
        return []
    symbols = subprocess.check_output(["nm", "-g", "--defined-only", *objects], text=True)
    return sorted(re.findall(r" T (\w+)$", symbols, re.MULTILINE))


def declarations(files: list[Path]) -> dict[str, str]:
    """Map the name of each type and function, behind an underscore, to its type."""
    text = "".join(file.read_text() for file in files)
    return dict(re.findall(r"^(?:// )?(?:type|func) (\w+) (.*)$", text, re.MULTILINE))


def narrow_arguments(entry: str, types: dict[str, str]) -> list[int]:
    def resolve(name: str) -> str:
        while (word := name.split(" __asm__")[0]) in types:
            name = types[word]
        return name

    # An entry that no C declares is never called, and is reported as such.
    if f"_{entry}" not in types:
        return []
    parameters = re.match(r"(?:func\*?)?\(([^()]*)\)", resolve(f"_{entry}"))
    if not parameters:
        sys.exit(f"stubs.py: cannot read the prototype of {entry}")
    return [i for i, parameter in enumerate(parameters[1].split(", "))
            if NARROW.fullmatch(resolve(parameter))]


def x86_stub(number: int, entry: str, narrow: list[int]) -> list[str]:
    code = ["mov entry_called(%rip), %rax", f"movb $1, {number}(%rax)",
            f"movabs ${UPPER_HALF:#x}, %rax"]
    for i in narrow:
        stacked = i - len(X86_ARGUMENTS)
        code.append(f"or %rax, %{X86_ARGUMENTS[i]}" if stacked < 0
                    else f"or %rax, {8 + 8 * stacked}(%rsp)")
    return [*code, f"jmp __real_{entry}"]


def arm64_stub(number: int, entry: str, narrow: list[int]) -> list[str]:
    code = ["adrp x16, entry_called", "ldr x16, [x16, :lo12:entry_called]", "mov w17, #-1",
            f"strb w17, [x16, #{number}]"]
    for i in narrow:
        stacked = i - ARM64_ARGUMENTS
        code.append(f"orr x{i}, x{i}, #{UPPER_HALF:#x}" if stacked < 0
                    else f"str w17, [sp, #{8 * stacked + 4}]")
    return [*code, f"b __real_{entry}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("machine")
    parser.add_argument("stem", type=Path, help="where STEM.S and STEM.flags go")
    parser.add_argument("--assembly", nargs="*", required=True, help="its object files")
    parser.add_argument("--types", nargs="*", required=True, type=Path, help="gcc's dumps")
    args = parser.parse_args()

    names, types = entries(args.assembly), declarations(args.types)
    stub = x86_stub if args.machine == "x86_64" else arm64_stub
    lines = ["#include <linux/linkage.h>", ".text"]
    for number, entry in enumerate(names):
        lines += [f"SYM_FUNC_START(__wrap_{entry})",
                  *stub(number, entry, narrow_arguments(entry, types))]
    lines += [".data", ".balign 8", ".globl entry_names, entry_count", "entry_names:",
              *(f".dc.a name_{entry}" for entry in names), f"entry_count: .long {len(names)}",
              *(f'name_{entry}: .asciz "{entry}"' for entry in names)]
    args.stem.with_suffix(".S").write_text("\n".join(lines) + "\n")
    args.stem.with_suffix(".flags").write_text("".join(f"-Wl,--wrap={n}\n" for n in names))


if __name__ == "__main__":
    main()
