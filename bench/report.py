# SPDX-License-Identifier: GPL-2.0-only
"""The benchmark's report, in Markdown."""

import re
from typing import NamedTuple

import targets
from results import (
    CTR,
    GCM,
    HBSH,
    IPSEC_MB,
    PEERS,
    VARIANT_SIZE,
    VARIANTS,
    XTS,
    Key,
    Results,
    label,
    rivals,
)
from tables import figure, table

MAX_REQUEST_SIZE = 384
LEADING = (targets.X4, targets.X4_GCM, HBSH, "loldouble", "loldouble_gcm")

# How the names of drivers end, ours and the kernel's, for each set of x86 instructions
INSTRUCTIONS = {"C": "-generic[)]*$", "AES-NI": "-aesni(-avx)?$", "AVX2": "-avx2$",
                "AVX-512": "-avx512$"}


class Facts(NamedTuple):
    """What measure.py learns besides speeds."""

    request: int
    ghz: float
    sections: dict[str, dict[str, tuple[float, str]]]
    aeads: list[str]
    kernel: str
    # The version of the peers' source; empty if they are the running kernel's own.
    aes: str

    @property
    def peers(self) -> str:
        return f"AES is that of Linux {self.aes or self.kernel}"


def cycles_per_byte(results: Results, long: Key, short: int, ghz: float) -> list[str]:
    """Over the long message, and over the bytes by which it exceeds the short one.

    The second leaves out what each message costs once. It is withheld if the long message was
    the quicker, as it can be where a driver treats the two lengths differently.
    """
    spent = [8 * ghz * key.bytes / results[key] for key in (long, long._replace(bytes=short))]
    extra = (spent[0] - spent[1]) / (long.bytes - short)
    return [f"{spent[0] / long.bytes:.3f}", f"{extra:.3f}" if extra > 0 else "-"]


def cycles(results: Results, rows: list[tuple[str, str, str]], ghz: float) -> None:
    long = results.sizes[-1]
    # Between closer sizes, the difference would be mostly noise.
    short = max((size for size in results.sizes if 2 * size <= long), default=0)
    if not short:
        return
    print(f"Cycles per byte, at a measured clock of {ghz:.2f} GHz\n")
    table(["algorithm", f"at {long} bytes", f"each byte after {short}"],
          ([label(row[0], row[2]), *cycles_per_byte(results, Key(*row, long), short, ghz)]
           for row in rows if row[1] != IPSEC_MB
           and all(Key(*row, size) in results for size in (short, long))), 1)


def variants(results: Results, names: list[str]) -> None:
    rows = [[name, *(cell for found in worst if found for cell in (
                figure(found[0]), f"{found[1].operation} {found[1].driver.rpartition('-')[2]}"))]
            for name in names
            if all(worst := [targets.slowest_variant(results, words, name)
                             for words in VARIANTS.values()])]
    if rows:
        print(f"Other requests' speed over the plain one's at {VARIANT_SIZE} bytes, for the "
              "direction and driver that lose most\n")
        table(["algorithm", *(cell for words in VARIANTS.values() for cell in (words, "in"))],
              rows, 1)


def headline(results: Results, facts: Facts, names: list[str]) -> None:
    print("One message at a time: our fastest driver's speed over the peer's\n")
    table(["algorithm", "against", *results.sizes],
          ([name, peer, *(figure(targets.ratio(results.fastest(name, size),
                                               results.fastest(peer, size)))
                          for size in results.sizes)]
           for name in dict.fromkeys((*LEADING, *names)) if name in names and name not in PEERS
           for peer in rivals(name, name in facts.aeads)), 2)


def by_instructions(results: Results, name: str, size: int) -> list[str]:
    """The speed of an algorithm's best driver for each of INSTRUCTIONS."""
    return [figure(max((speed for key, speed in results.items() if re.search(ending, key.driver)
                        and (key.algorithm, *key[2:]) == (name, "encrypt", size)), default=None))
            for ending in INSTRUCTIONS.values()]


def instruction_sets(results: Results, names: list[str]) -> None:
    size = results.sizes[-1]
    print(f"Gbit/s at {size} bytes, by instruction set\n")
    table(["algorithm", *INSTRUCTIONS],
          ([name, *by_instructions(results, name, size)]
           for name in names if name not in PEERS or name in (CTR, XTS, GCM)), 1)


def speeds(results: Results, facts: Facts) -> None:
    sizes = results.sizes
    names = sorted({key.algorithm for key in results}, key=lambda name: (name not in PEERS, name))
    # The others take one length only, or whole blocks.
    streams = [name for name in names if results.fastest(name, sizes[-1])
               and not name.startswith(("ecb(", "twinkle512", "twinkle1024", "twinkle_pa"))]
    headline(results, facts, streams)

    rows = [(name, results.best_driver(name), "encrypt") for name in streams]
    rows += [(name, IPSEC_MB, "encrypt") for name in streams
             if Key(name, IPSEC_MB, "encrypt", sizes[0]) in results]
    rows += [(name, results.best_driver(name, "batch"), "batch") for name in streams
             if results.fastest(name, sizes[0], "batch")]
    print("Gbit/s by bytes per message, for the driver that is fastest on the longest\n")
    table(["algorithm", "driver", *sizes],
          ([label(name, operation), driver,
            *(figure(results.get(Key(name, driver, operation, size))) for size in sizes)]
           for name, driver, operation in rows), 2)
    instruction_sets(results, streams)
    cycles(results, rows, facts.ghz)
    variants(results, streams)

    shortest = [min((key for key in results if key.algorithm == name),
                    key=lambda key: (key.operation != "encrypt", key.bytes, -results[key]))
                for name in names if name not in streams]
    shortest += [key for key in sorted(results) if key.driver == "library"]
    if shortest:
        print("Nanoseconds for one line, pointer or block\n")
        table(["algorithm", "driver", "operation", "bytes", "ns"],
              ([*key, f"{8 * key.bytes / results[key]:.0f}"] for key in shortest), 3)


def sections(facts: Facts) -> int:
    """Returns the number that are too long."""
    limit = targets.MAX_SECTION_MICROS
    if not facts.sections:
        print("SIMD sections were not timed: that takes a vector driver, and the tests' build.\n")
        return 0
    print(f"The longest SIMD section, in microseconds; the limit is {limit}\n")
    rows = [(family, text, *found[how]) for family, found in sorted(facts.sections.items())
            for how, text in (("flat", "flat"), ("bytewise", "one-byte segments")) if how in found]
    table(["family", "text", "driver", "longest", ""],
          ([family, text, driver, figure(micros), "MISSED" if micros > limit else "met"]
           for family, text, micros, driver in rows), 3)
    return sum(micros > limit for _, _, micros, _ in rows)


def report(results: Results, facts: Facts) -> int:
    """Returns the number of targets missed."""
    print(f"Timed in Linux {facts.kernel}. {facts.peers}.\n")
    speeds(results, facts)
    too_long = sections(facts)

    checked = list(targets.check(results))
    run = [target for target in checked if target.ratio]
    missed = targets.show(run)
    print(f"Targets not run, for want of a driver or size: {len(checked) - len(run)}.")
    print(f"The largest request context has {facts.request} bytes; "
          f"the limit is {MAX_REQUEST_SIZE}.")
    return missed + too_long + (facts.request > MAX_REQUEST_SIZE)
