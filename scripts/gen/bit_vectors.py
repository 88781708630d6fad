#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""Print the lengths in bits of a file's vectors as initialisers, for the KUnit suite."""

import json
import sys
from pathlib import Path

for vector in json.loads(Path(sys.argv[1]).read_text())["vectors"]:
    print(f"{{ .aad = {vector['aad_bits']}, .text = {vector['text_bits']} }},")
