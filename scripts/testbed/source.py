# SPDX-License-Identifier: GPL-2.0-only
"""Debian's kernel source, unpacked in the cache and never written to."""

from pathlib import Path

from . import apt, host, targets

# What is built as modules for other kernels: KUnit, the files that patches/ changes, and the
# benchmark's peers.
PARTS = ("lib/kunit", "net/xfrm/xfrm_algo.c", "crypto", "arch/x86/crypto", "include/crypto",
         "lib/crypto")


def version(series: str = targets.SERIES, suite: str = apt.STABLE) -> str:
    """The current point release, in a form that is safe in the kernel's makefiles."""
    return apt.Archive(suite).show(f"linux-source-{series}").version.replace("~", "_")


def newest_series() -> str:
    """Of the newest kernel source that Debian serves."""
    package = apt.Archive(apt.NEWEST).show("linux-source").dependency(r"linux-source-[\d.]+")
    return package.removeprefix("linux-source-")


def _unpack(series: str, suite: str, directory: Path, members: tuple[str, ...]) -> None:
    name = f"linux-source-{series}"
    host.say(f"fetching {name} (150 MB, about half a minute)")
    with apt.Archive(suite).download([name]) as (file,):
        host.pipeline(
            'dpkg-deb --fsys-tarfile "$1" | tar -xO "./usr/src/$2.tar.xz" | xz -dc -T0 | '
            'tar -x --strip-components=1 -C "$3" "${@:4}"',
            file, name, directory, *(f"{name}/{member}" for member in members))


def tree(series: str = targets.SERIES, suite: str = apt.STABLE) -> Path:
    """The whole source of a series; by default, of the one that we build."""
    return host.cached(f"source-{version(series, suite)}",
                       lambda directory: _unpack(series, suite, directory, ()), mib=2500)


def part(series: str, suite: str) -> Path:
    """A source tree of any series with at least PARTS."""
    if series == targets.SERIES:
        return tree()
    return host.cached(f"source-{version(series, suite)}-{host.digest(*PARTS)}",
                       lambda directory: _unpack(series, suite, directory, PARTS))


def kselftest() -> Path:
    """The directory of kselftest_harness.h and kselftest/ktap_helpers.sh."""
    return tree() / "tools/testing/selftests"
