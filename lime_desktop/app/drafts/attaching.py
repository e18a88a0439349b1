"""Attaching files and Library items to a draft, each for its facts or for its shape."""

from collections.abc import Sequence
from pathlib import Path

from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.library import library
from lime_desktop.app.lime import Lime, vault_read
from lime_desktop.app.models.what_may_leave import Clearance
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Authorship
from lime_desktop.drafts import attachment_store
from lime_desktop.drafts import store as draft_store
from lime_desktop.drafts.attachment_store import Attachment, Use
from lime_desktop.importers import files
from lime_desktop.importers.intake import Item, normalise
from lime_desktop.memory.store import saving

_MOST_FROM_A_FILE = 8

attachments = vault_read(attachment_store.of)


def attach(lime: Lime, draft: OpenDraft, source_ids: Sequence[str], use: Use = Use.FACTS) -> None:
    """Attaching an item again changes its use."""
    with lime.vault.write() as db:
        Clearance(lime, db, draft.draft.space_id, leaves=False).require(source_ids)
        draft.put(db)
        for source_id in source_ids:
            attachment_store.put(db, draft.draft.id, Attachment(source_id, use))


def attach_file(lime: Lime, draft: OpenDraft, path: Path, use: Use = Use.FACTS) -> None:
    """The file goes into the Library's archive as a reference, so no other draft draws on it."""
    is_a_table = path.suffix.lower() in (".csv", ".tsv")
    items = [Item(files.read_text(path), path.name)] if is_a_table else files.read(path).items
    if not 0 < len(items) <= _MOST_FROM_A_FILE:
        raise LimeError("too_many_to_attach" if items else "file_empty", path=path)
    with lime.vault.read() as db:
        private = draft_store.is_private(db, draft.draft)
    filing = library.Filing(draft.draft.space_id, Authorship.REFERENCE, private=private)
    saved = []
    for item in items:
        with lime.vault.read() as db:
            known = saving.find_duplicate(db, library.pack(normalise(item), filing, lime.clock()))
        saved.append(library.add(lime, item, filing).id)
        if known is None or known.archived:
            library.flag(lime, saved[-1], "archived", True)
    attach(lime, draft, saved, use)


def detach(lime: Lime, draft: OpenDraft, source_ids: Sequence[str]) -> None:
    with lime.vault.write() as db:
        for source_id in source_ids:
            attachment_store.remove(db, draft.draft.id, source_id)
