#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
"""The test sets of 3GPP TS 35.242, some of which end inside a byte, through libstreamcrypt.

They are not ours to ship, so they are read from beside the checkout.
"""

import ctypes
import json
import struct

from testbed import host, selfcheck

SETS = host.CHECKOUT.parent / "shared/vectors/outside/snow-5g-ts35242.json"


def call(function, packet, key, aad=b"", aad_bits=0, text=b"", bits=0, tag=b""):
    """Return the status, the output and the tag."""
    buffers = [ctypes.create_string_buffer(data, len(data))
               for data in (key, aad, bytes(len(text)), text, tag)]
    at_key, at_aad, at_dst, at_src, at_tag = map(ctypes.addressof, buffers)
    msg = struct.pack("PNPNPNPPNPN", at_key, len(key), 0, 0, at_aad, aad_bits, at_dst, at_src, bits,
                      at_tag, len(tag))
    return function(packet, msg), buffers[2].raw, buffers[4].raw


def checks():
    host.need("gcc", "make", "libc6-dev")
    host.run(["make", f"-j{host.JOBS}", "tools"], host.CHECKOUT)
    lib = ctypes.CDLL(str(host.BUILD / "tools/libstreamcrypt.so"))
    for number, v in enumerate(json.loads(SETS.read_text())["vectors"], 1):
        key, extra, message, cipher, tag = (
            bytes.fromhex(v[name]) for name in ("key", "extra_iv", "message", "nea4", "nia4"))
        packet = struct.pack("IBB6s", v["count"], v["bearer"], v["direction"], extra)
        signed = {"aad": message, "aad_bits": v["bits"]}
        seen = (call(lib.streamcrypt_nea4_bits, packet, key, text=message, bits=v["bits"]),
                call(lib.streamcrypt_nia4_sign_bits, packet, key, tag=bytes(len(tag)), **signed),
                call(lib.streamcrypt_nia4_verify_bits, packet, key, tag=tag, **signed))
        yield f"set {number}", seen == ((0, cipher, b""), (0, b"", tag), (0, b"", tag)), seen


host.main(lambda: selfcheck.report(
    list(checks()) if SETS.exists() else [(f"TS 35.242 # SKIP there is no {SETS}", True, "")]))
