"""Spending by month and by space, as figures and as a chart."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QDate, QLocale, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QMenu, QWidget

from lime_desktop.app.models.spending import Spending
from lime_desktop.core.money import Currency
from lime_desktop.inference.cloud.ledger import Spent
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.text import names
from lime_desktop.ui.text.translation import counted, dotted, tr
from lime_desktop.ui.widgets import theme
from lime_desktop.ui.widgets.basics import Button, Elided, column, frame, label, refill, row
from lime_desktop.ui.widgets.choosers import MenuButton, add_item

_MONTHS = 6
_SERIES = ("series_1", "series_2", "series_3", "series_4", "series_5")
_LABEL = 20


def _date(month: str) -> QDate:
    return QDate.fromString(month, "yyyy-MM")


def _colour(session: Session, space_id: str | None) -> str:
    ids = [space.id for space in session.spaces]
    return _SERIES[ids.index(space_id) % len(_SERIES)] if space_id in ids else "track"


class _Bars(QWidget):
    chosen = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._current = session, ""
        self._months: dict[str, Sequence[Spent]] = {}
        self.setMinimumSize(300, 120)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName(tr("Spending by month"))

    def show_months(self, months: dict[str, Sequence[Spent]], current: str) -> None:
        self._months, self._current = months, current
        show = self._session.currency.show
        said = (f"{month}: {show(_total(rows))}" for month, rows in months.items())
        self.setAccessibleDescription(", ".join(said))
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if months := list(self._months):
            self.chosen.emit(months[int(event.position().x() / self.width() * len(months))])

    def paintEvent(self, event: QPaintEvent) -> None:
        highest = max(map(_total, self._months.values()), default=0) or 1
        slot, floor = self.width() / _MONTHS, self.height() - _LABEL - 2
        with QPainter(self) as painter:
            font = self.font()
            font.setPixelSize(12)
            painter.setFont(font)
            painter.fillRect(QRectF(0, floor, self.width(), 1), theme.colour("line"))
            for place, (month, rows) in enumerate(self._months.items()):
                left, top = place * slot, float(floor)
                for spent in sorted(rows, key=lambda spent: spent.space_id or ""):
                    height = spent.cost / highest * (floor - _LABEL)
                    top -= height
                    bar = QRectF(left + slot / 2 - 16, top, 32, height)
                    painter.fillRect(bar, theme.colour(_colour(self._session, spent.space_id)))
                painter.setPen(theme.colour("text" if month == self._current else "quiet"))
                name = QLocale().monthName(_date(month).month(), QLocale.FormatType.ShortFormat)
                total = _sum(rows, self._session.currency, unknown="?") if rows else ""
                for text, y in ((name, floor + 2), (total, top - _LABEL)):
                    painter.drawText(
                        QRectF(left, y, slot, _LABEL), Qt.AlignmentFlag.AlignCenter, text
                    )


class _Swatch(QWidget):
    def __init__(self, role: str) -> None:
        super().__init__()
        self._role = role
        self.setFixedSize(10, 10)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour(self._role))


class SpendingCard(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._month = session, ""
        self._spending: Spending | None = None
        self.setProperty("look", "card")
        self._menu = MenuButton("", self._fill_menu, "tiny")
        self._sum, self._remark = label(look="display", wrap=False), label(look="small")
        self._spaces, self._bars = column(gap=4), _Bars(session)
        self._bars.chosen.connect(self._choose)
        limits = Button(tr("Limits"), lambda: session.wants_page.emit("limits"), "tiny_link")
        figures = column(
            self._sum, self._remark, 4, self._spaces, None, gap=2, margins=(7, 0, 7, 0)
        )
        left = frame(column(row(self._menu, None, limits), figures, gap=2))
        left.setFixedWidth(300)
        self.setLayout(row(left, self._bars, gap=24, margins=(9, 12, 16, 12)))

    def show_spending(self, spending: Spending) -> None:
        self._spending = spending
        self._choose(self._month or spending.month)

    def _choose(self, month: str) -> None:
        assert self._spending
        spending, self._month = self._spending, month
        rows, cap = spending.in_month(month), spending.caps.monthly
        currency = self._session.currency
        self._menu.rename(_month_name(month))
        self._sum.setText(_sum(rows, currency))
        requests, unpriced = sum(r.requests for r in rows), sum(r.unpriced for r in rows)
        limit = tr("no limit") if cap is None else tr("limit {cap}", cap=currency.show(cap))
        self._remark.setText(
            dotted(
                counted("1 request", "{count} requests", requests),
                tr("{count} at an unknown price", count=unpriced) if unpriced else None,
                limit if month == spending.month else None,
            )
        )
        refill(self._spaces, *map(self._line, rows))
        # The chart ends now, unless the month in hand would fall off its start.
        last = min(_date(spending.month), _date(month).addMonths(_MONTHS - 1))
        months = (last.addMonths(-back).toString("yyyy-MM") for back in reversed(range(_MONTHS)))
        self._bars.show_months({m: spending.in_month(m) for m in months}, month)

    def _line(self, spent: Spent) -> QWidget:
        name = names.space_by_id(self._session.spaces, spent.space_id) or tr("Tests")
        swatch = _Swatch(_colour(self._session, spent.space_id))
        total = label(_sum([spent], self._session.currency), wrap=False)
        return frame(row(swatch, Elided(name), None, total))

    def _fill_menu(self, menu: QMenu) -> None:
        assert self._spending
        months = {self._spending.month, *(spent.month for spent in self._spending.rows)}
        for month in sorted(months, reverse=True):
            add_item(menu, _month_name(month), partial(self._choose, month), month == self._month)


def _month_name(month: str) -> str:
    return QLocale().toString(_date(month), tr("MMMM yyyy"))


def _total(rows: Sequence[Spent]) -> float:
    return sum(spent.cost for spent in rows)


def _sum(rows: Sequence[Spent], currency: Currency, unknown: str = "") -> str:
    """What is unknown is never shown as nothing."""
    total, is_partial = _total(rows), any(spent.unpriced for spent in rows)
    if is_partial and not total:
        return unknown or tr("Cost unknown")
    return currency.show(total) + "+" * is_partial
