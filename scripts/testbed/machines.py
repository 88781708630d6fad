# SPDX-License-Identifier: GPL-2.0-only
"""How to start each kind of machine."""

import os
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from . import host
from .system import System
from .targets import Target

# Warnings and worse reach the console. A busy host may stall an emulated CPU for long, so
# finding hangs is left to the timeout.
KERNEL_ARGS = ("loglevel=5 log_buf_len=8M oops=panic panic=-1 printk.devkmsg=on kunit.enable=1 "
               "nosoftlockup rcupdate.rcu_cpu_stall_timeout=300 mitigations=off")
# With much less a kernel stops before it has a console, and only the timeout would tell.
MIN_MEMORY_MIB = 128


@dataclass(frozen=True)
class Options:
    # QEMU's or Bochs's name for the CPU.
    cpu: str | None = None
    cpus: int | None = None
    memory_mib: int = 1024
    # A raw image, which keeps what the guest writes; $STREAMCRYPT_DISK in the guest.
    disk: Path | None = None
    # A directory that the guest can write to as /run/exchange.
    exchange: Path | None = None
    # More directories to show at their own paths, as the checkout is.
    shares: Sequence[Path] = ()
    env: Mapping[str, str] = field(default_factory=dict)
    kernel_args: str = ""
    # In seconds; 0 for none.
    timeout: float = 600
    # Connect the command to this process's terminal.
    interactive: bool = False


@dataclass(frozen=True)
class Share:
    tag: str
    path: Path
    writable: bool = False


@dataclass(frozen=True)
class Machine:
    """A command that boots scratch/initramfs and prints the guest's console."""

    command: list[str]
    # What the guest has to load to reach the shares.
    modules: Sequence[str] = ()
    # The guest's names for the disk and for our terminal.
    disk: str = ""
    terminal: str = ""
    env: Mapping[str, str] = field(default_factory=dict)
    kvm: bool = False


def _wants_kvm() -> bool:
    setting = os.environ.get("KVM", "").strip()
    if setting not in ("", "0", "1"):
        raise host.Error(f"KVM must be 0 or 1, not {setting!r}")
    if setting == "1" and not os.access("/dev/kvm", os.R_OK | os.W_OK):
        raise host.Error("KVM=1 needs access to /dev/kvm; unset it to emulate the CPU")
    return setting == "1"


def check(target: Target, options: Options) -> None:
    if options.memory_mib < MIN_MEMORY_MIB:
        raise host.Error(f"a guest needs at least {MIN_MEMORY_MIB} MiB of memory")
    if target.machine == "uml" and (options.cpu or (options.cpus or 1) > 1):
        raise host.Error("uml has one CPU, the host's")
    if target.machine == "bochs" and (options.disk or (options.cpus or 1) > 1):
        raise host.Error("bochs has one CPU and no disk")
    if target.machine == "qemu" and target.arch != "arm64":
        _wants_kvm()


def uml(system: System, options: Options, scratch: Path, terminal: int | None) -> Machine:
    command = [str(system.kernel.image), f"mem={options.memory_mib}M", f"uml_dir={scratch}",
               f"initrd={scratch}/initramfs", "con=null", "con0=null,fd:1",
               *KERNEL_ARGS.split(), *options.kernel_args.split()]
    if terminal is not None:
        command.append(f"con1=fd:{terminal}")
    if options.disk:
        # A space, comma or colon would end the path in the kernel's command line.
        (scratch / "disk").symlink_to(options.disk.resolve())
        command.append(f"ubd0={scratch}/disk")
    # The guest's memory is a file, which has to be executable and is best not on a disk.
    shm = os.statvfs("/dev/shm")
    fits = not shm.f_flag & os.ST_NOEXEC and shm.f_bavail * shm.f_bsize > options.memory_mib << 21
    if not fits:
        host.need_room(scratch.parent, options.memory_mib)
    return Machine(command, disk="/dev/ubda", terminal="/dev/tty1",
                   env={"TMPDIR": "/dev/shm" if fits else str(scratch)})


