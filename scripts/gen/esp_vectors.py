#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""Prints known answers for esp() as C. No standard has any, so they come from model.py."""

import random

from vectors import initialiser

import model

KEY, IV, TAG = 32, 8, 16
SALTS = {"lolmini_gcm": 8, "loldouble_gcm": 24, "loldouble_gcm_iv16": 8,
         "loldouble_x4_gcm": 8, "snowv_gcm": 8, "snowvi_gcm": 8}


def vector(name: str, header_len: int, text_len: int) -> dict[str, str]:
    rng = random.Random(f"{name} {header_len} {text_len}")
    key, salt, iv, header, text = map(rng.randbytes, (KEY, SALTS[name], IV, header_len, text_len))
    sealed = model.seal(name, key, salt + iv, header, text)
    fields = {"key": key + salt, "iv": iv, "aad": header + iv, "plaintext": text,
              "ciphertext": sealed[:-TAG], "tag": sealed[-TAG:]}
    return {"source": "model", **{field: data.hex() for field, data in fields.items()}}


def main() -> None:
    print('#include "modes/kat.h"')
    for name in SALTS:
        print(f"static const struct sc_vector esp_{name}_vectors[] = {{")
        for header_len, text_len in ((8, 0), (8, 68), (12, 4), (12, 1420)):
            print(initialiser(vector(name, header_len, text_len)) + ",")
        print("};")


if __name__ == "__main__":
    main()
