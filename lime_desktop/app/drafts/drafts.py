"""Drafts: listing them and their versions, keeping one in the Library, and deleting one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from lime_desktop.app.drafts.open_draft import OpenDraft, check_length
from lime_desktop.app.library import library
from lime_desktop.app.lime import Lime, vault_read
from lime_desktop.core.errors import LimeError
from lime_desktop.core.ids import new_id
from lime_desktop.core.vocabulary import Action, Authorship
from lime_desktop.drafts import brief_store, outcomes, version_store
from lime_desktop.drafts import store as draft_store
from lime_desktop.drafts.authorship import Author, Authored
from lime_desktop.drafts.brief_store import Routed
from lime_desktop.drafts.store import Draft
from lime_desktop.drafts.version_store import Version
from lime_desktop.importers import files
from lime_desktop.importers.intake import Item, storable
from lime_desktop.inference.cloud import ledger
from lime_desktop.memory.store import sources
from lime_desktop.memory.store.sources import Form, Source
from lime_desktop.vault.atomic_files import write_whole
from lime_desktop.vault.database import Db


@dataclass(frozen=True)
class DraftCost:
    """Who wrote a draft last, and what all its requests have cost."""

    routed: Routed | None
    cost: float
    unpriced: int


last_brief = vault_read(brief_store.latest)
text_of = vault_read(version_store.text_of)
past_briefs = vault_read(brief_store.records)
"""Oldest first, each as it was sent, less whatever has been forgotten since."""


def recent(lime: Lime, space_id: str, limit: int | None = None) -> list[Draft]:
    """Latest first, less those in the bin."""
    with lime.vault.read() as db:
        return [one for one in draft_store.recent(db, space_id, -1) if not one.binned_at][:limit]


def versions(lime: Lime, draft_id: str) -> list[Version]:
    with lime.vault.read() as db:
        return version_store.of(db, draft_id, answers=True)


def restore(lime: Lime, draft: OpenDraft, number: int) -> None:
    found = [version for version in versions(lime, draft.draft.id) if version.number == number]
    if not found:
        raise LimeError("no_such_version", number=number)
    draft.restore(found[0])


def start(lime: Lime, space_id: str, text: str) -> OpenDraft:
    """A draft in the writer's own words. It is listed even while it is empty."""
    check_length(len(text))
    draft, content = OpenDraft.new(lime, space_id), Authored.by(Author.WRITER, storable(text))
    draft.hold(Version(new_id(), Action.EDIT, lime.clock(), content))
    draft.store()
    return draft


def decide(draft: OpenDraft, change_ids: Sequence[str], accept: bool) -> None:
    """Accept or reject these suggestions or, with none named, all that wait."""
    waiting = {one.id for one in draft.waiting}
    if unknown := [one for one in change_ids if one not in waiting]:
        raise LimeError("no_such_change", id=unknown[0])
    named = set(change_ids) or waiting
    draft.decide(accepted=named if accept else set(), rejected=set() if accept else named)


def set_notes(draft: OpenDraft, text: str) -> None:
    draft.amend(notes=storable(text))


def as_instructions(text: str) -> str:
    """One to a line, and each once."""
    lines = dict.fromkeys(" ".join(line.split()) for line in storable(text).splitlines())
    return "\n".join(filter(None, lines))


def write_chosen(lime: Lime, draft: OpenDraft, text: str) -> None:
    """Put a model's words, which the writer chose in the conversation, on an empty page."""
    draft.hold(Version(new_id(), Action.DRAFT, lime.clock(), Authored.by(Author.MODEL, text)))
    draft.store()


def cost_of(lime: Lime, draft_id: str) -> DraftCost:
    with lime.vault.read() as db:
        routed, cost = brief_store.latest_route(db, draft_id), ledger.spent_on(db, draft_id)
        return DraftCost(routed, cost, ledger.unpriced_on(db, draft_id))


def read_file(path: Path) -> str:
    return files.read_text(path)


def candidates(lime: Lime, draft_id: str) -> list[str]:
    """The texts of the last request's candidates, best first, if there was more than one."""
    with lime.vault.read() as db:
        return [candidate.text for candidate in brief_store.candidates(db, draft_id)[1]]


def take_candidate(lime: Lime, draft: OpenDraft, place: int) -> None:
    with lime.vault.read() as db:
        brief_id, found = brief_store.candidates(db, draft.draft.id)
    content, complete = Authored.by(Author.MODEL, found[place].text), found[place].complete
    draft.hold(
        Version(new_id(), Action.DRAFT, lime.clock(), content, draft.draft.goal, complete, brief_id)
    )
    draft.store()


def write_copy(text: str, path: Path) -> None:
    """Save the text as an unencrypted file."""
    write_whole(path, storable(text) + "\n")


def keep(lime: Lime, draft: OpenDraft) -> Source:
    """Put the draft in the Library. With a model's words in it, it is no sample and no fact."""
    authorship = Authorship.AI if draft.content.words_by(Author.MODEL) else Authorship.MINE
    origin, name = draft.draft.origin, draft.draft.name
    with lime.vault.read() as db:
        private = draft_store.is_private(db, draft.draft)
        filing = library.Filing(draft.draft.space_id, authorship, draft.draft.kind, private=private)
        kept = sources.select(db, filing.space_id, Form.PIECE, 1, origin=origin)
        # Keeping again updates the item, unless that would undo edits made in the Library.
        untouched = kept and "edited" not in (d for _, d in sources.decisions(db, kept[0].id))
    if untouched:
        changed = replace(kept[0], title=name, authorship=authorship, kind=filing.kind)
        return library.edit(lime, changed, draft.text, decision="kept again")
    return library.add(lime, Item(draft.text, name, origin=origin), filing)


def delete(lime: Lime, draft_id: str) -> None:
    with lime.vault.write() as db:
        delete_in(db, draft_id)
    lime.vault.wipe_log()


def delete_in(db: Db, draft_id: str) -> None:
    for version in draft_store.made_from(db, draft_id):  # Its words can no longer be traced.
        outcomes.note_forgotten_words(db, version.id)
    draft_store.delete(db, draft_store.get(db, draft_id).id)
    ledger.erase_draft(db, draft_id)


def drop(lime: Lime, draft_id: str) -> None:
    """For a draft that only held a passing question. Sent still shows what went where."""
    with lime.vault.write() as db:
        draft_store.delete(db, draft_id)
