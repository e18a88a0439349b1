"""The box under the page in which the writer asks for a draft or a change."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Signal

from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.request import Ask
from lime_desktop.brief.intent import kind_by_cues
from lime_desktop.core.vocabulary import Action, Kind, Mode
from lime_desktop.memory.store.sources import Source
from lime_desktop.ui.state.views import Section, SessionView
from lime_desktop.ui.text import names
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets.basics import Button, Elided, column, frame, row, tooltip, wide_row
from lime_desktop.ui.widgets.choosers import Choice, Segments, Tick
from lime_desktop.ui.widgets.fields import RequestField
from lime_desktop.ui.write.attachments import Attachments
from lime_desktop.ui.write.destination import Destination


class Composer(Section):
    asked = Signal(object)
    """Carries the Action. `ask` then gives the whole request."""
    wants_preview = Signal(object)
    stopped = Signal()
    kind_corrected = Signal()
    wants_whole_draft = Signal()

    def __init__(self, host: SessionView, draft: Callable[[], OpenDraft]) -> None:
        super().__init__(host, "composer")
        session, self._draft = self.session, draft
        self._draft_id = ""
        self._unsent_key = session.space.id
        """The key of the unsent request: a space's id, or a private draft's."""
        self._about_selection = self._has_text = self._busy = False
        self._draft_kind: Kind | None = None

        self.field = RequestField(tr("What shall we write, or change?"), look="bare", lines=(1, 6))
        self.field.submitted.connect(self._submit)
        self.field.textChanged.connect(self._note_request)
        about = Elided(tr("Only the selected text"), "section")
        whole = Button(tr("Remove"), self.wants_whole_draft.emit, "tiny")
        self._chip = frame(row(about, whole, None))
        self.attachments = Attachments(self)
        self._kind = Choice(
            tr("Kind of writing"),
            names.kinds_or(tr("Let Lime decide")),
            None,
            self._choose_kind,
        )
        self._modes = self._mode_switch()
        self._minimal = Button(
            names.modes()[Mode.MINIMAL], lambda: session.prefer(minimal=False), "ghost"
        )
        self._minimal.setToolTip(tooltip(tr("Minimal is on in Settings. Click to turn it off.")))
        self._submit_button = Button("", self._press, "primary")
        self.destination = Destination(session, draft, lambda: self.attachments.ids)
        self.destination.wants_preview.connect(lambda: self.wants_preview.emit(self._action()))
        self.attachments.changed.connect(self.destination.refresh)
        self._plain = Tick(tr("Without my voice"))
        self._continue = Button(tr("Continue"), lambda: self.asked.emit(Action.CONTINUE), "tiny")
        below = wide_row(self.destination, self._continue, self._plain, gap=2)
        attach = self.attachments.button
        controls = row(
            self._kind, attach, None, self._minimal, self._modes, self._submit_button, gap=4
        )
        parts = (self.attachments, self._chip, self.field, 4, controls, below)
        self.setLayout(column(*parts, gap=6, margins=(14, 14, 14, 8)))
        session.preferences_changed.connect(self._show_preferences)
        session.space_changed.connect(self._show_unsent)
        self._show_preferences()
        self._show_unsent()
        self._refresh()

    def ask(self, action: Action) -> Ask:
        typed = action in (Action.DRAFT, Action.REVISE, Action.ASK, Action.CONTINUE)
        return Ask(
            self.field.text if typed else "",
            action,
            self.session.preferences.drafting_mode,
            self._kind.value,
            given=self.attachments.ids,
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

    def answered(self, ask: Ask) -> None:
        """Clear the request only now, and only if the writer has not begun the next."""
        if ask.request == self.field.text:
            self.field.clear()
        self._plain.setChecked(False)

    def reset(self, given: Sequence[Source]) -> None:
        self._kind.show_value(None)
        self.attachments.show_sources(given)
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

    def _mode_switch(self) -> Segments[Mode]:
        hints = {
            Mode.ECONOMY: tr(
                "Cheapest. Draws on 4 of your pieces, your recent edits and up to 4 memories."
            ),
            Mode.BALANCED: tr(
                "More samples and memories, and a second request if a rule is broken."
            ),
            Mode.PREMIUM: tr(
                "Your premium model reads more of your pieces, and writes three takes."
            ),
        }
        switch = Segments(
            {mode: names.modes()[mode] for mode in hints},
            Mode(self.session.preferences.mode),
            lambda mode: self.session.prefer(mode=mode.value),
        )
        for mode, hint in hints.items():
            switch.buttons[mode].setToolTip(tooltip(hint))
        return switch

    def _choose_kind(self, kind: Kind | None) -> None:
        self._refresh()
        if self._has_text and self._draft_kind and kind not in (None, self._draft_kind):
            self.kind_corrected.emit()

    def _action(self) -> Action:
        if self._about_selection:
            return Action.ASK
        return Action.REVISE if self._has_text else Action.DRAFT

    def _submit(self) -> None:
        if not self._busy:
            self.asked.emit(self._action())

    def _press(self) -> None:
        if self._busy:
            self.stopped.emit()
        else:
            self._submit()

    def _refresh(self) -> None:
        verb, hint = {
            Action.DRAFT: (tr("Write"), tr("What shall we write?")),
            Action.REVISE: (tr("Change"), tr("What shall we change in this draft?")),
            Action.ASK: (tr("Rewrite"), tr("How should the selected text change?")),
        }[self._action()]
        self._submit_button.rename(tr("Stop") if self._busy else verb)
        self.field.setPlaceholderText(hint)
        self.field.viewport().update()  # Qt does not repaint for a new placeholder.
        self._continue.setVisible(self._has_text and not self._busy)
        # Not for a selection alone: the page must not change height under a dragging mouse.
        self._chip.setVisible(bool(self._about_selection and self.field.text))
        if self._kind.value is None:
            guess = self._draft_kind if self._has_text else kind_by_cues(self.field.text)
            self._kind.show_value(None, names.kinds()[guess] if guess else tr("Any kind"))

    def _show_preferences(self) -> None:
        preferences = self.session.preferences
        self._modes.setVisible(not preferences.minimal)
        self._minimal.setVisible(preferences.minimal)
