"""Underlining slips in the English on the screen, and offering corrections in the page's menu."""

import re
from collections.abc import Callable, Iterator, Set
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QMenu

from lime_desktop.app.drafts import proofing
from lime_desktop.app.drafts.proofing import Proofed, Proofreader
from lime_desktop.text.proofing import SPELLING, Slip
from lime_desktop.text.spelling import suggestions
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets import theme
from lime_desktop.ui.widgets.basics import literal, one_shot_timer
from lime_desktop.ui.widgets.notice import Notice
from lime_desktop.ui.write.editor import Editor
from lime_desktop.ui.write.lines_in_view import LineInView, lines_in_view

_PAUSE_MS = 300
_MOST_UNDERLINES = 200
_KEYSTROKE = 2
"""The most UTF-16 units that one key adds or removes."""

_Item = tuple[str, Callable[[], object] | None]


@dataclass(frozen=True)
class _Placed:
    cursor: QTextCursor
    slip: Slip

    def holds(self, position: int | None) -> bool:
        start, end = self.cursor.selectionStart(), self.cursor.selectionEnd()
        return position is not None and start <= position <= end


class Speller(QObject):
    def __init__(self, session: Session, editor: Editor, notice: Notice) -> None:
        super().__init__(editor)
        self._session, self._editor, self._notice = session, editor, notice
        self._run = session.runner(self, notice.fail)
        self._proofreader = Proofreader(session.lime)
        self._placed: list[_Placed] = []
        self._marks: list[tuple[QTextCursor, QTextCharFormat]] = []
        self._left_alone: Set[str] = frozenset()
        self._typing_at: int | None = None
        self._edits = 0
        self._is_reading = False
        self._pause = one_shot_timer(self, _PAUSE_MS, self._check)
        editor.document().contentsChange.connect(self._note_change)
        editor.textChanged.connect(self._follow_text)
        editor.cursorPositionChanged.connect(self._follow_caret)
        editor.tip_wanted.connect(self._explain)
        editor.menu_opening.connect(self._offer)
        session.preferences_changed.connect(self._check)
        bar = editor.verticalScrollBar()
        for news in (bar.valueChanged, bar.rangeChanged, session.library_changed):
            news.connect(self._check_soon)

    @property
    def underlined(self) -> list[QTextCursor]:
        return [cursor for cursor, _ in self._marks]

    def _note_change(self, _position: int, removed: int, added: int) -> None:
        if removed != added:
            is_typed = abs(added - removed) <= _KEYSTROKE
            self._typing_at = self._editor.textCursor().position() if is_typed else None

    def _follow_text(self) -> None:
        self._edits += 1
        if not all(map(_is_unchanged, self._placed)):
            self._place(list(filter(_is_unchanged, self._placed)))
        self._check_soon()

    def _follow_caret(self) -> None:
        if self._typing_at not in (None, self._editor.textCursor().position()):
            self._typing_at = None
            self._check_soon()

    def _check_soon(self) -> None:
        """The timer is not put back, so underlines come while the typing or scrolling goes on."""
        if not self._pause.isActive():
            self._pause.start()

    def _check(self) -> None:
        if not self._session.preferences.spelling or self._editor.document().isEmpty():
            self._place([])
        elif self._is_reading or self._editor.isReadOnly():  # Read-only while a model writes.
            self._check_soon()
        else:
            self._is_reading, lines = True, lines_in_view(self._editor)
            texts = [line.text for line in lines]
            work = partial(self._proofreader.read, self._session.space.id, texts)
            # A vault that cannot be read says so when the draft is saved.
            self._run.long(work, partial(self._show, self._edits, lines), self._give_up)

    def _give_up(self, _: object) -> None:
        self._is_reading = False

    def _show(self, edits: int, lines: list[LineInView], proofed: Proofed) -> None:
        self._is_reading, self._left_alone = False, proofed.left_alone
        if edits == self._edits and self._session.preferences.spelling:
            found = zip(lines, proofed.slips, strict=True)
            placed = [one for line, slips in found for one in self._on_the_page(line, slips)]
            spare = max(len(placed) - _MOST_UNDERLINES, 0) // 2  # The screen is in the middle.
            self._place(placed[spare : len(placed) - spare])

    def _on_the_page(self, line: LineInView, slips: list[Slip]) -> Iterator[_Placed]:
        for slip in slips:
            start, end = line.positions(slip.span)
            # Old and new words side by side upset the grammar of all around them.
            if not any(
                slip.message or (first <= end and start <= last) for first, last in line.suggested
            ):
                cursor = QTextCursor(self._editor.document())
                cursor.setPosition(start)
                cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
                yield _Placed(cursor, slip)

    def _place(self, placed: list[_Placed]) -> None:
        """The word being typed gets no underline, though the menu has its corrections."""
        self._placed = placed
        marks = [(p.cursor, _underline(p.slip)) for p in placed if not p.holds(self._typing_at)]
        if marks != self._marks:  # Marking paints the page again.
            self._marks = marks
            self._editor.mark("spelling", marks)

    def _explain(self, tips: list[str], position: int) -> None:
        tips += [_explanation(one.slip) for one in self._placed if one.holds(position)]

    def _offer(self, menu: QMenu, position: int) -> None:
        if self._editor.isReadOnly() or not self._session.preferences.spelling:
            return
        first = menu.actions()[0]
        if under := next((one for one in self._placed if one.holds(position)), None):
            for text, chosen in (*self._corrections(under), *self._ways_out(under.slip)):
                action = QAction(literal(text), menu, enabled=chosen is not None)
                action.triggered.connect(lambda _=False, chosen=chosen: chosen())
                menu.insertAction(first, action)
            menu.insertSeparator(first)
        if self._left_alone:
            menu.addSeparator()
            menu.addAction(tr("Stop ignoring slips"), self._check_everything)

    def _corrections(self, placed: _Placed) -> list[_Item]:
        slip, write = placed.slip, partial(self._editor.write_over, placed.cursor)
        if slip.kind != SPELLING:
            fixes = [(_correction(c), partial(write, c)) for c in slip.corrections]
            return [(_explanation(slip), None), *fixes]
        words: list[_Item] = [(word, partial(write, word)) for word in suggestions(slip.words)]
        return words or [(tr("No word is like it"), None)]

    def _ways_out(self, slip: Slip) -> list[_Item]:
        if slip.kind == SPELLING:
            allow = partial(proofing.allow, self._session.lime, slip.words)
            added = tr("“{word}” is in your dictionary.", word=slip.words)
            return [(tr("Add to dictionary"), partial(self._change, allow, added))]
        ignore = partial(self._ignore, tr("Lime will not underline that again."))
        point = tr("Always ignore “{words}”", words=slip.words)
        return [
            (point, partial(ignore, proofing.point_of(slip))),
            (tr("Ignore every slip of this kind"), partial(ignore, slip.kind)),
        ]

    def _ignore(self, news: str, point: str) -> None:
        self._change(partial(proofing.leave_alone, self._session.lime, {point}), news)

    def _check_everything(self) -> None:
        leave = partial(proofing.leave_alone, self._session.lime, self._left_alone)
        self._change(lambda on: leave(not on), tr("Lime underlines what you had ignored again."))

    def _change(self, switch: Callable[[bool], None], news: str) -> None:
        """`switch(True)` makes the change, and `switch(False)` takes it back."""

        def undo() -> None:
            self._run.quick(partial(switch, False), lambda _: self._check())

        def done(_: None) -> None:
            self._check()
            self._notice.tell(news, (tr("Undo"), undo))

        self._run.quick(partial(switch, True), done)


def _is_unchanged(placed: _Placed) -> bool:
    return placed.cursor.selectedText() == placed.slip.words


def _correction(words: str) -> str:
    return tr("Change to “{words}”", words=words) if words else tr("Take it out")


def _explanation(slip: Slip) -> str:
    if slip.kind == SPELLING:
        return tr("“{word}” is not in the dictionary.", word=slip.words)
    if slip.message:
        return tr("Grammar: {message}", message=re.sub("`([^`]*)`", r"“\1”", slip.message))
    return tr("“{word}” is typed twice.", word=slip.corrections[0])


def _underline(slip: Slip) -> QTextCharFormat:
    style, lines = QTextCharFormat(), QTextCharFormat.UnderlineStyle
    is_spelling = slip.kind == SPELLING
    style.setUnderlineStyle(lines.DotLine if is_spelling else lines.DashUnderline)
    style.setUnderlineColor(theme.colour("danger" if is_spelling else "doubt"))
    return style
