# SPDX-License-Identifier: GPL-2.0-only
"""Brings together all that a guest boots: kernel, modules and programs."""

import os
import platform
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from . import custom, host, modules, peers, stock, support, targets, tools, userland
from .kernel import Kernel
from .targets import Target


@dataclass(frozen=True)
class System:
    target: Target
    kernel: Kernel
    # Holds src/, where the modules are built, and root/, the top layer of the guest's root.
    directory: Path

    @property
    def root(self) -> Path:
        return self.directory / "root"


def kernel(target: Target, bootable: bool = True) -> Kernel:
    """Fetch or build a target's kernel."""
    if platform.machine() != "x86_64":
        raise host.Error("the guests need an x86-64 host")
    for path in (host.CHECKOUT, host.CACHE):
        if found := re.search(r"[^\w/.+@-]", str(path)):
            raise host.Error(f"the kernel cannot build under a path with {found[0]!r}: {path}")
    if target.stock:
        return stock.get(target, bootable and target.machine is not None)
    return custom.get(target)


def test_make_args(target: Target, built: Kernel) -> list[str]:
    """The arguments to make that add the test, benchmark and sample modules."""
    kunit = support.kunit_make_args(support.kunit(built, target.suite)) if target.stock else []
    return [*modules.TEST_OPTIONS, *kunit]


def _install(system: System, files: dict[str, Path]) -> None:
    """Make the root layer hold exactly these files, and index its modules."""
    record = system.directory / "installed"
    old = set(record.read_text().splitlines()) if record.exists() else set()
    new = {f"{path.stat().st_mtime_ns} {name}" for name, path in files.items()}
    if old == new:
        return
    record.unlink(missing_ok=True)
    if not old:
        shutil.rmtree(system.root, ignore_errors=True)
    for entry in old - new:
        (system.root / entry.split(" ", 1)[1]).unlink(missing_ok=True)
    for entry in new - old:
        name = entry.split(" ", 1)[1]
        (system.root / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(files[name], system.root / name)
    # kmod looks in /lib or in /usr/lib, depending on its version.
    links = {"lib": Path("usr/lib"),
             f"usr/lib/modules/{system.kernel.release}/build": system.kernel.kdir}
    for name, destination in links.items():
        if not os.path.lexists(system.root / name):
            (system.root / name).symlink_to(destination)
    host.need("kmod")
    host.run(["depmod", "-b", system.root, system.kernel.release])
    record.write_text("\n".join(sorted(new)))


def prepare(name: str, tests: bool = True) -> System:
    """Build whatever is stale for a target.

    Without tests there are only the product's modules, and a stock kernel needs no source.
    """
    target = targets.find(name)
    built = kernel(target)
    # Targets that boot the same kernel share their modules.
    first = next(other.name for other in targets.TARGETS.values() if
                 (other.suite, other.stock, other.early, other.config)
                 == (target.suite, target.stock, target.early, target.config))
    system = System(target, built, host.BUILD / (first if tests else f"{first}-no-tests"))
    args = test_make_args(target, built) if tests else []

    with host.lock(system.directory):
        extra = modules.build(built, system.directory / "src", args)
        if not target.machine:
            return system
        if tests and target.stock:
            extra += support.kunit(built, target.suite).glob("*.ko")
        if target.machine == "uml":
            extra += peers.modules(built, newest=tests)
        base = f"usr/lib/modules/{built.release}"
        files = {f"{base}/{path.relative_to(built.modules)}": path
                 for path in built.modules.rglob("*") if path.is_file()}
        files |= {f"{base}/updates/{path.name}": path for path in extra}
        if target.selftests:
            files["usr/local/bin/streamcrypt"] = tools.build(target.arch)
        if tests and target.selftests:
            files |= userland.test_programs(target)
        _install(system, files)
    return system


def extra_modules(system: System, sources: Path, *args: str) -> Path:
    """Build a test's own modules, from a directory with a Kbuild; return where they are.

    A guest sees the result at the same path, for insmod. The modules can use KUnit, and the
    project's headers and exported symbols. args go to make.
    """
    ours = system.directory / "src"
    directory = system.directory / "extra" / f"{sources.name}-{host.digest(str(sources), *args)}"
    symbols = [ours / "Module.symvers"]
    kunit = []
    if system.target.stock:
        built = support.kunit(system.kernel, system.target.suite)
        kunit = support.kunit_make_args(built)
        symbols.append(built / "Module.symvers")
    with host.lock(directory), host.lock(system.directory, shared=True):
        shutil.copytree(sources, directory, dirs_exist_ok=True)
        system.kernel.build_support(
            directory, *kunit, f"KCPPFLAGS=-I{ours} -I{ours}/include",
            f"KBUILD_EXTRA_SYMBOLS={' '.join(map(str, symbols))}", *args)
    return directory
