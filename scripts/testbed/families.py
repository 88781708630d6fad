# SPDX-License-Identifier: GPL-2.0-only
"""The cipher modules, as the file MODULES lists them."""

from typing import NamedTuple

from . import host


class Family(NamedTuple):
    module: str
    name: str
    kind: str

    @property
    def option(self) -> str:
        return f"CONFIG_STREAMCRYPT_{self.name.upper()}"

    @property
    def load(self) -> str:
        """The arguments to modprobe that load it."""
        return self.module + " allow_insecure=1" * (self.kind == "insecure")


ALL = tuple(Family(*words) for line in (host.CHECKOUT / "MODULES").read_text().splitlines()
            if (words := line.partition("#")[0].split()))


def only(*modules: str) -> list[str]:
    """The arguments to make that leave out every cipher module but these."""
    return [f"{family.option}=" for family in ALL if family.module not in modules]
