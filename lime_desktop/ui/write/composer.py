"""The box in which the writer talks, or asks for a draft or a change."""

from collections.abc import Callable

from PySide6.QtCore import Signal

from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.request import Ask
from lime_desktop.brief.intent import kind_by_cues
from lime_desktop.brief.talk_or_change import expects_talk
from lime_desktop.core.vocabulary import Action, Kind, Mode
from lime_desktop.ui.state.views import Section, SessionView
from lime_desktop.ui.text import names
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets.basics import (
    Button,
    Elided,
    column,
    frame,
    restyle,
    row,
    tooltip,
    wide_row,
)
from lime_desktop.ui.widgets.choosers import Choice, Tick
from lime_desktop.ui.widgets.fields import RequestField
from lime_desktop.ui.widgets.flow import Flow
from lime_desktop.ui.write.attachments import Attachments
from lime_desktop.ui.write.destination import Destination

_TYPED = (Action.DRAFT, Action.REVISE, Action.ASK, Action.CONTINUE, Action.TALK, Action.INTERVIEW)


class Composer(Section):
    asked = Signal(object)
    """Carries the Action. `ask` then gives the whole request."""
    wants_preview = Signal(object)
    stopped = Signal()
    kind_corrected = Signal()
    wants_whole_draft = Signal()
    answers_last = Signal(str, str)
    """Carries an answer that was typed when the interview was ended, and its question."""

    def __init__(self, host: SessionView, draft: Callable[[], OpenDraft]) -> None:
        super().__init__(host, "composer")
        session, self._draft = self.session, draft
        self._draft_id = ""
        self._unsent_key = session.space.id
        """The key of the unsent request: a space's id, or a private draft's."""
        self._about_selection = self._has_text = self._busy = False
        self._draft_kind: Kind | None = None
        self.question = ""
        """The interview's question that the next message answers."""
        self._dismissed = ""
        self._talked_over = ""
        """The last message, if it went as talk. With the box empty, it can go as a change."""

        self.field = RequestField(tr("Ask, or say what to change"), look="bare", lines=(2, 7))
        self.field.submitted.connect(self._enter)
        self.field.textChanged.connect(self._note_request)
        whole = Button(tr("Remove"), self.wants_whole_draft.emit, "tiny")
        self._chip = frame(row(Elided(tr("Only the selected text"), "section"), whole, None))
        end = Button(tr("End the interview"), self._end_interview, "tiny")
        self._interview = frame(row(Elided(tr("Your answer goes to the notes"), "section"), end))
        self.attachments = Attachments(self, draft)
        kinds = names.kinds_or(tr("Let Lime decide"))
        self._kind = Choice(tr("Kind of writing"), kinds, None, self._choose_kind, "tiny")
        modes = names.mode_choices()
        self._mode = Choice[Mode](tr("Mode"), modes, Mode.ECONOMY, self._choose_mode, "tiny")
        self._talk = Button(tr("Talk"), lambda: self._submit(self._talk_action()))
        self._change = Button("", lambda: self._submit(self._change_action()))
        self._stop = Button(tr("Stop"), self.stopped.emit, "primary")
        self.destination = Destination(session, draft)
        self.destination.wants_preview.connect(lambda: self.wants_preview.emit(self._expected()))
        self.attachments.changed.connect(self.destination.refresh)
        self._plain = Tick(tr("Without my voice"))
        buttons = (self._talk, self._change, self._stop)
        self.setLayout(
            column(
                *(self.attachments, self._chip, self._interview, self.field),
                row(self.attachments.button, None, *buttons, gap=4),
                wide_row(self.destination, self.destination.options, gap=0),
                frame(Flow(self._mode, self._kind, self._plain, gap=0)),
                gap=4,
                margins=(10, 10, 10, 4),
            )
        )
        session.preferences_changed.connect(self._show_mode)
        session.space_changed.connect(self._show_unsent)
        self._show_mode()
        self._show_unsent()
        self._refresh()

    def ask(self, action: Action) -> Ask:
        again = self._talked_over if action in (Action.REVISE, Action.ASK) else ""
        return Ask(
            (self.field.text or again) if action in _TYPED else "",
            action,
            self.session.preferences.drafting_mode,
            self._kind.value,
            suggest=True,
            plain=self._plain.isChecked(),
        )

    def follow(self, has_text: bool, busy: bool, kind: Kind | None) -> None:
        if (has_text, busy, kind) != (self._has_text, self._busy, self._draft_kind):
            self._has_text, self._busy, self._draft_kind = has_text, busy, kind
            self._refresh()

    def follow_selection(self, has_selection: bool) -> None:
        """While text is selected, a request is about that text alone."""
        if has_selection != self._about_selection:
            self._about_selection = has_selection
            self._refresh()

    def follow_question(self, question: str) -> None:
        self.question = "" if question == self._dismissed else question
        self._refresh()

    def answered(self, ask: Ask) -> None:
        """Clear the request only now, and only if the writer has not begun the next."""
        if ask.request == self.field.text:
            self.field.clear()
        self._talked_over = ask.request if ask.action is Action.TALK else ""
        self._plain.setChecked(False)

    def reset(self) -> None:
        self._talked_over = ""
        self._kind.show_value(None)
        self.attachments.reload()
        self._show_unsent()
        self._refresh()

    def _note_request(self) -> None:
        self.session.unsent[self._unsent_key] = self.field.text
        self._refresh()

    def _show_unsent(self) -> None:
        """Show the unsent request. One typed for a private draft is kept with that draft only."""
        unsent, private = self.session.unsent, self.destination.private_draft_id
        if private and private == self._draft_id != self._unsent_key:
            unsent[private] = unsent.pop(self._unsent_key, "")
        self._draft_id = self._draft().draft.id
        self._unsent_key = self._draft_id if self._draft_id in unsent else self.space_id
        if self.field.text != unsent.get(self._unsent_key, ""):
            self.field.setPlainText(unsent.get(self._unsent_key, ""))

    def _choose_kind(self, kind: Kind | None) -> None:
        self._refresh()
        if self._has_text and self._draft_kind and kind not in (None, self._draft_kind):
            self.kind_corrected.emit()

    def _choose_mode(self, mode: Mode) -> None:
        self._mode.show_value(mode, names.mode(mode))
        self.session.prefer(mode=mode.value, minimal=False)

    def _show_mode(self) -> None:
        mode = self.session.preferences.drafting_mode
        self._mode.show_value(mode, names.mode(mode))
        self._mode.setToolTip(tooltip(names.mode_hints()[mode]))

    def _end_interview(self) -> None:
        if self.field.text.strip():
            self.answers_last.emit(self.field.text, self.question)
            self.field.clear()
        self._dismissed = self.question
        self.follow_question("")

    def _talk_action(self) -> Action:
        return Action.INTERVIEW if self.question else Action.TALK

    def _change_action(self) -> Action:
        if self._about_selection:
            return Action.ASK
        return Action.REVISE if self._has_text else Action.DRAFT

    def _expected(self) -> Action:
        """What Enter does."""
        is_talk = self.question or expects_talk(
            self.field.text, self._has_text, self._about_selection
        )
        return self._talk_action() if is_talk else self._change_action()

    def _enter(self) -> None:
        if self.field.text or not self._talked_over:  # A stray Enter sends nothing again.
            self._submit(self._expected())

    def _submit(self, action: Action) -> None:
        if not self._busy:
            self.asked.emit(action)

    def _refresh(self) -> None:
        verb, hint = {
            Action.DRAFT: (tr("Write"), tr("What shall we write, or talk over?")),
            Action.REVISE: (tr("Suggest changes"), tr("Ask, or say what to change")),
            Action.ASK: (
                tr("Suggest changes"),
                tr("Ask about the selection, or say what to change"),
            ),
        }[self._change_action()]
        expected = self._talk if self._expected().is_talk else self._change
        for button, name in ((self._talk, tr("Talk")), (self._change, verb)):
            button.setAccessibleName(name)
            button.setText(f"{name} ↵" if button is expected else name)
            button.setAccessibleDescription(tr("Enter does this") if button is expected else "")
            if button.property("look") != (look := "primary" if button is expected else "plain"):
                restyle(button, look)
            button.setVisible(not self._busy)
        self._stop.setVisible(self._busy)
        self.field.setPlaceholderText(tr("Answer in your own words") if self.question else hint)
        self.field.viewport().update()  # Qt does not repaint for a new placeholder.
        # Not for a selection alone: the page must not change height under a dragging mouse.
        self._chip.setVisible(bool(self._about_selection and self.field.text))
        self._interview.setVisible(bool(self.question))
        if self._kind.value is None:
            guess = self._draft_kind if self._has_text else kind_by_cues(self.field.text)
            self._kind.show_value(None, names.kinds()[guess] if guess else tr("Any kind"))
