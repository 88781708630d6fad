# SPDX-License-Identifier: GPL-2.0-only
"""The SNOW-Vi paper's Table 5, for four of its eight machines."""

from results import CTR, Results
from targets import ratio

from . import HERE, Paper, Table, claim, series

SIZES = (64, 256, 1024, 4096, 16384)
AES, V, VI = "AES-256-CTR", "SNOW-V", "SNOW-Vi"
ALGORITHMS = {AES: CTR, V: "snowv", VI: "snowvi"}
TIMED = list(ALGORITHMS.values())

# Gbit/s at each of SIZES, for the fastest build of each cipher
MACHINES = {
    "Core i7-1065G7, 3.9 GHz, AVX-512": {
        AES: (16.42, 38.73, 57.85, 66.07, 68.09),
        V: (10.33, 27.16, 45.92, 55.57, 58.52),
        VI: (14.12, 38.60, 69.16, 85.97, 92.34),
    },
    "Core i7-8650U, 4.2 GHz, AVX2": {
        AES: (11.32, 22.67, 30.95, 34.16, 35.06),
        V: (9.94, 26.10, 44.05, 52.28, 56.10),
        VI: (12.25, 33.01, 57.95, 71.54, 77.04),
    },
    "Pentium Silver J5005, 2.8 GHz, SSE4.2": {
        AES: (7.29, 15.08, 20.12, 21.81, 22.46),
        V: (2.82, 7.41, 12.60, 15.23, 16.24),
        VI: (5.54, 13.43, 21.05, 24.60, 25.90),
    },
    "Apple M1, 3.2 GHz, NEON": {
        AES: (24.97, 45.73, 55.13, 57.44, 58.61),
        V: (7.95, 19.78, 31.68, 37.31, 39.06),
        VI: (12.78, 31.46, 51.39, 61.10, 64.16),
    },
}

DIFFERENCES = (
    "Each cipher is timed through the kernel's crypto API, which adds a fixed cost to each "
    "message. Its row is the fastest driver at each size.",
    "The paper's AES is OpenSSL's. Ours is the kernel's, which uses VAES where the CPU has it, "
    "and so encrypts two or four blocks with one instruction.",
)


def paper(results: Results) -> Paper:
    rows = [series(name, machine, SIZES, values) for machine, ciphers in MACHINES.items()
            for name, values in ciphers.items()]
    rows += [series(name, HERE, SIZES, (results.fastest(algorithm, size) for size in SIZES))
             for name, algorithm in ALGORITHMS.items()]
    table = Table("Table 5", "Gbit/s", "bytes", SIZES, rows)

    def over(name: str) -> dict[str, float | None]:
        return {f"{VI} over {name}": ratio(table.here(VI, SIZES[-1]), table.here(name, SIZES[-1]))}

    return Paper("SNOW-Vi", 'Ekdahl et al., "SNOW-Vi: An Extreme Performance Variant of SNOW-V '
                 'for Lower Grade CPUs"', [table], [
                     claim(f"At {SIZES[-1]} bytes, {words}", over(name), *bounds)
                     for words, name, bounds in (
                         ("SNOW-Vi is faster than SNOW-V", V, [1.0]),
                         ("it is 37 to 64% faster", V, [1.37, 1.64]),
                         ("SNOW-Vi is faster than AES-256-CTR", AES, [1.0]))], DIFFERENCES)
