#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""Sends each vector that a paper publishes through every driver of the running kernel, as root.

Prints a table, and fails if a driver gives another answer.
"""

import json
import socket
import sys
from pathlib import Path

import measure
from tables import table

PUBLISHED = "published: "


def encrypt(driver: str, vector: dict[str, str]) -> bytes:
    key, iv, text = (bytes.fromhex(vector[field]) for field in ("key", "iv", "plaintext"))
    with socket.socket(socket.AF_ALG, socket.SOCK_SEQPACKET) as transform:
        transform.bind(("skcipher", driver))
        transform.setsockopt(socket.SOL_ALG, socket.ALG_SET_KEY, key)
        with transform.accept()[0] as request:
            request.sendmsg_afalg([text], op=socket.ALG_OP_ENCRYPT, iv=iv)
            return request.recv(len(text))


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("usage: known_answers.py DIRECTORY, such as vectors")
    rows, failures = [], []
    with measure.our_modules(None):
        for path in sorted(Path(sys.argv[1]).glob("*.json")):
            name = path.stem.replace("-", "")
            drivers = sorted(entry["driver"] for entry in measure.drivers()
                             if entry["name"] == name)
            for vector in json.loads(path.read_text()).get("vectors", ()):
                if not vector.get("source", "").startswith(PUBLISHED):
                    continue
                source = vector["source"].removeprefix(PUBLISHED)
                wrong = [driver for driver in drivers
                         if encrypt(driver, vector).hex() != vector["ciphertext"]]
                if wrong or not drivers:
                    failures.append(f"{', '.join(wrong) or f'no driver of {name}'} ({source})")
                rows.append([source, ", ".join(drivers), "all match"])
    if failures or not rows:
        sys.exit(f"streamcrypt: published vectors failed: {'; '.join(failures) or 'none found'}")
    table(["vector", "drivers", "answers"], rows, 3)


if __name__ == "__main__":
    main()
