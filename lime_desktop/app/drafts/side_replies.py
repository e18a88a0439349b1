"""Answers that leave the page as it is: talk, an editor's read, and suggested changes."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from threading import Event

from lime_desktop.app.drafts import follow_up_calls
from lime_desktop.app.drafts.answer_reader import Answer, AnswerReader
from lime_desktop.app.drafts.follow_up_calls import FollowUps, FollowUpStarted, ModelReply
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.preparation import Prepared
from lime_desktop.app.drafts.results import Listener, Outcome, ReplySoFar, total_cost
from lime_desktop.app.lime import Lime
from lime_desktop.brief.task import wording
from lime_desktop.core.errors import LimeError
from lime_desktop.core.ids import new_id
from lime_desktop.core.vocabulary import Action
from lime_desktop.drafts import brief_store, tagged_replies, turn_store
from lime_desktop.drafts.authorship import Author, Authored
from lime_desktop.drafts.suggestions import Suggestion
from lime_desktop.drafts.turn_store import Turn
from lime_desktop.drafts.version_store import Version
from lime_desktop.importers.intake import storable
from lime_desktop.inference.request import Cost, Ending, News
from lime_desktop.text.measure import count_words
from lime_desktop.text.replacements import Replacement, applied, by_sentence


class SideReply:
    """One request, from the call to its turn in the conversation."""

    def __init__(
        self, lime: Lime, draft: OpenDraft, prepared: Prepared, brief_id: str, listen: Listener
    ) -> None:
        self._lime, self._draft, self._prepared, self._listen = lime, draft, prepared, listen
        self._brief_id, self._page = brief_id, prepared.page
        self._reader = AnswerReader(prepared)
        self._costs: list[Cost] = []

    def run(self, cancel: Event) -> Outcome:
        prepared, task = self._prepared, self._prepared.task
        reply = follow_up_calls.collect(self._lime, prepared, cancel, self._on_event, self._on_text)
        text, ending = storable(reply.text).strip(), reply.finished.ending
        outcome = Outcome(prepared, text, ending, reply.error, reply.finished.output_tokens)
        if text:
            turn = Turn(
                new_id(), self._lime.clock(), task.action, task.request, text, self._brief_id
            )
            outcome = replace(outcome, turn=replace(turn, complete=outcome.complete))
            if task.suggests:
                outcome = self._with_suggestions(outcome, cancel)
            elif task.action is Action.READ:
                unfound = tagged_replies.editors_read(text, task.page).unfound
                outcome = replace(
                    outcome, turn=replace(turn, unfound=unfound, complete=outcome.complete)
                )
            outcome = self._record(outcome, reply)
        return replace(outcome, cost=total_cost(self._costs))

    def _with_suggestions(self, outcome: Outcome, cancel: Event) -> Outcome:
        reply, task = outcome.answer, self._prepared.task
        asked_for_them = self._prepared.wants_replacements
        # A model that was asked for replacements may give the whole text all the same.
        is_a_remark = asked_for_them and count_words(reply) * 2 < count_words(task.passage)
        if asked_for_them and (tagged_replies.has_replacements(reply) or is_a_remark):
            quoted = tagged_replies.quoted_changes(reply, task.passage, self._reader.repaired_at)
            as_it_came = Answer(reply, reply, outcome.ending)
            outcome = replace(outcome, answers=(as_it_came,))
            return self._offering(outcome, quoted.changes, quoted.remark, quoted.unfound)
        answer = self._reader.read(reply, outcome.ending)
        outcome = replace(outcome, answers=(answer,))
        if not outcome.complete:
            return self._offering(outcome, (), "")
        if answer.rejection:  # It may be the answer to a question, so it is shown as talk.
            held = self._suggestions(self._changes_to(answer.text)) if answer.text else ()
            return replace(self._offering(outcome, (), reply), held_back=held)
        follow_ups = FollowUps(self._lime, self._prepared, self._reader, self._on_event, cancel)
        best = follow_ups.repaired(answer)
        outcome = replace(
            outcome, answers=(answer, *follow_ups.answers), cut_short=follow_ups.error
        )
        return self._offering(outcome, self._changes_to(best.text), "")

    def _changes_to(self, text: str) -> list[tuple[Replacement, str]]:
        return [
            (one, "") for one in by_sentence(self._page.text[slice(*self._prepared.span)], text)
        ]

    def _suggestions(self, changes: Sequence[tuple[Replacement, str]]) -> tuple[Suggestion, ...]:
        task, start = self._prepared.task, self._prepared.span[0]
        request = task.request or task.action
        return tuple(
            Suggestion(start + one.start, one.before, one.after, why, request, self._brief_id)
            for one, why in changes
        )

    def _offering(
        self,
        outcome: Outcome,
        changes: Sequence[tuple[Replacement, str]],
        remark: str,
        unfound: int = 0,
    ) -> Outcome:
        assert outcome.turn
        offered, page = self._suggestions(changes), self._page.text
        for language in ("en", "zh"):
            remark = remark.removeprefix(wording(language)["no_draft"]).strip()
        added = count_words(applied(page, offered)) - count_words(page)
        turn = replace(
            outcome.turn, reply=remark, changes=len(offered), words_added=added, unfound=unfound
        )
        return replace(outcome, turn=turn, suggestions=offered)

    def _record(self, outcome: Outcome, reply: ModelReply) -> Outcome:
        assert outcome.turn
        counts = {
            "tokens: in": reply.finished.input_tokens,
            "tokens: out": reply.finished.output_tokens,
        }
        with suppress(LimeError):  # The suggestions are held, and the next save reports it.
            raw = [self._raw_version(answer) for answer in outcome.answers]
            self._draft.suggest(outcome.suggestions, self._page.text, raw)
        try:
            with self._lime.vault.write() as db:
                brief_store.add_to_trace(db, self._brief_id, counts)
                turn_store.add(db, self._draft.draft.id, outcome.turn)
        except LimeError as error:
            return replace(outcome, error=outcome.error or error)
        return outcome

    def _raw_version(self, answer: Answer) -> Version:
        content, is_done = Authored.by(Author.MODEL, answer.reply), answer.ending is Ending.DONE
        request, now = self._prepared.task.request, self._lime.clock()
        return Version(new_id(), Action.ANSWER, now, content, request, is_done, self._brief_id)

    def _on_text(self, so_far: str) -> None:
        if self._prepared.task.action.is_talk:
            self._listen(ReplySoFar(so_far))

    def _on_event(self, event: FollowUpStarted | News) -> None:
        self._costs += [event] if isinstance(event, Cost) else []
        self._listen(event)
