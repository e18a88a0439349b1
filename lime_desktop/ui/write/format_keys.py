"""The page's formatting commands, with their names and keys."""

from collections.abc import Callable
from functools import partial

from lime_desktop.text.markdown import formatting
from lime_desktop.text.markdown.edits import Edit
from lime_desktop.text.markdown.formatting import Lead
from lime_desktop.text.markdown.inline_marks import Inline
from lime_desktop.text.passages import Span
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.write.editor import Editor

Formatter = Callable[[str, Span], Edit]
Command = tuple[str, str, Formatter]


def commands() -> list[list[Command]]:
    """In the groups of the menu."""

    def emphasis(kind: Inline) -> Formatter:
        return partial(formatting.emphasise, kind=kind)

    def lead(new: Lead) -> Formatter:
        return partial(formatting.lead_with, lead=new)

    return [
        [
            (tr("Bold"), "Ctrl+B", emphasis(Inline.BOLD)),
            (tr("Italic"), "Ctrl+I", emphasis(Inline.ITALIC)),
            (tr("Strike through"), "Ctrl+Shift+X", emphasis(Inline.STRUCK)),
            (tr("Code"), "Ctrl+`", emphasis(Inline.CODE)),
        ],
        [
            (tr("Heading 1"), "Ctrl+Alt+1", lead(Lead.HEADING_1)),
            (tr("Heading 2"), "Ctrl+Alt+2", lead(Lead.HEADING_2)),
            (tr("Heading 3"), "Ctrl+Alt+3", lead(Lead.HEADING_3)),
            (tr("Body text"), "Ctrl+Alt+0", lead(Lead.NONE)),
            (tr("Quotation"), "Ctrl+'", formatting.quote),
        ],
        [
            (tr("Bulleted list"), "Ctrl+Shift+U", lead(Lead.BULLET)),
            (tr("Numbered list"), "Ctrl+Shift+N", lead(Lead.NUMBER)),
            (tr("Task list"), "Ctrl+Shift+T", lead(Lead.TASK)),
            (tr("Tick the task"), "Ctrl+T", formatting.tick),
        ],
        [
            (tr("Link"), "Ctrl+K", formatting.link),
            (tr("Footnote"), "Ctrl+Alt+F", formatting.footnote),
        ],
    ]


def press(editor: Editor, formatter: Formatter) -> None:
    editor.apply(formatter(editor.text, editor.selection))
    editor.setFocus()
    editor.show_caret()


def tick_at(editor: Editor, position: int) -> None:
    """The caret and the view stay where they are."""
    place = editor.suggestions.page.offset(position)
    for one in (
        formatting.tick(editor.text, (place, place)).changes if not editor.isReadOnly() else ()
    ):
        editor.write_over(editor.cursor_over(one.span), one.after)
