"""A page of a fixed width, drawn on white whatever Lime's own colours are."""

from time import perf_counter

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPainterPath, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QAbstractSlider, QFrame

from lime_desktop.publishing.elements import Element
from lime_desktop.ui.preview.page_layout import PageLayout, Steps
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets import theme
from lime_desktop.ui.widgets.basics import one_shot_timer
from lime_desktop.ui.widgets.sheets import reserve_scroll_bar

_SLICE_SECONDS = 0.012
_READ_ALOUD = 5000
_JUMPS = {
    Qt.Key.Key_Home: QAbstractSlider.SliderAction.SliderToMinimum,
    Qt.Key.Key_End: QAbstractSlider.SliderAction.SliderToMaximum,
}


class Paper(QAbstractScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("The draft as it will look"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.viewport().setAutoFillBackground(False)
        self.setStyleSheet("::corner { border: none; }")
        reserve_scroll_bar(self)
        for bar in (self.verticalScrollBar(), self.horizontalScrollBar()):
            bar.setSingleStep(32)
        self.page_layout, self.page_width = PageLayout(), 0
        self._steps: Steps | None = None
        self._resume = one_shot_timer(self, 0, self._lay_out)
        self._wanted = 0
        """How far down to go once there is that much, so that a new theme keeps the place."""

    @property
    def is_ready(self) -> bool:
        return self._steps is None

    def show_page(self, page: Element, width: int, words: str, keeps_place: bool) -> None:
        self._wanted = self.verticalScrollBar().value() if keeps_place else 0
        self.verticalScrollBar().setValue(0)
        self.page_layout, self.page_width = PageLayout(), width
        self._steps = self.page_layout.place(page, 0, width)
        self.setAccessibleDescription(words[:_READ_ALOUD])
        self._lay_out()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_bars()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if jump := _JUMPS.get(Qt.Key(event.key())):
            self.verticalScrollBar().triggerAction(jump)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        port, layout = self.viewport(), self.page_layout
        sheet = QRectF((port.width() - self.page_width) // 2, 1, self.page_width, port.height() - 2)
        outline, down = QPainterPath(), self.verticalScrollBar().value()
        outline.addRoundedRect(sheet, 12, 12)
        visible = QRectF(0, down, self.page_width, port.height())
        with QPainter(port) as painter:
            hints = QPainter.RenderHint
            painter.setRenderHints(hints.Antialiasing | hints.SmoothPixmapTransform)
            painter.fillPath(outline, Qt.GlobalColor.white)
            painter.save()
            painter.setClipPath(outline)
            painter.translate(sheet.left(), 1 - down)
            for shape in layout.shapes:
                if shape.rect.intersects(visible):
                    shape.paint(painter, visible)
            across = self.horizontalScrollBar().value()
            for shape, frame in layout.sliding:
                if shape.rect.translated(-across, 0).intersects(visible):
                    painter.save()
                    painter.setClipRect(frame, Qt.ClipOperation.IntersectClip)
                    painter.translate(-across, 0)
                    shape.paint(painter, visible.translated(across, 0))
                    painter.restore()
            painter.restore()
            painter.strokePath(outline, QPen(theme.colour("accent" if self.hasFocus() else "line")))

    def _lay_out(self) -> None:
        deadline = perf_counter() + _SLICE_SECONDS
        for _ in self._steps or ():
            if perf_counter() > deadline:
                self._resume.start()
                break
        else:
            self._steps = None
        self._fit_bars()
        bar = self.verticalScrollBar()
        if self._wanted and (self.is_ready or bar.maximum() >= self._wanted):
            bar.setValue(self._wanted)
            self._wanted = 0
        self.viewport().update()

    def _fit_bars(self) -> None:
        height = self.viewport().height()
        self.verticalScrollBar().setRange(0, max(round(self.page_layout.height) - height, 0))
        self.verticalScrollBar().setPageStep(height)
        self.horizontalScrollBar().setPageStep(self.page_width)
        self.horizontalScrollBar().setRange(0, round(self.page_layout.overflow))
