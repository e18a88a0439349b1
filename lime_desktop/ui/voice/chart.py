"""How much the writer changes a draft, week by week."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QDate, QLocale, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QFrame, QWidget

from lime_desktop.app.voice.progress import Tally, Week
from lime_desktop.ui.text.translation import in_a_row, tr
from lime_desktop.ui.widgets import theme
from lime_desktop.ui.widgets.basics import column, label, row
from lime_desktop.ui.widgets.choosers import Segments

_LEFT, _BELOW, _ABOVE = 44, 24, 10


def _shares(weeks: Sequence[Week], measure: str) -> list[float | None]:
    if measure == "kept":
        return [week.kept / week.drafts if week.drafts else None for week in weeks]
    if measure == "broke":
        return [week.broke / week.checked if week.checked else None for week in weeks]
    return [week.changed for week in weeks]


class _Line(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._shares: list[float | None] = []
        self._first = ""
        self.setMinimumHeight(150)
        self.setAccessibleName(tr("Week by week"))

    def show_shares(self, shares: list[float | None], first: str) -> None:
        self._shares, self._first = shares, first
        self.setAccessibleDescription(", ".join("-" if s is None else f"{s:.0%}" for s in shares))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        top = max(math.ceil(max(filter(None, self._shares), default=0) * 5) / 5, 0.2)
        plot = QRectF(_LEFT, _ABOVE, self.width() - _LEFT - 8, self.height() - _ABOVE - _BELOW)
        last = len(self._shares) - 1
        points = [
            QPointF(
                plot.right() - plot.width() * (last - place) / max(last, 1),
                plot.bottom() - plot.height() * share / top,
            )
            for place, share in enumerate(self._shares)
            if share is not None
        ]
        flag = Qt.AlignmentFlag
        with QPainter(self) as painter:
            font = self.font()
            font.setPixelSize(11)
            painter.setFont(font)
            painter.setPen(theme.colour("quiet"))
            for part in (0, 0.5, 1):
                y = round(plot.bottom() - plot.height() * part)
                painter.fillRect(QRectF(plot.left(), y, plot.width(), 1), theme.colour("line"))
                painter.drawText(
                    QRectF(0, y - 8, _LEFT, 16), flag.AlignVCenter, f"{top * part:.0%}"
                )
            under = QRectF(plot.left(), plot.bottom() + 6, plot.width(), 16)
            painter.drawText(under, flag.AlignLeft, self._first if last else "")
            painter.drawText(under, flag.AlignRight, tr("This week"))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.colour("accent"), 2.5, j=Qt.PenJoinStyle.RoundJoin))
            painter.drawPolyline(QPolygonF(points))
            painter.setBrush(theme.colour("accent"))
            for point in points[-1:]:
                painter.drawEllipse(point, 3.5, 3.5)


class ProgressCard(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self._weeks: Sequence[Week] = ()
        measures = {"changed": tr("Changed"), "kept": tr("Kept"), "broke": tr("Broke a rule")}
        self._measure = Segments(measures, "changed", lambda _: self._draw())
        self._line, self._totals, self._tally = _Line(), label(look="small"), label(look="small")
        self.setLayout(
            column(row(self._measure, None), self._line, self._totals, self._tally, margins=16)
        )

    def show_progress(self, weeks: Sequence[Week], tally: Tally) -> None:
        self._weeks = weeks
        for part in (self._measure, self._line):
            part.setVisible(bool(weeks))
        kept, drafts = sum(w.kept for w in weeks), sum(w.drafts for w in weeks)
        broke, checked = sum(w.broke for w in weeks), sum(w.checked for w in weeks)
        said = [tr("You kept or copied {kept} of {drafts} drafts.", kept=kept, drafts=drafts)]
        if checked:
            said.append(
                tr(
                    "Before repairs, {broke} of {checked} answers broke a rule.",
                    broke=broke,
                    checked=checked,
                )
            )
        nothing = tr(
            "Ask for a draft and edit it. As Lime learns, you should have less to change each week."
        )
        self._totals.setText(in_a_row(said) if weeks else nothing)
        self._tally.setText(tally_line(tally))
        self._tally.setVisible(bool(tally.voice + tally.plain + tally.neither))
        self._draw()

    def _draw(self) -> None:
        if self._weeks:
            day = self._weeks[0].monday
            first = QLocale().toString(QDate(day.year, day.month, day.day), tr("d MMMM"))
            self._line.show_shares(_shares(self._weeks, self._measure.value), first)


def tally_line(tally: Tally) -> str:
    return tr(
        "Blind tests: you chose the draft with your voice in {voice} of {total}.",
        voice=tally.voice,
        total=tally.voice + tally.plain + tally.neither,
    )
