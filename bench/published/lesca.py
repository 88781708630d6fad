# SPDX-License-Identifier: GPL-2.0-only
"""The LESCA paper's Table IV."""

from results import CTR, Results
from targets import ratio

from . import HERE, Paper, Table, claim, series, speeds

CPU = "Raspberry Pi 4"
SIZES = (64, 256, 1024, 4096, 16384, 65536)
LESCA, AES = TIMED = ["lesca-generic", "ctr(aes-generic)"]
ROW = "LESCA over AES-CTR"
RATIOS = (8.71, 5.87, 4.66, 4.27, 4.21, 4.18)

DIFFERENCES = (
    "The paper sets LESCA up once for many messages. Here each message pays for the set-up, since "
    "each has its own IV, and on short messages that is nearly all of the time.",
    f"The {CPU} has no AES instructions, so both ciphers are plain C here. Our AES is the kernel's "
    "AES-256 with tables, and the paper's is OpenSSL's.",
    "LESCA is broken, whatever its speed: see docs/lesca.md.",
)


def paper(results: Results) -> Paper:
    ratios = list(map(ratio, speeds(results, "lesca", LESCA, SIZES),
                      speeds(results, CTR, AES, SIZES)))
    table = Table("Table IV", "times as fast", "bytes", SIZES,
                  [series(ROW, CPU, SIZES, RATIOS), series(ROW, HERE, SIZES, ratios)])
    by_size = [(f"{size} bytes", value) for size, value in zip(SIZES, ratios, strict=True)]
    return Paper("LESCA", 'Noura et al., "LESCA: LightwEight Stream Cipher Algorithm for emerging '
                 'systems"', [table], [
                     claim(f"LESCA is at least 4 times as fast as AES-CTR in software, {where}",
                           dict(some), 4)
                     for where, some in (("up to 1024 bytes", by_size[:3]),
                                         ("from 4096 bytes on", by_size[3:]))], DIFFERENCES)
