"""One turn of the conversation: what the writer said, and what came of it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFrame, QMenu, QWidget

from lime_desktop.app.drafts.conversation import ShownTurn
from lime_desktop.core.vocabulary import Action
from lime_desktop.drafts.tagged_replies import ChoiceKind, EditorNote, OfferedChoice
from lime_desktop.drafts.turn_store import Turn
from lime_desktop.memory.store.sources import Source
from lime_desktop.text.passages import one_line, truncated
from lime_desktop.text.prose import without_markup
from lime_desktop.ui.text import names
from lime_desktop.ui.text.translation import counted, day, dotted, in_a_row, tr
from lime_desktop.ui.widgets.basics import Button, column, frame, label, row, tooltip, wide_row
from lime_desktop.ui.widgets.choosers import MenuButton, add_item
from lime_desktop.ui.widgets.flow import Flow

_LONGEST_REQUEST = 70
_WIDEST_BUBBLE = 250


@dataclass(frozen=True)
class TurnActions:
    use: Callable[[OfferedChoice], object]
    show_words: Callable[[str], object]
    act_on: Callable[[Sequence[EditorNote]], object]
    dismiss: Callable[[str], object]
    open_item: Callable[[Source], object]
    add_note: Callable[[str], object]
    add_instruction: Callable[[str], object]
    show_brief: Callable[[Turn], object]
    show_reply: Callable[[Turn], object]


def bubble(request: str, *beside: QWidget) -> QWidget:
    text = truncated(request.strip(), _LONGEST_REQUEST)
    words = label(text, selectable=True)
    # Qt would wrap even a short label, and make it narrow.
    words.setMinimumWidth(min(words.fontMetrics().boundingRect(text).width() + 6, _WIDEST_BUBBLE))
    said = frame(column(words, margins=(11, 7, 11, 7)), "said")
    return frame(row(None, *beside, said, gap=2))


class TurnView(QFrame):
    def __init__(self, shown: ShownTurn, request: str, actions: TurnActions) -> None:
        """`request` is how to show what was asked."""
        super().__init__()
        self._shown, self._turn, self._actions = shown, shown.turn, actions
        more = MenuButton(tr("More about this reply"), self._fill_menu, "icon", "more")
        result = [label(said, "small")] if (said := in_a_row(_result(shown))) else []
        self.setLayout(column(bubble(request, more), *self._answer(), *result, gap=6))

    def _answer(self) -> Iterator[QWidget]:
        shown, actions = self._shown, self._actions
        for part in shown.reply.parts:
            if isinstance(part, str):
                yield label(part.replace("**", ""), selectable=True)
            else:
                yield self._choice(part)
        notes = shown.read.notes if shown.read else ()
        yield from map(self._note, notes)
        if notes[1:]:
            every = Button(tr("Suggest changes for all"), partial(actions.act_on, notes), "chip")
            yield frame(row(every, None))
        if shown.cited:
            yield frame(Flow(*map(self._source, shown.cited)))

    def _choice(self, choice: OfferedChoice) -> QWidget:
        kept_as = {
            ChoiceKind.INSTRUCTION: tr("Follow this"),
            ChoiceKind.VERSION: tr("Open as a draft"),
        }
        verb = kept_as.get(choice.kind, tr("Use"))
        use = Button(verb, partial(self._actions.use, choice), "link")
        use.setAccessibleName(f"{verb}: {truncated(one_line(choice.text), 20)}")
        text = without_markup(choice.text) if choice.kind is ChoiceKind.OUTLINE else choice.text
        words = label(text, "words", selectable=True)
        if choice.kind is ChoiceKind.PASSAGE:
            copy = Button(tr("Copy"), lambda: QGuiApplication.clipboard().setText(text), "link")
            box = column(words, row(None, copy, use, gap=0), gap=0)
        else:
            box = column(words, row(None, use), gap=0) if "\n" in text else wide_row(words, use)
        box.setContentsMargins(13, 8, 6, 8)
        return frame(box, "card")

    def _note(self, note: EditorNote) -> QWidget:
        actions = self._actions
        show = Button(tr("Show"), partial(actions.show_words, note.quote), "tiny_link")
        mend = Button(tr("Suggest a change"), partial(actions.act_on, [note]), "tiny_link")
        return frame(
            column(
                label(names.concerns()[note.concern], "section"),
                label(f"“{truncated(one_line(note.quote), 30)}”", "words"),
                label(note.text, "quoted", selectable=True),
                row(
                    None,
                    show,
                    Button(tr("Leave it"), partial(actions.dismiss, note.quote), "tiny_link"),
                    mend,
                    gap=2,
                ),
                gap=3,
                margins=(13, 9, 8, 5),
            ),
            "card",
        )

    def _source(self, source: Source) -> QWidget:
        name = dotted(truncated(source.title, 9), day(source.at))
        chip = Button(name, partial(self._actions.open_item, source), "chip")
        chip.setToolTip(tooltip(source.title))
        return chip

    def _fill_menu(self, menu: QMenu) -> None:
        turn, actions, reply = self._turn, self._actions, self._shown.reply.text
        if turn.request:
            add_item(
                menu, tr("Add what I said to the notes"), partial(actions.add_note, turn.request)
            )
            keep = partial(actions.add_instruction, turn.request)
            add_item(menu, tr("Keep what I said as a standing instruction"), keep)
            menu.addSeparator()
        if reply:
            add_item(menu, tr("Copy the reply"), lambda: QGuiApplication.clipboard().setText(reply))
        if turn.reply or turn.changes is not None:
            add_item(menu, tr("See it as it came"), partial(actions.show_reply, turn))
        add_item(menu, tr("See what shaped it"), partial(actions.show_brief, turn))


def _result(shown: ShownTurn) -> Iterator[str]:
    turn = shown.turn
    if turn.reply is None:
        yield tr("This reply drew on something that you have since had Lime forget.")
    if turn.changes:
        yield counted("1 change was suggested.", "{count} changes were suggested.", turn.changes)
        if turn.words_added < 0:
            yield counted("That cuts 1 word.", "That cuts {count} words.", -turn.words_added)
        elif turn.words_added:
            yield counted("That adds 1 word.", "That adds {count} words.", turn.words_added)
    elif turn.changes == 0 and not shown.reply.choices:
        yield tr("No change was suggested.")
    elif turn.changes is None and not turn.action.is_aside:
        yield tr("It is on the page.")
    if turn.unfound:
        yield counted(
            "1 more was left out, because it quoted words that are not on the page.",
            "{count} more were left out, because they quoted words that are not on the page.",
            turn.unfound,
        )
    if turn.action is Action.READ and shown.read and shown.read.unfound > turn.unfound:
        done = shown.read.unfound - turn.unfound
        yield counted("1 note has been dealt with.", "{count} notes have been dealt with.", done)
    if not turn.complete:
        yield tr("It stopped before the end.")
