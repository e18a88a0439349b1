"""Asking the outside source for a draft. It comes before `prepare`, which opens no connection."""

from dataclasses import replace
from threading import Event

from lime_desktop.app.drafts.context.draft_material import attached
from lime_desktop.app.drafts.context.scope import BriefScope
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.request import Ask, task_of
from lime_desktop.app.lime import Lime
from lime_desktop.app.models import what_may_leave
from lime_desktop.app.tools import outside_source
from lime_desktop.app.tools.outside_source import OutsideSource
from lime_desktop.brief.intent import topic_of
from lime_desktop.brief.outside_quotations import Findings, lines
from lime_desktop.brief.values import OUTSIDE_SWITCH, Influence, Role
from lime_desktop.core.errors import Cancelled, LimeError
from lime_desktop.core.vocabulary import Mode
from lime_desktop.drafts.store import Draft
from lime_desktop.importers.intake import storable
from lime_desktop.memory.store import spaces, tool_grants
from lime_desktop.memory.store.tool_grants import Party
from lime_desktop.text.sensitive_details import find_details
from lime_desktop.vault.database import Db

_LONGEST_QUERY = 300


def consulted(lime: Lime, draft: OpenDraft, ask: Ask, cancel: Event) -> Ask:
    """The same request, with what the source said. No failure of the source's stops a draft."""
    task_of(draft, ask)  # What cannot be drafted is not looked up.

    def refusal(db: Db) -> LimeError | None:
        is_due = due(lime, db, draft.draft, ask) == source
        return None if is_due else LimeError("changed_meanwhile")

    with lime.vault.read() as db:
        source = due(lime, db, draft.draft, ask)
    if source is None:
        return replace(ask, outside=None)
    try:
        texts = outside_source.ask(lime, source, _query(ask), draft.draft, refusal, cancel)
    except Cancelled:
        texts = []
    except LimeError as error:
        return replace(ask, outside=Findings(trouble=error))
    return replace(ask, outside=Findings(tuple(texts)))


def due(lime: Lime, db: Db, draft: Draft, ask: Ask) -> OutsideSource | None:
    """The source, if it is to be asked about this."""
    return outside_source.stored(db) if is_on(lime, db, draft, ask) and _query(ask) else None


def is_on(lime: Lime, db: Db, draft: Draft, ask: Ask) -> bool:
    """Whether the source would be asked, if the request had a subject."""
    is_offered = _offered(lime, db, draft, ask) is not None
    return is_offered and OUTSIDE_SWITCH not in spaces.muted(db, draft.space_id)


def influences(lime: Lime, db: Db, scope: BriefScope, draft: Draft, ask: Ask) -> list[Influence]:
    if (source := _offered(lime, db, draft, ask)) is None:
        return []
    if OUTSIDE_SWITCH in scope.muted:  # This keeps its switch in the list of influences.
        return [Influence(Role.OUTSIDE, source.name, switch=OUTSIDE_SWITCH)]
    said = ask.outside.texts if ask.outside else ()
    texts = (text for text in said if not scope.clearance.text_bar(text))
    return lines(texts, scope.budget, scope.screen)


def _offered(lime: Lime, db: Db, draft: Draft, ask: Ask) -> OutsideSource | None:
    if draft.space_id not in tool_grants.of(db, Party.OUTSIDE):
        return None
    is_wanted = not ask.plain and ask.mode is not Mode.MINIMAL
    is_confined = what_may_leave.confinement(
        db, draft.space_id, [draft], attached(db, draft, ask.given)
    )
    if is_confined or lime.preferences.is_offline() or not is_wanted:
        return None
    return outside_source.stored(db)


def _query(ask: Ask) -> str:
    """The request's subject. Nobody is warned first, so sensitive details are left out."""
    request = storable(ask.request)[:4000]
    for find in reversed(find_details(request)):
        request = request[: find.start] + request[find.end :]
    return topic_of(request)[:_LONGEST_QUERY]
