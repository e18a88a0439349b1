"""The chips above the box: the requests that need no typing."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QMenu

from lime_desktop.app.drafts import channel_versions
from lime_desktop.brief.gaps import unwritten_sections
from lime_desktop.core.vocabulary import Action
from lime_desktop.text.passages import Span, one_line, truncated
from lime_desktop.text.sections import section_at
from lime_desktop.ui.text import names
from lime_desktop.ui.text.translation import language, tr
from lime_desktop.ui.widgets.basics import Button
from lime_desktop.ui.widgets.choosers import MenuButton, add_item
from lime_desktop.ui.widgets.flow import Flow
from lime_desktop.ui.write.draft_session import DraftSession

_ON_TEXT = (Action.READ, Action.PROOFREAD, Action.TIGHTEN, Action.LIKE_ME, Action.NO_AI_TONE)


class QuickAsks(QFrame):
    asked = Signal(object)
    said = Signal(object, str)
    """Carries an Action, and the words to say for the writer."""
    wants_section = Signal(object)
    """Carries a span in the section."""
    wants_version = Signal(str)

    def __init__(self, draft_session: DraftSession) -> None:
        super().__init__()
        self._draft_session, self._editor = draft_session, draft_session.editor
        self._section = Button("", self._draft_next_section, "chip_accent")
        self._on_text = [
            *(Button(names.request(a), partial(self.asked.emit, a), "chip") for a in _ON_TEXT),
            Button(tr("Continue"), partial(self.asked.emit, Action.CONTINUE), "chip"),
            MenuButton(tr("Make a version for…"), self._fill_versions, "chip"),
        ]
        self._on_text[-1].setProperty("drops", False)
        openers = {
            tr("Interview me"): Action.INTERVIEW,
            tr("Suggest three angles"): Action.TALK,
            tr("Suggest an outline"): Action.TALK,
        }
        self._on_empty = [
            Button(words, partial(self.said.emit, action, words), "chip")
            for words, action in openers.items()
        ]
        self._flow = Flow(self._section, *self._on_text, *self._on_empty)
        self.setLayout(self._flow)
        self._editor.menu_opening.connect(self._offer_section)
        draft_session.changed.connect(self._refresh)
        self._refresh()

    def _next_section(self) -> tuple[str, Span] | None:
        """The first that is still to be written. Any other is in the page's own menu."""
        found = next((one for one in unwritten_sections(self._editor.text) if one.level > 1), None)
        return (one_line(found.title), found.heading) if found else None

    def _refresh(self) -> None:
        self.setEnabled(not self._draft_session.is_busy)
        if self._draft_session.is_writing:
            return
        section, has_text = self._next_section(), bool(self._editor.text.strip())
        self._flow.setEnabled(False)  # Or each chip would have them all laid out again.
        self._section.setVisible(section is not None)
        if section:
            self._section.rename(tr("Draft “{heading}”", heading=truncated(section[0], 12)))
        for chip in self._on_text:
            chip.setVisible(has_text)
        for chip in self._on_empty:
            chip.setVisible(not has_text)
        self._flow.setEnabled(True)
        self._flow.update()

    def _draft_next_section(self) -> None:
        if section := self._next_section():
            self.wants_section.emit(section[1])

    def _offer_section(self, menu: QMenu, position: int) -> None:
        editor = self._editor
        section = section_at(editor.text, editor.suggestions.page.offset(position))
        if section and not self._draft_session.is_busy:
            menu.addSeparator()
            add_item(
                menu, tr("Draft this section"), partial(self.wants_section.emit, section.heading)
            )
            add_item(menu, tr("Select this section"), partial(editor.select, section.body))

    def _fill_versions(self, menu: QMenu) -> None:
        for target, name in channel_versions.targets(language()).items():
            add_item(menu, name, partial(self.wants_version.emit, target))
