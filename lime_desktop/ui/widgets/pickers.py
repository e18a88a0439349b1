"""The system's file dialogs."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget


def pick_files(parent: QWidget, title: str, pattern: str) -> list[Path]:
    return [Path(name) for name in QFileDialog.getOpenFileNames(parent, title, "", pattern)[0]]


def patterns(suffixes: set[str]) -> str:
    return " ".join(f"*{suffix}" for suffix in sorted(suffixes))


def pick_folder(parent: QWidget, title: str) -> list[Path]:
    name = QFileDialog.getExistingDirectory(parent, title)
    return [Path(name)] if name else []


def pick_target(parent: QWidget, title: str, suggestion: str) -> Path | None:
    name = QFileDialog.getSaveFileName(parent, title, str(Path.home() / suggestion))[0]
    if not name:
        return None
    # The dialog has asked only about replacing the name as it was typed.
    ended = Path(name + Path(suggestion).suffix)
    return Path(name) if Path(name).suffix or ended.exists() else ended
