# SPDX-License-Identifier: GPL-2.0-only
"""The kernels that we build from source, with the project's patches.

All checkouts share one object directory per kernel, so a new patch or option costs an
incremental build. Guests boot a snapshot of the result, which a later build cannot disturb.
"""

import re
import shutil
from pathlib import Path

from . import host, source
from .kernel import Kernel
from .targets import CLANG, Target


def _configure(make: host.Command, objects: Path, config: str) -> None:
    wanted = objects / "wanted.config"
    wanted.write_text(config)
    host.run([*make, f"KCONFIG_ALLCONFIG={wanted}", "allnoconfig"])
    got = (objects / ".config").read_text().splitlines()
    if dropped := [line for line in config.splitlines()
                   if line.startswith("CONFIG_") and line not in got]:
        raise host.Error(f"the kernel's configuration dropped {', '.join(dropped)}")


def _patch(tree: Path, objects: Path, patches: list[Path]) -> None:
    """Patch copies in the object directory, where make looks before the source tree."""
    record = objects / "patched-files"
    for name in record.read_text().split() if record.exists() else []:
        (objects / name).unlink(missing_ok=True)
    names = {name for patch in patches
             for name in re.findall(r"^\+\+\+ b/(\S+)", patch.read_text(), re.MULTILINE)}
    record.write_text("\n".join(names))
    for name in names:
        if not name.endswith(".c") or not (tree / name).exists():
            raise host.Error(f"patches may change only existing C files, and {name} is not one")
        (objects / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(tree / name, objects / name)
    for patch in patches:
        host.run(["patch", "-p1", "--batch", "--no-backup-if-mismatch", "-i", patch], objects)


def _snapshot(objects: Path, image: str, snapshot: Path) -> None:
    shutil.copy(objects / image, snapshot / "vmlinuz")
    for name in (objects / "modules.order").read_text().split():
        module = Path(name).with_suffix(".ko")
        copy = snapshot / "modules/kernel" / module
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(objects / module, copy)
    for name in ("modules.order", "modules.builtin", "modules.builtin.modinfo"):
        shutil.copy(objects / name, snapshot / "modules")


def get(target: Target) -> Kernel:
    """Build a target's kernel if it is stale; for one that never boots, just its headers."""
    host.need("make", "gcc", "libc6-dev", "bc", "bison", "flex", "libelf-dev", "patch", "perl",
              *([CLANG] if f"CC={CLANG}" in target.make else []),
              *([target.gcc] if target.arch == "arm64" else []))
    objects = host.CACHE / f"{target.config}-{source.version()}"
    config = "".join((host.HERE / f"config/{name}.config").read_text()
                     for name in ("common", target.config))
    patches = sorted(host.CHECKOUT.glob("patches/*.patch"))

    def build(snapshot: Path) -> None:
        tree = source.tree()
        make = ["make", "-s", f"-j{host.JOBS}", "-C", str(tree), f"O={objects}", *target.make]
        with host.lock(objects):
            cost = ("about a minute" if (objects / "Module.symvers").exists() or not target.machine
                    else "5 to 15 minutes on two cores, once")
            host.say(f"building the {target.name} kernel ({cost})")
            objects.mkdir(exist_ok=True)
            _configure(make, objects, config)
            if not target.machine:
                host.run([*make, "modules_prepare"])
                return
            _patch(tree, objects, patches)
            image = "linux" if target.machine == "uml" else "arch/x86/boot/bzImage"
            host.run([*make, Path(image).name, "modules"])
            _snapshot(objects, image, snapshot)

    key = host.digest(config, *target.make, *(patch.read_bytes() for patch in patches))
    snapshot = host.cached(f"{objects.name}-{key}", build)
    release = (objects / "include/config/kernel.release").read_text().strip()
    # Without a vmlinux there are no symbols to resolve against.
    unlinked = () if target.machine else ("KBUILD_MODPOST_WARN=1",)
    return Kernel(release, snapshot / "vmlinuz", objects, snapshot / "modules",
                  ("make", *target.make, *unlinked))
