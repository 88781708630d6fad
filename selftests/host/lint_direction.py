#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""The check of direction in "make lint" finds what runs the wrong way, and nothing else."""

import subprocess
import tempfile
from pathlib import Path

import layers
from testbed import host, selfcheck

SOUND = {
    "core/api.h": "",
    "core/api.c": '#include "api.h"\nint mode(void);\nint request(void) { return mode(); }\n',
    "modes/mode.c": "int mode(void) { return 0; }\n",
    "kunit/helper.h": '#include "core/api.h"\n',
    "kunit/copy.c": '#include "../modes/mode.c"\n',
    "samples/copy.c": '#include "../modes/mode.c"\n',
    "a_glue.c": "extern int __this_module;\nint *owner = &__this_module;\n",
    "samples/a.mod.c": "int __this_module = 1;\n",
}
WRONG = {
    "an include upwards": ("asm/x86/a.inc", '#include "core/api.h"\n'),
    "one by a relative path": ("generic/a.h", '#include "../core/api.h"\n'),
    "the crypto API in a mode": ("modes/a.h", "#include <crypto/skcipher.h>\n"),
    "a test's header in the product": ("core/a.h", '#include "kunit/helper.h"\n'),
    "a loose source": ("loose.h", ""),
    "a call upwards": ("modes/a.c", "int request(void);\nint f(void) { return request(); }\n"),
}


def complaints(files):
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        for path, text in files.items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_text(text)
        for path in root.rglob("*.c"):
            subprocess.run(["gcc", "-c", "-o", path.with_suffix(".o"), path], check=True)
        return [*layers.includes(root, map(Path, files)), *layers.calls(root)]


def checks():
    host.need("gcc")
    found = complaints(SOUND)
    yield "a sound tree passes", not found, found
    for name, (path, text) in WRONG.items():
        found = complaints({**SOUND, path: text})
        yield name, len(found) == 1 and found[0].startswith(path.removesuffix("c")), found


host.main(lambda: selfcheck.report(list(checks())))
