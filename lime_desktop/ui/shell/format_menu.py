"""The Format menu, whose keys act on the page unless another field has the caret."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit

from lime_desktop.text.markdown import formatting
from lime_desktop.text.markdown.formatting import Lead
from lime_desktop.text.markdown.inline_marks import Inline
from lime_desktop.ui.shell.menu_item import MenuItem
from lime_desktop.ui.shell.workspace import Workspace
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.write.editor import Formatter


def format_items(workspace: Workspace) -> list[MenuItem | None]:
    def item(name: str, keys: str, formatter: Formatter) -> MenuItem:
        act = on_the_page(workspace, partial(workspace.write.editor.format_with, formatter))
        return MenuItem(name, act, [keys] if keys else [])

    def emphasis(name: str, keys: str, kind: Inline) -> MenuItem:
        return item(name, keys, partial(formatting.emphasise, kind=kind))

    def lead(name: str, keys: str, new: Lead) -> MenuItem:
        return item(name, keys, partial(formatting.lead_with, lead=new))

    pictures = partial(workspace.in_the_draft, workspace.write.pasting.choose_pictures)
    return [
        emphasis(tr("Bold"), "Ctrl+B", Inline.BOLD),
        emphasis(tr("Italic"), "Ctrl+I", Inline.ITALIC),
        emphasis(tr("Strike through"), "Ctrl+Shift+X", Inline.STRUCK),
        emphasis(tr("Code"), "Ctrl+`", Inline.CODE),
        None,
        lead(tr("Heading 1"), "Ctrl+Alt+1", Lead.HEADING_1),
        lead(tr("Heading 2"), "Ctrl+Alt+2", Lead.HEADING_2),
        lead(tr("Heading 3"), "Ctrl+Alt+3", Lead.HEADING_3),
        lead(tr("Body text"), "Ctrl+Alt+0", Lead.NONE),
        item(tr("Quotation"), "Ctrl+'", formatting.quote),
        None,
        lead(tr("Bulleted list"), "Ctrl+Shift+B", Lead.BULLET),
        lead(tr("Numbered list"), "Ctrl+Shift+N", Lead.NUMBER),
        lead(tr("Task list"), "Ctrl+Shift+T", Lead.TASK),
        item(tr("Tick the task"), "Ctrl+T", formatting.tick),
        None,
        item(tr("Link"), "Ctrl+K", formatting.link),
        item(tr("Footnote"), "Ctrl+Alt+F", formatting.footnote),
        item(tr("Table"), "", formatting.table),
        item(tr("Dividing line"), "", formatting.divider),
        MenuItem(tr("Picture…"), pictures),
    ]


def on_the_page(workspace: Workspace, act: Callable[[], object]) -> Callable[[], None]:
    def guarded() -> None:
        is_elsewhere = isinstance(QApplication.focusWidget(), QLineEdit | QPlainTextEdit)
        if workspace.write.isVisible() and not is_elsewhere:
            act()

    return guarded
