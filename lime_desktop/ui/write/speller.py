"""Underlining misspelt English on the page, and offering corrections in its menu."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QMenu

from lime_desktop.app.drafts import spelling
from lime_desktop.text.passages import Span
from lime_desktop.text.spelling import suggestions
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets import theme
from lime_desktop.ui.widgets.basics import one_shot_timer
from lime_desktop.ui.widgets.notice import Notice
from lime_desktop.ui.write.editor import Editor


class Speller(QObject):
    def __init__(self, session: Session, editor: Editor, notice: Notice) -> None:
        super().__init__(editor)
        self._session, self._editor, self._notice = session, editor, notice
        self._run = session.runner(self, notice.fail)
        self.underlined: list[QTextCursor] = []
        self._is_on = session.preferences.spelling
        self._pause = one_shot_timer(self, 700, self._check)
        editor.textChanged.connect(self._pause.start)
        editor.menu_opening.connect(self._offer)
        session.preferences_changed.connect(self._follow_switch)

    def _follow_switch(self) -> None:
        if self._is_on != self._session.preferences.spelling:
            self._is_on = not self._is_on
            self._check()

    def _check(self) -> None:
        text = self._editor.text
        if self._editor.isReadOnly():  # A model is still writing.
            self._pause.start()
        elif self._is_on and text:
            work = partial(spelling.misspelt, self._session.lime, text)
            # A vault that cannot be read says so when the draft is saved.
            self._run.long(work, partial(self._show, text), lambda _: None)
        else:
            self._show(text, [])

    def _show(self, text: str, spans: list[Span]) -> None:
        if text != self._editor.text:
            return
        self.underlined = self._editor.cursors_over(spans if self._is_on else [])
        style = QTextCharFormat()
        style.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DotLine)
        style.setUnderlineColor(theme.colour("danger"))
        self._editor.mark("spelling", [(cursor, style) for cursor in self.underlined])

    def _offer(self, menu: QMenu, place: int) -> None:
        word = next(
            (c for c in self.underlined if c.selectionStart() <= place <= c.selectionEnd()), None
        )
        if word is None or not word.hasSelection() or self._editor.isReadOnly():
            return
        typed, first = word.selectedText(), menu.actions()[0]
        acts = {one: partial(self._editor.write_over, word, one) for one in suggestions(typed)}
        for text, act in (acts | {tr("Add to dictionary"): partial(self._allow, typed)}).items():
            action = QAction(text, menu)
            action.triggered.connect(lambda _=False, act=act: act())
            menu.insertAction(first, action)
        menu.insertSeparator(first)

    def _allow(self, word: str, is_allowed: bool = True) -> None:
        def done(_: None) -> None:
            self._check()
            if is_allowed:
                undo = (tr("Undo"), partial(self._allow, word, False))
                self._notice.tell(tr("“{word}” is in your dictionary.", word=word), undo)

        self._run.quick(partial(spelling.allow, self._session.lime, word, is_allowed), done)
