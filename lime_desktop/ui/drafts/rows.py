"""The rows of All drafts, with linked versions set in under their drafts."""

from collections.abc import Sequence
from datetime import datetime

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from lime_desktop.app.drafts.listing import Entry
from lime_desktop.text.measure import estimate_tokens
from lime_desktop.text.passages import opening
from lime_desktop.ui.drafts import names
from lime_desktop.ui.text.translation import day, dotted, tr
from lime_desktop.ui.widgets.rows import Index, Row, RowList

_INDENT, _DEEPEST = 20, 3
_BEFORE_A_NUMBER = 10


def row_for(entry: Entry, is_search: bool) -> Row[Entry]:
    draft = entry.draft
    caption = dotted(
        names.statuses()[draft.status],
        day(datetime.fromtimestamp(draft.touched_seconds)),
        tr("private") if draft.private else None,
        tr("archived") if draft.archived else None,
        (names.target(draft) if draft.name else draft.title) if entry.depth else None,
    )
    # Rows are all of one height, so in a search each has a line, if only a blank one.
    line = (entry.line or " ") if is_search else ""
    name, number = names.name(entry), names.number(entry)
    if number and estimate_tokens(name) > _BEFORE_A_NUMBER:  # Or the row would cut the number off.
        name = f"{opening(name, _BEFORE_A_NUMBER)}…"
    return Row(entry, draft.id, name + number, caption, line, icon="pin" if draft.pinned else "")


class DraftRows(RowList[Entry]):
    """Qt lays out every row that it is given, so it gets more only as the writer scrolls."""

    def __init__(self) -> None:
        super().__init__(tr("Drafts"), lambda: self.show_all(self._all, True))
        self._all: Sequence[Row[Entry]] = ()
        self.setItemDelegate(_Indenting(self))

    def show_all(self, rows: Sequence[Row[Entry]], stays: bool) -> None:
        """It `stays` on the current draft or, if that has gone, on the nearest that has not."""
        place, keys = self.currentIndex().row(), {row.key for row in rows[: self.limit]}
        nearest = (*self.rows[place:], *reversed(self.rows[:place])) if stays else ()
        self._all, scrolled = rows, self.verticalScrollBar().value()
        self.show_rows(rows[: self.limit], next((r.key for r in nearest if r.key in keys), None))
        if stays:
            self.verticalScrollBar().setValue(scrolled)


class _Indenting(QStyledItemDelegate):
    def __init__(self, rows: DraftRows) -> None:
        super().__init__(rows)
        self._rows, self._plain = rows, rows.itemDelegate()

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._plain.sizeHint(option, index)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        depth, inset = self._rows.rows[index.row()].value.depth, QStyleOptionViewItem(option)
        inset.rect = option.rect.adjusted(_INDENT * min(depth, _DEEPEST), 0, 0, 0)
        self._plain.paint(painter, inset, index)
