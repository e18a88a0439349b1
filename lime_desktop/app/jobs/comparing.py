"""Comparing new statements with the rest, after the transaction that saved them.

Each batch is saved with its cursor, so any process can go on from where another stopped.
"""

from contextlib import suppress
from itertools import count

from lime_desktop.claims import linking, rulings
from lime_desktop.core.errors import LimeError
from lime_desktop.memory.store import cells, facts
from lime_desktop.vault import meta
from lime_desktop.vault.database import Db, Vault

_BATCH_CELLS = 40


def catch_up(vault: Vault) -> None:
    for batch in count():
        if not _next_batch(vault, is_first=not batch):
            return


def catch_up_briefly(vault: Vault) -> None:
    """For a writer who is waiting: every ruling, and one batch. A full disk stops no reading."""
    with suppress(LimeError):
        _next_batch(vault, is_first=True)


def apply_rulings(db: Db, after_cell: int = 0) -> None:
    for pair in rulings.pairs_touching(db, after_cell):
        linking.relink(db, *pair)


def _next_batch(vault: Vault, is_first: bool) -> bool:
    with vault.read() as db:
        done = _cursor(db)
        if done >= cells.last(db) or not (
            facts.next_after(db, done, 1) or rulings.pairs_touching(db, done)
        ):
            return False
    with vault.write() as db:
        if is_first:
            apply_rulings(db, _cursor(db))
        found = facts.next_after(db, _cursor(db), _BATCH_CELLS)
        for fact in found:
            linking.compare(db, fact)
        held = {fact.cell for fact in found}
        meta.put(db, meta.COMPARED, max(held) if len(held) == _BATCH_CELLS else cells.last(db))
    return True


def _cursor(db: Db) -> int:
    return int(meta.get(db, meta.COMPARED) or 0)
