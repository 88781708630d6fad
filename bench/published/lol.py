# SPDX-License-Identifier: GPL-2.0-only
"""The LOL paper's Tables 10 to 12."""

from collections.abc import Mapping, Sequence

from aegis import UNTAGGED
from results import LIBAEGIS, Results
from targets import ratio

from . import HERE, LEVEL, Claim, Paper, Table, claim, series, speeds

CPU = "Core i7-11800H"
SIZES = (32, 64, 96, 128, 160, 192, 224, 256, 1024, 2048, 4096, 8192, 16384)
AEGIS, SNOW, MINI, DOUBLE, WIDE = (
    "AEGIS-256", "SNOW-V", "LOL-MINI", "LOL-DOUBLE", "LOL-DOUBLE, AVX-512")
# The cipher and the instructions behind each of the paper's columns
DRIVERS = {SNOW: ("snowv", "avx2"), MINI: ("lolmini", "avx2"), DOUBLE: ("loldouble", "avx2"),
           WIDE: ("loldouble", "avx512")}
TIMED = [f"{cipher}{mode}-{level}" for cipher, level in DRIVERS.values()
         for mode in ("", "_gcm", "_nmh")]

# Gbit/s at each of SIZES
ENCRYPTION = {
    "AEGIS-256": (
        12.58, 19.94, 24.70, 29.30, 34.17, 38.34, 41.90, 45.75,
        70.77, 79.54, 84.96, 87.83, 89.38),
    "SNOW-V": (
        5.35, 9.61, 13.31, 16.14, 19.14, 21.54, 23.62, 25.47,
        40.73, 45.44, 49.52, 51.39, 52.37),
    "Rocca": (
        12.47, 23.20, 31.25, 40.26, 47.25, 54.78, 60.84, 66.82,
        109.51, 129.83, 141.78, 147.85, 152.04),
    "LOL-MINI": (
        11.22, 19.58, 24.34, 30.88, 36.53, 40.55, 44.56, 45.20,
        71.22, 79.62, 85.01, 87.84, 89.42),
    "LOL-DOUBLE": (
        6.77, 13.04, 18.16, 22.55, 26.85, 31.27, 34.57, 37.08,
        68.30, 82.39, 91.43, 96.71, 99.59),
    "LOL-DOUBLE, AVX-512": (
        9.36, 17.37, 23.52, 29.47, 34.88, 38.86, 43.41, 47.93,
        92.40, 110.54, 122.42, 129.52, 135.00),
}
GCM = {
    "SNOW-V": (
        3.14, 5.95, 7.60, 9.91, 10.76, 12.67, 13.09, 14.72,
        23.11, 25.59, 27.03, 27.81, 28.23),
    "LOL-MINI": (
        5.08, 9.70, 11.97, 15.88, 16.69, 20.05, 20.25, 23.05,
        36.05, 39.71, 41.71, 42.90, 43.42),
    "LOL-DOUBLE": (
        3.71, 7.26, 9.11, 12.03, 12.94, 15.55, 15.90, 18.18,
        29.77, 33.19, 35.25, 36.39, 36.96),
    "LOL-DOUBLE, AVX-512": (
        4.03, 8.22, 9.92, 13.75, 14.36, 17.72, 17.73, 20.69,
        33.38, 37.15, 39.39, 40.59, 41.21),
}
NMH = {
    "SNOW-V": (
        3.13, 5.45, 7.30, 8.75, 10.02, 10.97, 11.94, 12.62,
        18.69, 20.29, 21.55, 21.73, 21.98),
    "LOL-MINI": (
        5.59, 9.63, 12.81, 15.27, 17.33, 18.96, 20.36, 21.56,
        30.83, 33.49, 34.52, 35.55, 35.48),
    "LOL-DOUBLE": (
        4.44, 7.75, 10.50, 12.68, 14.48, 15.95, 17.24, 18.24,
        27.45, 30.01, 31.44, 32.22, 33.16),
    "LOL-DOUBLE, AVX-512": (
        5.29, 9.81, 13.37, 16.17, 18.77, 20.87, 22.78, 24.29,
        38.28, 42.51, 45.01, 46.35, 47.06),
}

DIFFERENCES = (
    "LOL and SNOW-V are timed through the kernel's crypto API, which adds a fixed cost to each "
    "message. That weighs most on the short ones. Initialisation is counted, as in the paper.",
    "Our GCM and NMH also hash 16 bytes of associated data. Our NMH follows this project's "
    "reading of the points that the paper leaves open.",
    "As in the paper, the columns are AVX2 code unless they say AVX-512. The kernel would choose "
    "the AVX-512 driver of every cipher where the CPU has it; make bench times those.",
    "AEGIS-256 is libaegis, timed in a program after the drivers, so it pays nothing for the "
    "crypto API. In Table 10 it computes no tag, as in the paper.",
    "Rocca has no packaged source, so its row is the paper's alone.",
)


def compare(results: Results, title: str, mode: str,
            published: Mapping[str, Sequence[float]]) -> Table:
    here = {name: speeds(results, cipher + mode, f"{cipher}{mode}-{level}", SIZES)
            for name, (cipher, level) in DRIVERS.items()}
    here[AEGIS] = speeds(results, "aegis256", LIBAEGIS, SIZES, UNTAGGED)
    rows = []
    for name, values in published.items():
        rows.append(series(name, CPU, SIZES, values))
        if name in here:
            rows.append(series(name, HERE, SIZES, here[name]))
    return Table(title, "Gbit/s", "bytes", SIZES, rows)


def claims(bare: Table, gcm: Table, nmh: Table) -> list[Claim]:
    def over(table: Table, *pairs: tuple[str, str]) -> dict[str, float | None]:
        return {f"{a} over {b}": ratio(table.here(a, SIZES[-1]), table.here(b, SIZES[-1]))
                for a, b in pairs}

    found = [
        claim("LOL-MINI is level with AEGIS-256, within 10%", over(bare, (MINI, AEGIS)),
              1 / LEVEL, LEVEL),
        claim("LOL-DOUBLE is ahead of both", over(bare, (DOUBLE, MINI), (DOUBLE, AEGIS)), 1),
        claim("SNOW-V is behind both", over(bare, (MINI, SNOW), (AEGIS, SNOW)), 1),
        *(claim(f"both LOL ciphers beat SNOW-V in {mode}",
                over(table, (MINI, SNOW), (DOUBLE, SNOW)), 1)
          for mode, table in (("GCM", gcm), ("NMH", nmh))),
        claim("LOL-MINI beats LOL-DOUBLE in GCM", over(gcm, (MINI, DOUBLE)), 1),
        claim("the fastest NMH is LOL-DOUBLE's with AVX-512",
              over(nmh, (WIDE, SNOW), (WIDE, MINI), (WIDE, DOUBLE)), 1)]
    return [each._replace(words=f"At {SIZES[-1]} bytes, {each.words}") for each in found]


def paper(results: Results) -> Paper:
    tables = (compare(results, "Table 10, encryption", "", ENCRYPTION),
              compare(results, "Table 11, GCM", "_gcm", GCM),
              compare(results, "Table 12, NMH", "_nmh", NMH))
    return Paper("LOL", 'Feng et al., "LOL: A Highly Flexible Framework for Designing Stream '
                 f'Ciphers". Its {CPU} runs at 2.3 GHz, and up to 4.6.',
                 tables, claims(*tables), DIFFERENCES)
