# SPDX-License-Identifier: GPL-2.0-only
"""KUnit for a target that lacks it, built as an out-of-tree module."""

import re
import shutil
from pathlib import Path

from . import host, source
from .kernel import Kernel


def kunit_make_args(kunit_directory: Path) -> list[str]:
    """What a module needs to build against kunit()."""
    # NOSTDINC_FLAGS is the only variable that comes before the kernel's include path.
    return [f"NOSTDINC_FLAGS=-nostdinc -I{kunit_directory}/include",
            f"KBUILD_EXTRA_SYMBOLS={kunit_directory}/Module.symvers"]


def kunit(kernel: Kernel, suite: str) -> Path:
    """KUnit, of the kernel's own version, for a stock kernel that has it switched off."""
    def build(directory: Path) -> None:
        tree = source.part(kernel.series, suite)
        host.say(f"building KUnit for {kernel.release} (seconds)")
        shutil.copytree(host.HERE / "kunit", directory, dirs_exist_ok=True)
        for path in tree.glob("lib/kunit/*.[ch]"):
            # This kernel's struct task_struct and struct module have no fields for KUnit.
            text = path.read_text().replace("current->kunit_test", "kunit_oot_current")
            for hook, body in (("init", "kunit_oot_run(mod);"), ("exit", "")):
                text = re.sub(rf"^(static void kunit_module_{hook}\(.*?\)\n).*?^}}",
                              rf"\1{{ {body} }}", text, flags=re.MULTILINE | re.DOTALL)
            (directory / path.name).write_text(text)
        kernel.build_support(directory, kunit_make_args(directory)[0])

    return host.cached(f"kunit-{kernel.release}-{host.digest_tree(host.HERE / 'kunit')}", build)
