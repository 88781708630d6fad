#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""Seals or opens one message with lolmini_gcm through AF_ALG.

usage: af_alg_aead.py seal|open KEY_FILE AAD <input >output

A sealed message is the IV, the ciphertext and the tag.
"""

import errno
import os
import socket
import sys
from pathlib import Path

ALGORITHM = "lolmini_gcm"
KEY_SIZE = 32
IV_SIZE = TAG_SIZE = 16
# AAD and text together. A message must fit the socket's buffers, or the kernel cuts it.
MAX_SIZE = 65536


def run_aead(direction: int, key: bytes, iv: bytes, aad: bytes, data: bytes) -> bytes:
    change = TAG_SIZE if direction == socket.ALG_OP_ENCRYPT else -TAG_SIZE
    size = len(aad) + len(data) + change
    if size - max(change, 0) > MAX_SIZE:
        raise ValueError("the message is too long")
    with socket.socket(socket.AF_ALG, socket.SOCK_SEQPACKET) as transform:
        try:
            transform.bind(("aead", ALGORITHM))
        except FileNotFoundError:
            raise ValueError(f"no {ALGORITHM}: install lol.ko; from Linux 7.3, also run: "
                             "sysctl crypto.af_alg_restrict=0") from None
        transform.setsockopt(socket.SOL_ALG, socket.ALG_SET_KEY, key)
        with transform.accept()[0] as request:
            request.sendmsg_afalg([aad, data], op=direction, iv=iv, assoclen=len(aad))
            # Ask for exactly the whole output: a shorter read would seal only a prefix. But a
            # read of 0 bytes does nothing, and would let an empty message pass unchecked.
            output = request.recv(max(size, 1))
    if len(output) != size:
        raise ValueError("the kernel cut the message")
    return output[len(aad):]


def seal(key: bytes, aad: bytes, text: bytes) -> bytes:
    # An IV must never repeat under a key. 16 random bytes will not.
    iv = os.urandom(IV_SIZE)
    return iv + run_aead(socket.ALG_OP_ENCRYPT, key, iv, aad, text)


def unseal(key: bytes, aad: bytes, sealed: bytes) -> bytes:
    if len(sealed) < IV_SIZE + TAG_SIZE:
        raise ValueError("the message is too short")
    try:
        return run_aead(socket.ALG_OP_DECRYPT, key, sealed[:IV_SIZE], aad, sealed[IV_SIZE:])
    except OSError as error:
        if error.errno == errno.EBADMSG:
            raise ValueError("the message is not authentic") from None
        raise


def main() -> None:
    actions = {"seal": seal, "open": unseal}
    if len(sys.argv) != 4 or sys.argv[1] not in actions:
        sys.exit(__doc__)
    try:
        key = Path(sys.argv[2]).read_bytes()
        if len(key) != KEY_SIZE:
            raise ValueError(f"the key must be {KEY_SIZE} bytes")
        output = actions[sys.argv[1]](key, os.fsencode(sys.argv[3]), sys.stdin.buffer.read())
    except (OSError, ValueError) as error:
        sys.exit(f"af_alg_aead.py: {error}")
    sys.stdout.buffer.write(output)


if __name__ == "__main__":
    main()
