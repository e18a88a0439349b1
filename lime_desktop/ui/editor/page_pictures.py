"""The pictures that the page shows. They come from the vault when they are first in view."""

from PySide6.QtCore import QObject, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QImage, QPainter

from lime_desktop.text.markdown.picture_names import PICTURE_NAME
from lime_desktop.ui.widgets import theme

_LARGEST = QSize(1400, 1400)
_KEPT_BYTES = 48 << 20
_UNTIL_IT_ARRIVES = QSize(660, 300)


def decoded(content: bytes) -> QImage:
    """It may be called from any thread."""
    image = QImage.fromData(content)
    if image.size().boundedTo(_LARGEST) == image.size():
        return image
    return image.scaled(
        _LARGEST, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    )


class PagePictures(QObject):
    wanted = Signal(str)
    """Carries the name of a picture, to be answered with `put`."""
    arrived = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._sizes: dict[str, QSize | None] = {}
        self._images: dict[str, QImage] = {}
        self._asked: set[str] = set()

    def forget(self) -> None:
        self._sizes, self._images, self._asked = {}, {}, set()

    def size(self, address: str) -> QSize | None:
        """None if the vault has no such picture. No other address is ever looked for."""
        if not PICTURE_NAME.fullmatch(address):
            return None
        if address not in self._sizes:
            self._ask_for(address)
        return self._sizes.get(address, _UNTIL_IT_ARRIVES)

    def put(self, name: str, image: QImage) -> None:
        self._asked.discard(name)
        self._sizes[name] = None if image.isNull() else image.size()
        self._images[name] = image
        while sum(one.sizeInBytes() for one in self._images.values()) > _KEPT_BYTES:
            del self._images[next(iter(self._images))]
        self.arrived.emit(name)

    def paint(self, painter: QPainter, name: str, box: QRectF) -> None:
        if name not in self._images:
            painter.fillRect(box, theme.colour("sidebar"))
            self._ask_for(name)
            return
        self._images[name] = image = self._images.pop(name)  # The last to be dropped.
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(box, image)

    def _ask_for(self, name: str) -> None:
        if name not in self._asked:
            self._asked.add(name)
            self.wanted.emit(name)
