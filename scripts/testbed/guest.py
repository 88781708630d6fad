# SPDX-License-Identifier: GPL-2.0-only
"""Boots a prepared system, runs one command in it and judges the kernel's log."""

import contextlib
import os
import re
import resource
import shlex
import shutil
import signal
import subprocess
import tempfile
import termios
import time
import tty
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from . import host, initramfs, machines, userland
from .machines import Options, Share
from .system import System
from .targets import Target

__all__ = ["Guest", "Options", "Result", "check", "fault", "run", "start"]

Sink = Callable[[bytes], object]

FAULT = re.compile(
    r"^(?:\[[^]]*\] ?)*(?:-+\[ cut here|WARNING:|(?:watchdog: |kernel )?BUG\b|Oops|Kernel panic|"
    r"UBSAN:|CFI failure|general protection fault|Internal error|Unable to handle kernel|"
    r"Call [Tt]race:|unreferenced object|kmemleak: .*disabled|INFO: task .* blocked|"
    r"rcu: INFO: .*stall)", re.MULTILINE)
# After these QEMU pauses the guest for good.
KVM_FAULT = re.compile(r"KVM internal error.*|KVM: entry failed.*|kvm run failed.*|"
                       r"failed to initialize kvm.*")
# A working KVM boots in a few seconds.
KVM_BOOT_TIMEOUT = 60
PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin:/run/testbed/bin"


def fault(log: str) -> str:
    """The first warning, oops or sanitiser report in a kernel log; empty if it has none."""
    if not (found := FAULT.search(log)):
        return ""
    before, after = log[:found.start()].splitlines(), log[found.start():].splitlines()
    return "\n".join(before[-4:] + after[:120])


@dataclass(frozen=True)
class Result:
    # The command's; None if it never ended.
    status: int | None
    stdout: str
    stderr: str
    # What reached the kernel's console.
    log: str
    timed_out: bool

    @property
    def problem(self) -> str:
        """What went wrong apart from the command's status; empty if nothing did."""
        if report := fault(self.log):
            return f"the kernel reported a fault:\n{report}"
        if self.status is not None:
            return ""
        what = "timed out" if self.timed_out else "stopped before the command ended"
        return "\n".join([f"the guest {what}", *self.log.splitlines()[-30:]])

    @property
    def ok(self) -> bool:
        return self.status == 0 and not self.problem


class Guest:
    """A running guest, from start()."""

    def __init__(self, process: "subprocess.Popen[bytes]", copier: "subprocess.Popen[bytes]",
                 scratch: Path, system: System, options: Options, kvm: bool) -> None:
        self._process = process
        self._copier = copier
        self._scratch = scratch
        self._is_bochs = system.target.machine == "bochs"
        self._options = options
        self._kvm = kvm
        self._started = time.monotonic()

    def _read(self, name: str, offset: int = 0) -> bytes:
        with open(self._scratch / name, "rb") as file:
            file.seek(offset)
            return file.read()

    def _text(self, name: str) -> str:
        return self._read(name).decode(errors="replace")

    def output(self) -> str:
        """The command's standard output so far."""
        return self._text("io/stdout")

    def running(self) -> bool:
        # Not reaped until kill(), so that its process group's number cannot be reused.
        return self._process.returncode is None and not os.waitid(
            os.P_PID, self._process.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT)

    def kill(self) -> None:
        """Stop the guest at once, as a power cut would."""
        if self._process.returncode is None:
            os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
            self._copier.communicate()

    def _check_kvm(self) -> None:
        console = self._text("console")
        if found := KVM_FAULT.search(console):
            reason = found[0].strip()
        elif (time.monotonic() - self._started > KVM_BOOT_TIMEOUT
              and "testbed: booted" not in console):
            reason = f"no boot in {KVM_BOOT_TIMEOUT} seconds"
        else:
            return
        raise host.Error(f"KVM does not work here ({reason}); unset KVM to emulate the CPU")

    def wait(self, stdout: Sink | None = None, stderr: Sink | None = None,
             give_up: Callable[[], bool] = lambda: False) -> Result:
        """Wait for the end or the timeout, passing output to the sinks as it comes."""
        sinks = {"io/stdout": stdout, "io/stderr": stderr}
        offsets = dict.fromkeys(sinks, 0)
        timed_out = False
        while True:
            running = self.running()
            for name, sink in sinks.items():
                if sink and (data := self._read(name, offsets[name])):
                    offsets[name] += len(data)
                    sink(data)
            if self._kvm:
                self._check_kvm()
            if not running:
                break
            if 0 < self._options.timeout < time.monotonic() - self._started or give_up():
                timed_out = True
                self.kill()
            time.sleep(0.02)
        self.kill()

        status, newline, files = self._read("io/status").partition(b"\n")
        log = self._text("console").replace("\r", "")
        if self._is_bochs:
            # The kernel warns about Bochs's CPU topology at every boot.
            log = log.split("testbed: booted\n")[-1]
            if files and self._options.exchange and not timed_out:
                (self._scratch / "files").write_bytes(files)
                host.run(["tar", "-xzf", self._scratch / "files", "--no-same-owner",
                          "-C", self._options.exchange])
        return Result(int(status) if newline else None, self.output(), self._text("io/stderr"),
                      log, timed_out)


