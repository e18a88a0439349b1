"""What a draft brings to its own briefs: instructions, notes, attachments and its original."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from lime_desktop.app.drafts.context.scope import BriefScope, quoted
from lime_desktop.brief.budget import LONGEST_GIVEN
from lime_desktop.brief.task import Task, wording
from lime_desktop.brief.values import Influence, Role, Verdict, draft_switch
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Action
from lime_desktop.drafts import attachment_store, version_store
from lime_desktop.drafts import store as draft_store
from lime_desktop.drafts.attachment_store import Use
from lime_desktop.drafts.store import Draft
from lime_desktop.memory.store import images, sources
from lime_desktop.memory.store.sources import Source
from lime_desktop.vault.database import Db


def attached(db: Db, draft: Draft, given: Sequence[str] = ()) -> dict[str, Use]:
    """The draft's attachments by id, and the items that a request names to write from."""
    kept = {one.source_id: one.use for one in attachment_store.of(db, draft.id)}
    return kept | dict.fromkeys(given, Use.FACTS)


def influences(
    db: Db, scope: BriefScope, task: Task, draft: Draft, given: Sequence[str]
) -> Iterator[Influence]:
    scope.clearance.require(given)
    for instruction in draft.standing:
        yield Influence(Role.STANDING, instruction, switch=draft_switch(Role.STANDING, draft.id))
    if task.action.is_polish:  # It adds no facts.
        return
    if draft.notes.strip():
        yield Influence(Role.NOTES, draft.notes, switch=draft_switch(Role.NOTES, draft.id))
    for source_id, use in attached(db, draft, given).items():
        source = sources.get(db, source_id)
        role = Role.GIVEN if use is Use.FACTS else Role.SHAPE
        yield scope.screen(_whole(db, scope, source, role), source)
    if draft.original_id and task.action in (Action.DRAFT, Action.REVISE, Action.READ):
        yield from _original(db, scope, task, draft, draft.original_id)


def _original(
    db: Db, scope: BriefScope, task: Task, draft: Draft, original_id: str
) -> Iterator[Influence]:
    """The writer hands it over to have a version made. Later it goes only if it may."""
    for version in version_store.of(db, original_id, 1):
        text, switch = version.content.text, draft_switch(Role.ORIGINAL, draft.id)
        original = Influence(Role.ORIGINAL, text, switch=switch, edited_draft=original_id)
        if scope.fence and draft_store.get(db, original_id).private:
            yield replace(original, verdict=Verdict.PRIVATE)
        elif task.action is Action.DRAFT or not scope.clearance.edit_bar(text, original_id):
            yield original


def _whole(db: Db, scope: BriefScope, source: Source, role: Role) -> Influence:
    """An item's whole text. For an image: the writer's note, then its description."""
    text, language = scope.clearance.wording(source.id), scope.language
    whole = quoted(role, source, text[:LONGEST_GIVEN], language)
    if not source.is_image:
        return whole
    if (features := images.features(db, source.id)) is None:
        raise LimeError("image_not_described", title=source.title, id=source.id)
    caption = wording(language)["image"]
    is_file_name = whole.text in Path(source.origin or "").name  # As the note begins.
    text = features.text if is_file_name else f"{whole.text}\n{features.text}"
    return replace(whole, text=text, caption=caption)
