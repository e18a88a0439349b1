"""Rebuilding the lattice from the sources."""

import json
from collections.abc import Callable
from threading import Event

from lime_desktop.app.jobs import comparing
from lime_desktop.app.lime import Lime, vault_read
from lime_desktop.claims import tensions
from lime_desktop.core.errors import Cancelled
from lime_desktop.memory.upkeep import rebuilding
from lime_desktop.vault import meta
from lime_desktop.vault.database import Vault

plan = vault_read(rebuilding.plan)


def rebuild(
    lime: Lime,
    everything: bool = False,
    progress: Callable[[int], None] = lambda _: None,
    cancel: Event | None = None,
) -> None:
    """One transaction, so stopping it, or a crash, leaves the lattice as it was."""

    def step(done: int) -> None:
        if cancel and cancel.is_set():
            raise Cancelled
        progress(done)

    with lime.vault.write() as db:
        rebuilding.rebuild(db, everything, step)
    comparing.catch_up(lime.vault)


def bring_up_to_date(vault: Vault) -> None:
    """For a vault whose lattice another release made, or none did."""
    with vault.read() as db:
        is_due = rebuilding.is_due(db)
    if is_due:
        with vault.write() as db:
            if rebuilding.is_due(db):
                rebuilding.rebuild(db, everything=False)
                tensions.adopt(db, json.loads(meta.get(db, meta.TENSIONS) or "[]"))
                meta.put(db, meta.TENSIONS, None)
        comparing.catch_up(vault)
