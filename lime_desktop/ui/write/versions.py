"""A draft's versions: what each changed, and who wrote which words."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QPlainTextEdit, QWidget

from lime_desktop.core.vocabulary import Action
from lime_desktop.drafts.authorship import Author, Authored, Change, compare
from lime_desktop.drafts.version_store import Version
from lime_desktop.ui.text import names
from lime_desktop.ui.text.translation import day, dotted, tr
from lime_desktop.ui.widgets import theme
from lime_desktop.ui.widgets.basics import Button, column, label, row
from lime_desktop.ui.widgets.choosers import Segments
from lime_desktop.ui.widgets.difference import change_style
from lime_desktop.ui.widgets.sheets import Sheet


class VersionsSheet(Sheet):
    def __init__(
        self,
        parent: QWidget,
        versions: list[Version],
        restore: Callable[[Version], object],
        first: Action | None = None,
    ) -> None:
        """`versions` come newest first. The latest one whose action is `first` is selected."""
        super().__init__(parent, tr("Versions"), 880)
        self._versions = versions
        self.list = QListWidget()
        self.list.setAccessibleName(tr("Versions"))
        self.list.setFixedWidth(230)
        self.list.setTextElideMode(Qt.TextElideMode.ElideNone)
        for version in versions:
            QListWidgetItem(_caption(version), self.list).setSizeHint(QSize(0, 60))
        self.view = QPlainTextEdit(readOnly=True)
        self.view.setAccessibleName(tr("This version"))
        self.view.setFont(theme.serif(16))
        self.view.setMinimumHeight(340)
        self._view_switch = Segments(
            {True: tr("What changed"), False: tr("Who wrote what")}, True, lambda _: self._render()
        )
        self._legend, self._request = label(look="small"), label(look="quiet")
        self._restore = Button(tr("Restore this version"), self.accept, "primary")
        self.accepted.connect(lambda: restore(versions[self.list.currentRow()]))
        self.list.currentRowChanged.connect(self._render)
        reading = column(row(self._view_switch, None), self._request, self.view, self._legend)
        self.present(row(self.list, reading, gap=16), self._restore, close=tr("Close"))
        self.list.setCurrentRow(next((n for n, v in enumerate(versions) if v.action is first), 0))

    def _render(self) -> None:
        index, shows_changes = self.list.currentRow(), self._view_switch.value
        version = self._versions[index]
        shows_changes = shows_changes and version.action is not Action.ANSWER
        before = _made_from(version, self._versions[index + 1 :])
        self.view.clear()
        cursor = QTextCursor(self.view.document())
        cursor.beginEditBlock()
        changed_at = []
        for change, author, text in compare(
            before if shows_changes else version.content, version.content
        ):
            changed_at += [] if change is Change.KEPT else [cursor.position()]
            cursor.insertText(text, change_style(change) if shows_changes else _whose(author))
        cursor.endEditBlock()
        cursor.setPosition(min(changed_at, default=0))
        self.view.setTextCursor(cursor)
        whose = tr("A model wrote the shaded words. The rest are yours.")
        changes = tr("Additions are shaded and removals struck through.")
        self._legend.setText(changes if shows_changes else whose)
        self._request.setText(tr("You asked: {request}", request=version.request[:200]))
        self._request.setVisible(bool(version.request))
        head = next((one for one in self._versions if one.action is not Action.ANSWER), None)
        self._restore.setEnabled(version is not head)


def _made_from(version: Version, earlier: list[Version]) -> Authored:
    """The text to compare a version with: its raw reply, or else the previous version."""
    page = next((one.content for one in earlier if one.action is not Action.ANSWER), Authored())
    is_by_a_model = version.brief_id and version.action is not Action.ANSWER
    replies = [one for one in earlier if is_by_a_model and one.brief_id == version.brief_id]
    return replies[0].content if len(replies) == 1 else page


def _caption(version: Version) -> str:
    what = dotted(f"{version.number}", names.actions()[version.action])
    when = dotted(
        f"{day(version.at)} {version.at:%H:%M}", None if version.complete else tr("unfinished")
    )
    return f"{what}\n{when}"


def _whose(author: Author) -> QTextCharFormat:
    style = QTextCharFormat()
    if author is Author.MODEL:
        style.setBackground(theme.colour("borrowed"))
    return style
