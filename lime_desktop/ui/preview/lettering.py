"""An element's words as Qt lays them out. No markup is parsed, so nothing can be loaded."""

from collections.abc import Iterator, Mapping

from PySide6.QtGui import QColor, QFont, QFontDatabase, QTextCharFormat, QTextLayout, QTextOption

from lime_desktop.publishing.elements import Element
from lime_desktop.ui.widgets import theme

Css = Mapping[str, str]
_BY_TAG = {
    "strong": {"font-weight": "bold"},
    "em": {"font-style": "italic"},
    "s": {"text-decoration": "line-through"},
    "a": {"text-decoration": "underline"},
    "sup": {"vertical-align": "super"},
}


def pixels(length: str) -> float:
    """Anything but a length in pixels, such as "auto", is 0."""
    return float(length[:-2]) if length.endswith("px") else 0


def font_of(style: Css) -> QFont:
    family, size = style.get("font-family", ""), round(pixels(style.get("font-size", "16px")))
    font = theme.serif(size) if family.endswith("serif") else QFont()
    if family.endswith("monospace"):
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    font.setPixelSize(size)
    font.setBold(style.get("font-weight") == "bold")
    font.setItalic(style.get("font-style") == "italic")
    font.setStrikeOut(style.get("text-decoration") == "line-through")
    font.setUnderline(style.get("text-decoration") == "underline")
    if spacing := pixels(style.get("letter-spacing", "")):
        font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, spacing)
    return font


def lettering(element: Element) -> QTextLayout:
    """With its styles, but not yet broken into lines."""
    inherited = {name: value for name, value in element.style.items() if name != "background"}
    pieces, ranges, start = list(_pieces(element, inherited)), [], 0
    for text, style in pieces:
        span = QTextLayout.FormatRange()
        span.start, span.length = start, len(text.encode("utf-16-le")) // 2
        span.format = _format(style)
        ranges.append(span)
        start += span.length
    layout = QTextLayout("".join(text for text, _ in pieces), font_of(inherited))
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.setFormats(ranges)
    layout.setCacheEnabled(True)
    return layout


def _pieces(element: Element, style: Css) -> Iterator[tuple[str, Css]]:
    for child in element.children:
        if isinstance(child, str):
            yield child, style
        elif child.tag == "br":
            yield "\u2028", style
        else:
            yield from _pieces(child, {**style, **_BY_TAG.get(child.tag, {}), **child.style})


def _format(style: Css) -> QTextCharFormat:
    letters = QTextCharFormat()
    letters.setFont(font_of(style))
    letters.setForeground(QColor(style.get("color", "black")))
    if "background" in style:
        letters.setBackground(QColor(style["background"]))
    if style.get("vertical-align") == "super":
        letters.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignSuperScript)
    return letters
