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

NEA4, NIA4_SIGN, NIA4_VERIFY, BITS = 0, 1, 2, 0x100


class Job(ctypes.Structure):
    _fields_ = [("msg", ctypes.c_size_t * 11), ("status", ctypes.c_int),
                ("private", ctypes.c_uint64 * 66)]


def fill(job, key, aad=b"", aad_bits=0, text=b"", bits=0, tag=b""):
    """Return the job's buffers, which end with the output and the tag."""
    buffers = [ctypes.create_string_buffer(data, len(data))
               for data in (key, aad, text, bytes(len(text)), tag)]
    at_key, at_aad, at_src, at_dst, at_tag = map(ctypes.addressof, buffers)
    job.msg[:] = at_key, len(key), 0, 0, at_aad, aad_bits, at_dst, at_src, bits, at_tag, len(tag)
    return buffers


def run(lib, name, operation, packets, messages):
    """Each set's status, output and tag: from one batch, or else from a call for each."""
    jobs = (Job * len(packets))()
    buffers = [fill(job, **message) for job, message in zip(jobs, messages, strict=True)]
    for packet, job in zip(packets, jobs, strict=True):
        job.status = lib[f"streamcrypt_{name}_bits"](packet, job.msg) if operation is None else 1
    if operation is not None:
        lib.streamcrypt_3gpp_batch(operation | BITS, b"".join(packets), jobs,
                                   ctypes.c_size_t(len(jobs)))
    return [(job.status, out.raw, tag.raw)
            for job, (*_, out, tag) in zip(jobs, buffers, strict=True)]


def checks():
    host.need("gcc", "make", "libc6-dev")
    with host.lock(host.BUILD / "tools"):
        host.run(["make", f"-j{host.JOBS}", "tools"], host.CHECKOUT)
        lib = ctypes.CDLL(str(host.BUILD / "tools/libstreamcrypt.so"))
    sets = [v | {name: bytes.fromhex(v[name])
                 for name in ("key", "extra_iv", "message", "nea4", "nia4")}
            for v in json.loads(SETS.read_text())["vectors"]]
    packets = [struct.pack("IBB6s", v["count"], v["bearer"], v["direction"], v["extra_iv"])
               for v in sets]
    signed = [{"key": v["key"], "aad": v["message"], "aad_bits": v["bits"], "tag": v["nia4"]}
              for v in sets]
    tags = [(0, b"", v["nia4"]) for v in sets]
    for name, operation, messages, wanted in (
        ("nea4", NEA4, [{"key": v["key"], "text": v["message"], "bits": v["bits"]} for v in sets],
         [(0, v["nea4"], b"") for v in sets]),
        ("nia4_sign", NIA4_SIGN, [m | {"tag": bytes(len(m["tag"]))} for m in signed], tags),
        ("nia4_verify", NIA4_VERIFY, signed, tags),
    ):
        for how, batch in (("one at a time", None), ("in one batch", operation)):
            seen = run(lib, name, batch, packets, messages)
            yield f"{name}: {len(sets)} sets {how}", seen == wanted, seen


host.main(lambda: selfcheck.report(
    list(checks()) if SETS.exists() else [(f"TS 35.242 # SKIP there is no {SETS}", True, "")]))
