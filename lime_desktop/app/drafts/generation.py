"""Generating a draft: streaming a model's answer into it, and saving as it arrives."""

import time
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import replace
from threading import Event

from lime_desktop.app.drafts import follow_up_calls
from lime_desktop.app.drafts.answer_reader import Answer, AnswerReader
from lime_desktop.app.drafts.context import outside_results
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.follow_up_calls import FollowUps, FollowUpStarted
from lime_desktop.app.drafts.preparation import Prepared, prepare
from lime_desktop.app.drafts.request import Ask, task_of
from lime_desktop.app.drafts.results import Listener, Outcome, ReplacedText
from lime_desktop.app.library import privacy
from lime_desktop.app.lime import Lime
from lime_desktop.app.models import cloud_requests
from lime_desktop.core.errors import LimeError
from lime_desktop.core.ids import new_id
from lime_desktop.core.vocabulary import Action
from lime_desktop.drafts import brief_store, outcomes
from lime_desktop.drafts import store as draft_store
from lime_desktop.drafts.authorship import Authored, reworked
from lime_desktop.drafts.brief_store import Routed
from lime_desktop.drafts.reply_cleaning import ReplyStream
from lime_desktop.drafts.store import Draft, Version
from lime_desktop.importers.intake import storable
from lime_desktop.inference import cpu_check
from lime_desktop.inference.model_speed import Stopwatch
from lime_desktop.inference.request import Cost, Delta, Ending, Finished, News, Restart
from lime_desktop.inference.routing import calls_for_fallback
from lime_desktop.memory.store import sources
from lime_desktop.memory.upkeep import retention
from lime_desktop.text.passages import one_line, truncated

_CHECKPOINT_SECONDS = 1.0
_QUOTED_TOKENS = 60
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
    outcome = _Generation(lime, draft, prepared, brief_id, listen).run(earlier, cancel)
    if not (outcome.answer or outcome.rejected):
        with suppress(LimeError), lime.vault.write() as db:
            brief_store.discard_unused(db, brief_id, draft.draft.id)
    return outcome


def _store_brief(lime: Lime, draft: OpenDraft, prepared: Prepared, model: str) -> str | None:
    """Store the brief before it is used, so that forgetting a source always reaches it.

    Returns None if the draft, or something in the brief, has changed since it was prepared.
    """
    brief, task, now = prepared.brief, prepared.task, lime.clock()
    is_current = task_of(draft, prepared.ask) == (prepared.span, task)
    with lime.vault.write() as db:
        edited = {i.edited_draft for i in brief.influences if i.edited_draft}
        if not (
            is_current and sources.all_enabled(db, brief.cited) and outcomes.may_teach(db, edited)
        ):
            return None
        goal = task.request if task.action is Action.DRAFT else draft.draft.goal
        draft.draft = replace(draft.draft, kind=brief.kind, goal=goal)
        draft_store.put(db, draft.draft, now)
        if not prepared.route.leaves and privacy.inherits(db, draft.draft, brief):
            privacy.make_drafts_private(db, [draft.draft], now)
        recalled = (i for i in brief.evidence if i.grounds)
        retention.note_use(db, {influence.sources[0] for influence in recalled}, now.date())
        draft.inputs.note(task.request)
        routed = Routed(prepared.route.provider, model, prepared.route.why)
        return brief_store.add(db, draft.draft.id, brief, routed, prepared.ask.plain, now)


