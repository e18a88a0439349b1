"""The Write page: lays out the editor, the panel and the box, and shows a draft in them."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QWidget

from lime_desktop.app.drafts import channel_versions, drafts
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.preparation import Prepared
from lime_desktop.brief.values import Brief
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Action
from lime_desktop.memory.store.sources import Source
from lime_desktop.ui.state.page import Page
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets.basics import Button, column, frame, row
from lime_desktop.ui.widgets.notice import Remedy
from lime_desktop.ui.widgets.sheets import centred
from lime_desktop.ui.write.audience import AudienceButton
from lime_desktop.ui.write.authors import AuthorsBar
from lime_desktop.ui.write.chapter_sources import ChapterSourcesBar
from lime_desktop.ui.write.checks_tab import ChecksTab
from lime_desktop.ui.write.companion_events import CompanionEvents
from lime_desktop.ui.write.composer import Composer
from lime_desktop.ui.write.draft_bar import DraftBar
from lime_desktop.ui.write.draft_outline import DraftOutline
from lime_desktop.ui.write.draft_session import DraftSession
from lime_desktop.ui.write.editor import Editor
from lime_desktop.ui.write.find_bar import FindBar
from lime_desktop.ui.write.influences import InfluencesPanel
from lime_desktop.ui.write.length_counter import LengthCounter
from lime_desktop.ui.write.notes_tab import NotesTab
from lime_desktop.ui.write.outline_tab import OutlineTab
from lime_desktop.ui.write.pasting import Pasting
from lime_desktop.ui.write.quick_asks import QuickAsks
from lime_desktop.ui.write.repairs import RepairsBar
from lime_desktop.ui.write.requests import Requests
from lime_desktop.ui.write.selection_bar import SelectionBar
from lime_desktop.ui.write.side_panel import SidePanel
from lime_desktop.ui.write.speller import Speller
from lime_desktop.ui.write.suggestion_bar import SuggestionBar
from lime_desktop.ui.write.takes import Candidates
from lime_desktop.ui.write.talk_actions import TalkActions
from lime_desktop.ui.write.talk_tab import TalkTab
from lime_desktop.ui.write.underlines import Reviewer

_Loaded = tuple[OpenDraft, Brief | None]


class WritePage(Page):
    focus_changed = Signal(bool)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.editor = Editor()
        self.draft_session = DraftSession(session, self.editor)
        self.composer = Composer(self, lambda: self.draft_session.draft)
        self.quick_asks = QuickAsks(self.draft_session)
        self._box = frame(column(self.quick_asks, self.composer))
        self.notes = NotesTab(self.draft_session, self._interview)
        self._talk_actions = TalkActions(self, self.draft_session, self.notes)
        self.talk = TalkTab(self, self.draft_session, self._talk_actions.actions)
        self._outline = DraftOutline(session, self.editor)
        self.outline = OutlineTab(self.draft_session, self._outline)
        self.checks = ChecksTab(session)
        self.influences = InfluencesPanel(self, lambda: self.draft_session.draft.draft.id)
        self.panel = SidePanel(
            {
                self.talk: tr("Talk"),
                self.notes: tr("Notes"),
                self.outline: tr("Outline"),
                self.checks: tr("Checks"),
                self.influences: tr("In this draft"),
            }
        )
        self.suggestion_bar = SuggestionBar(self, self.draft_session)
        self.selection_bar = SelectionBar(self.editor, self._rework)
        fold = Button(tr("Show or hide the panel"), self._fold, "icon", "panel")
        self.bar = DraftBar(self, self.draft_session, fold)
        self.meter = LengthCounter(self, self.draft_session)
        self._audience = AudienceButton(session, lambda: self.draft_session.draft)
        self.reviewer = Reviewer(session, self.draft_session)
        self.candidates = Candidates(session, self.draft_session)
        self.repairs = RepairsBar(self.draft_session, self.bar.show_reply)
        self._requests = Requests(
            self, self.draft_session, self.composer, self.influences, self.bar, self.selection_bar
        )
        CompanionEvents(session, self.draft_session)
        self.finder, self.speller = FindBar(self.editor), Speller(session, self.editor, self.notice)
        self.pasting = Pasting(session, self.draft_session, self.notice)
        self._authors = AuthorsBar(session, self.draft_session)
        self.is_focused = False
        """Focus mode: only the page of text shows."""
        way_out = Button(tr("Leave focus mode (Esc)"), partial(self.focus, False), "tiny")
        self._way_out = frame(row(None, way_out, margins=(0, 8, 12, 0)))
        self._waiting: Callable[[], object] | None = None
        self._shows_save_failure = False
        self._carets = {session.preferences.draft_id: session.preferences.caret}
        """Where the writer left off in each draft."""
        self._lay_out()
        self._connect()
        self._show_preferences()
        self.setFocusProxy(self.editor)
        if last := session.preferences.draft_id:
            self._show_unless_touched(partial(self._load, last))

    def open(self, draft_id: str) -> None:
        # What the writer types while the other draft loads is saved before it is shown.
        def loaded(found: _Loaded) -> None:
            self.leave(lambda: self._show(*found))

        if draft_id != self.draft_session.draft.draft.id:
            self.run.quick(partial(self._load, draft_id), loaded)

    def start(self, given: Sequence[Source] = (), request: str = "") -> None:
        def begin() -> None:
            self._show_blank()
            self._go_to_request() if given or request else self.editor.setFocus()
            if given:
                self.composer.attachments.attach(given)
            if request and not self.composer.field.text.strip():
                self.composer.field.insertPlainText(request)

        self.leave(begin)

    def leave(self, then: Callable[[], object]) -> None:
        def go() -> None:
            self._waiting = None
            self.session.prefer(caret=self.editor.textCursor().position())
            self.session.inbox_state.learn(self.draft_session.draft)
            then()

        self._waiting = go
        self.draft_session.leave(go)

    def begin_search(self) -> bool:
        self.finder.open(replacing=False)
        return True

    def focus(self, is_on: bool) -> None:
        if is_on != self.is_focused:
            self.is_focused = is_on
            self._show_preferences()
            self.focus_changed.emit(is_on)
            self.editor.setFocus()

    def show_outline(self, part: QWidget) -> None:
        self.focus(False)
        self.session.prefer(influences_shown=True)
        self.panel.show_tab(self.outline)
        part.setFocus()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        if not self.draft_session.is_writing:
            self.draft_session.save(
                partial(self.session.inbox_state.learn, self.draft_session.draft)
            )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.panel.setFixedWidth(372 if self.width() >= 1000 else 360)
        super().resizeEvent(event)

    def _lay_out(self) -> None:
        about = row(self._audience, None, self.meter, margins=(8, 4, 0, 0))
        self._below = column(self.notice, self.repairs, self.candidates, self._authors, about)
        self._below.insertWidget(1, ChapterSourcesBar(self.session, self.draft_session))
        page = column(self.bar, self._way_out, self.suggestion_bar, self.finder, self.editor, gap=0)
        page.addLayout(centred(frame(self._below), 700, (20, 0, 20, 10)))
        page.setStretchFactor(self.editor, 1)
        self.setLayout(row(page, self.panel, gap=0))
        for keys, act in (
            ("Esc", self._escape),
            ("F6", self._leave_the_page),
            ("Ctrl+J", partial(self._requests.ask, Action.CONTINUE)),
            (QKeySequence.StandardKey.Undo, self._undo),
        ):
            QShortcut(QKeySequence(keys), self).activated.connect(act)

    def _connect(self) -> None:
        self.composer.stopped.connect(self.draft_session.stop)
        self.editor.copyAvailable.connect(self.composer.follow_selection)
        self.composer.wants_whole_draft.connect(self.editor.deselect)
        self.session.came_to_front.connect(self._catch_up)
        self.editor.edited.connect(self._follow_text)
        self.composer.field.textChanged.connect(self.session.presence.note_work)
        self.draft_session.changed.connect(self.session.consolidator.postpone)
        self.draft_session.changed.connect(self._refresh)
        self.draft_session.save_failed.connect(self._save_failed)
        self.meter.channel_changed.connect(self.bar.copy_button.follow_channel)
        self.reviewer.reviewed.connect(self.influences.show_review)
        self.reviewer.reviewed.connect(self.checks.show_review)
        self.checks.counted.connect(partial(self.panel.count, self.checks))
        self.checks.verdict.dismissed.connect(self.draft_session.dismiss)
        self.checks.verdict.points_at.connect(self.reviewer.select)
        self.draft_session.suggested.connect(self.suggestion_bar.show_first)
        self.composer.field.undo_passed_on.connect(self._undo)
        self._connect_page()
        self._connect_talk()
        self.bar.deleting.connect(self._show_blank)
        self.session.preferences_changed.connect(self._show_preferences)
        self.session.space_changed.connect(self._follow_space)

    def _connect_page(self) -> None:
        status = self.bar.status
        self.editor.refused.connect(self.notice.fail)
        self.draft_session.opened.connect(self._outline.restart)
        self._outline.changed.connect(lambda: status.show_words(self._outline.latest.words))
        self.meter.counts_all.connect(status.leave_counting)
        status.clicked.connect(partial(self.show_outline, self.outline.goal))

    def _connect_talk(self) -> None:
        requests, chips, actions = self._requests, self.quick_asks, self._talk_actions
        chips.asked.connect(requests.ask)
        chips.said.connect(requests.say)
        chips.wants_section.connect(requests.draft_section)
        chips.wants_version.connect(self._make_version)
        for asking in (self.checks.verdict.wants_adjustment, actions.wants_change):
            asking.connect(partial(requests.say, Action.REVISE))
        actions.wants_brief.connect(self._show_brief)
        actions.noted.connect(partial(self.panel.show_tab, self.notes))
        requests.answers.connect(self.notes.add_note)
        self.talk.loaded.connect(self.composer.follow_question)
        self.draft_session.prepared.connect(self._follow_request)

    def _follow_request(self, prepared: Prepared) -> None:
        if not prepared.writes_on_the_page:
            self.panel.show_tab(self.talk)
        if prepared.task.action.is_aside and not self.session.preferences.influences_shown:
            self._fold()

    def _show_brief(self, brief: Brief | None) -> None:
        self.influences.show_brief(brief)
        self.panel.show_tab(self.influences)

    def _interview(self) -> None:
        self._requests.say(Action.INTERVIEW, tr("Interview me"))

    def _undo(self) -> None:
        if not self.editor.isReadOnly():
            self.editor.undo()

    def _make_version(self, target: str) -> None:
        def write(version: OpenDraft) -> None:
            self._show(version, None)
            self._requests.say(Action.DRAFT, version.draft.goal)

        start = partial(channel_versions.start, self.lime, self.draft_session.draft, target)
        self.leave(lambda: self.run.quick(start, lambda new: self.leave(partial(write, new))))

    def _load(self, draft_id: str) -> _Loaded:
        return OpenDraft.load(self.lime, draft_id), drafts.last_brief(self.lime, draft_id)

    def _show_unless_touched(self, load: Callable[[], _Loaded | None]) -> None:
        """Show a draft loaded in the background, unless the writer has done anything meanwhile."""
        draft, text = self.draft_session.draft, self.editor.text

        def loaded(found: _Loaded | None) -> None:
            is_idle = self.draft_session.is_saved and not self.draft_session.is_busy
            is_same = draft is self.draft_session.draft and text == self.editor.text
            if found and is_idle and is_same and found[0].draft.space_id == self.space_id:
                self._show(*found)

        self.run.quick(load, loaded, failed=lambda _: None)

    def _catch_up(self) -> None:
        draft = self.draft_session.draft
        self._show_unless_touched(lambda: self._load(draft.draft.id) if draft.is_behind() else None)

    def _show(self, draft: OpenDraft, brief: Brief | None) -> None:
        self.notice.hide()
        self._carets[self.draft_session.draft.draft.id] = self.editor.textCursor().position()
        self.draft_session.show(draft)
        if caret := self._carets.get(draft.draft.id):
            self.editor.go_to(caret)
        self.influences.show_brief(brief)
        self.composer.reset()
        self._audience.refresh()
        self.session.drafts_changed.emit()
        if draft.head and not draft.head.complete:
            self.notice.tell(tr("This draft was left unfinished."), self._requests.continuing())

    def _show_blank(self) -> None:
        self._show(OpenDraft.new(self.lime, self.space_id), None)

    def _follow_space(self) -> None:
        if self.draft_session.draft.draft.space_id != self.space_id:
            self._show_blank()

    def _follow_text(self) -> None:
        has_text = not self.editor.document().isEmpty()
        self.composer.follow(
            has_text, self.draft_session.is_busy, self.draft_session.draft.draft.kind
        )

    def _refresh(self) -> None:
        if self._shows_save_failure and not self.draft_session.failure:
            self._shows_save_failure, self._waiting = False, None
            self.notice.hide()
        self._follow_text()
        draft = self.draft_session.draft
        if draft.overtook:
            draft.overtook = False
            told = tr("This draft was changed elsewhere meanwhile. That text is under Versions.")
            self.notice.tell(told, (tr("Versions"), self.bar.show_versions))
        if (
            current := draft.draft.id if draft.is_stored else ""
        ) != self.session.preferences.draft_id:
            self.session.prefer(draft_id=current, caret=0)

    def _show_preferences(self) -> None:
        preferences = self.session.preferences
        self.panel.setVisible(preferences.influences_shown and not self.is_focused)
        self.bar.setVisible(not self.is_focused)
        home = self.panel.foot if preferences.influences_shown else self._below
        if home.indexOf(self._box) < 0:
            home.addWidget(self._box)
        self._box.setVisible(not self.is_focused)
        self._audience.setVisible(not self.is_focused)
        self.meter.offer_channels(not self.is_focused)
        self._way_out.setVisible(self.is_focused)
        self.editor.set_type(preferences.typeface, preferences.text_size)
        self.editor.set_typewriter(preferences.typewriter)

    def _fold(self) -> None:
        self.session.prefer(influences_shown=not self.session.preferences.influences_shown)

    def _rework(self, action: Action) -> None:
        if action is Action.ASK:
            self._go_to_request()
        else:
            self._requests.ask(action)

    def _leave_the_page(self) -> None:
        """Tab is the page's own, so this is the keyboard's way off it, and back."""
        if self.editor.hasFocus():
            self.focusNextChild()
        else:
            self.editor.setFocus()

    def _go_to_request(self) -> None:
        self.focus(False)
        self.composer.field.setFocus()

    def _escape(self) -> None:
        if self.draft_session.is_busy:
            self.draft_session.stop()
        elif self.finder.isVisible():
            self.finder.close_bar()
        elif self.editor.textCursor().hasSelection():
            self.editor.deselect()
        else:
            self.focus(False)

    def _save_failed(self, error: LimeError) -> None:
        remedies: list[Remedy] = [(tr("Save a copy…"), self.bar.save_copy)]
        if self._waiting:
            remedies.append((tr("Leave unsaved"), self._waiting))
        self._shows_save_failure = True
        self.notice.fail(error, *remedies)
