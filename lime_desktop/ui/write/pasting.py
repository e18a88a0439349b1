"""What is pasted or dropped on the page: pictures, rich text, a link over a selection, or text."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData, QObject
from PySide6.QtGui import QGuiApplication, QImage, QTextCursor

from lime_desktop.app.drafts import pictures
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.core.errors import LimeError
from lime_desktop.text.markdown import formatting
from lime_desktop.text.markdown.document import ADDRESS
from lime_desktop.ui.editor.page_pictures import decoded
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.text.translation import counted, tr
from lime_desktop.ui.widgets.notice import Notice
from lime_desktop.ui.widgets.pickers import patterns, pick_files
from lime_desktop.ui.write.draft_session import DraftSession
from lime_desktop.ui.write.editor import PICTURE_ENDINGS, picture_files


class Pasting(QObject):
    def __init__(self, session: Session, draft_session: DraftSession, notice: Notice) -> None:
        super().__init__(draft_session)
        self._lime, self._draft_session, self._notice = session.lime, draft_session, notice
        self._editor, self._run = draft_session.editor, session.runner(self, notice.fail)
        self._editor.pasted.connect(self._take)
        self._editor.pictures.wanted.connect(self._fetch)

    def paste_plain(self) -> None:
        self._editor.insert(QGuiApplication.clipboard().text())

    def choose_pictures(self) -> None:
        kinds = f"{tr('Pictures')} ({patterns(PICTURE_ENDINGS)})"
        self._add_files(pick_files(self._editor, tr("Insert a picture"), kinds))

    def _take(self, source: QMimeData) -> None:
        editor, text = self._editor, source.text()
        is_an_address = bool(ADDRESS.fullmatch(text.strip()))
        if files := picture_files(source):
            self._add_files(files)
        elif source.hasImage() and (is_an_address or not text.strip()):
            image, called = QImage(source.imageData()), tr("The pasted picture")
            self._add(lambda draft: [pictures.add(self._lime, draft, _as_png(image), called)])
        elif editor.is_in_code:
            editor.insert(text)
        elif is_an_address and self._has_words_to_link():
            editor.apply(formatting.link(editor.text, editor.selection, text.strip()))
        elif source.hasHtml() and not is_an_address:
            self._convert(source.html(), text)
        else:
            editor.insert(text)

    def _has_words_to_link(self) -> bool:
        selected = self._editor.textCursor().selectedText().strip()
        return bool(selected) and "\u2029" not in selected and "://" not in selected

    def _convert(self, html: str, plain: str) -> None:
        draft, cursor = self._draft_session.draft, self._editor.textCursor()
        work = partial(pictures.from_rich_text, self._lime, draft, html, plain, self._editor.text)

        def insert(pasted: tuple[str, int]) -> None:
            text, left_out = pasted
            self._insert(draft, cursor, text)
            if left_out:
                told = counted(
                    "1 picture was left out.", "{count} pictures were left out.", left_out
                )
                self._notice.tell(
                    f"{told} {tr('Lime fetches nothing. Copy a picture by itself to paste it.')}"
                )

        def insert_plain(error: LimeError) -> None:
            self._insert(draft, cursor, plain)
            self._notice.fail(error)

        self._run.quick(work, insert, insert_plain)

    def _add_files(self, paths: Sequence[Path]) -> None:
        if paths:
            self._add(lambda draft: [pictures.add_file(self._lime, draft, path) for path in paths])

    def _add(self, store: Callable[[OpenDraft], list[str]]) -> None:
        """Each picture gets a paragraph of its own."""
        draft, cursor = self._draft_session.draft, self._editor.textCursor()

        def insert(names: list[str]) -> None:
            before = "" if cursor.atBlockStart() else "\n\n"
            is_parted = cursor.atBlockEnd() and cursor.block().next().length() == 1
            text = "\n\n".join(f"![]({name})" for name in names)
            self._insert(draft, cursor, before + text + ("\n" if is_parted else "\n\n"))

        self._run.quick(partial(store, draft), insert)

    def _insert(self, draft: OpenDraft, cursor: QTextCursor, text: str) -> None:
        if draft is self._draft_session.draft:
            self._editor.insert(text, cursor)

    def _fetch(self, name: str) -> None:
        lime, space_id = self._lime, self._draft_session.draft.draft.space_id

        def show(image: QImage) -> None:
            if space_id == self._draft_session.draft.draft.space_id:
                self._editor.pictures.put(name, image)

        self._run.quick(
            lambda: decoded(pictures.shown_in(lime, space_id, name).get(name, b"")), show
        )


def _as_png(image: QImage) -> bytes:
    image.save(buffer := QBuffer(), "PNG", 90)  # type: ignore[call-overload]
    return bytes(buffer.data().data())
