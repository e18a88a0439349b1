"""Copying and saving the draft on the page, and saying what did not go with it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Protocol, TypeVar

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from lime_desktop.app.drafts import copy_and_export
from lime_desktop.app.drafts.copy_and_export import Clipping, Output, Piece, Saved
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.brief.gaps import gaps_in
from lime_desktop.core.errors import LimeError
from lime_desktop.publishing.files import file_name
from lime_desktop.publishing.omissions import Omission
from lime_desktop.text.markdown.picture_names import names_in
from lime_desktop.text.passages import Span
from lime_desktop.ui.state.views import SessionView
from lime_desktop.ui.text.translation import counted, in_a_row, language, tr
from lime_desktop.ui.widgets import pickers
from lime_desktop.ui.widgets.notice import Remedy

T = TypeVar("T")
_QUICK = 5000
"""The most characters that are made ready for pasting on the UI thread."""


class _Suggestions(Protocol):
    def places(self) -> Mapping[str, Span]: ...


class _Editor(Protocol):
    @property
    def text(self) -> str: ...
    @property
    def suggestions(self) -> _Suggestions: ...
    def select(self, span: Span, /) -> None: ...


class DraftOnPage(Protocol):
    """What is needed of the Write page's `DraftSession`, whose package imports this one."""

    @property
    def draft(self) -> OpenDraft: ...
    @property
    def editor(self) -> _Editor: ...
    @property
    def failure(self) -> object: ...
    def save(self, then: Callable[[], object] | None = None) -> None: ...
    def amend(self, **fields: object) -> None: ...


class Exporter(QObject):
    copied = Signal()
    taken = Signal(object, str)
    """Carries the draft, once it is saved, and a word for the status line."""

    def __init__(self, owner: QWidget, host: SessionView, page: DraftOnPage) -> None:
        super().__init__(owner)
        self._owner, self._host, self._page, self._told = owner, host, page, ""

    def with_piece(self, work: Callable[[Piece], T], done: Callable[[T], object]) -> None:
        """The piece is read after the changes to the vault that are already waiting."""
        run, space_id = self._host.run, self._page.draft.draft.space_id
        read = partial(copy_and_export.piece_of, self._host.lime, space_id, self._page.editor.text)
        run.quick(read, lambda piece: run.long(partial(work, piece), done))

    def copy(self, output: Output, is_previewed: bool = False) -> None:
        """The preview has said already what is left out, and has no status line to confirm in."""
        draft, text = self._page.draft, self._page.editor.text

        def put(clipping: Clipping) -> None:
            data = QMimeData()
            data.setText(clipping.text)
            if clipping.html:
                data.setHtml(clipping.html)
            QGuiApplication.clipboard().setMimeData(data)
            self.copied.emit()
            said, remedies = [tr("Copied.")], list[Remedy]()
            if clipping.title and not is_previewed:
                said.append(tr("The title is left out, to be pasted into its own field."))
                remedies.append((tr("Copy the title"), partial(copy_words, clipping.title)))
            said += [] if is_previewed else explained(clipping.omissions)
            self.tell(text, in_a_row(said), is_previewed or len(said) > 1, remedies=remedies)
            self._page.save(partial(self.taken.emit, draft, _copied(output)))

        work = partial(copy_and_export.clipping, output=output)
        done = self._host.run.latest(put)
        if len(text) > _QUICK or output is Output.WECHAT or names_in(text):
            self.with_piece(work, done)
            return
        try:  # It needs nothing from the vault, so it is ready to paste at once.
            done(work(Piece(text)))
        except LimeError as error:
            self._host.fail(error)

    def copy_part(self, words: str, done: str) -> None:
        copy_words(words)
        self.tell(words, done, always=True)
        self._page.save(partial(self.taken.emit, self._page.draft, ""))

    def save(self, output: Output, title: str) -> None:
        """`title` is the file dialog's."""
        draft, text = self._page.draft, self._page.editor.text
        if output is Output.CARDS:
            path = next(iter(pickers.pick_folder(self._owner, title)), None)
        else:
            name = (file_name(draft.draft.title) or tr("Draft")) + output.ending
            path = pickers.pick_target(self._owner, title, name)
        if path is None:
            return

        def saved(result: Saved) -> None:
            said = [tr("Saved a copy, unencrypted, as {path}.", path=path)]
            if output is Output.CARDS:
                count = len(result.files)
                said = [
                    tr("Saved the cards ({count}), unencrypted, in {path}.", count=count, path=path)
                ]
            elif len(result.files) > 1:
                said.append(tr("Its pictures are in the folder “pictures” beside it."))
            said += lacking(result.missing), *explained(result.omissions)
            self.tell(text, in_a_row(said), always=True)
            if not self._page.failure:
                self.taken.emit(draft, "")

        # The file is written after the vault, even if the vault cannot be.
        self._page.save()
        self._told = tr("Saving…")
        self._host.notice.tell(self._told)
        self.with_piece(partial(copy_and_export.save, path=path, output=output), saved)

    def tell(
        self,
        text: str,
        done: str,
        always: bool = False,
        waiting: int | None = None,
        remedies: Sequence[Remedy] = (),
    ) -> None:
        """Warn of gaps in `text`, and of the suggestions left out, which by default are all."""
        notice, said = self._host.notice, [done]
        if waiting := len(self._page.editor.suggestions.places()) if waiting is None else waiting:
            said.append(
                counted(
                    "It leaves out 1 suggested change that you have not accepted.",
                    "It leaves out {count} suggested changes that you have not accepted.",
                    waiting,
                )
            )
        if gaps := [text[start:end] for start, end in gaps_in(text)]:
            left = counted(
                "It still has 1 gap to fill:", "It still has {count} gaps to fill:", len(gaps)
            )
            said += left, " ".join(gaps[:3])
            remedies = (*remedies, (tr("Show"), self._show_gap))
        if always or gaps or waiting:
            self._told = in_a_row(said)
            notice.tell(self._told, *remedies, problem=bool(gaps))
        elif notice.message.text() == self._told:
            notice.hide()

    def _show_gap(self) -> None:
        if self._owner.isWindow():  # The preview covers the page.
            self._owner.close()
        for span in gaps_in(self._page.editor.text)[:1]:
            self._page.editor.select(span)


def copy_words(words: str) -> None:
    QGuiApplication.clipboard().setText(words)


def explained(omissions: Sequence[Omission]) -> list[str]:
    return [omission.explain(language()) for omission in omissions]


def lacking(characters: str) -> str:
    said = tr(
        "No typeface here has {characters}, so the PDF lacks them.", characters=characters[:20]
    )
    return said if characters else ""


def _copied(output: Output) -> str:
    return {
        Output.RICH: tr("copied as rich text"),
        Output.PLAIN: tr("copied as plain text"),
        Output.MARKDOWN: tr("copied as Markdown"),
        Output.WECHAT: tr("copied for WeChat"),
        Output.XIAOHONGSHU: tr("copied for Xiaohongshu"),
    }[output]