def _shares(system: System, options: Options, scratch: Path) -> tuple[list[Share], list[Path]]:
    """The host's directories that the guest uses, and the paths at which "dirN" appear."""
    visible = [host.CHECKOUT, *(Path(os.path.abspath(path)) for path in options.shares)]
    # Tests read third-party vectors from here, if there are any.
    if (beside := host.CHECKOUT.parent / "shared").is_dir():
        visible.append(beside)
    shares = [Share("layer0", system.root)]
    if system.target.machine == "uml":
        shares.append(Share("layer1", Path("/")))
        # The host's symbolic links come with that layer.
        visible = [path.resolve() for path in visible]
    visible = sorted(set(visible))
    shares += [Share("layer2", userland.debian(system.target.arch)),
               Share("io", scratch / "io", writable=True),
               Share("exchange", (options.exchange or scratch / "exchange").resolve(), True),
               *(Share(f"dir{index}", path.resolve()) for index, path in enumerate(visible))]
    return shares, visible


def _scripts(system: System, command: Sequence[str], options: Options, machine: machines.Machine,
             shares: Sequence[Share], visible: Sequence[Path]) -> dict[str, str]:
    """The files through which guest/init and guest/supervise learn what to do."""
    layers = ":".join(f"/share/{share.tag}" for share in shares if share.tag.startswith("layer"))
    settings = [
        f"machine={system.target.machine} layers={layers}",
        f"terminal={machine.terminal if options.interactive else ''}",
        "attach_shares() {",
        *(shlex.join(["attach", share.tag, str(share.path), "rw" if share.writable else "ro"])
          for share in shares),
        "}", "overlay_shares() {",
        *(shlex.join(["overlay", f"dir{index}", f"/share/dir{index}", str(path)])
          for index, path in enumerate(visible)),
        "}\n"]
    env = {
        "PATH": PATH, "HOME": "/root", "TERM": os.environ.get("TERM", "dumb"),
        "DM_DISABLE_UDEV": "1", "PYTHONDONTWRITEBYTECODE": "1",
        "KTAP_HELPERS": f"/{userland.KTAP_HELPERS}",
        "STREAMCRYPT_TARGET": system.target.name,
        **({"STREAMCRYPT_DISK": machine.disk} if options.disk else {}), **options.env}
    # The inner shell finds the command on PATH, where busybox would prefer its own applet.
    start_command = shlex.join(["env", "-i", *(f"{name}={value}" for name, value in env.items()),
                                "/bin/sh", "-c", 'exec "$@"', "sh", *command])
    return {"settings": "\n".join(settings),
            "command": f"cd {shlex.quote(str(host.CHECKOUT))} && exec {start_command}\n"}


@contextlib.contextmanager
def _terminal() -> Iterator[int]:
    terminal = os.open(os.ttyname(0), os.O_RDWR | os.O_NOCTTY)
    saved = termios.tcgetattr(terminal)
    try:
        yield terminal
    finally:
        termios.tcsetattr(terminal, termios.TCSADRAIN, saved)
        os.close(terminal)


def check(target: Target, options: Options) -> None:
    """Refuse a guest that cannot start."""
    if not target.machine:
        raise host.Error(f"{target.name} is only built, and cannot boot")
    if options.disk and not (options.disk.is_file() or options.disk.is_block_device()):
        raise host.Error(f"{options.disk} is neither a file nor a block device")
    for path in (*options.shares, options.exchange):
        if path and not path.is_dir():
            raise host.Error(f"{path} is not a directory")
    machines.check(target, options)


@contextlib.contextmanager
def start(system: System, command: Sequence[str],
          options: Options | None = None) -> Iterator[Guest]:
    """Boot a guest that runs command. It is killed when the with statement ends."""
    options = options or Options()
    kind = system.target.machine
    check(system.target, options)
    with contextlib.ExitStack() as stack:
        scratch = Path(tempfile.mkdtemp(prefix="streamcrypt-"))
        stack.callback(shutil.rmtree, scratch, ignore_errors=True)
        host.need_room(scratch.parent, 512 if kind == "bochs" else 32)
        for name in ("io", "exchange"):
            (scratch / name).mkdir()
        for name in ("console", "io/stdout", "io/stderr", "io/status"):
            (scratch / name).touch()
        shares, visible = _shares(system, options, scratch)
        terminal = stack.enter_context(_terminal()) if options.interactive else None

        if kind == "uml":
            machine = machines.uml(system, options, scratch, terminal)
        elif kind == "qemu":
            machine = machines.qemu(system, options, scratch, terminal, shares)
        else:
            machine = machines.bochs(system, options, scratch, terminal)
        initramfs.write(scratch / "initramfs", system, machine.modules,
                        _scripts(system, command, options, machine, shares, visible))
        if kind == "bochs":
            machines.write_cd(system, options, scratch, shares)
        if terminal is not None:
            tty.setraw(terminal)

        # User-Mode Linux needs a pipe for its console, and dumps core when it panics.
        printed = scratch / ("screen" if kind == "bochs" else "console")
        log = stack.enter_context(open(printed, "ab"))
        copier = stack.enter_context(subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=log))
        resource.setrlimit(resource.RLIMIT_CORE, (0, resource.getrlimit(resource.RLIMIT_CORE)[1]))
        process = subprocess.Popen(
            ["setpriv", "--pdeathsig", "KILL", *machine.command], cwd=scratch,
            env=host.environment(machine.env), start_new_session=True,
            pass_fds=[] if terminal is None else [terminal],
            stdin=subprocess.DEVNULL, stdout=copier.stdin, stderr=copier.stdin)
        guest = Guest(process, copier, scratch, system, options, machine.kvm)
        stack.callback(guest.kill)
        yield guest


def run(system: System, command: Sequence[str], options: Options | None = None) -> Result:
    """Run a command in a fresh guest."""
    with start(system, command, options) as guest:
        return guest.wait()
