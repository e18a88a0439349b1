"""Run and record: streaming a model's answer into a draft, and keeping it as it arrives."""

import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from threading import Event

from lime_desktop.app.drafts import OpenDraft
from lime_desktop.app.lime import Lime
from lime_desktop.app.preparing import Ask, Prepared, prepare
from lime_desktop.core.errors import LimeError
from lime_desktop.core.ids import new_id
from lime_desktop.core.vocabulary import Action
from lime_desktop.inference.request import Delta, Ending, Finished
from lime_desktop.writing import briefs, drafts
from lime_desktop.writing.authorship import reworked
from lime_desktop.writing.drafts import Version
from lime_desktop.writing.tidying import Tidier

_CHECKPOINT_SECONDS = 1.0
# A model's own count of a brief can exceed the estimate, most of all for emoji and rare scripts.
_SQUEEZES = (1.0, 0.6, 0.3)


@dataclass(frozen=True)
class Outcome:
    prepared: Prepared
    answer: str
    ending: Ending
    error: LimeError | None = None
    tokens: int = 0
    reverted: bool = False
    """An unfinished answer was to replace text, so the text is back and the answer is a version."""

    @property
    def complete(self) -> bool:
        return self.ending is Ending.DONE and self.error is None

    @property
    def changed_nothing(self) -> bool:
        return self.complete and self.answer == self.prepared.task.passage

    @property
    def trouble(self) -> LimeError | None:
        """What to tell the writer. Stopping is no trouble."""
        code = {Ending.LENGTH: "answer_cut_off", Ending.LOOP: "answer_looped"}.get(self.ending)
        return self.error or (LimeError(code) if code else None)


Listener = Callable[[Prepared | str], None]
"""Hears the prepared request, then each piece of the text that replaces its span."""


def write(
    lime: Lime,
    draft: OpenDraft,
    ask: Ask,
    listen: Listener = lambda _: None,
    cancel: Event | None = None,
) -> Outcome:
    """Raises only if nothing was written. Once there is text, failure is part of the outcome."""
    for squeeze in _SQUEEZES:
        prepared, brief_id = _begin(lime, draft, ask, squeeze)
        listen(prepared)
        outcome = _Run(lime, draft, prepared, brief_id).stream(listen, cancel or Event())
        if outcome.answer:
            return outcome
        with suppress(LimeError), lime.vault.write() as db:
            briefs.discard_unused(db, brief_id, draft.draft.id)
        if outcome.ending is Ending.STOPPED:
            return outcome
        if outcome.error is None or outcome.error.code != "context_full":
            break
    raise outcome.error or LimeError("empty_answer")


def _begin(lime: Lime, draft: OpenDraft, ask: Ask, squeeze: float) -> tuple[Prepared, str]:
    """Store the brief before it is used, so that forgetting a source always reaches it."""
    draft.store()
    while True:
        prepared = prepare(lime, draft, ask, squeeze)
        if prepared.model is None:
            raise LimeError("no_writer")
        with lime.vault.write() as db:
            brief, now = prepared.brief, lime.clock()
            if not briefs.stands(db, brief):
                continue  # Something in it was switched off or forgotten a moment ago.
            goal = prepared.task.request if ask.action is Action.DRAFT else draft.draft.goal
            draft.draft = replace(draft.draft, kind=brief.kind, goal=goal)
            drafts.put(db, draft.draft, now)
            model = prepared.model.title
            return prepared, briefs.add(db, draft.draft.id, brief, prepared.provider, model, now)


class _Run:
    def __init__(self, lime: Lime, draft: OpenDraft, prepared: Prepared, brief_id: str) -> None:
        self._lime, self._draft, self._prepared = lime, draft, prepared
        self._earlier, self._base = draft.head, draft.content
        task = prepared.task
        self._version = Version(
            new_id(), task.action, lime.clock(), self._base, task.request, False, brief_id
        )
        self._answer = ""
        self._checkpoint = time.monotonic()

    def stream(self, listen: Listener, cancel: Event) -> Outcome:
        task, model = self._prepared.task, self._prepared.model
        assert model
        tidier = Tidier(
            # Small models follow a rewritten sentence with remarks on it.
            one_paragraph=task.action in (Action.SHORTER, Action.LIKE_ME)
            and "\n" not in task.passage,
            lead=task.before[self._prepared.span[0] :],
            keeps_space=task.action is Action.CONTINUE and not task.before[-1].isspace(),
        )
        finished, error = Finished(Ending.DONE), None
        try:
            with closing(self._lime.models.write(model, self._prepared.request, cancel)) as events:
                for event in events:
                    if isinstance(event, Delta):
                        self._take(tidier.feed(event.text), listen)
                    else:
                        finished = event
                    if tidier.satisfied:
                        break
        except LimeError as failure:
            finished, error = Finished(Ending.FAILED), failure
        self._take(tidier.finish(), listen)
        ending, tokens = finished.ending, finished.output_tokens
        return self._record(Outcome(self._prepared, self._answer, ending, error, tokens))

    def _take(self, piece: str, listen: Listener) -> None:
        if not piece:
            return
        self._answer += piece
        listen(piece)
        if time.monotonic() - self._checkpoint >= _CHECKPOINT_SECONDS:
            with suppress(LimeError):  # The final save reports it; the words are held meanwhile.
                self._store(complete=False)
            self._checkpoint = time.monotonic()

    def _record(self, outcome: Outcome) -> Outcome:
        if not outcome.answer:
            return outcome
        start, end = self._prepared.span
        reverts = not outcome.complete and bool(self._base.text[start:end].strip())
        outcome = replace(outcome, reverted=reverts)
        try:
            try:
                self._store(outcome.complete)
            finally:
                if reverts and self._earlier:
                    self._draft.restore(self._earlier)
        except LimeError as error:
            return replace(outcome, error=outcome.error or error)
        return outcome

    def _store(self, complete: bool) -> None:
        start, end = self._prepared.span
        content = (
            self._base[:start] + reworked(self._base[start:end], self._answer) + self._base[end:]
        )
        self._draft.hold(replace(self._version, content=content, complete=complete))
        try:
            self._draft.store()
        finally:
            self._version = self._draft.head or self._version
