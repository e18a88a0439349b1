"""The sidebar's list of pinned and recent drafts."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QMenu

from lime_desktop.app.drafts import listing
from lime_desktop.app.drafts.listing import Entry, Wanted
from lime_desktop.drafts.store import Draft
from lime_desktop.ui.drafts import names
from lime_desktop.ui.drafts.actions import DraftActions
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets import theme
from lime_desktop.ui.widgets.basics import tooltip

_ROWS = 12
_ROW_HEIGHT, _TEXT_WIDTH, _PIN_WIDTH = 32, 160, 20


class RecentList(QListWidget):
    def __init__(self, session: Session, open_draft_id: Callable[[], str]) -> None:
        super().__init__()
        self._session, self._open_draft_id = session, open_draft_id
        self._run = session.runner(self, session.trouble.emit)
        self._entries: Sequence[Entry] = ()
        self._actions, self.menu = DraftActions(self, session), QMenu(self)
        self.setAccessibleName(tr("Recent drafts"))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setIconSize(QSize(14, 14))
        self.setMaximumHeight(0)
        self.itemClicked.connect(self._choose)
        self.itemActivated.connect(self._choose)
        self.customContextMenuRequested.connect(self._offer_actions)
        delete = QShortcut(QKeySequence(QKeySequence.StandardKey.Delete), self)
        delete.setContext(Qt.ShortcutContext.WidgetShortcut)
        delete.activated.connect(lambda: self.act_on_current(DraftActions.move_to_bin))

    def act_on_current(self, act: Callable[[DraftActions, Draft], object]) -> None:
        if self.currentRow() >= 0:
            act(self._actions, self._entries[self.currentRow()].draft)

    def reload(self) -> None:
        lime, space_id = self._session.lime, self._session.space.id
        self._run.quick(lambda: _first(listing.arranged(lime, space_id, Wanted())), self._show)

    def _show(self, entries: Sequence[Entry]) -> None:
        scrolled, place = self.verticalScrollBar().value(), self.currentRow()
        self._entries = entries
        self.clear()
        for entry in entries:
            item = QListWidgetItem(self._fitted(entry), self)
            item.setSizeHint(QSize(0, _ROW_HEIGHT))
            item.setToolTip(tooltip(names.title(entry.draft)))
            item.setData(
                Qt.ItemDataRole.AccessibleTextRole, names.name(entry) + names.number(entry)
            )
            if entry.draft.pinned:
                item.setIcon(theme.icon("pin", "accent"))
            if entry.draft.id == self._open_draft_id():
                self.setCurrentItem(item)
        if self.hasFocus() and place >= 0:  # The writer is working down the list by keyboard.
            self.setCurrentRow(min(place, len(entries) - 1))
        self.setMaximumHeight(_ROW_HEIGHT * len(entries))
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)

    def _fitted(self, entry: Entry) -> str:
        """A long name is cut before its number, which tells it from the others."""
        name, number = "\u2003" * entry.depth + names.name(entry), names.number(entry)
        metrics = self.fontMetrics()
        room = _TEXT_WIDTH - metrics.horizontalAdvance(number) - _PIN_WIDTH * entry.draft.pinned
        return (
            metrics.elidedText(name, Qt.TextElideMode.ElideRight, room) + number if number else name
        )

    def _choose(self, item: QListWidgetItem) -> None:
        self._session.wants_draft.emit(self._entries[self.row(item)].draft.id)

    def _offer_actions(self, point: QPoint) -> None:
        if item := self.itemAt(point):
            self.menu.clear()
            self._actions.fill(self.menu, self._entries[self.row(item)].draft)
            self.menu.popup(self.viewport().mapToGlobal(point))


def _first(entries: list[Entry]) -> list[Entry]:
    """All that are pinned, and enough others to fill the list, with no family cut short."""
    pinned = max((place + 1 for place, one in enumerate(entries) if one.draft.pinned), default=0)
    ends = (
        end
        for end in range(max(_ROWS, pinned + _ROWS // 2), len(entries))
        if not entries[end].depth
    )
    return entries[: next(ends, None)]
