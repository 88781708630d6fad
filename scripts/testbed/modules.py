# SPDX-License-Identifier: GPL-2.0-only
"""Builds the project's modules, in a copy of the checkout so that targets do not collide."""

import contextlib
import filecmp
import fnmatch
import os
import re
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

from . import host
from .kernel import ALIAS, Kernel

TEST_OPTIONS = ("CONFIG_STREAMCRYPT_KUNIT_TEST=m", "CONFIG_STREAMCRYPT_BENCH=m",
                "CONFIG_STREAMCRYPT_SAMPLES=m")
# Debian's kernels ask for debugging information, which only slows the build here.
STRICT = f"KCFLAGS=-Werror -g0 -fmacro-prefix-map={ALIAS}/="

# Said of any other toolchain than Debian's, and of a kernel of which only the headers were built.
HARMLESS = re.compile(
    r"differs from the one used|Module\.symvers is missing|modpost: .*(undefined!|unresolved)")


def project_files() -> Iterator[Path]:
    """The checkout's files, relative to it, without those that .gitignore names."""
    patterns = [".git"] + [line.rstrip("/") for line in
                           (host.CHECKOUT / ".gitignore").read_text().splitlines()
                           if line and not line.startswith("#")]
    ignored = re.compile("|".join(
        fnmatch.translate(pattern if pattern.startswith("/") else f"*/{pattern}")
        for pattern in patterns))
    for parent, directories, files in os.walk(host.CHECKOUT):
        relative = Path(parent).relative_to(host.CHECKOUT)
        directories[:] = sorted(d for d in directories if not ignored.match(f"/{relative / d}"))
        yield from (relative / f for f in sorted(files) if not ignored.match(f"/{relative / f}"))


def mirror(copy: Path) -> bool:
    """Bring a copy of the sources up to date; return whether anything changed."""
    record = copy / ".mirrored"
    old = set(record.read_text().splitlines()) if record.exists() else set()
    new = {str(path) for path in project_files()
           if path.parts[0] not in ("docs", "selftests") and (host.CHECKOUT / path).is_file()}
    for name in old - new:
        (copy / name).unlink(missing_ok=True)
    stale = [name for name in new if not (copy / name).exists()
             or not filecmp.cmp(host.CHECKOUT / name, copy / name)]
    for name in stale:
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        (copy / name).unlink(missing_ok=True)
        shutil.copy(host.CHECKOUT / name, copy / name)
    record.write_text("\n".join(sorted(new)))
    return bool(stale) or old != new


def warnings(output: str) -> list[str]:
    return [line for line in output.splitlines()
            if re.search(r"\bwarning:", line, re.IGNORECASE) and not HARMLESS.search(line)]


def build(kernel: Kernel, copy: Path, args: Sequence[str]) -> list[Path]:
    """Build in copy whatever is stale, with warnings fatal; return the modules."""
    stamp = copy / ".built"
    key = host.digest(str(kernel), *args)
    if mirror(copy) or not stamp.exists() or stamp.read_text() != key:
        if not (copy / "Kbuild").exists():
            return []
        with contextlib.ExitStack() as stack:
            if not (copy / "modules.order").exists():
                host.say(f"building the modules for {kernel.release} (about a minute)")
                # Of two checkouts that start together, the second can use the first's work.
                stack.enter_context(host.lock(host.CACHE / f"first-build-{key}"))
            stamp.write_text("")
            status, output = kernel.build_modules(copy, STRICT, *args)
        if warnings(output):
            # objtool, modpost and the assembler only warn, and would not do so a second time.
            for path in (*copy.rglob("*.o"), *copy.glob("Module.symvers")):
                if path.suffix != ".o" or path.stat().st_mtime >= stamp.stat().st_mtime:
                    path.unlink()
        if status or warnings(output):
            raise host.Error(f"the modules do not build cleanly for {kernel.release}:\n"
                             + output.replace(f"{copy}/", "").rstrip())
        stamp.write_text(key)
    return [(copy / name.removeprefix(f"{ALIAS}/")).with_suffix(".ko")
            for name in (copy / "modules.order").read_text().splitlines()]