class _Generation:
    def __init__(
        self, lime: Lime, draft: OpenDraft, prepared: Prepared, brief_id: str, listen: Listener
    ) -> None:
        self._lime, self._draft, self._prepared, self._listen = lime, draft, prepared, listen
        self._earlier, self._base, self._brief_id = draft.head, draft.content, brief_id
        task = prepared.task
        self._version = Version(
            new_id(), task.action, lime.clock(), self._base, task.request, False, brief_id
        )
        self._reader = AnswerReader(prepared, self._base)
        self._shown = ""
        self._costs: list[Cost] = []
        self._counts: dict[str, int] = {}
        self._checkpoint = time.monotonic()

    def run(self, earlier: Draft, cancel: Event) -> Outcome:
        """`earlier` is the draft as it was before this request."""
        outcome = self._stream(cancel)
        first = outcome.answers[0]
        if first.rejection:
            outcome = self._reject(outcome, earlier)
        elif first.text:
            outcome = self._finish(outcome, cancel)
        elif self._shown:  # It stopped while it was still repeating the page.
            self._withdraw(first, earlier)
            outcome = replace(outcome, reverted=True)
        known = [cost.dollars for cost in self._costs if cost.dollars is not None]
        return replace(outcome, cost=sum(known) if len(known) == len(self._costs) else None)

    def _stream(self, cancel: Event) -> Outcome:
        stream, watch = ReplyStream(self._reader.context), Stopwatch()
        finished, error, model = Finished(Ending.DONE), None, self._prepared.route.model
        try:
            with closing(follow_up_calls.events(self._lime, self._prepared, cancel)) as events:
                for event in events:
                    if isinstance(event, Delta):
                        watch.note_word()
                        self._append(stream.feed(event.text))
                    elif isinstance(event, Restart):
                        stream = ReplyStream(self._reader.context)
                        self._show("")
                    elif isinstance(event, Finished):
                        finished = event
                    else:
                        self._on_event(event)
                    if stream.is_satisfied:
                        break
        except LimeError as failure:
            finished, error = Finished(Ending.FAILED), failure
        assert model
        self._counts = {"tokens: in": finished.input_tokens, "tokens: out": finished.output_tokens}
        cloud_requests.note_pace(self._lime, model, watch.pace(finished.output_tokens))
        first = self._reader.read(stream.reply, finished.ending)
        return Outcome(
            self._prepared, "", first.ending, error, finished.output_tokens, answers=(first,)
        )

    def _reject(self, outcome: Outcome, earlier: Draft) -> Outcome:
        (answer,) = outcome.answers
        assert answer.rejection
        error = LimeError(answer.rejection, reply=truncated(one_line(answer.reply), _QUOTED_TOKENS))
        self._withdraw(answer, earlier)
        page = replace(self._version, id=new_id(), content=self._page(answer.text), complete=True)
        return replace(outcome, error=error, reverted=True, rejected=page)

    def _withdraw(self, answer: Answer, earlier: Draft) -> None:
        with suppress(LimeError):  # The page is safe either way.
            self._draft.withdraw(self._version.id, self._raw_version(answer), earlier)

    def _finish(self, outcome: Outcome, cancel: Event) -> Outcome:
        prepared, reader, first = self._prepared, self._reader, outcome.answers[0]
        repaired = {repair.rule for repair in first.repairs}
        still = reader.broken(first.text)
        broken = [r for r in reader.rules if r.source and (r in still or r.text in repaired)]
        self._show(first.text)
        answers = [first]
        follow_ups = FollowUps(self._lime, prepared, reader, self._on_event, cancel)
        if outcome.error is None and (prepared.candidates > 1 or prepared.may_repair):
            with suppress(LimeError):  # Save the first answer before waiting for more.
                self._store(outcome.complete)
            answers = follow_ups.candidates(first, self._draft.draft.space_id)
            self._show(answers[0].text)
            if answers[0].ending is Ending.DONE:
                answers[0] = follow_ups.repaired(answers[0])
                self._show(answers[0].text)
        found = [
            brief_store.Candidate(answer.text, answer.ending is Ending.DONE) for answer in answers
        ]
        was_checked = any(rule.source for rule in reader.rules)
        with suppress(LimeError), self._lime.vault.write() as db:
            brief_store.note_result(db, self._brief_id, len(broken) if was_checked else None, found)
            brief_store.add_to_trace(db, self._brief_id, self._counts)
        best = answers[0]
        outcome = replace(outcome, answer=best.text, ending=best.ending, answers=tuple(answers))
        changed = (
            self._raw_version(answer)
            for answer in (first, *follow_ups.answers)
            if answer.reply and not (answer in answers and answer.is_as_it_came)
        )
        return self._record(replace(outcome, cut_short=follow_ups.error), [*changed])

    def _on_event(self, event: FollowUpStarted | News) -> None:
        self._costs += [event] if isinstance(event, Cost) else []
        self._listen(event)

    def _show(self, text: str) -> None:
        if text.startswith(self._shown):
            self._append(text.removeprefix(self._shown))
        else:
            self._shown = text
            self._listen(ReplacedText(text))

    def _append(self, chunk: str) -> None:
        if not chunk:
            return
        self._shown += chunk
        self._listen(chunk)
        if time.monotonic() - self._checkpoint >= _CHECKPOINT_SECONDS:
            with suppress(LimeError):  # The final save reports it; the words are held meanwhile.
                self._store(complete=False)
            self._checkpoint = time.monotonic()

    def _record(self, outcome: Outcome, answers: Sequence[Version]) -> Outcome:
        start, end = self._prepared.span
        reverts = not outcome.complete and bool(self._base.text[start:end].strip())
        outcome = replace(outcome, reverted=reverts)
        try:
            try:
                self._store(outcome.complete, answers)
            finally:
                if reverts and self._earlier:
                    self._draft.restore(self._earlier)
        except LimeError as error:
            return replace(outcome, error=outcome.error or error)
        return outcome

    def _store(self, complete: bool, answers: Sequence[Version] = ()) -> None:
        version = replace(self._version, content=self._page(self._shown), complete=complete)
        self._draft.hold(version, answers)
        try:
            self._draft.store()
        finally:
            self._version = self._draft.head or self._version

    def _raw_version(self, answer: Answer) -> Version:
        content, complete = self._page(storable(answer.reply)), answer.ending is Ending.DONE
        return replace(
            self._version, id=new_id(), action=Action.ANSWER, content=content, complete=complete
        )

    def _page(self, text: str) -> Authored:
        start, end = self._prepared.span
        return self._base[:start] + reworked(self._base[start:end], text) + self._base[end:]
