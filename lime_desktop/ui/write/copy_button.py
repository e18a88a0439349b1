"""The Copy button, and its menu of other ways to take a draft out."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu

from lime_desktop.app.drafts import copy_and_export
from lime_desktop.app.drafts.copy_and_export import Output
from lime_desktop.app.drafts.previews import View
from lime_desktop.publishing.channel_limits import THREAD
from lime_desktop.text.passages import one_line, truncated
from lime_desktop.ui.preview.exporter import Exporter, copy_words
from lime_desktop.ui.preview.sheet import PREVIEW_KEYS, PreviewSheet
from lime_desktop.ui.state.views import Section, SessionView
from lime_desktop.ui.text.translation import dotted, tr
from lime_desktop.ui.widgets.basics import Button, one_shot_timer, row, tooltip
from lime_desktop.ui.widgets.choosers import MenuButton, add_item, spelt_keys
from lime_desktop.ui.write.draft_session import DraftSession

_COPIED_LABEL_MS = 1500
_LONGEST_THREAD = 20_000
"""In characters. The menu reads the text as it opens, which must be quick."""
COPY_KEYS, _MENU_KEYS = "Ctrl+Shift+C", "Ctrl+Shift+E"
_SAVE_KEYS = {Output.WORD: "Ctrl+Shift+D", Output.PDF: "Ctrl+Shift+P"}


class CopyButton(Section):
    taken = Signal(object, str)
    """Carries the draft, once it is saved, and a word for the status line."""

    def __init__(self, host: SessionView, draft_session: DraftSession) -> None:
        super().__init__(host, "split")
        self._draft_session = draft_session
        self._default, self._channel = Output.RICH, ""
        self._exporter = Exporter(self, self, draft_session)
        self._exporter.taken.connect(self.taken)
        self._exporter.copied.connect(self._say_copied)
        self._button = Button(tr("Copy"), lambda: self._exporter.copy(self._default))
        others = self._others = MenuButton(tr("Copy or save as"), self._fill_menu, "icon", "down")
        others.setToolTip(tooltip(dotted(others.accessibleName(), spelt_keys(_MENU_KEYS))))
        # A narrow window hides the status line, so the button also says "Copied".
        self._reset_label = one_shot_timer(
            self, _COPIED_LABEL_MS, partial(self._button.setText, tr("Copy"))
        )
        self.setLayout(row(self._button, others, gap=0))
        saves = {keys: partial(self._save, output) for output, keys in _SAVE_KEYS.items()}
        shortcuts: dict[str, Callable[[], None]] = {
            COPY_KEYS: self._button.click,
            PREVIEW_KEYS: self.preview,
        }
        for keys, act in (shortcuts | saves).items():
            # The editor owns the shortcut, because focus mode hides this button.
            shortcut = QShortcut(QKeySequence(keys), draft_session.editor)
            shortcut.activated.connect(partial(self._if_enabled, act))
        self.follow_channel("")
        QGuiApplication.clipboard().dataChanged.connect(self._follow_clipboard)

    def offer(self) -> None:
        self._others.click()

    def preview(self, view: View | None = None) -> None:
        PreviewSheet(self, self.session, self._draft_session, view)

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
            self._exporter.tell(
                editor.text[slice(*editor.selection)], tr("Copied."), waiting=waiting
            )

    def _say_copied(self) -> None:
        self._button.setText(tr("Copied"))
        self._reset_label.start()

    def _if_enabled(self, act: Callable[[], None]) -> None:
        if self.isEnabled():
            act()

    def _fill_menu(self, menu: QMenu) -> None:
        add_item(menu, tr("Preview"), self.preview, keys=PREVIEW_KEYS)
        menu.addSeparator()
        text = self._draft_session.editor.text
        is_thread = self._channel == THREAD and len(text) < _LONGEST_THREAD
        for number, post in enumerate(copy_and_export.posts(text) if is_thread else (), 1):
            name = tr(
                "Copy post {number}: {words}", number=number, words=truncated(one_line(post), 8)
            )
            add_item(menu, name, partial(copy_words, post))
        menu.addSeparator()
        for output, name in _copies().items():
            keys = COPY_KEYS if output is self._default else ""
            add_item(menu, name, partial(self._exporter.copy, output), keys=keys)
        menu.addSeparator()
        for output, name in _saves().items():
            add_item(menu, name, partial(self._save, output), keys=_SAVE_KEYS.get(output, ""))
        add_item(menu, tr("Save as picture cards…"), partial(self.preview, View.CARDS))

    def _save(self, output: Output) -> None:
        self._exporter.save(output, _saves()[output].removesuffix("…"))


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
