#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""A slow, plain model of LOL, SNOW and GCM that shares no code with the modules.

Run as a program, it prints vectors/lol-double-gcm-iv16.json.
"""

import json
import struct
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

Keystream = Iterator[bytes]  # 16 bytes at a time
ZERO = bytes(16)
LOL_C = (
    *(0x35C9, 0x952B, 0xD4B1, 0x4AB5, 0xA291, 0x7EED, 0xA31B, 0x7CA1),
    *(0xC553, 0x7DC5, 0x0D83, 0xB2EB, 0xD52F, 0x9FB7, 0x44E1, 0xF069),
)
LOL_P = {
    8: (1, 2, 7, 4, 6, 3, 0, 5),
    16: (3, 12, 5, 1, 13, 10, 7, 4, 9, 0, 8, 2, 14, 15, 6, 11),
}


def xor(*parts: bytes) -> bytes:
    total = 0
    for part in parts:
        total ^= int.from_bytes(part, "little")
    return total.to_bytes(len(parts[0]), "little")


def xtime(x: int) -> int:
    return x << 1 ^ (0x11B if x & 0x80 else 0)


def make_sbox() -> list[int]:
    powers = [1]
    for _ in range(254):
        powers.append(powers[-1] ^ xtime(powers[-1]))
    sbox = [0x63] * 256
    for log, x in enumerate(powers):
        y = powers[-log]
        y ^= y << 1 ^ y << 2 ^ y << 3 ^ y << 4
        sbox[x] ^= (y ^ y >> 8) & 0xFF
    return sbox


SBOX = make_sbox()


def sub_shift(block: bytes) -> bytes:
    """SubBytes and ShiftRows."""
    return bytes(SBOX[block[5 * i % 16]] for i in range(16))


def aes(block: bytes) -> bytes:
    """Those, and MixColumns."""
    out, block = [], sub_shift(block)
    for c in range(4):
        a = block[4 * c : 4 * c + 4]
        total = a[0] ^ a[1] ^ a[2] ^ a[3]
        out += [a[r] ^ total ^ xtime(a[r] ^ a[(r + 1) % 4]) for r in range(4)]
    return bytes(out)


def aes256(key: bytes, block: bytes) -> bytes:
    while len(key) < 240:
        word = key[-4:]
        if len(key) % 16 == 0:
            word = bytes(SBOX[byte] for byte in word)
        if len(key) % 32 == 0:
            word = xor(word[1:] + word[:1], bytes([1 << len(key) // 32 - 1]))
        key += xor(word, key[-32:-28])
    for at in range(0, 208, 16):
        block = aes(xor(block, key[at : at + 16]))
    return xor(sub_shift(xor(block, key[208:224])), key[224:])


def cells(data: bytes) -> tuple[int, ...]:
    return struct.unpack(f"<{len(data) // 2}H", data)


def join(values: list[int]) -> bytes:
    return struct.pack(f"<{len(values)}H", *values)


def mul(v: int, c: int) -> int:
    return (v << 1 & 0xFFFF) ^ (c if v >> 15 else 0)


def div(v: int, d: int) -> int:
    return v >> 1 ^ (d if v & 1 else 0)


def lol_feedback(high: bytes, low: bytes) -> bytes:
    h, w = cells(high), cells(low)
    return join([mul(h[i], LOL_C[i]) ^ w[p] for i, p in enumerate(LOL_P[len(h)])])


def lolmini(key: bytes, iv: bytes) -> Keystream:
    h = low = n = ZERO
    s0, s1, s2 = iv, key[16:], key[:16]
    for t in range(1 << 60):
        g, f = aes(s2), lol_feedback(h, low)
        z = xor(g, n)
        h, low, n = f, h, xor(aes(n), low)
        s0, s1, s2 = xor(s0, f, g), xor(s1, aes(s0)), xor(s2, aes(s1))
        if t < 12:
            h, n = xor(h, z), xor(n, z)
        else:
            yield z
        if t == 11:
            h, s0 = xor(h, key[:16]), xor(s0, key[16:])


def loldouble(key: bytes, iv: bytes) -> Keystream:
    """A 16-byte IV is followed by zeros."""
    h = low = n = ZERO + ZERO
    s0, s1, s2, s3 = iv[:16], iv[16:] or ZERO, key[:16], key[16:]
    for t in range(1 << 60):
        g0, g1, f = aes(s1), aes(s3), lol_feedback(h, low)
        z = xor(g1, n[16:]) + xor(g0, n[:16])
        h, low, n = f, h, xor(aes(n[:16]) + aes(n[16:]), low)
        s0, s1 = xor(s0, f[:16], g1), xor(s1, aes(s0))
        s2, s3 = xor(s2, f[16:], g0), xor(s3, aes(s2))
        if t < 12:
            h, n = xor(h, z), xor(n, z)
        else:
            yield from (z[:16], z[16:])
        if t == 11:
            h = xor(h, key)


def snow(variant: str, key: bytes, iv: bytes, b0: bytes = ZERO) -> Keystream:
    """The variant is "v", "vi" or "5g"."""
    lanes, top = ("<8H", 1 << 16) if variant == "5g" else ("<4I", 1 << 32)

    def add(x: bytes, y: bytes) -> bytes:
        pairs = zip(struct.unpack(lanes, x), struct.unpack(lanes, y), strict=True)
        return struct.pack(lanes, *((p + q) % top for p, q in pairs))

    a0, a1, b1 = iv, key[:16], key[16:]
    r1 = r2 = r3 = ZERO
    for t in range(1, 1 << 60):
        a, b = cells(a0 + a1), cells(b0 + b1)
        if variant == "v":
            na = [mul(a[i], 0x990F) ^ a[i + 1] ^ div(a[i + 8], 0xCC87) for i in range(8)]
            nb = [mul(b[i], 0xC963) ^ b[i + 3] ^ div(b[i + 8], 0xE4B1) for i in range(8)]
        else:
            na = [mul(a[i], 0x4A6D) ^ a[i + 7] for i in range(8)]
            nb = [mul(b[i], 0xCC87) ^ b[i + 8] for i in range(8)]
        z = xor(add(r1, b1), r2)
        total = add(r2, xor(r3, a0 if variant == "v" else a1))
        r1, r2, r3 = b"".join(total[i::4] for i in range(4)), aes(r1), aes(r2)
        a0, b0, a1, b1 = a1, b1, xor(join(na), b0), xor(join(nb), a0)
        if t <= 16:
            a1 = xor(a1, z)
        else:
            yield z
        if t in (15, 16):
            r1 = xor(r1, key[:16] if t == 15 else key[16:])


def encrypt(stream: Keystream, text: bytes) -> bytes:
    return xor(text, b"".join(islice(stream, -(-len(text) // 16)))[: len(text)])


def ghash_mul(x: int, y: int) -> int:
    """Blocks are big-endian numbers, whose top bit is the coefficient of 1."""
    product = 0
    for bit in range(127, -1, -1):
        product ^= y if x >> bit & 1 else 0
        y = y >> 1 ^ (0xE1 << 120 if y & 1 else 0)
    return product


def gcm_seal(stream: Keystream, aad: bytes, text: bytes) -> bytes:
    """The ciphertext, followed by the tag."""
    key, mask = int.from_bytes(next(stream), "big"), next(stream)
    text = encrypt(stream, text)
    data = b"".join(part + bytes(-len(part) % 16) for part in (aad, text))
    data += struct.pack(">QQ", 8 * len(aad), 8 * len(text))
    total = 0
    for i in range(0, len(data), 16):
        total = ghash_mul(total ^ int.from_bytes(data[i : i + 16], "big"), key)
    return text + xor(total.to_bytes(16, "big"), mask)


def lanes(key: bytes, iv: bytes, purpose: int) -> list[Keystream]:
    """The four instances of LOL-DOUBLE that share a message."""
    return [loldouble(key, iv + bytes([lane, 4, purpose]) + bytes(13)) for lane in range(4)]


def x4(key: bytes, iv: bytes, purpose: int = 0) -> Keystream:
    for row in zip(*lanes(key, iv, purpose), strict=True):
        yield from row


def share(data: bytes, lane: int) -> bytes:
    return b"".join(data[i : i + 16] for i in range(16 * lane, len(data), 64))


def x4_gcm_seal(key: bytes, iv: bytes, aad: bytes, text: bytes) -> bytes:
    sealed = [gcm_seal(stream, share(aad, lane), share(text, lane))
              for lane, stream in enumerate(lanes(key, iv, 1))]
    blocks = (part[:-16][i : i + 16] for i in range(0, len(sealed[0]), 16) for part in sealed)
    return b"".join(blocks) + xor(*(part[-16:] for part in sealed))


# The keystream behind each algorithm, from its key and IV
KEYSTREAMS: dict[str, Callable[[bytes, bytes], Keystream]] = {
    "lolmini": lolmini,
    "lolmini_gcm": lolmini,
    "loldouble": loldouble,
    "loldouble_gcm": loldouble,
    "loldouble_gcm_iv16": loldouble,
    "loldouble_x4": x4,
    "snowv": lambda key, iv: snow("v", key, iv),
    "snowvi": lambda key, iv: snow("vi", key, iv),
    "snow5g": lambda key, iv: snow("5g", key, iv),
    "snowv_gcm": lambda key, iv: snow("v", key, iv, b"AlexEkd JingThom"),
    "snowvi_gcm": lambda key, iv: snow("vi", key, iv, b"AlexEkd JingThom"),
}


def seal(name: str, key: bytes, iv: bytes, aad: bytes, text: bytes) -> bytes:
    """Any of the GCM algorithms, by name."""
    if name == "loldouble_x4_gcm":
        return x4_gcm_seal(key, iv, aad, text)
    return gcm_seal(KEYSTREAMS[name](key, iv), aad, text)


def iv16_vectors() -> str:
    """The inputs of LOL-DOUBLE-GCM's vectors, with their IVs cut to 16 bytes."""
    path = Path(__file__).resolve().parent.parent / "vectors/lol-double-gcm.json"
    lines = []
    for vector in json.loads(path.read_text())["vectors"]:
        key, iv, aad, text = (
            bytes.fromhex(vector[field]) for field in ("key", "iv", "aad", "plaintext")
        )
        sealed = gcm_seal(loldouble(key, iv[:16]), aad, text)
        vector.update(
            source="model: computed by scripts/model.py",
            iv=iv[:16].hex(),
            ciphertext=sealed[:-16].hex(),
            tag=sealed[-16:].hex(),
        )
        lines.append(json.dumps(vector))
    return '{"algorithm": "lol-double-gcm-iv16", "vectors": [\n' + ",\n".join(lines) + "\n]}\n"


if __name__ == "__main__":
    print(iv16_vectors(), end="")
