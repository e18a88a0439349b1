"""Streaming a model's answer onto the page, and saving as it arrives."""

import time
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import replace
from threading import Event

from lime_desktop.app.drafts import follow_up_calls
from lime_desktop.app.drafts.answer_reader import Answer, AnswerReader
from lime_desktop.app.drafts.follow_up_calls import FollowUps, FollowUpStarted
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.preparation import Prepared
from lime_desktop.app.drafts.results import Listener, Outcome, ReplacedText, total_cost
from lime_desktop.app.lime import Lime
from lime_desktop.app.models import cloud_requests
from lime_desktop.brief.gaps import is_blank
from lime_desktop.core.errors import LimeError
from lime_desktop.core.ids import new_id
from lime_desktop.core.vocabulary import Action
from lime_desktop.drafts import brief_store, suggestions, turn_store
from lime_desktop.drafts.authorship import Author, Authored, reworked
from lime_desktop.drafts.reply_cleaning import ReplyStream
from lime_desktop.drafts.store import Draft
from lime_desktop.drafts.suggestions import Suggestion
from lime_desktop.drafts.turn_store import Turn
from lime_desktop.drafts.version_store import Version
from lime_desktop.importers.intake import storable
from lime_desktop.inference.model_speed import Stopwatch
from lime_desktop.inference.request import Cost, Delta, Ending, Finished, News, Restart
from lime_desktop.taste.layout import Spans
from lime_desktop.taste.offered_repairs import offered
from lime_desktop.text.passages import as_title, one_line, truncated

_CHECKPOINT_SECONDS = 1.0
_QUOTED_TOKENS = 60


class PageWriting:
    def __init__(
        self, lime: Lime, draft: OpenDraft, prepared: Prepared, brief_id: str, listen: Listener
    ) -> None:
        self._lime, self._draft, self._prepared, self._listen = lime, draft, prepared, listen
        self._earlier, self._base, self._brief_id = draft.head, draft.content, brief_id
        task = prepared.task
        self._version = Version(
            new_id(), task.action, lime.clock(), self._base, task.request, False, brief_id
        )
        self._reader = AnswerReader(prepared)
        self._chunks: list[str] = []
        self._costs: list[Cost] = []
        self._counts: dict[str, int] = {}
        self._checkpoint = time.monotonic()

    @property
    def _shown(self) -> str:
        return "".join(self._chunks)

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
        if outcome.answer and not outcome.reverted:
            outcome = self._with_its_turn(outcome)
        return replace(outcome, cost=total_cost(self._costs))

    def _with_its_turn(self, outcome: Outcome) -> Outcome:
        """The breaches that were not safe to repair become suggestions."""
        task, page, start = self._prepared.task, self._draft.text, self._prepared.span[0]
        own = Spans(self._draft.content.spans_by(Author.WRITER))
        repairs = offered(page, self._reader.checks, (start, start + len(outcome.answer)))
        found = suggestions.added(
            (),
            (
                Suggestion(one.start, one.before, one.after, as_title(rule), "", self._brief_id)
                for one, rule in repairs
                if not own.holds(one.span)
            ),
        )
        request = task.request or (task.place.heading if task.place else "")
        turn = Turn(
            new_id(), self._lime.clock(), task.action, request, "", self._brief_id, outcome.complete
        )
        with suppress(LimeError):  # The next save reports it.
            self._draft.suggest(found, page)
            with self._lime.vault.write() as db:
                turn_store.add(db, self._draft.draft.id, turn)
        return replace(outcome, turn=turn, suggestions=found)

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
            self._chunks = [text]
            self._listen(ReplacedText(text))

    def _append(self, chunk: str) -> None:
        if not chunk:
            return
        self._chunks.append(chunk)
        self._listen(chunk)
        if time.monotonic() - self._checkpoint >= _CHECKPOINT_SECONDS:
            with suppress(LimeError):  # The final save reports it; the words are held meanwhile.
                self._store(complete=False)
            self._checkpoint = time.monotonic()

    def _record(self, outcome: Outcome, answers: Sequence[Version]) -> Outcome:
        start, end = self._prepared.span
        reverts = not outcome.complete and not is_blank(self._base.text[start:end])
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
