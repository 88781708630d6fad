#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""Seals and opens a message with lolmini_gcm, calling libstreamcrypt through ctypes."""

import ctypes
import os
from ctypes import c_char_p, c_size_t, c_void_p

KEY_SIZE = 32

library = ctypes.CDLL("libstreamcrypt.so.0")
library.streamcrypt_find.restype = c_void_p
for size in (library.streamcrypt_iv_size, library.streamcrypt_tag_size):
    size.argtypes, size.restype = [c_void_p], c_size_t
for crypt in (library.streamcrypt_box, library.streamcrypt_unbox):
    crypt.argtypes = [c_void_p, c_char_p, c_char_p, c_size_t, c_char_p, c_size_t, c_char_p]

ALGORITHM = library.streamcrypt_find(b"lolmini_gcm")
OVERHEAD = library.streamcrypt_iv_size(ALGORITHM) + library.streamcrypt_tag_size(ALGORITHM)


def call(function: str, out_len: int, key: bytes, aad: bytes, data: bytes) -> bytes:
    if len(key) != KEY_SIZE:
        raise ValueError(f"a key has {KEY_SIZE} bytes")
    out = ctypes.create_string_buffer(max(out_len, 0))
    if error := -getattr(library, function)(ALGORITHM, out, data, len(data), aad, len(aad), key):
        raise OSError(error, os.strerror(error))
    return out.raw


def seal(key: bytes, aad: bytes, text: bytes) -> bytes:
    return call("streamcrypt_box", len(text) + OVERHEAD, key, aad, text)


def unseal(key: bytes, aad: bytes, sealed: bytes) -> bytes:
    return call("streamcrypt_unbox", len(sealed) - OVERHEAD, key, aad, sealed)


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
