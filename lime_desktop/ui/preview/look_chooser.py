"""Choosing a WeChat theme and an accent colour."""

from functools import partial

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QColorDialog, QFrame, QGridLayout

from lime_desktop.publishing import looks
from lime_desktop.publishing.looks import Look
from lime_desktop.ui.text.translation import language, tr
from lime_desktop.ui.widgets import theme
from lime_desktop.ui.widgets.basics import Button, column, frame, label, row
from lime_desktop.ui.widgets.choosers import exclusive_group
from lime_desktop.ui.widgets.fields import line_field


class LookChooser(QFrame):
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._look = Look.stored()
        self._themes = {
            key: Button(names[language()], partial(self._choose, key, None), "tile")
            for key, names in looks.themes().items()
        }
        exclusive_group(self, self._themes.values())
        self._swatches = [
            _Swatch(names[language()], colour) for colour, names in looks.swatches().items()
        ]
        for swatch in self._swatches:
            swatch.clicked.connect(partial(self._choose_accent, swatch.colour))
        self._code = line_field(tr("Colour code"))
        self._code.editingFinished.connect(lambda: self._choose_accent(self._code.text()))
        self.themes = frame(column(label(tr("Theme"), "section"), tiles(*self._themes.values())))
        accents = column(
            label(tr("Accent colour"), "section"),
            row(*self._swatches, None, gap=2),
            row(self._code, Button(tr("Other colour…"), self._ask_for_colour)),
            label(tr("Remembered for this space."), "small"),
        )
        self.setLayout(column(self.themes, accents, gap=16))

    def show_look(self, look: Look) -> None:
        self._look = look
        self._themes[look.theme].setChecked(True)
        self._code.setText(look.accent)
        for swatch in self._swatches:
            swatch.setChecked(swatch.colour == look.accent)

    def _choose_accent(self, text: str) -> None:
        """What is no colour gives way to the colour in use."""
        self._choose(None, looks.colour_in(text) or None)

    def _choose(self, name: str | None, accent: str | None) -> None:
        before = self._look
        self.show_look(before.changed(name, accent))
        if self._look != before:
            self.chosen.emit(self._look)

    def _ask_for_colour(self) -> None:
        dialog = QColorDialog(QColor(self._look.accent), self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.colorSelected.connect(lambda colour: self._choose_accent(colour.name()))
        dialog.open()


def tiles(*buttons: Button) -> QGridLayout:
    grid = QGridLayout()
    grid.setSpacing(6)
    for place, button in enumerate(buttons):
        grid.addWidget(button, *divmod(place, 2))
        grid.setColumnStretch(place % 2, 1)
    return grid


class _Swatch(Button):
    def __init__(self, name: str, colour: str) -> None:
        super().__init__(name, look="icon")
        self.colour = colour
        self.setCheckable(True)
        self.setFixedSize(30, 30)

    def paintEvent(self, event: QPaintEvent) -> None:
        centre = QPointF(self.width() / 2, self.height() / 2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.isChecked() or self.hasFocus():
                dashes = Qt.PenStyle.DotLine if self.hasFocus() else Qt.PenStyle.SolidLine
                painter.setPen(QPen(theme.colour("text"), 1.5, dashes))
                painter.drawEllipse(centre, 13.5, 13.5)
            painter.setPen(theme.colour("track"))
            painter.setBrush(QColor(self.colour))
            painter.drawEllipse(centre, 10.5, 10.5)
