#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""Print the intermediate states in a Twinkle PRF's vectors as a C header.

For NAME.json it defines NAME_states[]. Each entry's source is the name of a
step, and its plaintext the state after that step for the file's first vector.
"""

import json
import sys
from pathlib import Path

from vectors import initialiser


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("usage: twinkle_states.py FILE.json")
    path = Path(sys.argv[1])
    states = json.loads(path.read_text())["vectors"][0]["states"]
    print(f"static const struct sc_vector {path.stem}_states[] = {{")
    for step, state in states.items():
        print(initialiser({"source": step, "plaintext": state}) + ",")
    print("};")


if __name__ == "__main__":
    main()
