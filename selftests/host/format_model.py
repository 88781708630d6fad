#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""The frozen digests of LOL and SNOW are those of a model, fed as docs/format.md says."""

import hashlib
import struct

import model
from testbed import host, selfcheck

LENGTHS = (0, 1, 15, 16, 17, 24, 25, 32, 33, 64, 127, 256, 1420, 4096)
MASK = (1 << 64) - 1


def splitmix64():
    state = 0
    while True:
        z = state = state + 0x9E3779B97F4A7C15 & MASK
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & MASK
        z = (z ^ z >> 27) * 0x94D049BB133111EB & MASK
        yield struct.pack("<Q", z ^ z >> 31)


def number(block):
    return int.from_bytes(block, "little")


def multiply(x, y, modulus):
    product = 0
    for bit in range(127, -1, -1):
        product = product << 1 ^ (x if y >> bit & 1 else 0)
        product ^= modulus if product >> 128 else 0
    return product


def polyval_dot(x, y):
    modulus = 1 << 128 | 0xC2 << 120 | 1
    product = multiply(x, y, modulus)
    for _ in range(128):
        product = (product ^ (modulus if product & 1 else 0)) >> 1
    return product


def blocks(data):
    return [data[i:i + 16] for i in range(0, len(data), 16)]


def nmh_seal(stream, aad, text):
    def padded(data):
        return blocks(data + bytes(-(len(data) + 8) % 32) + struct.pack(">Q", 8 * len(data)))

    tag = number(model.xor(next(stream), next(stream)))
    masked = [model.xor(block, next(stream)) for block in padded(aad)]
    sealed = b""
    for block in padded(text):
        sealed += model.xor(block, next(stream))
        masked.append(model.xor(block, next(stream)))
    for x, y in zip(masked[::2], masked[1::2], strict=True):
        tag ^= multiply(number(x), number(y), 1 << 128 | 0x87)
    return sealed[:len(text)] + tag.to_bytes(16, "little")


def nca4_seal(stream, aad, text):
    key, last_key, mask = (number(next(stream)) for _ in range(3))
    sealed = model.encrypt(stream, text)
    total = 0
    for block in blocks(aad) + blocks(sealed):
        total = polyval_dot(total ^ number(block), key)
    total = polyval_dot(total ^ 8 * len(text) ^ 8 * len(aad) << 64, last_key)
    return sealed + (total ^ mask).to_bytes(16, "little")


def hbsh_encrypt(key, tweak, text):
    subkeys = model.encrypt(model.x4(key, model.ZERO, 3), bytes(48))

    def masked(block, data):
        header = 515 if len(data) % 16 else 514
        total = 0
        for part in blocks(header.to_bytes(16, "little") + tweak + data + b"\1" * (header - 514)):
            total = polyval_dot(total ^ number(part), number(subkeys[32:]))
        return model.xor(block, total.to_bytes(16, "little"))

    middle = model.aes256(subkeys[:32], masked(text[-16:], text[:-16]))
    left = model.encrypt(model.x4(key, middle, 2), text[:-16])
    return left + masked(middle, left)


def output(name, key, iv, aad, text):
    if name.startswith("esp("):
        return output(name[4:-1], key[:32], key[32:] + iv, aad[:-8], text)
    if name == "snow5g_nia4":
        return output("snow5g_nca4", key, iv, text, b"")
    if name == "hbsh(loldouble_x4)":
        return hbsh_encrypt(key, iv, text)
    if "_gcm" in name:
        return model.seal(name, key, iv, aad, text)
    if name.endswith("_nmh"):
        return nmh_seal(model.KEYSTREAMS[name.replace("_nmh", "_gcm")](key, iv), aad, text)
    if name == "snow5g_nca4":
        return nca4_seal(model.KEYSTREAMS["snow5g"](key, iv), aad, text)
    return model.encrypt(model.KEYSTREAMS[name](key, iv), text)


def digest(name, shape, key_size, iv_size, longest):
    words = splitmix64()

    def draw(size):
        return b"".join(next(words) for _ in range(0, size, 8))[:size]

    key = draw(key_size)
    total = hashlib.sha256()
    for i, size in enumerate((*LENGTHS, longest)):
        if i < len(LENGTHS) and size >= longest or shape == "wide" and size < 16:
            continue
        aad_size = {"aead": i * 13 % 67, "esp": 16 + i % 2 * 4}.get(shape, 0)
        iv, data = draw(iv_size), draw(aad_size + size)
        total.update(output(name, key, iv, data[:aad_size], data[aad_size:]))
    return total.hexdigest()


def checks():
    for line in (host.CHECKOUT / "vectors/format.txt").read_text().splitlines():
        if line.removeprefix("esp(").startswith(("lol", "snow", "hbsh")):
            name, shape, key_size, iv_size, _, longest, frozen = line.split()
            computed = digest(name, shape, int(key_size), int(iv_size), int(longest))
            yield name, computed == frozen, computed


host.main(lambda: selfcheck.report(list(checks())))
