#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""Turn one file of vectors/ into a C header, on standard output.

For NAME.json, with dashes as underscores, the header defines NAME_vectors[] and
NAME_kat, the longest vector. The compiler drops whichever goes unused.
"""

import json
import sys
from pathlib import Path

FIELDS = ("key", "iv", "aad", "plaintext", "ciphertext", "tag")


def initialiser(vector: dict[str, str]) -> str:
    """The struct sc_vector that holds this vector."""
    lines = [f".source = {json.dumps(vector['source'])},"]
    for field in FIELDS:
        data = bytes.fromhex(vector.get(field) or "")
        values = ",".join(map(str, data)) or "0"
        lines.append(f".{field} = (const u8 []){{ {values} }}, .{field}_len = {len(data)},")
    return "{\n\t" + "\n\t".join(lines) + "\n}"


def size(vector: dict[str, str]) -> int:
    """Long vectors reach the unrolled loops, so they make the best self-test."""
    return sum(len(vector.get(field) or "") for field in FIELDS)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("usage: vectors.py FILE.json")
    path = Path(sys.argv[1])
    vectors = json.loads(path.read_text())["vectors"]
    declare = "static const struct sc_vector " + path.stem.replace("-", "_")
    print(f"/* Generated from {path.name} */")
    print('#include "modes/kat.h"')
    print(f"{declare}_kat __maybe_unused = {initialiser(max(vectors, key=size))};")
    print(f"{declare}_vectors[] __maybe_unused = {{")
    print(",\n".join(map(initialiser, vectors)))
    print("};")


if __name__ == "__main__":
    main()
