"""The things that a previewed page is drawn from."""

from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QTextLayout

from lime_desktop.ui.preview.lettering import Css, pixels

SIDES = ("top", "right", "bottom", "left")
_DASHES = {"dashed": Qt.PenStyle.DashLine, "dotted": Qt.PenStyle.DotLine}


def border(style: Css, side: str) -> QPen:
    """Its width is 0 if that side has none."""
    width, *rest = style.get(f"border-{side}", style.get("border", "0")).split()
    if not rest:
        return QPen(QColor(), 0, Qt.PenStyle.NoPen)
    dashes = _DASHES.get(rest[0], Qt.PenStyle.SolidLine)
    return QPen(QColor(rest[1]), pixels(width), dashes, Qt.PenCapStyle.FlatCap)


@dataclass
class Shape:
    rect: QRectF

    def paint(self, painter: QPainter, visible: QRectF) -> None:
        raise NotImplementedError


@dataclass
class Box(Shape):
    style: Css

    def paint(self, painter: QPainter, visible: QRectF) -> None:
        rect, radius = self.rect, pixels(self.style.get("border-radius", ""))
        painter.setBrush(QColor(self.style.get("background", "transparent")))
        painter.setPen(border(self.style, "top") if radius else QPen(Qt.PenStyle.NoPen))
        painter.drawRoundedRect(rect, radius, radius)
        corners = (rect.topLeft(), rect.topRight(), rect.bottomRight(), rect.bottomLeft())
        for place, side in enumerate(() if radius else SIDES):
            pen, edge = border(self.style, side), QLineF(corners[place], corners[(place + 1) % 4])
            inward = QPointF(*((0, 1), (-1, 0), (0, -1), (1, 0))[place])
            painter.setPen(pen)
            painter.drawLine(edge.translated(inward * pen.widthF() / 2))


@dataclass
class Text(Shape):
    layout: QTextLayout

    def paint(self, painter: QPainter, visible: QRectF) -> None:
        self.layout.draw(painter, self.rect.topLeft(), [], visible)


@dataclass
class Picture(Shape):
    image: QImage

    def paint(self, painter: QPainter, visible: QRectF) -> None:
        painter.drawImage(self.rect, self.image)
