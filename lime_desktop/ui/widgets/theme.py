"""Colours by role, fonts and icons, for light and dark."""

from functools import cache
from string import Template

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QFontInfo,
    QIcon,
    QPainter,
    QPalette,
    QPixmap,
    QPixmapCache,
)
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from lime_desktop import bundled

# A Latin face first: Chinese faces set apostrophes and quotation marks full width.
_SERIFS = (
    *("Iowan Old Style", "Charter", "Georgia", "Noto Serif", "Liberation Serif", "DejaVu Serif"),
    *("Songti SC", "Noto Serif CJK SC", "Source Han Serif SC", "Microsoft YaHei"),
)
_SANS = ("Inter", "Cantarell", "Noto Sans")
_CHINESE_SANS = ("PingFang SC", "Microsoft YaHei UI", "Noto Sans CJK SC", "Source Han Sans SC")
_PAGE_SANS = (*_SANS, "Helvetica Neue", "Segoe UI", "DejaVu Sans", *_CHINESE_SANS)
_MONOS = (
    *("JetBrains Mono", "Menlo", "Cascadia Mono", "Consolas", "Noto Sans Mono", "DejaVu Sans Mono"),
    *_CHINESE_SANS,
)
_TYPEFACES = {
    "serif": (_SERIFS, QFont.StyleHint.Serif),
    "sans": (_PAGE_SANS, QFont.StyleHint.SansSerif),
    "mono": (_MONOS, QFont.StyleHint.Monospace),
}
_PALETTE = {
    QPalette.ColorRole.Window: "page",
    QPalette.ColorRole.Base: "card",
    QPalette.ColorRole.Button: "card",
    QPalette.ColorRole.WindowText: "text",
    QPalette.ColorRole.Text: "text",
    QPalette.ColorRole.ButtonText: "text",
    QPalette.ColorRole.PlaceholderText: "quiet",
    QPalette.ColorRole.Highlight: "selection",
    QPalette.ColorRole.HighlightedText: "text",
}


def apply(preference: str) -> None:
    application = _application()
    system_is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    name = preference if preference != "system" else "dark" if system_is_dark else "light"
    if application.property("theme") == name:
        return
    if application.property("theme") is None:
        application.setStyle("Fusion")
        font = application.font()
        # With no desktop to ask, Qt names a generic family, which any listed font would displace.
        latin = _installed((font.family(), *_SANS))[:1] or (QFontInfo(font).family(),)
        font.setFamilies([*latin, *_installed(_CHINESE_SANS)])
        font.setPixelSize(14)
        application.setFont(font)
    application.setProperty("theme", name)
    palette = QPalette()
    for qt_role, role in _PALETTE.items():
        palette.setColor(qt_role, colour(role))
    application.setPalette(palette)
    fonts = {
        "serif": ", ".join(f'"{family}"' for family in serif(17).families()),
        "mono": f'"{QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()}"',
    }
    sheet = Template(bundled.path("style.qss").read_text(encoding="utf-8"))
    application.setStyleSheet(sheet.substitute(bundled.table("themes")[name] | fonts))


def colour(role: str) -> QColor:
    return QColor(bundled.table("themes")[_application().property("theme")][role])


def serif(pixels: int) -> QFont:
    return typeface("serif", pixels)


def typeface(name: str, pixels: int) -> QFont:
    """One of those that the writer can choose for the page."""
    families, hint = _TYPEFACES[name]
    font = QFont(list(_installed(families)) or [name])
    font.setStyleHint(hint)
    font.setPixelSize(pixels)
    return font


def icon(name: str, role: str = "quiet") -> QIcon:
    drawing = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">'
        f'<path d="{bundled.table("icons")[name]}" fill="none" stroke="{colour(role).name()}" '
        'stroke-width="2" stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
    return QIcon(rendered(drawing, 72))


def rendered(svg: str, pixels: int) -> QPixmap:
    """A square picture of an SVG drawing, from Qt's cache if it was drawn before."""
    if not QPixmapCache.find(key := f"{hash(svg)} {pixels}", pixmap := QPixmap()):
        pixmap = QPixmap(pixels, pixels)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            QSvgRenderer(QByteArray(svg.encode())).render(painter)
        QPixmapCache.insert(key, pixmap)
    return pixmap


@cache
def _installed(families: tuple[str, ...]) -> tuple[str, ...]:
    # Naming a family that is missing makes Qt search every font for an alias, slowly.
    present = set(QFontDatabase.families()) - {"Sans Serif"}
    return tuple(family for family in families if family in present)


def _application() -> QApplication:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    return application
