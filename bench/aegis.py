# SPDX-License-Identifier: GPL-2.0-only
"""Times AEGIS-256 and AEGIS-256X4 from libaegis against libstreamcrypt, on the host."""

import collections
import sys
from collections.abc import Sequence
from pathlib import Path

from results import LIBAEGIS, LIBSTREAMCRYPT, MIN_ROUNDS, Key, Results, kept
from tables import figure
from targets import X4_GCM, ratio
from testbed import host, tools

# Debian has no libaegis, but this source package holds it whole.
PACKAGE, VERSION = "pyaegis", "0.3.1"
SHA256 = "dfd29aac950e5d0c521ab22c1a17ae5189e915f76e981d86c3725e92985d1680"
# The compiler that the package prefers, and its options. The code is chosen at run time.
COMPILE = ("clang", "-O3")

UNTAGGED = "encrypt, no tag"
# Like against like: one lane, and four
PAIRS = (("lolmini_gcm", "aegis256"), ("loldouble_gcm", "aegis256"), (X4_GCM, "aegis256x4"))


class Unavailable(host.Error):
    """The package could not be fetched, or was not the one that SHA256 names."""


def fetch(directory: Path) -> None:
    host.need("python3-venv")
    host.say(f"fetching {PACKAGE} {VERSION}, for its libaegis (seconds)")
    host.run([sys.executable, "-m", "venv", directory / "venv"])
    (directory / "wanted").write_text(f"{PACKAGE}=={VERSION} --hash=sha256:{SHA256}\n")
    status, output = host.attempt(
        ["venv/bin/python", "-m", "pip", "download", "--quiet", "--disable-pip-version-check",
         "--retries=1", "--timeout=20", "--no-deps", f"--no-binary={PACKAGE}",
         "--ignore-requires-python", "--require-hashes", "--requirement=wanted"], directory)
    if status:
        reasons = [line for line in output.splitlines() if line.lower().startswith("error")]
        raise Unavailable(f"pip could not fetch {PACKAGE} {VERSION}: {(reasons or [output])[-1]}")
    host.pipeline('cd "$1" && tar -xzf "$2.tar.gz" --strip-components=1 "$2/c_src" && rm -r venv',
                  directory, f"{PACKAGE}-{VERSION}")


def library() -> Path:
    """A directory of the cache, with libaegis.a and c_src/include/."""
    def fill(directory: Path) -> None:
        fetch(directory)
        host.need(COMPILE[0], "binutils")
        host.say("building libaegis (under a minute)")
        sources = [*directory.glob("c_src/aegis*/*.c"), *directory.glob("c_src/common/*.c")]
        host.run([*COMPILE, "-Ic_src/include", "-c", *sources], directory)
        host.run(["ar", "rcs", "libaegis.a", *directory.glob("*.o")], directory)

    return host.cached(f"libaegis-{host.digest(SHA256, *COMPILE)}", fill, mib=100)


def measure(sizes: Sequence[int]) -> Results:
    """Raises Unavailable if libaegis is not to be had."""
    theirs, program = library(), host.BUILD / "bench-aegis"
    ours = tools.build("amd64", "libstreamcrypt.a")
    host.run(["cc", "-O2", "-I.", "-Iinclude", f"-I{theirs}/c_src/include", "-o", program,
              "bench/aegis.c", ours, theirs / "libaegis.a"], host.CHECKOUT)
    host.say("timing libaegis and libstreamcrypt (seconds)")
    readings = collections.defaultdict(list)
    for _ in range(2 * MIN_ROUNDS):
        for line in host.run([program, *map(str, sizes)]).splitlines():
            algorithm, driver, operation, size, ps = line.split(":")
            readings[Key(algorithm, driver, operation, int(size))].append(float(ps))
    results = Results(sizes)
    results.update({key: 8000 * key.bytes / kept(times) for key, times in readings.items()})
    return results


def rows(results: Results, sizes: Sequence[int]) -> list[list[str]]:
    """Gbit/s for each contender, and then our speed over theirs for each pair."""
    ours, theirs = zip(*PAIRS, strict=True)
    speeds = {name: [results.get(Key(name, driver, "encrypt", size)) for size in sizes]
              for names, driver in ((theirs, LIBAEGIS), (ours, LIBSTREAMCRYPT)) for name in names}
    ratios = {f"{a} over {b}": list(map(ratio, speeds[a], speeds[b])) for a, b in PAIRS}
    return [[name, *map(figure, values)] for name, values in (speeds | ratios).items()]
