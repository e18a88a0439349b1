"""Adding to the Library: pasted text, or files and folders, and whose they are."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QMimeData, Signal
from PySide6.QtWidgets import QWidget

from lime_desktop.app.library import library, links
from lime_desktop.core.vocabulary import Authorship
from lime_desktop.importers.files import IMAGE_SUFFIXES, SUFFIXES
from lime_desktop.importers.intake import Item
from lime_desktop.ui.library.preview import PreviewSheet
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.state.views import Panel
from lime_desktop.ui.text import names
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets.basics import Button, Elided, column, frame, label, row
from lime_desktop.ui.widgets.choosers import Choice, Segments
from lime_desktop.ui.widgets.drops import accept_drops
from lime_desktop.ui.widgets.fields import TextField
from lime_desktop.ui.widgets.pickers import patterns, pick_files, pick_folder
from lime_desktop.ui.widgets.sheets import Sheet

_OFFERED = (Authorship.MINE, Authorship.REFERENCE, Authorship.NOTE)


class AddForm(Panel):
    added = Signal()

    def __init__(self, session: Session, lines: int) -> None:
        super().__init__(session)
        self._paths: list[Path] = []
        hint = tr(
            "Paste some text or a link here, or drop files, folders, images or an export on the "
            "window: Substack, WordPress, X, Notion, Obsidian, Evernote, Day One, sent mail, "
            "ChatGPT, Claude and more."
        )
        self.field = TextField(tr("Text to add"), hint, lines=(lines, lines))
        self._files = Elided()
        clear = Button(tr("Remove"), lambda: self.choose([]), "tiny")
        self._chosen = frame(row(self._files, None, clear, margins=(12, 10, 8, 10)), "notice")
        self._last_choice = f"last added to {self.space_id} as"
        last = Authorship(session.property(self._last_choice) or Authorship.MINE)
        self._effect = label(names.authorship_effects()[last], "small")
        self._whose = Segments(
            {whose: names.authorships()[whose] for whose in _OFFERED}, last, self._whose_chosen
        )
        self._kind = Choice(tr("Kind of writing"), names.kinds_or(tr("Any kind")), None)
        self.button = Button(tr("Add"), self.submit, "primary")
        self.pickers = row(
            Button(tr("Choose files…"), self._pick_files, "ghost"),
            Button(tr("Choose a folder…"), self._pick_folder, "ghost"),
            gap=0,
        )
        self.setLayout(
            column(
                self.field,
                self._chosen,
                row(self._whose, self._kind, None),
                self._effect,
                self.notice,
                row(self.pickers, None, self.button),
            )
        )
        self._is_link = False
        self.field.textChanged.connect(self._note_link)
        self.field.textChanged.connect(self._refresh)
        session.importer.changed.connect(self._refresh)
        self._refresh()

    @property
    def has_content(self) -> bool:
        return bool(self._paths or self.field.text.strip())

    @property
    def _wants_preview(self) -> bool:
        """Images alone need no preview."""
        return any(path.suffix.lower() not in IMAGE_SUFFIXES for path in self._paths)

    def take(self, dropped: QMimeData) -> None:
        paths = [Path(url.toLocalFile()) for url in dropped.urls() if url.isLocalFile()]
        if paths:
            self.choose([*self._paths, *paths])
        else:
            self.field.insertPlainText(dropped.text())

    def choose(self, paths: Sequence[Path]) -> None:
        self._paths = list(paths)
        self._files.setText(", ".join(path.name for path in paths[:20]))
        self._refresh()

    def submit(self) -> None:
        lime, text = self.lime, self.field.text
        filing = library.Filing(self.space_id, self._whose.value, self._kind.value)
        self.notice.hide()
        if self._paths and not self._wants_preview:
            self.session.importer.start_import(self._paths, filing)
            self._imported()
        elif self._paths:
            sheet = PreviewSheet(self, self.session, self._paths, filing)
            sheet.accepted.connect(self._imported)
        elif text.strip():
            self.run.quick(lambda: library.add(lime, Item(text), filing), self._saved)
        else:
            self.added.emit()

    def _whose_chosen(self, whose: Authorship) -> None:
        """The next form in this space starts from it, for as long as the window is open."""
        self.session.setProperty(self._last_choice, whose.value)
        self._effect.setText(names.authorship_effects()[whose])

    def _imported(self) -> None:
        self.choose([])
        self.submit()

    def _saved(self, _: object) -> None:
        self.field.clear()
        self.session.importer.dismiss()  # Or its Undo would seem to be for this item.
        self.session.library_changed.emit()
        self.added.emit()

    def _note_link(self) -> None:
        """A link is more often to someone else's page, which must not become the writer's voice."""
        was_link, self._is_link = self._is_link, links.host_in(self.field.text) is not None
        if self._is_link and not was_link:
            self._whose.buttons[Authorship.REFERENCE].setChecked(True)
            self._effect.setText(tr("Lime saves the link, and fetches the page only when you ask."))
        elif was_link and not self._is_link:
            self._effect.setText(names.authorship_effects()[self._whose.value])

    def _refresh(self) -> None:
        self._chosen.setVisible(bool(self._paths))
        self.button.rename(tr("Preview…") if self._wants_preview else tr("Add"))
        must_wait = bool(self._paths) and self.session.importer.running
        self.button.setEnabled(self.has_content and not must_wait)

    def _pick_files(self) -> None:
        pattern = f"{tr('Writing and images')} ({patterns(SUFFIXES | IMAGE_SUFFIXES | {'.js'})});;*"
        self.choose([*self._paths, *pick_files(self, tr("Choose files…"), pattern)])

    def _pick_folder(self) -> None:
        self.choose([*self._paths, *pick_folder(self, tr("Choose a folder…"))])


class AddSheet(Sheet):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, tr("Add to {space}", space=names.space(session.space)), 600)
        self.form = AddForm(session, lines=9)
        self.form.added.connect(self.accept)
        self.present(column(self.form), self.form.button)
        self.form.field.setFocus()
        accept_drops(self, self.form.take)
