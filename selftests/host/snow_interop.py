#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml
"""Debian's libipsec-mb opens what each SNOW-V driver seals in a guest, and the reverse."""

import ctypes
import random
import tempfile
from pathlib import Path
from typing import NamedTuple

from testbed import guest, host, selfcheck, system

TAG_SIZES = {"snowv": 0, "snowv_gcm": 16}
EDGES = (0, 1, 15, 16, 17, 63, 64, 65, 1420, 4095, 4096, 4097, 16384, 60000)
RANDOM_CASES = 100

GUEST = """. selftests/lib/drivers.sh && modprobe snowvi && cd /run/exchange || exit
for requests in *.requests; do
    for driver in $(drivers_of "${requests%%.*}"); do
        sed "s/DRIVER/$driver/" "$requests" | afalg batch >"$requests.$driver" || exit
    done
done"""


class Case(NamedTuple):
    tag_size: int
    key: bytes
    iv: bytes
    aad: bytes
    text: bytes


def cases(tag_size, seed):
    rng = random.Random(seed)
    for size in (*EDGES, *(rng.randrange(1 << rng.randrange(4, 13)) for _ in range(RANDOM_CASES))):
        aad_size = rng.randrange(1 << rng.randrange(10)) if tag_size else 0
        yield Case(tag_size, *map(rng.randbytes, (32, 16, aad_size, size)))


def peer(library, decrypt, case, data):
    """The output, and the tag that the library computed."""
    out, tag = (ctypes.create_string_buffer(size) for size in (len(data), case.tag_size))
    library.peer(decrypt, case.key, case.iv, case.aad, len(case.aad), data, len(data), out,
                 tag if case.tag_size else None)
    return out.raw, tag.raw


def request(direction, case, data):
    fields = (field.hex() or "-" for field in (case.key, case.iv, case.aad, data))
    return f"{direction} DRIVER {case.tag_size} {' '.join(fields)}\n"


def is_right(library, direction, case, answer):
    if answer.startswith("E"):
        return False
    data = bytes.fromhex(answer.strip("-"))
    if direction == "decrypt":
        return data == case.text
    size = len(case.text)
    return peer(library, True, case, data[:size]) == (case.text, data[size:])


def checks(directory):
    host.need("gcc", "libc6-dev", "libipsec-mb-dev")
    host.run(["gcc", "-O2", "-Wall", "-Werror", "-shared", "-fPIC", "-I.", "-o",
              directory / "peer.so", "selftests/host/ipsec_mb/peer.c", "-lIPSec_MB"], host.CHECKOUT)
    library = ctypes.CDLL(str(directory / "peer.so"))

    batches = {(name, direction): list(cases(tag_size, name + direction))
               for name, tag_size in TAG_SIZES.items() for direction in ("encrypt", "decrypt")}
    for (name, direction), batch in batches.items():
        (directory / f"{name}.{direction}.requests").write_text("".join(
            request(direction, case, case.text if direction == "encrypt"
                    else b"".join(peer(library, False, case, case.text))) for case in batch))
    result = guest.run(system.prepare("uml"), ["sh", "-c", GUEST],
                       guest.Options(exchange=directory))

    for (name, direction), batch in batches.items():
        outputs = sorted(directory.glob(f"{name}.{direction}.requests.*"))
        if not result.ok or not outputs:
            raise host.Error(f"no answers for {name}\n{result.stderr}{result.problem}")
        for path in outputs:
            wrong = [(len(case.aad), len(case.text))
                     for case, answer in zip(batch, path.read_text().split(), strict=True)
                     if not is_right(library, direction, case, answer)]
            what = "seals for" if direction == "encrypt" else "opens from"
            yield f"{path.suffix[1:]} {what} libipsec-mb", not wrong, wrong


def main():
    with tempfile.TemporaryDirectory() as directory:
        return selfcheck.report(list(checks(Path(directory))))


host.main(main)
