"""Saving the book."""

from functools import partial
from pathlib import Path

from lime_desktop.app.stories import book
from lime_desktop.app.stories.book import Book, BookPart, SavedBook
from lime_desktop.core.errors import LimeError
from lime_desktop.publishing.files import Format
from lime_desktop.ui.preview.exporter import lacking
from lime_desktop.ui.state.page import Page
from lime_desktop.ui.state.views import SessionSheet
from lime_desktop.ui.text.translation import counted, in_a_row, tr
from lime_desktop.ui.widgets import pickers
from lime_desktop.ui.widgets.basics import Button, column
from lime_desktop.ui.widgets.choosers import Choice, Segments, Toggle
from lime_desktop.ui.widgets.sheets import described

_ONE_FILE, _EACH = "one file", "each"


class ExportBookSheet(SessionSheet):
    def __init__(self, page: Page, parts: list[BookPart]) -> None:
        super().__init__(page, page.session, tr("Export the book"), 520)
        self._page = page
        formats = {Format.WORD: tr("Word"), Format.PDF: "PDF", Format.MARKDOWN: "Markdown"}
        self._format = Segments(formats, Format.WORD)
        scopes = {_ONE_FILE: tr("All chapters, in one file"), _EACH: tr("A file for each chapter")}
        scopes |= {part.chapter.id: part.chapter.title for part in parts if part.stories}
        self._scope = Choice(tr("Chapters"), scopes, _ONE_FILE)
        self._private = Toggle(tr("Include private stories"), False)
        self._save = Button(tr("Save…"), self._choose_place, "primary")
        body = column(
            described(tr("Format"), "", self._format),
            described(tr("Chapters"), "", self._scope),
            described(
                tr("Include private stories"), tr("The file is not encrypted."), self._private
            ),
            self.notice,
            gap=14,
        )
        self.present(body, self._save)

    def _choose_place(self) -> None:
        title = self.windowTitle()
        if self._scope.value == _EACH:
            path = next(iter(pickers.pick_folder(self, title)), None)
        else:
            path = pickers.pick_target(self, title, f"{tr('Stories')}.{self._format.value}")
        if path:
            self._write(path)

    def _write(self, path: Path) -> None:
        session, scope, form = self._page.session, self._scope.value, self._format.value
        chapter = None if scope in (_ONE_FILE, _EACH) else scope
        gather = partial(
            book.compile_book, session.lime, session.space.id, chapter, self._private.isChecked()
        )

        def work() -> tuple[Book, SavedBook]:
            made = gather()
            return made, book.save(made, path, form, by_chapter=scope == _EACH)

        def saved(result: tuple[Book, SavedBook]) -> None:
            left_out, missing = result[0].left_out, result[1].missing
            kept = counted(
                "1 private story was left out.", "{count} private stories were left out.", left_out
            )
            told = [tr("Saved to {path}.", path=path), kept * bool(left_out), lacking(missing)]
            if uncited := result[0].uncited:
                told.append(
                    counted(
                        "1 fragment is in no composed chapter, so it was left out.",
                        "{count} fragments are in no composed chapter, so they were left out.",
                        uncited,
                    )
                )
            self._page.notice.tell(in_a_row(told))
            self.accept()

        self._save.setEnabled(False)
        self.run.long(work, saved)

    def fail(self, error: LimeError) -> None:
        self._save.setEnabled(True)
        super().fail(error)
