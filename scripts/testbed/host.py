# SPDX-License-Identifier: GPL-2.0-only
"""The host: its directories, its programs and its packages."""

import argparse
import contextlib
import fcntl
import hashlib
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NoReturn

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parent.parent
BUILD = CHECKOUT / "build"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").resolve() / "streamcrypt"
_JOBS = os.environ.get("JOBS", "").strip() or str(len(os.sched_getaffinity(0)))
# 0 if the variable makes no sense, which main() reports.
JOBS = int(_JOBS) if re.fullmatch("[0-9]{1,4}", _JOBS) else 0
# What one step may take in the cache at its peak, unless it says otherwise
STEP_MIB = 700

Command = Sequence[str | Path]

# How to recognise a package without dpkg, where it is not a program of the same name.
PROBES = {
    "apt": "apt-get",
    "debian-archive-keyring": "/usr/share/keyrings/debian-archive-keyring.gpg",
    "gcc-12-aarch64-linux-gnu": "aarch64-linux-gnu-gcc-12",
    "gcc-12-arm-linux-gnueabihf": "arm-linux-gnueabihf-gcc-12",
    "gcc-12-i686-linux-gnu": "i686-linux-gnu-gcc-12",
    "gcc-12-s390x-linux-gnu": "s390x-linux-gnu-gcc-12",
    "gcc-12-powerpc-linux-gnu": "powerpc-linux-gnu-gcc-12",
    "isolinux": "/usr/lib/ISOLINUX/isolinux.bin",
    "kmod": "depmod",
    "libc6-dev": "/usr/include/stdio.h",
    "libc6-dev-arm64-cross": "/usr/aarch64-linux-gnu/include/stdio.h",
    "libc6-dev-powerpc-cross": "/usr/powerpc-linux-gnu/include/stdio.h",
    "libelf-dev": "/usr/include/libelf.h",
    "libssl-dev": "/usr/include/openssl/evp.h",
    "python3-venv": "python3",
    "qemu-system-arm": "qemu-system-aarch64",
    "qemu-system-x86": "qemu-system-x86_64",
    "qemu-user": "qemu-aarch64",
    "xz-utils": "xz",
}


class Error(Exception):
    """A failure that the user can act on, shown without a traceback."""


class Parser(argparse.ArgumentParser):
    """Reports a bad argument in one line, without the usage."""

    def error(self, message: str) -> NoReturn:
        say(message)
        sys.exit(2)


def seconds(text: str) -> float:
    """The type of an argument that is a length of time."""
    with contextlib.suppress(ValueError):
        if 0 <= float(text) < float("inf"):
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds")


def count(text: str) -> int:
    """The type of an argument that is a number of things."""
    if not re.fullmatch("0*[1-9][0-9]{0,8}", text.strip()):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def say(message: str) -> None:
    sys.stderr.write(f"streamcrypt: {message}\n")
    sys.stderr.flush()


def explain(error: Error | OSError) -> str:
    if isinstance(error, OSError) and error.filename:
        in_cache = str(error.filename).startswith(str(CACHE.parent))
        return f"{error.filename}: {error.strerror}" + "; XDG_CACHE_HOME moves the cache" * in_cache
    return str(error)


def main(function: Callable[[], int], failure: int = 1) -> NoReturn:
    """Run a script's main function and exit with its status."""
    try:
        if not JOBS:
            raise Error(f"JOBS must be a whole number above 0, not {_JOBS!r}")
        _sweep()
        sys.exit(function())
    except BrokenPipeError:
        # As if by the signal, and without Python's second try to flush the output
        os._exit(128 + signal.SIGPIPE)
    except (Error, OSError) as error:
        say(explain(error))
        sys.exit(failure)
    except KeyboardInterrupt:
        sys.exit(130)


def environment(extra: Mapping[str, str] | None = None) -> dict[str, str]:
    """Our environment, without what a calling make would force on the kernel's."""
    hidden = ("MAKEFLAGS", "MFLAGS", "MAKELEVEL", "MAKEOVERRIDES", "ARCH", "CROSS_COMPILE")
    env = {name: value for name, value in os.environ.items() if name not in hidden}
    env["PATH"] = env.get("PATH", os.defpath) + ":/usr/sbin:/sbin"
    return {**env, "LC_ALL": "C.UTF-8", **(extra or {})}


