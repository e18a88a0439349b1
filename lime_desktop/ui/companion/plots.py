"""The mood plot, and rows of levels."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QGridLayout, QWidget

from lime_desktop.companion.events import Mood
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets import theme
from lime_desktop.ui.widgets.basics import label, progress_bar

_LEAST_REACH = 0.25


def levels(rows: Iterable[tuple[str, float]]) -> QGridLayout:
    """Each is a name, and a level from 0 to 1."""
    grid = QGridLayout()
    grid.setHorizontalSpacing(12)
    grid.setVerticalSpacing(6)
    grid.setColumnStretch(1, 1)
    for line, (name, level) in enumerate(rows):
        bar = progress_bar(name)
        bar.setValue(round(100 * level))
        bar.setMinimumWidth(48)
        for place, widget in enumerate(
            (label(name, "quoted", False), bar, label(f"{level:.0%}", "small", False))
        ):
            grid.addWidget(widget, line, place)
    return grid


class MoodPlot(QWidget):
    """Plots the mood's history, with pleasure on the x axis and arousal on the y axis."""

    def __init__(self, moods: Sequence[Mood]) -> None:
        super().__init__()
        self._moods = [Mood(), *moods]
        self.setFixedSize(230, 190)
        self.setAccessibleName(tr("Mood"))

    def paintEvent(self, event: QPaintEvent) -> None:
        box, flag = QRectF(self.rect()).adjusted(1, 1, -1, -1), Qt.AlignmentFlag
        reach = 1.3 * max(_LEAST_REACH, *(abs(part) for mood in self._moods for part in mood[:2]))
        centre = box.center()
        points = [
            centre + QPointF(m.pleasure * box.width(), -m.arousal * box.height()) / (2 * reach)
            for m in self._moods
        ]
        font = self.font()
        font.setPixelSize(11)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font)
            painter.setPen(theme.colour("line"))
            painter.drawRoundedRect(box, 8, 8)
            painter.drawLine(QPointF(box.left(), centre.y()), QPointF(box.right(), centre.y()))
            painter.drawLine(QPointF(centre.x(), box.top()), QPointF(centre.x(), box.bottom()))
            painter.setPen(theme.colour("quiet"))
            for text, corner in (
                (tr("tense"), flag.AlignTop | flag.AlignLeft),
                (tr("lively"), flag.AlignTop | flag.AlignRight),
                (tr("low"), flag.AlignBottom | flag.AlignLeft),
                (tr("content"), flag.AlignBottom | flag.AlignRight),
            ):
                painter.drawText(box.adjusted(8, 6, -8, -6), corner, text)
            painter.setPen(QPen(theme.colour("series_1"), 1.5))
            painter.drawPolyline(points)
            painter.setBrush(theme.colour("accent"))
            painter.drawEllipse(points[-1], 5, 5)
