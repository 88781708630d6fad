#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""Print the long_vectors of vectors/lesca.json as initialisers, for the KUnit suite."""

import json
import sys
from pathlib import Path


def array(hexadecimal: str) -> str:
    return "{ " + ", ".join(map(str, bytes.fromhex(hexadecimal))) + " }"


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("usage: lesca_vectors.py lesca.json")
    for v in json.loads(Path(sys.argv[1]).read_text())["long_vectors"]:
        print(f"{{ .key = {array(v['key'])}, .key_len = {len(v['key']) // 2},",
              f".iv = {array(v['iv'])}, .len = {v['length']},",
              f".sha256 = {array(v['keystream_sha256'])} }},")


if __name__ == "__main__":
    main()
