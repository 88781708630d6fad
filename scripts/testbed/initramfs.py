# SPDX-License-Identifier: GPL-2.0-only
"""A guest's first root: busybox, guest/init, and the modules that reach the host's files."""

import stat
from collections.abc import Mapping, Sequence
from pathlib import Path

from . import host, userland
from .system import System


def _cpio(entries: Mapping[str, tuple[int, bytes]]) -> bytes:
    """An archive in the "newc" format, from each name's mode and contents."""
    archive = bytearray()
    for inode, (name, (mode, data)) in enumerate({**entries, "TRAILER!!!": (0, b"")}.items(), 1):
        fields = (inode, mode, 0, 0, 1, 0, len(data), 0, 0, 0, 0, len(name) + 1, 0)
        header = "070701" + "".join(f"{field:08x}" for field in fields) + name + "\0"
        for part in (header.encode(), data):
            archive += part
            archive += bytes(-len(archive) % 4)
    return bytes(archive)


def _load_order(system: System, names: Sequence[str]) -> list[Path]:
    """The files of those modules that are not built in, dependencies first."""
    base = system.root / "usr/lib/modules" / system.kernel.release
    order: list[str] = []
    for line in (base / "modules.dep").read_text().splitlines():
        chain = line.replace(":", "").split()
        if Path(chain[0]).stem in names:
            order += reversed(chain)
    return [base / name for name in dict.fromkeys(order)]


def write(path: Path, system: System, modules: Sequence[str], scripts: Mapping[str, str]) -> None:
    files = {
        "busybox": (userland.debian(system.target.arch) / "bin/busybox").read_bytes(),
        "init": (host.HERE / "guest/init").read_bytes(),
        "supervise": (host.HERE / "guest/supervise").read_bytes(),
        **{name: text.encode(errors="surrogateescape") for name, text in scripts.items()},
    }
    for index, module in enumerate(_load_order(system, modules)):
        files[f"{index:02}-{module.name}"] = module.read_bytes()
    path.write_bytes(_cpio({name: (stat.S_IFREG | 0o755, data) for name, data in files.items()}))
