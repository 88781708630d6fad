# SPDX-License-Identifier: GPL-2.0-only
"""Parts of the kernel's source that a target lacks, built as out-of-tree modules."""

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


def peers(kernel: Kernel) -> Path:
    """The kernel's own x86 crypto drivers for User-Mode Linux, to be timed beside ours."""
    def build(directory: Path) -> None:
        tree = source.tree()
        host.say("building the kernel's x86 crypto drivers for uml (seconds)")
        shutil.copytree(host.HERE / "peers", directory, dirs_exist_ok=True)
        for pattern in ("aes*", "aegis128*", "chacha*", "poly1305*"):
            for path in tree.glob(f"arch/x86/crypto/{pattern}"):
                shutil.copy(path, directory)
        shutil.copy(tree / "crypto/simd.c", directory)
        # User-Mode Linux does not know the CPU's model.
        glue = directory / "poly1305_glue.c"
        glue.write_text(glue.read_text().replace("boot_cpu_data.x86_vfm != INTEL_SKYLAKE_X", "1"))
        kernel.build_support(directory)

    return host.cached(f"peers-{source.version()}-{host.digest_tree(host.HERE / 'peers')}", build)
