"""The Copy button, and its menu of other ways to take a draft out."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QMimeData, Signal
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu

from lime_desktop.app.drafts import copy_and_export
from lime_desktop.app.drafts.copy_and_export import Output
from lime_desktop.brief.gaps import gaps_in
from lime_desktop.core.errors import LimeError
from lime_desktop.publishing.channel_limits import THREAD
from lime_desktop.publishing.files import file_name
from lime_desktop.text.passages import one_line, truncated
from lime_desktop.ui.state.views import Section, SessionView
from lime_desktop.ui.text.translation import counted, dotted, in_a_row, tr
from lime_desktop.ui.widgets import pickers
from lime_desktop.ui.widgets.basics import Button, one_shot_timer, row, tooltip
from lime_desktop.ui.widgets.choosers import MenuButton, add_item, spelt_keys
from lime_desktop.ui.write.draft_session import DraftSession

_COPIED_LABEL_MS = 1500
COPY_KEYS, _MENU_KEYS = "Ctrl+Shift+C", "Ctrl+Shift+E"
_SAVE_KEYS = {Output.WORD: "Ctrl+Shift+D", Output.PDF: "Ctrl+Shift+P"}


class CopyButton(Section):
    taken = Signal(object, str)
    """Carries the draft, once it is saved, and a word for the status line."""

    def __init__(self, host: SessionView, draft_session: DraftSession) -> None:
        super().__init__(host, "split")
        self._draft_session = draft_session
        self._default, self._warning, self._channel = Output.RICH, "", ""
        self._button = Button(tr("Copy"), lambda: self._copy(self._default))
        others = self._others = MenuButton(tr("Copy or save as"), self._fill_menu, "icon", "down")
        others.setToolTip(tooltip(dotted(others.accessibleName(), spelt_keys(_MENU_KEYS))))
        # A narrow window hides the status line, so the button also says "Copied".
        self._reset_label = one_shot_timer(
            self, _COPIED_LABEL_MS, partial(self._button.setText, tr("Copy"))
        )
        self.setLayout(row(self._button, others, gap=0))
        saves = {keys: partial(self._save, output) for output, keys in _SAVE_KEYS.items()}
        shortcuts: dict[str, Callable[[], None]] = {COPY_KEYS: self._button.click}
        for keys, act in (shortcuts | saves).items():
            # The editor owns the shortcut, because focus mode hides this button.
            shortcut = QShortcut(QKeySequence(keys), draft_session.editor)
            shortcut.activated.connect(partial(self._if_enabled, act))
        self.follow_channel("")
        QGuiApplication.clipboard().dataChanged.connect(self._follow_clipboard)

    def offer(self) -> None:
        self._others.click()

    def follow_channel(self, channel: str) -> None:
        self._channel = channel
        self._default = copy_and_export.usual_output(self._draft_session.draft.draft.kind, channel)
        self._button.setToolTip(tooltip(dotted(_copies()[self._default], spelt_keys(COPY_KEYS))))

    def _follow_clipboard(self) -> None:
        """Copying a selection warns of a gap as the button does."""
        editor = self._draft_session.editor
        if editor.hasFocus() and editor.textCursor().hasSelection():
            cursor, places = editor.textCursor(), editor.suggestions.places().values()
            waiting = sum(
                a < cursor.selectionEnd() and cursor.selectionStart() < b for a, b in places
            )
            self._warn(editor.text[slice(*editor.selection)], tr("Copied."), waiting)

    def _warn(self, text: str, done: str, waiting: int | None = None) -> bool:
        """Of gaps, and of the suggestions that were left out. By default that is all of them."""
        if (
            waiting := len(self._draft_session.editor.suggestions.places())
            if waiting is None
            else waiting
        ):
            left_out = counted(
                "It leaves out 1 suggested change that you have not accepted.",
                "It leaves out {count} suggested changes that you have not accepted.",
                waiting,
            )
            done = in_a_row([done, left_out])
        gaps = [text[start:end] for start, end in gaps_in(text)]
        if gaps:
            left = counted(
                "It still has 1 gap to fill:", "It still has {count} gaps to fill:", len(gaps)
            )
            show = (tr("Show"), self._show_gap)
            self._warning = in_a_row([done, left, " ".join(gaps[:3])])
            self.notice.tell(self._warning, show, problem=True)
        elif waiting:
            self._warning = done
            self.notice.tell(done)
        elif self.notice.message.text() == self._warning:
            self.notice.hide()
        return bool(gaps or waiting)

    def _show_gap(self) -> None:
        editor = self._draft_session.editor
        for span in gaps_in(editor.text)[:1]:
            editor.select(span)

    def _if_enabled(self, act: Callable[[], None]) -> None:
        if self.isEnabled():
            act()

    def _fill_menu(self, menu: QMenu) -> None:
        posts = (
            copy_and_export.posts(self._draft_session.editor.text)
            if self._channel == THREAD
            else []
        )
        for number, post in enumerate(posts, 1):
            name = tr(
                "Copy post {number}: {words}", number=number, words=truncated(one_line(post), 8)
            )
            add_item(menu, name, partial(QGuiApplication.clipboard().setText, post))
        menu.addSeparator()
        for output, text in _copies().items():
            keys = COPY_KEYS if output is self._default else ""
            add_item(menu, text, partial(self._copy, output), keys=keys)
        menu.addSeparator()
        for output, text in _saves().items():
            add_item(menu, text, partial(self._save, output), keys=_SAVE_KEYS.get(output, ""))

    def _copy(self, output: Output) -> None:
        try:
            clipping = copy_and_export.clipping(self._draft_session.editor.text, output)
        except LimeError as error:
            self.notice.fail(error)
            return
        copied = QMimeData()
        copied.setText(clipping.text)
        if clipping.html:
            copied.setHtml(clipping.html)
        QGuiApplication.clipboard().setMimeData(copied)
        self._button.setText(tr("Copied"))
        self._reset_label.start()
        self._warn(self._draft_session.editor.text, tr("Copied."))
        said = {
            Output.RICH: tr("copied as rich text"),
            Output.PLAIN: tr("copied as plain text"),
            Output.MARKDOWN: tr("copied as Markdown"),
            Output.WECHAT: tr("copied for WeChat"),
            Output.XIAOHONGSHU: tr("copied for Xiaohongshu"),
        }
        self._draft_session.save(partial(self.taken.emit, self._draft_session.draft, said[output]))

    def _save(self, output: Output) -> None:
        draft, text = self._draft_session.draft, self._draft_session.editor.text
        name = (file_name(draft.draft.title) or tr("Draft")) + output.ending
        path = pickers.pick_target(self, _saves()[output].removesuffix("…"), name)
        if path is None:
            return

        def saved(missing: str) -> None:
            done = tr("Saved a copy, unencrypted, as {path}.", path=path)
            if not self._warn(text, told := in_a_row([done, lacking(missing)])):
                self.notice.tell(told)
            if not self._draft_session.failure:
                self.taken.emit(draft, "")

        # The file is written after the vault, even if the vault cannot be.
        self._draft_session.save()
        write = partial(copy_and_export.save, text, path, output)
        self.run.quick(bool, lambda _: self.run.long(write, saved))


def lacking(characters: str) -> str:
    said = tr(
        "No typeface here has {characters}, so the PDF lacks them.", characters=characters[:20]
    )
    return said if characters else ""


def _copies() -> dict[Output, str]:
    return {
        Output.RICH: tr("Copy as rich text"),
        Output.PLAIN: tr("Copy as plain text"),
        Output.MARKDOWN: tr("Copy as Markdown"),
        Output.WECHAT: tr("Copy for WeChat"),
        Output.XIAOHONGSHU: tr("Copy for Xiaohongshu"),
    }


def _saves() -> dict[Output, str]:
    return {
        Output.WORD: tr("Save as Word…"),
        Output.PDF: tr("Save as PDF…"),
        Output.MARKDOWN: tr("Save as Markdown…"),
    }
