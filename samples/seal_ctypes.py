#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""Seals and opens a message with lolmini_gcm, calling libstreamcrypt through ctypes."""

import ctypes
import os

KEY_SIZE = 32
IV_SIZE = TAG_SIZE = 16

library = ctypes.CDLL("libstreamcrypt.so.0")
# An algorithm is named by its address.
ALGORITHM = ctypes.byref(ctypes.c_char.in_dll(library, "streamcrypt_lolmini_gcm"))


class Message(ctypes.Structure):
    """struct streamcrypt_msg"""

    _fields_ = [(name, ctypes.c_size_t if name.endswith("len") else ctypes.c_char_p) for name in
                "key key_len iv iv_len aad aad_len dst src len tag tag_len".split()]


def call(function: str, key: bytes, iv: bytes, aad: bytes, text: bytes,
         tag: bytes) -> tuple[bytes, bytes]:
    """Return the output text and the tag."""
    out, new_tag = ctypes.create_string_buffer(len(text)), ctypes.create_string_buffer(tag)
    message = Message(key, len(key), iv, len(iv), aad, len(aad), ctypes.addressof(out), text,
                      len(text), ctypes.addressof(new_tag), len(tag))
    if error := -library[function](ALGORITHM, ctypes.byref(message)):
        raise OSError(error, os.strerror(error))
    return out.raw, new_tag.raw[:len(tag)]


def seal(key: bytes, aad: bytes, text: bytes) -> bytes:
    # An IV must never repeat under a key. 16 random bytes will not.
    iv = os.urandom(IV_SIZE)
    ciphertext, tag = call("streamcrypt_seal", key, iv, aad, text, bytes(TAG_SIZE))
    return iv + ciphertext + tag


def unseal(key: bytes, aad: bytes, sealed: bytes) -> bytes:
    iv, rest = sealed[:IV_SIZE], sealed[IV_SIZE:]
    return call("streamcrypt_open", key, iv, aad, rest[:-TAG_SIZE], rest[-TAG_SIZE:])[0]


def main() -> None:
    key = os.urandom(KEY_SIZE)
    sealed = seal(key, b"to Bob", b"hello")
    print(f"{len(sealed)} sealed bytes open as {unseal(key, b'to Bob', sealed)!r}")
    try:
        unseal(key, b"to Eve", sealed)
    except OSError as error:
        print(f"with other associated data: {error.strerror}")


if __name__ == "__main__":
    main()
