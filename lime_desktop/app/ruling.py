"""The Inbox's other cards: two memories that clash, and the writer's word on them."""

from itertools import islice

from lime_desktop.app.lime import Lime
from lime_desktop.memory import conflicts, linking
from lime_desktop.memory.conflicts import Conflict
from lime_desktop.memory.linking import Ruling


def waiting(lime: Lime, space_id: str, limit: int | None = None) -> list[Conflict]:
    with lime.vault.read() as db:
        return list(islice(conflicts.waiting(db, space_id), limit))


def find(lime: Lime, conflict_id: str) -> Conflict:
    with lime.vault.read() as db:
        return conflicts.get(db, conflict_id)


def rule(lime: Lime, conflict_id: str, ruling: Ruling | None) -> None:
    """Neither item is changed. None takes the ruling back."""
    with lime.vault.write() as db:
        conflict = conflicts.get(db, conflict_id)
        linking.rule(db, conflict.later, conflict.earlier, ruling, lime.clock())
