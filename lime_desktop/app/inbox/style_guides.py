"""Reading a brand's style guide into proposals, with a capable model or without one."""

from collections.abc import Iterable
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, TypeAlias

from lime_desktop.app.library import library
from lime_desktop.app.lime import Lime
from lime_desktop.app.models import helper_calls
from lime_desktop.app.models.what_may_leave import Clearance
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Authorship
from lime_desktop.drafts import proposal_store
from lime_desktop.importers import files
from lime_desktop.importers.intake import Item
from lime_desktop.inference.cloud.provider_store import LOCAL
from lime_desktop.memory.store import sources
from lime_desktop.memory.store.sources import Source
from lime_desktop.promptlets.calls import RouteSubject
from lime_desktop.promptlets.runner import PreparedCall
from lime_desktop.taste import guide_lines
from lime_desktop.taste.proposed_rules import FROM_A_GUIDE, ProposalKind, ProposedRule, from_a_guide

if TYPE_CHECKING:
    from lime_desktop.promptlets.model_steps.style_guide import ShownGuide

GuideCall: TypeAlias = "PreparedCall[ShownGuide, list[ProposedRule]]"

_MOST_PARTS = 40


def save(lime: Lime, space_id: str, path: Path) -> Source:
    """The document goes into the Library as a reference. Forgetting it takes its proposals."""
    items = files.read(path).items
    if not 0 < len(items) <= _MOST_PARTS:
        raise LimeError("not_one_document" if items else "file_empty", path=path)
    whole = items[0] if len(items) == 1 else Item("\n\n".join(i.text for i in items), path.stem)
    return library.add(lime, whole, library.Filing(space_id, Authorship.REFERENCE))


def prepare(lime: Lime, guide: Source, provider: str | None = None) -> "GuideCall | None":
    """None if no capable model may read it, unless one was named."""
    from lime_desktop.promptlets.model_steps import style_guide

    runner = helper_calls.runner(lime)
    subject = RouteSubject(guide.space_id, source_ids=[guide.id], provider=provider)
    try:
        route = runner.route(style_guide.STYLE_GUIDE, subject)
    except LimeError:
        if provider and provider.casefold() != LOCAL:
            raise
        return None
    with lime.vault.read() as db:
        text = Clearance(lime, db, guide.space_id, route.leaves).wording(guide.id)
    return runner.prepare(
        style_guide.STYLE_GUIDE, style_guide.ShownGuide(guide.id, text), subject, route
    )


def read_with_model(lime: Lime, call: GuideCall, cancel: Event) -> int:
    """Returns how many proposals wait from it."""
    return _propose(lime, call.given.source_id, helper_calls.runner(lime).run(call, cancel))


def read_here(lime: Lime, guide: Source, cancel: Event) -> int:
    """It finds rules and terms only. The local model helps, if it has passed at that."""
    from lime_desktop.app.models import small_tasks

    def is_a_rule(line: str) -> bool:
        return guide_lines.is_a_rule(line) or bool(
            line and small_tasks.is_guide_rule(lime, guide.space_id, line, cancel)
        )

    with lime.vault.read() as db:
        lines = guide_lines.lines_of(sources.text_of(db, guide.id))
    found = [
        from_a_guide(
            ProposalKind.GUIDE_TERM if line.is_a_term else ProposalKind.GUIDE_RULE,
            line.text,
            line.quote,
            guide.id,
        )
        for line in lines
        if line.is_a_term or is_a_rule(line.text)
    ]
    return _propose(lime, guide.id, found)


def _propose(lime: Lime, source_id: str, found: Iterable[ProposedRule]) -> int:
    """They take the place of an earlier reading's. What was answered is not asked again."""
    with lime.vault.write() as db:
        space_id = sources.get(db, source_id).space_id
        for earlier in proposal_store.waiting(db, space_id):
            if earlier.sort in FROM_A_GUIDE and earlier.evidence[0].source_id == source_id:
                proposal_store.withdraw(db, earlier.id)
        answered = {subject for subject, _, _ in proposal_store.decided(db, space_id)}
        distinct = {proposal_store.subject_of(one): one for one in found}
        fresh = [one for subject, one in distinct.items() if subject not in answered]
        proposal_store.add_waiting(db, space_id, fresh)
    return len(fresh)
