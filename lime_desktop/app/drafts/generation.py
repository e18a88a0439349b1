"""Running a request: its attempts, its stored brief, and the editor's read that may follow."""

from contextlib import suppress
from dataclasses import replace
from threading import Event

from lime_desktop.app.drafts.context import outside_results
from lime_desktop.app.drafts.follow_up_calls import FollowUpStarted
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.page_writing import PageWriting
from lime_desktop.app.drafts.preparation import Prepared, for_reading, prepare
from lime_desktop.app.drafts.request import Ask
from lime_desktop.app.drafts.results import DraftEvent, Listener, Outcome
from lime_desktop.app.drafts.side_replies import SideReply
from lime_desktop.app.library import privacy
from lime_desktop.app.lime import Lime
from lime_desktop.brief.values import Basis, Role
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Action
from lime_desktop.drafts import attachment_store, brief_store, outcomes
from lime_desktop.drafts import store as draft_store
from lime_desktop.drafts.attachment_store import Attachment, Use
from lime_desktop.drafts.brief_store import Routed
from lime_desktop.inference import cpu_check
from lime_desktop.inference.request import Ending
from lime_desktop.inference.routing import calls_for_fallback
from lime_desktop.memory.store import sources
from lime_desktop.memory.upkeep import retention
from lime_desktop.text.passages import title_of

# A model's own count of a brief can exceed the estimate, most of all for emoji and rare scripts.
_BUDGET_SHARES = (1.0, 0.6, 0.3)


def write(
    lime: Lime,
    draft: OpenDraft,
    ask: Ask,
    listen: Listener = lambda _: None,
    cancel: Event | None = None,
    approved: Prepared | None = None,
) -> Outcome:
    """Raises only if nothing was written. Once there is text, failure is part of the outcome.

    `approved` is what the writer was shown. It goes as it is, or not at all.
    """
    shares, setback, cancel = list(_BUDGET_SHARES), None, cancel or Event()
    draft.store()
    ask = approved.ask if approved else outside_results.consulted(lime, draft, ask, cancel)
    while True:
        prepared = approved or prepare(lime, draft, ask, shares[0], setback)
        outcome = _attempt(lime, draft, prepared, listen, cancel)
        if prepared.is_read_afterwards and outcome.complete and outcome.answer:
            return _with_a_read(lime, draft, outcome, listen, cancel)
        if outcome.answer or outcome.rejected or outcome.ending is Ending.STOPPED:
            return outcome
        error = outcome.error or LimeError(
            "thought_too_long" if outcome.ending is Ending.LENGTH else "empty_answer"
        )
        if error.code == "context_full" and not prepared.route.leaves and shares[1:]:
            del shares[0]
        elif calls_for_fallback(error) and setback is None:
            setback = error
        elif error.code != "changed_meanwhile" or approved:
            raise error
        approved = None


def _attempt(
    lime: Lime, draft: OpenDraft, prepared: Prepared, listen: Listener, cancel: Event
) -> Outcome:
    route = prepared.route
    if route.model is None:
        raise cpu_check.shortfall_or("no_writer")
    # Consent may have been given since. Whether it was is for the gate to say.
    if route.refusal and not route.awaits_consent:
        raise route.refusal
    earlier = draft.draft
    brief_id = _store_brief(lime, draft, prepared, route.model.title)
    if brief_id is None:
        return Outcome(prepared, "", Ending.FAILED, LimeError("changed_meanwhile"))
    listen(prepared)
    if prepared.writes_on_the_page:
        outcome = PageWriting(lime, draft, prepared, brief_id, listen).run(earlier, cancel)
    else:
        outcome = SideReply(lime, draft, prepared, brief_id, listen).run(cancel)
    if not (outcome.answer or outcome.rejected):
        with suppress(LimeError), lime.vault.write() as db:
            brief_store.discard(db, brief_id)
            draft.is_stored = not draft_store.delete_if_empty(db, draft.draft.id)
    return outcome


def _with_a_read(
    lime: Lime, draft: OpenDraft, written: Outcome, listen: Listener, cancel: Event
) -> Outcome:
    """If the read fails, the draft stands."""
    if written.cut_short or cancel.is_set():
        return written

    def pass_on(event: DraftEvent) -> None:
        if not isinstance(event, Prepared):
            listen(event)

    listen(FollowUpStarted(0, is_a_read=True))
    try:
        read = _attempt(lime, draft, for_reading(lime, draft, written.prepared), pass_on, cancel)
    except LimeError as error:
        return replace(written, cut_short=error)
    cost = None if written.cost is None or read.cost is None else written.cost + read.cost
    return replace(written, cost=cost, cut_short=read.error)


def _store_brief(lime: Lime, draft: OpenDraft, prepared: Prepared, model: str) -> str | None:
    """Store the brief before it is used, so that forgetting a source always reaches it.

    Returns None if the draft, or something in the brief, has changed since it was prepared.
    """
    brief, task, now = prepared.brief, prepared.task, lime.clock()
    # The writer may go on typing while an answer is on its way to anywhere but the page.
    is_current = not prepared.writes_on_the_page or draft.text == prepared.page.text
    with draft.lock, lime.vault.write() as db:
        edited = {
            i.edited_draft for i in brief.influences if i.edited_draft and i.role is Role.EDIT
        }
        if not (
            is_current and sources.all_enabled(db, brief.cited) and outcomes.may_teach(db, edited)
        ):
            return None
        goal = task.request if task.action is Action.DRAFT else draft.draft.goal
        is_known = brief.kind_basis is not Basis.DEFAULT or task.action is Action.DRAFT
        kind = brief.kind if is_known else draft.draft.kind
        title = draft.draft.title or (title_of(task.request) if brief.is_aside else "")
        draft.draft = replace(draft.draft, kind=kind, goal=goal, title=title)
        draft.put(db)
        for source_id in prepared.ask.given:
            attachment_store.put(db, draft.draft.id, Attachment(source_id, Use.FACTS))
        if not prepared.route.leaves and privacy.inherits(db, draft.draft, brief):
            privacy.make_drafts_private(db, [draft.draft], now)
        recalled = (i for i in brief.evidence if i.grounds)
        retention.note_use(db, {influence.sources[0] for influence in recalled}, now.date())
        draft.inputs.note("" if brief.is_aside else task.request)
        routed = Routed(prepared.route.provider, model, prepared.route.why)
        return brief_store.add(db, draft.draft.id, brief, routed, prepared.ask.plain, now)
