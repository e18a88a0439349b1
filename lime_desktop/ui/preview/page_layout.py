"""Placing the elements of what is copied as a browser would, for the CSS that the themes use.

Qt's rich text gives a paragraph no padding or border, so it cannot show a theme.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage

from lime_desktop.publishing.elements import Element
from lime_desktop.ui.preview.lettering import Css, lettering, pixels
from lime_desktop.ui.preview.shapes import SIDES, Box, Picture, Shape, Text, border

Steps = Iterator[None]
"""Work that pauses often, so that a long page never holds up the window."""
_SHARE_BEFORE = {"center": 0.5, "right": 1.0}
_BULLETS = {"disc": "•", "circle": "◦", "square": "▪"}


class PageLayout:
    def __init__(self) -> None:
        self.shapes: list[Shape] = []
        self.sliding: list[tuple[Shape, QRectF]] = []
        """The shapes of tables that scroll sideways, each with the frame that it shows through."""
        self.overflow = 0.0
        self.height = 0.0
        self._margin = 0.0
        """Margins that meet collapse into the largest."""

    def place(self, element: Element, left: float, room: float) -> Steps:
        style, margins = element.style, _sides(element.style, "margin")
        above, _, below, _ = map(pixels, margins)
        top, right, bottom, inset = (
            pixels(padding) + border(style, side).widthF()
            for padding, side in zip(_sides(style, "padding"), SIDES, strict=True)
        )
        left, room = left + pixels(margins[3]), room - pixels(margins[1]) - pixels(margins[3])
        width = pixels(style.get("width", "")) or room
        if style.get("display") == "table" and element.holds_words:
            width = min(room, _natural_width(element) + inset + right)
        left += round((room - width) / 2) if margins[3] == "auto" else 0
        self._margin = max(self._margin, above)
        box, is_drawn = None, "background" in style or "border-left" in style
        if top or bottom or is_drawn:
            self._advance(0)
            self.shapes.append(box := Box(QRectF(left, self.height, width, 1e6), style))
            self.height += top
        yield from self._content(element, left + inset, max(width - inset - right, 16))
        if box:
            if bottom or is_drawn:
                self._advance(bottom)
            box.rect.setBottom(self.height)
        self._margin = max(self._margin, below)
        yield

    def _advance(self, height: float) -> float:
        """Returns where the space that it takes begins."""
        top = self.height + self._margin
        self.height, self._margin = round(top + height), 0
        return top

    def _content(self, element: Element, left: float, width: float) -> Steps:
        if element.picture:
            image = QImage.fromData(element.picture)
            size = image.size().toSizeF() * min(1, width / max(image.width(), 1))
            corner = QPointF(left + (width - size.width()) / 2, self._advance(size.height()))
            self.shapes.append(Picture(QRectF(corner, size), image))
        elif element.holds_words:
            yield from self._text(element, left, width)
        elif element.tag == "table":
            yield from self._table(element, left, width)
        elif element.tag in ("ul", "ol"):
            yield from self._list(element, left, width)
        else:
            for child in _blocks(element):
                yield from self.place(child, left, width)

    def _text(self, element: Element, left: float, width: float) -> Steps:
        style, layout = element.style, lettering(element)
        size = layout.font().pixelSize()
        pitch, indent = size * float(style["line-height"]), pixels(style.get("text-indent", ""))
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width - indent)
            spare = width - indent - line.naturalTextWidth()
            across = indent + spare * _SHARE_BEFORE.get(style.get("text-align", ""), 0)
            baseline = pitch * (line.lineNumber() + 0.5) + size * 0.36
            line.setPosition(QPointF(across, baseline - line.ascent()))
            indent = 0
            yield
        layout.endLayout()
        height = pitch * layout.lineCount()
        self.shapes.append(Text(QRectF(left, self._advance(height), width, height), layout))

    def _list(self, listing: Element, left: float, width: float) -> Steps:
        number = int(listing.attributes.get("start", 1)) - 1
        for child in _blocks(listing):
            known = len(self.shapes)
            yield from self.place(child, left, width)
            if child.tag != "li":
                continue
            number = int(child.attributes.get("value", number + 1))
            sort = (listing.style | child.style)["list-style-type"]
            if sort != "none" and len(self.shapes) > known:
                after = self.height, self._margin
                self.height, self._margin = self.shapes[known].rect.top(), 0
                style = child.style | {"text-align": "right"}
                sign = Element("span", [_BULLETS.get(sort, f"{number}.")], style)
                yield from self._text(sign, left - 106, 100)
                self.height, self._margin = after

    def _table(self, table: Element, left: float, room: float) -> Steps:
        width, rows = max(room, pixels(table.style.get("min-width", ""))), _blocks(table)
        shares = [float(cell.style["width"].removesuffix("%")) / 100 for cell in _blocks(rows[0])]
        top, known = self._advance(0), len(self.shapes)
        for row in rows:
            yield from self._row(_blocks(row), left, [width * share for share in shares])
        if width > room:
            frame = QRectF(left, top, room, self.height - top + 1)
            self.sliding += [(shape, frame) for shape in self.shapes[known:]]
            del self.shapes[known:]
            self.overflow = max(self.overflow, width - room)

    def _row(self, cells: Sequence[Element], left: float, widths: Sequence[float]) -> Steps:
        top = bottom = self.height
        boxes = []
        for cell, width in zip(cells, widths, strict=False):
            self.height, start, left = top, round(left), left + width
            self.shapes.append(box := Box(QRectF(start, top, round(left) - start, 0), cell.style))
            boxes.append(box)
            bare = {k: v for k, v in cell.style.items() if not k.startswith(("border", "backg"))}
            yield from self.place(replace(cell, style=bare), start, width)
            bottom = max(bottom, self.height + border(cell.style, "bottom").widthF())
        for box in boxes:
            shared = border(box.style, "left").widthF()  # Neighbours share a line.
            box.rect.adjust(0, 0, shared, bottom - top + shared)
        self.height = bottom


def _blocks(element: Element) -> list[Element]:
    return [child for child in element.children if isinstance(child, Element)]


def _sides(style: Css, name: str) -> tuple[str, str, str, str]:
    """Top, right, bottom and left, from a shorthand of one to four values."""
    values = style.get(name, "0").split()
    top, right, bottom = (values * 3)[:3]
    return top, right, bottom, values[3] if len(values) == 4 else right


def _natural_width(element: Element) -> float:
    layout = lettering(element)
    layout.beginLayout()
    (line := layout.createLine()).setLineWidth(1e5)
    layout.endLayout()
    return round(line.naturalTextWidth()) + 1
