# SPDX-License-Identifier: GPL-2.0-only
"""Builds the modules for real kernels and runs commands in throwaway guests.

    from testbed import guest, system

    result = guest.run(system.prepare("uml"), ["modprobe", "lol"])
    assert result.ok, result.problem
"""
