"""The line under the page that lists Lime's repairs to an answer, and can undo each."""

import re
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QFrame

from lime_desktop.app.drafts.request import Ask
from lime_desktop.app.drafts.results import Outcome
from lime_desktop.core.vocabulary import Action
from lime_desktop.taste.safe_repairs import Repair
from lime_desktop.text.passages import one_line
from lime_desktop.ui.text.translation import counted, in_a_row, tr
from lime_desktop.ui.widgets.basics import Button, Elided, column, label, row, wide_row
from lime_desktop.ui.widgets.difference import Difference
from lime_desktop.ui.widgets.sheets import Sheet, card, scrolling
from lime_desktop.ui.write.draft_session import DraftSession

_AROUND = 40


class RepairsBar(QFrame):
    def __init__(self, draft_session: DraftSession, show_reply: Callable[[], object]) -> None:
        super().__init__()
        self._draft_session, self._editor = draft_session, draft_session.editor
        self._draft = draft_session.draft
        self._by_page: dict[int, list[Repair]] = {}
        """The repairs in each text that the page has shown, by its hash."""
        self._shown: list[tuple[Repair, QTextCursor]] = []
        self._before_request: list[Repair] = []
        self.message = Elided(look="small")
        review = Button(tr("Review"), self._list, "tiny_link")
        raw_reply = Button(tr("See it as it came"), show_reply, "tiny_link")
        self.setLayout(row(self.message, review, raw_reply, None, margins=(14, 0, 0, 0)))
        draft_session.prepared.connect(self._note_request)
        draft_session.answered.connect(self._note_answers)
        draft_session.changed.connect(self._follow)
        self.hide()

    def _note_request(self) -> None:
        self._before_request = self._by_page.get(hash(self._editor.text), [])

    def _note_answers(self, _: Ask, outcome: Outcome) -> None:
        if not (outcome.answer and outcome.prepared.writes_on_the_page) or outcome.reverted:
            return
        (start, end), text = outcome.prepared.span, self._editor.text
        before, after = text[:start], text[start + len(outcome.answer) :]
        earlier = [one for one in self._before_request if one.span[1] <= start and start]
        later = [one for one in self._before_request if one.start >= end and after]
        for answer in outcome.answers:
            shift = start + len(answer.text) - end
            moved = (replace(one, start=one.start + shift) for one in later)
            repairs = [*earlier, *answer.cuts, *answer.repairs, *moved]
            self._by_page[hash(before + answer.text + after)] = repairs
        self._follow()

    def _follow(self) -> None:
        """Repairs stay in view while the writer edits, and come back with a text that had them."""
        draft, page = self._draft_session.draft, hash(self._editor.text)
        if self._draft_session.is_writing:
            self._remember(page)
            self._show([])
        elif page in self._by_page:
            if self._by_page[page] != self._current() or draft is not self._draft:
                self._show(self._by_page[page])
        elif draft is not self._draft or self._draft_session.is_saved:
            if draft is self._draft and draft.head and draft.head.action is Action.EDIT:
                self._remember(page)
            else:
                self._show([])
        self._draft = draft

    def _remember(self, page: int) -> None:
        if self._shown:
            self._by_page[page] = self._current()

    def _current(self) -> list[Repair]:
        return [replace(one, start=self._editor.span_of(place)[0]) for one, place in self._shown]

    def _show(self, repairs: list[Repair]) -> None:
        cursors = self._editor.cursors_over([one.span for one in repairs]) if repairs else []
        self._shown = list(zip(repairs, cursors, strict=True))
        self._refresh()

    def _refresh(self) -> None:
        self._editor.shade("repairs", [cursor for _, cursor in self._shown], "selection")
        count = sum(bool(one.rule) for one, _ in self._shown)
        made = counted("1 repair keeps your rules.", "{count} repairs keep your rules.", count)
        cuts = [f"“{one_line(one.before)[:_AROUND]}”" for one, _ in self._shown if not one.rule]
        taken_off = tr("Lime took off {words}", words=" ".join(cuts))
        self.message.setText(in_a_row([made if count else "", taken_off if cuts else ""]))
        self.setVisible(bool(self._shown))

    def _list(self) -> None:
        entries = [self._entry(repair, cursor) for repair, cursor in self._shown]
        sheet = Sheet(self, tr("What Lime changed"), 620, 150 + 105 * len(entries))
        sheet.present(column(scrolling(column(*entries, None))), close=tr("Close"))

    def _entry(self, repair: Repair, cursor: QTextCursor) -> QFrame:
        text, (start, end) = self._editor.text, self._editor.span_of(cursor)
        left, right = text[:start].rpartition("\n")[2], text[end:].partition("\n")[0]
        if len(left) > _AROUND:
            left = "…" + re.sub(r"\A[!-~]* ", "", left[-_AROUND:])
        if len(right) > _AROUND:
            right = re.sub(r" [!-~]*\Z", "", right[:_AROUND]) + "…"
        before, after = (left + words + right for words in (repair.before, repair.after))
        button = Button(tr("Take it back"), lambda: self._undo(repair, cursor, button), "tiny")
        button.setEnabled(text[start:end] == repair.after)
        why = one_line(repair.rule)[:120] or tr("It seemed to be no part of the piece.")
        about = wide_row(label(why, "small"), button)
        return card(Difference(before, after, tr("What Lime changed")), about, gap=6)

    def _undo(self, repair: Repair, cursor: QTextCursor, button: Button) -> None:
        button.setEnabled(False)
        button.rename(tr("Taken back"))
        self._shown = [(one, place) for one, place in self._shown if place is not cursor]
        self._editor.write_over(cursor, repair.before)
        self._refresh()
