#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# targets: x86_64
# timeout: 1800
"""The test scripts refuse bad settings in one line, and clear up after a killed run."""

import shlex
import subprocess
import tempfile
from pathlib import Path

from testbed import host, selfcheck, system

VM, RUN_TESTS = (host.CHECKOUT / "scripts" / name for name in ("vm", "run-tests"))
TRUE = ("--", "true")
# Settings, a command, and what its one line must name
REFUSALS = (
    *(([f"JOBS={value}"], [VM, "uml", "--build"], "JOBS") for value in ("many", "0", "-1", "1.5")),
    (["KVM=perhaps"], [VM, "x86_64", *TRUE], "KVM"),
    (["XDG_CACHE_HOME=/dev/null"], [VM, "x86_64", "--print", "kdir"], "XDG_CACHE_HOME"),
    (["XDG_CACHE_HOME=/nonexistent/it's"], [VM, "x86_64", "--print", "kdir"], "it's"),
    ([], [VM, "nonesuch", "--print", "source"], "no target nonesuch"),
    ([], [VM, "armhf", *TRUE], "cannot boot"),
    ([], [VM, "uml", "--memory", "8", *TRUE], "memory"),
    ([], [VM, "uml", "--cpus", "0", *TRUE], "--cpus"),
    ([], [VM, "uml", "--timeout", "nan", *TRUE], "--timeout"),
    ([], [VM, "uml", "--disk", "/", *TRUE], "block device"),
    ([], [VM, "uml", "--disk", "a", "--disk", "b", *TRUE], "one --disk"),
    ([], [VM, "uml", "--exchange", "/dev/null", *TRUE], "not a directory"),
    ([], [VM, "uml", "--log", "/dev/null/log", *TRUE], "/dev/null/log"),
    ([], [RUN_TESTS, "-j", "many"], "--jobs"),
    ([], [RUN_TESTS, "nonesuch"], "no test matches"),
)
# What QEMU does where KVM opens but cannot run a guest
BROKEN_KVM = "#!/bin/sh\necho 'KVM internal error. Suberror: 1'; echo EAX=0; exec sleep 1000\n"


def refuses(command, cause):
    status, output = host.attempt(["timeout", "100", *command])
    return status not in (0, 124) and output.count("\n") == 1 and cause in output, output


def cache_checks(work):
    unshare = ["unshare", "--map-root-user", "--mount"]
    for name, options, cause in (("full", "size=1m", "MiB free"), ("read-only", "ro", "Read-only")):
        if host.attempt([*unshare, "true"])[0]:
            yield f"a {name} cache # SKIP no user namespaces", True, None
            continue
        yield f"a {name} cache", *refuses(
            [*unshare, "sh", "-c", f'mount -t tmpfs -o {options} cache "$0" && exec "$@"', work,
             "env", f"XDG_CACHE_HOME={work}", VM, "x86_64", "--print", "kdir"], cause)

    env = host.environment({"XDG_CACHE_HOME": str(work), "PYTHONPATH": str(host.HERE.parent)})
    fill = ("from testbed import host; "
            "host.cached('x', lambda directory: (print(flush=True), input()), mib=0)")
    with subprocess.Popen(["python3", "-c", fill], env=env, stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE) as filler:
        filler.stdout.readline()
        left = []
        for _ in range(2):
            host.run(["env", f"XDG_CACHE_HOME={work}", RUN_TESTS, "--list"])
            left.append([path.name for path in work.glob("streamcrypt/[!.]*")])
            filler.kill()
            filler.wait()
    yield "unfinished work is spared until its process dies", left == [["x.partial"], []], left


def kvm_checks(work):
    system.prepare("x86_64")
    qemu = work / "qemu-system-x86_64"
    qemu.write_text(BROKEN_KVM)
    qemu.chmod(0o755)
    # Without access to /dev/kvm, the refusal comes sooner.
    yield "a broken KVM", *refuses(
        ["env", "KVM=1", f"PATH={work}:{host.environment()['PATH']}", VM, "x86_64", *TRUE], "KVM")


def checks(work):
    for settings, command, cause in REFUSALS:
        yield (shlex.join([*settings, command[0].name, *command[1:]]),
               *refuses(["env", *settings, *command], cause))
    yield from cache_checks(work)
    yield from kvm_checks(work)


with tempfile.TemporaryDirectory() as directory:
    host.main(lambda: selfcheck.report(list(checks(Path(directory)))))
