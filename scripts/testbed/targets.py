# SPDX-License-Identifier: GPL-2.0-only
"""The kernels and machines that the project is tested on."""

from dataclasses import dataclass
from typing import Literal

from . import apt, families, host

SERIES = "6.12"
CLANG = "clang-19"
# The GNU names of the architectures that take a cross compiler
TRIPLETS = {"arm64": "aarch64-linux-gnu", "armhf": "arm-linux-gnueabihf", "i386": "i686-linux-gnu",
            "s390x": "s390x-linux-gnu"}


@dataclass(frozen=True)
class Target:
    name: str
    summary: str
    # None for a target that is compiled but never booted.
    machine: Literal["uml", "qemu", "bochs"] | None = "qemu"
    arch: Literal["amd64", "arm64", "armhf", "i386", "s390x"] = "amd64"
    suite: str = apt.STABLE
    # A stock kernel: what follows "linux-image-" in the name of Debian's metapackage.
    stock: str = ""
    # Take the series' oldest point release in the archive, not its current one.
    early: bool = False
    # A kernel built from source: its fragment under config/, and its arguments to make.
    config: str = ""
    make: tuple[str, ...] = ()
    cpus: int = 1
    # Whether the kselftests run here, or only KUnit
    selftests: bool = True
    # For a target on which CI has no time to repeat every test, its short pass: the tests,
    # and of KUnit's, the cases.
    short_tests: tuple[str, ...] = ()
    short_cases: tuple[str, ...] = ()

    @property
    def gcc(self) -> str:
        """The package of Debian 12's compiler for it."""
        return f"gcc-12-{TRIPLETS[self.arch]}" if self.arch in TRIPLETS else "gcc-12"

    @property
    def archive(self) -> apt.Archive:
        return apt.Archive(self.suite, self.arch)


# The modules that put each family's drivers through the KUnit template
FAMILIES = (*(f"{family.name}_kunit" for family in families.ALL), "hbsh_kunit")

TARGETS = {target.name: target for target in (
    Target("uml", f"Linux {SERIES} as User-Mode Linux, at the host CPU's speed",
           machine="uml", config="uml", make=("ARCH=um",)),
    Target("x86_64", f"Debian's {SERIES}", stock=f"{SERIES}-amd64"),
    Target("arm64", f"Debian's {SERIES}", arch="arm64", stock=f"{SERIES}-arm64"),
    Target("x86_64-6.1", "Debian's 6.1", stock="amd64"),
    Target("arm64-6.1", "Debian's 6.1", arch="arm64", stock="arm64",
           short_tests=(*FAMILIES, "vector_registers")),
    Target("x86_64-latest", f"the newest kernel in {apt.NEWEST}-backports",
           suite=apt.NEWEST, stock="amd64"),
    Target("x86_64-rt", f"Debian's {SERIES} with PREEMPT_RT, two CPUs",
           stock=f"{SERIES}-rt-amd64", cpus=2,
           short_tests=(*FAMILIES, "ticket_kunit", "af_alg_skcipher", "vector_registers")),
    Target("debug", f"{SERIES} by Clang with kCFI, KASAN, UBSAN, lockdep and kmemleak, two CPUs",
           config="debug", make=("ARCH=x86_64", f"CC={CLANG}"), cpus=2,
           short_tests=(*FAMILIES, "batch_kunit", "ticket_kunit", "af_alg_refusals",
                        "af_alg_stress", "dm_crypt", "dm_hbsh", "failed_load")),
    Target("bochs", f"Debian's {SERIES} on an emulated Ice Lake, with VAES and AVX-512",
           machine="bochs", stock=f"{SERIES}-amd64",
           short_tests=(*FAMILIES, "vector_registers"), short_cases=("known_answers",)),
    Target("i386", "KUnit only: Debian's 6.1 for 686-pae, with highmem", arch="i386",
           stock="686-pae", selftests=False,
           short_tests=FAMILIES),
    Target("x86_64-6.1-early", "build only: the oldest 6.1 headers that Debian still serves",
           machine=None, stock="amd64", early=True),
    Target("arm64-latest", f"build only: the newest headers in {apt.NEWEST}-backports",
           machine=None, arch="arm64", suite=apt.NEWEST, stock="arm64"),
    Target("armhf", f"build only: Debian's {SERIES} headers for 32-bit Arm",
           machine=None, arch="armhf", stock=f"{SERIES}-armmp"),
    Target("s390x", "build only: Debian's 6.1 headers for big-endian IBM Z",
           machine=None, arch="s390x", stock="s390x"),
    Target("arm64-clang", f"build only: {SERIES} by Clang with kCFI",
           machine=None, arch="arm64", config="arm64-clang",
           make=("ARCH=arm64", f"CC={CLANG}", "CROSS_COMPILE=aarch64-linux-gnu-")),
)}


def find(name: str) -> Target:
    if name not in TARGETS:
        raise host.Error(f"there is no target {name}; choose from {', '.join(TARGETS)}")
    return TARGETS[name]
