# SPDX-License-Identifier: GPL-2.0-only
"""The kernel's own x86 crypto drivers for User-Mode Linux, to be timed beside ours."""

import re
import shutil
from pathlib import Path

from . import apt, host, source
from .kernel import Kernel

# What newest_aes/Kbuild builds, as patterns in the kernel's tree
NEWEST_FILES = (
    "arch/x86/crypto/aes*", "crypto/adiantum.c", "crypto/hctr2.c", "crypto/scatterwalk.c",
    *(f"include/crypto/{name}.h" for name in
      ("aes*", "gcm", "gf128hash", "ghash", "nh", "scatterwalk")),
    *(f"lib/crypto/{name}" for name in
      ("aes.c", "fips-aes.h", "gf128hash.c", "nh.c", "poly1305-donna64.c")),
    *(f"lib/crypto/x86/{name}*" for name in ("aes", "gf128hash", "ghash", "nh", "polyval")))


def _own(kernel: Kernel) -> Path:
    """AES, AEGIS, ChaCha and Poly1305, from the guest kernel's own source."""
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


def _excerpt(path: Path, pattern: str) -> str:
    found = re.findall(pattern, path.read_text(), re.MULTILINE | re.DOTALL) if path.exists() else []
    if not found:
        raise host.Error(f"{path} has nothing like {pattern}")
    return "\n".join([*found, ""])


def _copy_walk(tree: Path, directory: Path) -> None:
    """Cut the scatterlist walk out of files whose other parts the guest's kernel has."""
    api = tree / "include/crypto/internal/skcipher.h"
    (directory / "walk.h").write_text(
        _excerpt(tree / "include/crypto/algapi.h", r"^struct scatter_walk \{.*?^\};")
        + _excerpt(api, r"^struct skcipher_walk \{.*?^\};|^int skcipher_walk_\w+\(.*?;"))
    walk = _excerpt(tree / "crypto/skcipher.c",
                    r"^enum \{\s+SKCIPHER_WALK.*\(skcipher_walk_aead_decrypt\);")
    # The test is for lskciphers, and needs the address of a variable that is private.
    (directory / "crypto/walk.c").write_text(
        "#include <crypto/scatterwalk.h>\n"
        + walk.replace("alg->co.base.cra_type != &crypto_skcipher_type", "false"))


def build_newest(kernel: Kernel, tree: Path, version: str, directory: Path) -> None:
    """Build aesni-intel.ko from another kernel's source, or leave the reason in "failed"."""
    shutil.copytree(host.HERE / "peers/include", directory / "include")
    shutil.copytree(host.HERE / "newest_aes", directory, dirs_exist_ok=True)
    for pattern in NEWEST_FILES:
        for path in tree.glob(pattern):
            copy = directory / path.relative_to(tree)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, copy)
    try:
        _copy_walk(tree, directory)
        kernel.build_support(directory, f"CFLAGS_main.o=-DSOURCE_VERSION='\"{version}\"'")
    except host.Error as error:
        (directory / "failed").write_text(f"{error}\n")


def _newest(kernel: Kernel) -> Path:
    series = source.newest_series()
    version = source.version(series, apt.NEWEST)

    def build(directory: Path) -> None:
        tree = source.part(series, apt.NEWEST)
        host.say(f"building the AES drivers of Linux {series} for uml (seconds)")
        build_newest(kernel, tree, version.partition("-")[0], directory)

    key = host.digest(*(host.digest_tree(host.HERE / name) for name in ("peers", "newest_aes")),
                      Path(__file__).read_bytes())
    return host.cached(f"peers-{source.version()}-{version}-{key}", build)


def newest_version(kernel: Kernel) -> str:
    """Of the source that a guest's aesni-intel comes from; empty if that is the guest's own."""
    if (_newest(kernel) / "failed").exists():
        return ""
    return source.version(source.newest_series(), apt.NEWEST).partition("-")[0]


def modules(kernel: Kernel, newest: bool) -> list[Path]:
    """If newest, aesni-intel is from the newest source in Debian, and has HCTR2 and Adiantum.

    That module has its source's version as its own. No test needs it, so a source that no
    longer builds must not stop the guest: it gets its own kernel's module, which has no version.
    """
    found = {path.name: path for path in _own(kernel).glob("*.ko")}
    if newest:
        directory = _newest(kernel)
        if (directory / "failed").exists():
            host.say(f"the newest kernel's AES does not build (see {directory}/failed); "
                     f"using that of Linux {kernel.release}")
        else:
            found["aesni-intel.ko"] = directory / "aesni-intel.ko"
    return list(found.values())
