"""Keeping the editor and the open draft in step: autosave, and streaming a model's answer."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from threading import Event

from PySide6.QtCore import QObject, Signal

from lime_desktop.app.drafts import generation
from lime_desktop.app.drafts.context import outside_results
from lime_desktop.app.drafts.follow_up_calls import FollowUpStarted
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.preparation import Prepared, prepare
from lime_desktop.app.drafts.request import Ask, writes_on_the_page
from lime_desktop.app.drafts.results import DraftEvent, Outcome, ReplacedText, ReplySoFar
from lime_desktop.core.errors import Cancelled, LimeError
from lime_desktop.core.vocabulary import Action, DataKind
from lime_desktop.drafts import dismissals
from lime_desktop.drafts.suggestions import Decisions, Suggestion, carried_over
from lime_desktop.drafts.version_store import Version
from lime_desktop.text.passages import Span
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.widgets.basics import one_shot_timer
from lime_desktop.ui.write.editor import Editor
from lime_desktop.ui.write.event_queue import EventQueue

_PAUSE_MS = 500
_LONGEST_UNSAVED_MS = 3000


class PreviewWhen(Enum):
    """When to show the writer a cloud request before it is sent."""

    IF_NEW = auto()
    ALWAYS = auto()
    ONLY = auto()
    """Only preview it. A request that would stay local is not run either."""


class DraftSession(QObject):
    changed = Signal()
    """The draft, or whether it is saved or being written, changed."""
    opened = Signal()
    prepared = Signal(object)
    asks = Signal(object)
    """Carries a Prepared that the writer must see before it is sent."""
    heard = Signal(object)
    began = Signal()
    replied = Signal(str)
    """Carries all that has come so far of an answer beside the page."""
    suggested = Signal(object)
    """Carries the suggestions that have just been placed, unless the writer is busy typing."""
    ended = Signal()
    answered = Signal(object, object)
    """Carries the Ask and its Outcome."""
    refused = Signal(object, object)
    """Carries the Ask and the error that kept it from starting."""
    save_failed = Signal(object)

    def __init__(self, session: Session, editor: Editor) -> None:
        super().__init__(editor)
        self._session, self.editor = session, editor
        self._run = session.runner(self, self._note_failure)
        self.draft = OpenDraft.new(session.lime, session.space.id)
        self.failure: LimeError | None = None
        self.is_reading = False
        """The model has the request, and has not yet begun to answer."""
        self.working: FollowUpStarted | None = None
        self._cancel: Event | None = None
        self._afterwards: Callable[[], object] | None = None
        self._saves, self._locks = 0, False
        self._amended: dict[str, object] = {}
        self._kinds: frozenset[DataKind] | None = None
        """The kinds of data ticked in the last consent dialog, which the next one starts with."""
        self._approved_details: set[str] = set()
        """Sensitive details in this draft that the writer has been warned of, and has sent."""
        self._pause = one_shot_timer(self, _PAUSE_MS, self.save)
        # For the writer who never pauses, and for trying again after a failure.
        self._deadline = one_shot_timer(self, _LONGEST_UNSAVED_MS, self.save)
        editor.edited.connect(self._note_edit)
        editor.takes_up.connect(lambda one: self.decide([one], accept=True))

    @property
    def is_busy(self) -> bool:
        return self._cancel is not None

    @property
    def is_writing(self) -> bool:
        """An answer is streaming onto the page. While any other comes, the writer can type."""
        return self.is_busy and self._locks

    @property
    def is_saved(self) -> bool:
        return not (self._pause.isActive() or self._saves or self.failure)

    def show(self, draft: OpenDraft) -> None:
        self._stop_timers()
        self.draft, self.failure, self._approved_details = draft, None, set()
        self._amended = {}
        self.editor.load(draft.text, draft.waiting)
        self.opened.emit()
        self.changed.emit()

    def amend(self, **fields: object) -> None:
        """Change what the draft has beside its text. It is saved as the text is."""
        self._amended |= fields
        self._note_edit()

    def dismiss(self, span: Span) -> None:
        """The writer says that these words are fine."""
        earlier = str(self._amended.get("dismissed", self.draft.draft.dismissed))
        self.amend(dismissed=dismissals.with_one_more(earlier, self.editor.text, span))
        self.save()

    def suggest(self, new: Sequence[Suggestion], goes_there: bool = True) -> None:
        self.editor.suggestions.place(new)
        self.save()
        self.changed.emit()
        if goes_there:
            self.suggested.emit(new)

    def decide(self, ids: Sequence[str], accept: bool) -> None:
        """The saves around it keep the model's words apart from the writer's."""
        self.save()
        self.editor.suggestions.decide(ids, accept)
        self.save()

    def save(self, then: Callable[[], object] | None = None) -> None:
        """`then` is called only once the text on the page is in the vault."""
        if self.is_writing:  # The answer saves itself, and must not be taken for the writer's.
            if then:
                self.leave(then)
            return
        self._stop_timers()
        draft, text = self.draft, self.editor.text
        listed = draft.draft.title, draft.is_stored

        def saved(_: None) -> None:
            self._saves -= 1
            self.failure = None
            self.changed.emit()
            if (draft.draft.title, draft.is_stored) != listed:
                self._session.drafts_changed.emit()
            if self.is_writing or (draft is self.draft and self.editor.text != text):
                self.save(then)  # The writer went on meanwhile.
            elif then:
                then()

        def failed(error: LimeError) -> None:
            self._saves -= 1
            self._note_failure(error)

        self._saves += 1
        self._run.quick(self._saving(), saved, failed)

    def leave(self, then: Callable[[], object]) -> None:
        if self._cancel:
            self._afterwards = then
            self._cancel.set()
        else:
            self.save(then)

    def write(
        self, ask: Ask, approved: Prepared | None = None, look: PreviewWhen = PreviewWhen.IF_NEW
    ) -> None:
        if self._cancel:
            return
        self._kinds = ask.kinds or self._kinds
        ask = replace(ask, kinds=self._kinds)
        self._approved_details |= approved.exposed.keys() if approved else set()
        approved_details = frozenset(self._approved_details)
        self._stop_timers()
        lime, draft, text = self._session.lime, self.draft, self.editor.text
        cancel = self._cancel = Event()
        self.is_reading = True
        self._locks = writes_on_the_page(text, ask)
        self.editor.set_locked(self._locks)
        self.changed.emit()

        def refused(error: LimeError) -> None:
            self._finish(undo=True)
            self.refused.emit(ask, error)

        def answered(result: Outcome | Prepared) -> None:
            if isinstance(result, Outcome):
                self._finish(result.reverted, result)
                self.answered.emit(ask, result)
                return
            self._finish()
            if not cancel.is_set():
                self.asks.emit(result)

        def work() -> Outcome | Prepared:
            consult = partial(outside_results.consulted, lime, draft, ask, cancel)
            prepared = approved or prepare(lime, draft, consult())
            if approved is None and prepared.needs_a_look(
                approved_details, look is not PreviewWhen.IF_NEW
            ):
                return prepared
            if look is PreviewWhen.ONLY:
                raise prepared.route.refusal or prepared.route.passed_over or Cancelled
            events = EventQueue(self._run, self._on_event)
            return generation.write(lime, draft, ask, events.put, cancel, prepared)

        self._run.quick(self._saving(), lambda _: self._run.long(work, answered, refused), refused)

    def stop(self) -> None:
        if self._cancel:
            self._cancel.set()

    def restore(self, version: Version) -> None:
        self.put(version.content.text, partial(self.draft.restore, version))

    def put(self, text: str, store: Callable[[], None], then: Callable[[], object] = bool) -> None:
        """Replace the editor's text, then run `store` to save it as the latest version."""

        draft = self.draft

        def stored(_: None) -> None:
            self._announce()
            then()

        def replace_text() -> None:
            self.editor.replace_text(text)
            self._run.quick(partial(draft.save, draft.text, Decisions()))
            self._run.quick(store, stored)

        self.leave(replace_text)

    def _on_event(self, event: DraftEvent) -> None:
        if isinstance(event, str | ReplySoFar):
            if isinstance(event, str):
                self.editor.stream(event)
            else:
                self.replied.emit(event.reply)
            if self.is_reading:
                self.is_reading = False
                self.changed.emit()
                self.began.emit()
        elif isinstance(event, Prepared):
            if event.writes_on_the_page:
                self.editor.begin_stream(event.span)
                if event.task.action is Action.SECTION:
                    self.editor.go_to(self.editor.cursor_over(event.span).selectionStart())
            self.prepared.emit(event)
        elif isinstance(event, ReplacedText):
            self.editor.restream(event.answer)
        elif isinstance(event, FollowUpStarted):
            self.working = event
            self.changed.emit()
        else:
            self.heard.emit(event)

    def _saving(self) -> Callable[[], None]:
        """The work that saves the page as it now stands."""
        draft, text, decisions = self.draft, self.editor.text, self.editor.suggestions.decisions()
        amended, self._amended = self._amended, {}

        def save() -> None:
            if amended:
                draft.amend(False, **amended)
            draft.save(text, decisions)

        return save

    def _finish(self, undo: bool = False, outcome: Outcome | None = None) -> None:
        self.editor.end_stream(undo)
        self.editor.set_locked(False)
        self._cancel = self.working = None
        if outcome and outcome.suggestions:
            text, prepared = self.editor.text, outcome.prepared
            made_for = text if prepared.writes_on_the_page else prepared.page.text
            self.suggest(carried_over(outcome.suggestions, made_for, text), text == made_for)
        afterwards, self._afterwards = self._afterwards, None
        if afterwards or self._amended or self.draft.waiting or not self.draft.is_saved:
            self.save(afterwards)
        self._announce()
        self.ended.emit()

    def _stop_timers(self) -> None:
        self._pause.stop()
        self._deadline.stop()

    def _announce(self) -> None:
        self.changed.emit()
        self._session.drafts_changed.emit()

    def _note_edit(self) -> None:
        self._pause.start()
        if not self._deadline.isActive():
            self._deadline.start()
            self.changed.emit()

    def _note_failure(self, error: LimeError) -> None:
        if not (self.failure or self.editor.isVisible()):  # The writer has just left the page.
            self._session.wants_page.emit("write")
        self.failure = error
        self._deadline.start()
        self.changed.emit()
        self.save_failed.emit(error)
