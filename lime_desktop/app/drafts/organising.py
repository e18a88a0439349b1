"""Keeping drafts in order: renaming, pinning, a status, duplicating, the archive and the bin.

Each sets only its own columns, so none disturbs a window or a command that has the draft open.
"""

from dataclasses import replace

from lime_desktop.app.drafts import drafts
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.lime import Lime
from lime_desktop.core.errors import LimeError
from lime_desktop.drafts import copies, version_store
from lime_desktop.drafts import store as draft_store
from lime_desktop.drafts.store import Draft, Status
from lime_desktop.importers.intake import storable
from lime_desktop.vault import meta
from lime_desktop.vault.database import Db

LONGEST_NAME = 200


def rename(lime: Lime, draft_id: str, title: str) -> Draft:
    """An empty title goes back to the automatic one."""
    name = " ".join(storable(title).split())
    if len(name) > LONGEST_NAME:
        raise LimeError("title_too_long", most=LONGEST_NAME)
    with lime.vault.write() as db:
        draft = replace(draft_store.get(db, draft_id), name=name)
        title = draft_store.title_for(draft, version_store.text_of(db, draft_id))
        return _set(db, draft_id, name=name, title=title)


def rename_open(lime: Lime, draft: OpenDraft, title: str) -> None:
    """A blank page can be given its title before it has any text."""
    if not draft.is_stored:
        with draft.lock, lime.vault.write() as db:
            draft.put(db)
    rename(lime, draft.draft.id, title)


def pin(lime: Lime, draft_id: str, on: bool) -> Draft:
    with lime.vault.write() as db:
        return _set(db, draft_id, pinned=on)


def set_status(lime: Lime, draft_id: str, status: Status) -> Draft:
    with lime.vault.write() as db:
        return _set(db, draft_id, status=status)


def duplicate(lime: Lime, draft_id: str) -> Draft:
    with lime.vault.write() as db:
        return copies.add(db, draft_store.get(db, draft_id), lime.clock())


def archive(lime: Lime, draft_id: str, on: bool) -> list[Draft]:
    """Its linked versions go with it. Returns them all."""
    with lime.vault.write() as db:
        family = draft_store.family(db, draft_store.get(db, draft_id))
        return [_set(db, one.id, archived=on) for one in family]


def move_to_bin(lime: Lime, draft_id: str) -> list[Draft]:
    """Its linked versions go with it. Returns those that went."""
    now = lime.clock().isoformat()
    with lime.vault.write() as db:
        family = draft_store.family(db, draft_store.get(db, draft_id))
        meta.raise_by_one(db, meta.WITHDRAWALS)
        return [_set(db, one.id, binned_at=now) for one in family if not one.binned_at]


def restore(lime: Lime, draft_id: str) -> list[Draft]:
    """Out of the bin, with the linked versions that went in with it. Returns them all."""
    with lime.vault.write() as db:
        family = draft_store.family(db, draft := draft_store.get(db, draft_id))
        return [
            _set(db, one.id, binned_at=None) for one in family if one.binned_at == draft.binned_at
        ]


def erase(lime: Lime, draft_id: str) -> list[Draft]:
    """Erase a draft and its linked versions, if they are in the bin. Returns those erased."""
    with lime.vault.write() as db:
        family = draft_store.family(db, draft := draft_store.get(db, draft_id))
        erased = _erase_binned(db, family if draft.binned_at else [])
    lime.vault.wipe_log()
    return erased


def empty_bin(lime: Lime, space_id: str) -> list[Draft]:
    with lime.vault.write() as db:
        erased = _erase_binned(db, draft_store.recent(db, space_id, -1))
    lime.vault.wipe_log()
    return erased


def catch_up(lime: Lime, draft: OpenDraft) -> None:
    """Tell an open draft what has been done to it from a list, or by another process."""
    with draft.lock, lime.vault.read() as db:
        if stored := draft_store.find(db, draft.draft.id):
            fields = ("name", "title", "pinned", "status", "archived", "binned_at")
            draft.draft = replace(draft.draft, **{name: getattr(stored, name) for name in fields})


def _set(db: Db, draft_id: str, **columns: object) -> Draft:
    draft_store.update(db, draft_id, **columns)
    return draft_store.get(db, draft_id)


def _erase_binned(db: Db, among: list[Draft]) -> list[Draft]:
    binned = [draft for draft in among if draft.binned_at]
    for draft in binned:
        drafts.delete_in(db, draft.id)
    return binned
