# SPDX-License-Identifier: GPL-2.0-only
"""A kernel that modules can be built for, wherever it came from."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from . import host

# The compiler reaches the directory that is being built by this path, whichever it is. The
# commands are then the same in every checkout, and ccache can share their results.
ALIAS = "/proc/self/fd/9"


@dataclass(frozen=True)
class Kernel:
    release: str
    image: Path
    # What an out-of-tree build passes to make -C.
    kdir: Path
    # Its own modules, as under /lib/modules/RELEASE.
    modules: Path
    # The command that runs make with this kernel's toolchain.
    make: tuple[str, ...]

    @property
    def series(self) -> str:
        return ".".join(self.release.split(".")[:2])

    def build_modules(self, directory: Path, *args: str,
                      goals: Sequence[str] = ("modules",)) -> tuple[int, str]:
        """Build the modules in directory; return make's status and what it printed."""
        host.need("ccache")
        # ccache takes the compiler's list of headers, which spares it a preprocessor run for
        # each new file. That list leaves out those found through -idirafter.
        ccache = (f"CCACHE_DIR={host.CACHE / 'ccache'}", "CCACHE_DEPEND=1",
                  f"CCACHE_NAMESPACE={host.digest_tree(host.CHECKOUT / 'core/compat')}")
        with host.lock(self.kdir, shared=True):
            status, output = host.attempt([
                "env", *ccache,
                "sh", "-c", 'PATH=/usr/lib/ccache:$PATH; exec "$@" 9<"$0"', directory,
                *self.make, "-s", f"-j{host.JOBS}", "-C", self.kdir, f"M={ALIAS}", *args, *goals])
        return status, output.replace(ALIAS, str(directory))

    def build_support(self, directory: Path, *args: str) -> None:
        """Build modules that are not the project's, and keep only what others link to."""
        status, output = self.build_modules(directory, *args)
        if status:
            raise host.Error(f"cannot build {directory.name}:\n{output.rstrip()}")
        for path in directory.rglob("*.o"):
            path.unlink()
