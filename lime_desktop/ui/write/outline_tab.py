"""The Outline tab: the draft's headings, to jump to and to reorder, and its word goal."""

from bisect import bisect_right
from functools import partial

from PySide6.QtCore import QRegularExpression, Qt, Signal
from PySide6.QtGui import (
    QDropEvent,
    QKeySequence,
    QRegularExpressionValidator,
    QShortcut,
    QShowEvent,
)
from PySide6.QtWidgets import QAbstractItemView, QFrame, QHeaderView, QTreeWidget, QTreeWidgetItem

from lime_desktop.text.markdown.outline import Outline
from lime_desktop.ui.text.translation import dotted, tr
from lime_desktop.ui.widgets import theme
from lime_desktop.ui.widgets.basics import (
    Button,
    column,
    label,
    one_shot_timer,
    progress_bar,
    row,
    tooltip,
    wide_row,
)
from lime_desktop.ui.widgets.choosers import spelt_keys
from lime_desktop.ui.widgets.fields import amount_field
from lime_desktop.ui.write.draft_outline import DraftOutline
from lime_desktop.ui.write.draft_session import DraftSession


class HeadingList(QTreeWidget):
    dragged = Signal(int, int)
    """Carries a row, and the row before which it was dropped."""

    def __init__(self) -> None:
        super().__init__(columnCount=2)
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAccessibleName(tr("Headings"))
        self.setProperty("look", "outline")
        self.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.header().resizeSection(1, 64)

    @property
    def row(self) -> int:
        return self.currentIndex().row()

    def show_rows(self, rows: list[tuple[str, str]]) -> None:
        """In place, so that the list keeps its position while the writer types."""
        while self.topLevelItemCount() > len(rows):
            self.takeTopLevelItem(len(rows))
        for place, (title, words) in enumerate(rows):
            if (item := self.topLevelItem(place)) is None:
                item = QTreeWidgetItem(self)
                item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsDropEnabled)
                item.setTextAlignment(
                    1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                )
                item.setForeground(1, theme.colour("quiet"))
            item.setText(0, title)
            item.setText(1, words)

    def dropEvent(self, event: QDropEvent) -> None:
        """The text moves, and the list follows it. Qt must not move the row itself."""
        point = event.position().toPoint()
        index = self.indexAt(point)
        is_below = point.y() > self.visualRect(index).center().y()
        self.dragged.emit(
            self.row, index.row() + is_below if index.isValid() else self.topLevelItemCount()
        )
        event.ignore()
        self.setState(QAbstractItemView.State.NoState)
        self.viewport().update()


class OutlineTab(QFrame):
    def __init__(self, draft_session: DraftSession, outline: DraftOutline) -> None:
        super().__init__()
        self._draft_session, self._editor, self._outline = (
            draft_session,
            draft_session.editor,
            outline,
        )
        self.goal = amount_field(tr("Word goal"), tr("None"))
        self.goal.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{0,7}"), self))
        self.goal.textEdited.connect(lambda typed: draft_session.amend(word_goal=int(typed or 0)))
        self._progress = progress_bar(tr("Progress to the goal"))
        self._hint = label(
            tr("Begin a line with ## and a space to make a heading. Headings are listed here."),
            "quiet",
        )
        self.list = HeadingList()
        self._movers = []
        for name, icon in (
            (tr("Move the section up"), "up"),
            (tr("Move the section down"), "down"),
        ):
            move, keys = partial(self._step, icon == "up"), f"Alt+{icon.title()}"
            self._movers.append(button := Button(name, move, "icon", icon))
            button.setToolTip(tooltip(dotted(name, spelt_keys(keys))))
            QShortcut(
                QKeySequence(keys), self.list, context=Qt.ShortcutContext.WidgetShortcut
            ).activated.connect(move)
        goal = wide_row(label(tr("Word goal")), self.goal)
        heading = row(label(tr("Sections"), "section", wrap=False), None, *self._movers, gap=0)
        self.setLayout(
            column(goal, self._progress, 4, heading, self._hint, self.list, margins=(16, 16, 16, 4))
        )
        self.list.itemClicked.connect(self._jump)
        self.list.itemActivated.connect(self._jump)
        self.list.dragged.connect(self._move)
        self.list.currentItemChanged.connect(self._offer_moves)
        draft_session.opened.connect(self._show_goal)
        draft_session.changed.connect(self._show_progress)
        pause = one_shot_timer(self, 100, self._follow_caret)
        self._editor.cursorPositionChanged.connect(lambda: self.isVisible() and pause.start())
        outline.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def _show_goal(self) -> None:
        self.goal.setText(str(self._draft_session.draft.draft.word_goal or ""))

    def _show_progress(self) -> None:
        goal = self._draft_session.draft.draft.word_goal
        self._progress.setVisible(bool(goal))
        self._progress.setValue(min(100 * self._outline.latest.words // (goal or 1), 100))

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        headings = self._outline.latest.headings
        # A title's section is nearly the whole draft, whose count is shown already.
        whole = headings[-1].span[1] - headings[0].span[0] if headings else 0
        top = min((one.level for one in headings), default=1)
        self.list.show_rows(
            [
                (
                    "\u2003" * (h.level - top) + h.title,
                    "" if h.span[1] - h.span[0] == whole else f"{h.words:,}",
                )
                for h in headings
            ]
        )
        self._hint.setVisible(not headings)
        self._show_progress()
        self._follow_caret()

    def _follow_caret(self) -> None:
        starts = [one.span[0] for one in self._outline.latest.headings]
        if item := self.list.topLevelItem(bisect_right(starts, self._editor.selection[0]) - 1):
            self.list.setCurrentItem(item)
        self._offer_moves()

    def _offer_moves(self) -> None:
        outline, place = self._outline.latest, self.list.row
        for button, upwards in zip(self._movers, (True, False), strict=True):
            is_listed = 0 <= place < len(outline.headings)
            button.setEnabled(is_listed and outline.neighbour(place, upwards) is not None)

    def _chosen(self) -> Outline | None:
        """The outline of the page as it is this moment, if the chosen row is still in it."""
        outline = self._outline.now()
        return outline if 0 <= self.list.row < len(outline.headings) else None

    def _jump(self) -> None:
        if outline := self._chosen():
            start = outline.headings[self.list.row].span[0]
            block = self._editor.cursor_over((start, start)).block()
            self._editor.go_to(block.position() + block.length() - 1, at_the_top=True)
            self._editor.setFocus()

    def _step(self, upwards: bool) -> None:
        outline = self._chosen()
        if outline and (before := outline.neighbour(self.list.row, upwards)) is not None:
            self._move(self.list.row, before)

    def _move(self, place: int, before: int) -> None:
        outline = self._chosen()
        if outline and (edit := outline.move(place, before)):
            self._editor.apply(edit)
            self._editor.go_to(self._editor.textCursor().position(), at_the_top=True)
            self._outline.now()