def attempt(command: Command, cwd: Path | None = None) -> tuple[int, str]:
    """Run a program; return its status and all that it printed."""
    try:
        done = subprocess.run(
            command, cwd=cwd, env=environment(), check=False, text=True, errors="replace",
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    except FileNotFoundError as error:
        raise Error(f"{command[0]} is not installed") from error
    return done.returncode, done.stdout


def run(command: Command, cwd: Path | None = None) -> str:
    """Run a program that has to succeed; return all that it printed."""
    status, output = attempt(command, cwd)
    if status:
        raise Error(f"{shlex.join(map(str, command))} failed:\n{output.rstrip()}")
    return output


def pipeline(script: str, *args: str | Path) -> str:
    """Like run(), for a shell pipeline that takes args as $1, $2 and so on."""
    return run(["bash", "-o", "pipefail", "-c", script, "pipeline", *args])


def digest(*parts: str | bytes) -> str:
    """A short name for the inputs of something cached."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


def digest_tree(directory: Path) -> str:
    return digest(*(path.read_bytes() for path in sorted(directory.rglob("*")) if path.is_file()))


def _lock_file(path: Path) -> Path:
    return path.with_name(f".{path.name}.lock")


@contextlib.contextmanager
def lock(path: Path, shared: bool = False) -> Iterator[None]:
    """Guard path against other threads, processes and checkouts."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with open(_lock_file(path), "w") as file:
        fcntl.flock(file, fcntl.LOCK_SH if shared else fcntl.LOCK_EX)
        yield


def need_room(directory: Path, mib: int) -> None:
    """Refuse at once what would fail, or stall, half way."""
    if (free := shutil.disk_usage(directory).free >> 20) < mib:
        variable = "XDG_CACHE_HOME" if directory == CACHE else "TMPDIR"
        raise Error(f"{directory} has {free} MiB free, and the next step needs {mib}: "
                    f"make room, or set {variable}")


@contextlib.contextmanager
def partial(path: Path, mib: int = STEP_MIB) -> Iterator[Path]:
    """An empty directory in which to work on path, whose lock the caller holds."""
    directory = path.with_name(path.name + ".partial")
    shutil.rmtree(directory, ignore_errors=True)
    need_room(CACHE, mib)
    directory.mkdir()
    try:
        yield directory
    finally:
        shutil.rmtree(directory, ignore_errors=True)


def _sweep() -> None:
    """Remove what killed processes left in the cache. A live one holds its work's lock."""
    for directory in CACHE.glob("*.partial"):
        with contextlib.suppress(OSError), open(_lock_file(directory.with_suffix(""))) as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            shutil.rmtree(directory)


def cached(name: str, fill: Callable[[Path], object], mib: int = STEP_MIB) -> Path:
    """A directory of the cache, made by fill() on first use. It appears whole or not at all."""
    path = CACHE / name
    if not path.exists():
        with lock(path):
            if not path.exists():
                with partial(path, mib) as directory:
                    fill(directory)
                    directory.rename(path)
    return path


def is_debian() -> bool:
    """Whether the host is Debian or derives from it, as Ubuntu does."""
    return Path("/etc/debian_version").exists()


def _missing(packages: Sequence[str]) -> list[str]:
    if is_debian():
        _, listing = attempt(["dpkg-query", "-Wf", "${Package} ${db:Status-Status}\n", *packages])
        return [name for name in packages if f"{name} installed" not in listing.splitlines()]
    path = environment()["PATH"]
    return [name for name in packages
            if not shutil.which(PROBES.get(name, name), os.F_OK, path)]


def need(*packages: str) -> None:
    """Install those of these Debian packages that the host lacks, or say what is missing."""
    if not _missing(packages):
        return
    with lock(CACHE / "host-packages"):
        missing = _missing(packages)
        if not missing:
            return
        names = " ".join(missing)
        if not is_debian():
            wanted = ", ".join(f"{PROBES.get(name, name)} (Debian's {name})" for name in missing)
            raise Error(f"this host is not Debian or Ubuntu, so please install: {wanted}")
        sudo = ["sudo"] if os.geteuid() else []
        if sudo and not shutil.which("sudo"):
            raise Error(f"packages are missing; as root, run: apt-get install {names}")
        say(f"installing {names} (up to a minute)")
        apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq",
               "-oDPkg::Lock::Timeout=600"]
        # An unrelated source that fails to update must not stop the installation.
        attempt([*apt, "update"])
        run([*apt, "install", "-y", "--no-install-recommends", *missing])
