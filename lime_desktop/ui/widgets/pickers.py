"""The system's file dialogs."""

from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFileDialog, QWidget

from lime_desktop.ui.text.translation import tr


def pick_files(parent: QWidget, title: str, pattern: str) -> list[Path]:
    _translate_next(parent)
    return [Path(name) for name in QFileDialog.getOpenFileNames(parent, title, "", pattern)[0]]


def patterns(suffixes: set[str]) -> str:
    return " ".join(f"*{suffix}" for suffix in sorted(suffixes))


def pick_folder(parent: QWidget, title: str) -> list[Path]:
    _translate_next(parent)
    name = QFileDialog.getExistingDirectory(parent, title)
    return [Path(name)] if name else []


def pick_target(parent: QWidget, title: str, suggestion: str) -> Path | None:
    _translate_next(parent)
    window = parent.window().parentWidget() or parent.window()
    folder = Path(window.property("last folder") or Path.home())
    name = QFileDialog.getSaveFileName(parent, title, str(folder / suggestion))[0]
    if not name:
        return None
    window.setProperty("last folder", str(Path(name).parent))
    # The dialog has asked only about replacing the name as it was typed.
    ended = Path(name + Path(suggestion).suffix)
    return Path(name) if Path(name).suffix or ended.exists() else ended


def _translate_next(parent: QWidget) -> None:
    """Where the system has no dialog Qt shows its own, whose Chinese lacks these two labels."""

    def translate() -> None:
        for dialog in parent.findChildren(QFileDialog):
            dialog.setLabelText(QFileDialog.DialogLabel.LookIn, tr("&Look in:"))
            dialog.setLabelText(QFileDialog.DialogLabel.FileType, tr("Files of &type:"))

    QTimer.singleShot(0, parent, translate)
