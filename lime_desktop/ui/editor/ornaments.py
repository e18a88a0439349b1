"""Painting what stands for a paragraph's hidden marks: bullets, boxes, bars and rules."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QPainter, QPen

from lime_desktop.text.markdown.source_lines import LineKind
from lime_desktop.ui.editor.paragraph import LIST_INDENT, QUOTE_INDENT, Paragraph
from lime_desktop.ui.widgets import theme


def task_box(paragraph: Paragraph, em: int) -> QRectF | None:
    if paragraph.place.shape.is_done is None or paragraph.shows_prefix:
        return None
    side = round(0.8 * em)
    return QRectF(
        round(paragraph.indent - 1.35 * em) + 0.5, paragraph.baseline - side + 1.5, side, side
    )


def paint(painter: QPainter, paragraph: Paragraph, font: QFont, width: float) -> None:
    """The painter's origin is the paragraph's top left corner."""
    shape, em = paragraph.place.shape, font.pixelSize()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if shape.kind.is_verbatim:
        painter.fillRect(QRectF(0, 0, width, paragraph.height), theme.colour("sidebar"))
    for level in range(shape.quotes):
        bar = QRectF(round(level * QUOTE_INDENT * em), 0, 3, paragraph.height)
        painter.fillRect(bar, theme.colour("line"))
    if paragraph.shows_prefix:
        return
    if shape.kind is LineKind.RULE:
        painter.fillRect(QRectF(0, paragraph.height // 2, width, 1), theme.colour("track"))
    elif box := task_box(paragraph, em):
        _paint_box(painter, box, bool(shape.is_done))
    elif shape.kind is LineKind.FOOTNOTE or shape.marker[:1].isdigit():
        _paint_label(painter, paragraph, font)
    elif shape.marker:
        painter.setPen(QPen(theme.colour("quiet"), 1))
        painter.setBrush(theme.colour("quiet") if shape.depth % 2 else Qt.BrushStyle.NoBrush)
        centre = QPointF(paragraph.indent - 0.9 * em, paragraph.baseline - 0.32 * em)
        painter.drawEllipse(centre, 0.13 * em, 0.13 * em)


def _paint_box(painter: QPainter, box: QRectF, is_done: bool) -> None:
    painter.setPen(theme.colour("accent" if is_done else "quiet"))
    painter.setBrush(theme.colour("accent" if is_done else "card"))
    painter.drawRoundedRect(box, 3, 3)
    if is_done:
        theme.icon("check", "card").paint(painter, box.toAlignedRect())


def _paint_label(painter: QPainter, paragraph: Paragraph, font: QFont) -> None:
    shape, em, font = paragraph.place.shape, font.pixelSize(), QFont(font)
    is_a_note = shape.kind is LineKind.FOOTNOTE
    font.setPixelSize(round(em * (0.75 if is_a_note or len(shape.marker) > 3 else 1)))
    painter.setFont(font)
    painter.setPen(theme.colour("accent" if is_a_note else "quiet"))
    metrics = painter.fontMetrics()
    label = metrics.elidedText(shape.marker, Qt.TextElideMode.ElideRight, round(LIST_INDENT * em))
    left = max(paragraph.indent - 0.3 * em - metrics.horizontalAdvance(label), 0)
    painter.drawText(QPointF(left, paragraph.baseline), label)