def qemu(system: System, options: Options, scratch: Path, terminal: int | None,
         shares: Sequence[Share]) -> Machine:
    def quote(path: Path) -> str:
        return str(path).replace(",", ",,")

    accelerator, kernel_args = "tcg", ""
    if system.target.arch == "arm64":
        host.need("qemu-system-arm")
        command, cpu, console = ["qemu-system-aarch64", "-M", "virt"], "cortex-a57", "ttyAMA0"
    else:
        host.need("qemu-system-x86")
        # QEMU 7.2 computes the high lane of a 256-bit VAESENC wrongly.
        command, cpu, console = ["qemu-system-x86_64"], "max,-vaes,-la57", "ttyS0"
        if system.target.arch == "i386":
            # Leaves under 512 MiB of low memory, so that highmem is never short. KASLR may
            # put the kernel anywhere below 512 MiB, and beyond low memory it cannot start.
            kernel_args = "vmalloc=512M nokaslr"
        if _wants_kvm() and not options.cpu:
            accelerator, cpu = "kvm", "host"
    command += [
        "-accel", accelerator, "-cpu", options.cpu or cpu, "-m", str(options.memory_mib),
        "-smp", str(options.cpus or system.target.cpus),
        "-nodefaults", "-nic", "none", "-display", "none", "-no-reboot", "-serial", "stdio",
        "-kernel", str(system.kernel.image), "-initrd", f"{scratch}/initramfs",
        "-append",
        f"console={console} no_timer_check {KERNEL_ARGS} {kernel_args} {options.kernel_args}"]
    for share in shares:
        command += ["-virtfs", f"local,path={quote(share.path)},mount_tag={share.tag},"
                    "security_model=none,multidevs=remap"
                    + ("" if share.writable else ",readonly=on")]
    modules = ["virtio_pci", "9pnet_virtio", "9p", "overlay"]
    if options.disk:
        command += ["-drive", f"file={quote(options.disk)},format=raw,if=virtio"]
        modules.append("virtio_blk")
    if terminal is not None:
        command += ["-chardev", f"pipe,id=terminal,path={os.ttyname(terminal)}",
                    "-device", "virtio-serial-pci", "-device", "virtconsole,chardev=terminal"]
        modules.append("virtio_console")
    return Machine(command, modules, disk="/dev/vda", terminal="/dev/hvc0",
                   kvm=accelerator == "kvm")


BOCHS_MODULES = ("ata_piix", "sr_mod", "isofs", "overlay")


def bochs(system: System, options: Options, scratch: Path, terminal: int | None) -> Machine:
    """Bochs shares no files: they go in on a CD, and results come out of serial ports."""
    host.need("bochs", "bochs-term", "bochsbios", "vgabios", "genisoimage", "isolinux",
              "syslinux-common")
    ports = [f"mode=file, dev={name}"
             for name in ("console", "io/stdout", "io/stderr", "io/status")]
    if terminal is not None:
        ports[1] = f"mode=term, dev={os.ttyname(terminal)}"
    settings = {
        "megs": options.memory_mib,
        "cpu": f"model={options.cpu or 'corei7_icelake_u'}, ips=200000000, "
               "reset_on_triple_fault=0",
        "romimage": "file=/usr/share/bochs/BIOS-bochs-latest, options=fastboot",
        "vgaromimage": "file=/usr/share/vgabios/vgabios.bin",
        "ata0-master": "type=cdrom, path=cd.iso, status=inserted",
        "boot": "cdrom",
        "display_library": "term",
        "clock": "sync=none",
        "sound": "driver=dummy",
        "speaker": "enabled=0",
        "log": "bochs.log",
        "panic": "action=fatal",
        **{f"com{number}": f"enabled=1, {port}" for number, port in enumerate(ports, 1)},
    }
    (scratch / "bochsrc").write_text("".join(f"{k}: {v}\n" for k, v in settings.items()))
    # Debian's build starts in its debugger.
    (scratch / "debugger").write_text("continue\nquit\n")
    return Machine(["bochs", "-q", "-f", "bochsrc", "-rc", "debugger"], BOCHS_MODULES,
                   terminal="/dev/ttyS1", env={"TERM": "vt100"})


def write_cd(system: System, options: Options, scratch: Path, shares: Sequence[Share]) -> None:
    boot = scratch / "boot"
    boot.mkdir()
    for path in ("/usr/lib/ISOLINUX/isolinux.bin", "/usr/lib/syslinux/modules/bios/ldlinux.c32",
                 system.kernel.image, scratch / "initramfs"):
        shutil.copy(path, boot)
    # Bochs's sizes for the compacted XSAVE format are inconsistent, and Linux would drop AVX.
    (boot / "isolinux.cfg").write_text(
        "default vmlinuz initrd=initramfs console=ttyS0,115200 clearcpuid=xsaves,xsavec,pku "
        f"cryptomgr.notests {KERNEL_ARGS} {options.kernel_args}\n")
    # The caches of Python and the linters may be changing while this runs.
    host.run(["genisoimage", "-quiet", "-R", "-D", "-graft-points", "-o", scratch / "cd.iso",
              "-b", "isolinux.bin", "-no-emul-boot", "-boot-load-size", "4", "-boot-info-table",
              "-x", host.BUILD, "-m", ".git", "-m", ".*_cache", "-m", "__pycache__", boot,
              *(f"{share.tag}/={share.path}" for share in shares)])
