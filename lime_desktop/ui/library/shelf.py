"""The list of items: a title, a line of its text when searching, and whose it is."""

from dataclasses import dataclass

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QFont, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from lime_desktop.memory.sources import Source
from lime_desktop.ui import names, theme
from lime_desktop.ui.language import day, dotted, tr

Index = QModelIndex | QPersistentModelIndex


@dataclass(frozen=True)
class Row:
    source: Source
    excerpt: str = ""

    @property
    def caption(self) -> str:
        source = self.source
        return dotted(
            names.authorships()[source.authorship],
            day(source.at),
            tr("switched off") if source.disabled else None,
            tr("archived") if source.archived else None,
        )


class _Rows(QAbstractListModel):
    rows: tuple[Row, ...] = ()

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent and parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            row = self.rows[index.row()]
            return f"{row.source.title}. {row.caption}"
        return None


class _Painter(QStyledItemDelegate):
    def __init__(self, rows: _Rows) -> None:
        super().__init__(rows)
        self._rows = rows

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, 78 if self._rows.rows[index.row()].excerpt else 58)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, box = self._rows.rows[index.row()], option.rect.adjusted(1, 1, -1, -1)
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if selected or option.state & QStyle.StateFlag.State_MouseOver:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("selection" if selected else "hover"))
            painter.drawRoundedRect(box, 8, 8)
        line = QRect(box.x() + 12, box.y() + 8, box.width() - 24, 20)
        if row.source.pinned:
            theme.icon("pin", "accent").paint(painter, QRect(line.right() - 14, line.y(), 15, 20))
            line.setRight(line.right() - 20)
        title = (row.source.title, 14, "quiet" if row.source.disabled else "text")
        for text, size, role in (title, (row.excerpt, 12, "text"), (row.caption, 12, "quiet")):
            if text:
                font = QFont(option.font)
                font.setPixelSize(size)
                painter.setFont(font)
                painter.setPen(theme.colour(role))
                fitted = painter.fontMetrics().elidedText(
                    text, Qt.TextElideMode.ElideRight, line.width()
                )
                painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, fitted)
                line.translate(0, 20)
        painter.restore()


class ItemList(QListView):
    def __init__(self) -> None:
        super().__init__()
        self._rows = _Rows(self)
        self.setAccessibleName(tr("Items"))
        self.setModel(self._rows)
        self.setItemDelegate(_Painter(self._rows))
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    @property
    def rows(self) -> tuple[Row, ...]:
        return self._rows.rows

    @property
    def current(self) -> Source | None:
        index = self.currentIndex()
        return self.rows[index.row()].source if index.isValid() else None

    def show_rows(self, rows: list[Row], current_id: str | None) -> None:
        scrolled = self.verticalScrollBar().value()
        self._rows.beginResetModel()
        self._rows.rows = tuple(rows)
        self._rows.endResetModel()
        if rows:
            place = next((i for i, row in enumerate(rows) if row.source.id == current_id), 0)
            self.setCurrentIndex(self._rows.index(place))
            self.doItemsLayout()
            self.verticalScrollBar().setValue(scrolled if place else 0)
