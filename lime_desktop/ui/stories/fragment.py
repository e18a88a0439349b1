"""One fragment in its story, with what was jotted beside any tidied text."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QMenu

from lime_desktop.app.library import library
from lime_desktop.app.stories import model_edits, stories
from lime_desktop.stories.values import Fragment, WordedBy
from lime_desktop.ui.dialogs.edit_text import ask_for_words
from lime_desktop.ui.dialogs.forget_item import offer_to_forget
from lime_desktop.ui.dialogs.helper_call import ask_helper
from lime_desktop.ui.state.page import Page
from lime_desktop.ui.text.translation import day, dotted, language, listed, tr
from lime_desktop.ui.widgets import theme
from lime_desktop.ui.widgets.basics import Part, column, frame, label, wide_row
from lime_desktop.ui.widgets.choosers import MenuButton, add_item


class FragmentView(QFrame):
    def __init__(self, page: Page, fragment: Fragment, move: Callable[[str], object]) -> None:
        super().__init__()
        self._page, self._fragment, self._move = page, fragment, move
        source, text = fragment.source, label(fragment.text, selectable=True)
        text.setFont(theme.serif(page.session.preferences.text_size))
        captions = {
            WordedBy.RULES: tr("lightly tidied"),
            WordedBy.MODEL: tr("tidied by a model"),
            WordedBy.WRITER: tr("reworded by you"),
        }
        about = dotted(
            day(source.at),
            fragment.reason.explain(language()),
            captions.get(fragment.worded_by),
            tr("private") if source.private else None,
            tr("switched off") if source.disabled else None,
        )
        parts: list[Part] = [text]
        if invented := fragment.invented:
            parts.append(
                label(tr("Not in what you jotted: {words}", words=listed(invented)), "warning")
            )
        if fragment.worded_by is not WordedBy.VERBATIM:
            jotted = label(
                tr("As jotted: {text}", text=fragment.verbatim), "small", selectable=True
            )
            parts.append(frame(column(jotted, margins=(10, 2, 0, 2)), "quotation"))
        foot = wide_row(
            label(about, "small"), MenuButton(tr("This fragment"), self._fill, "icon", "more")
        )
        self.setLayout(column(*parts, foot, gap=4))

    def _fill(self, menu: QMenu) -> None:
        page, fragment, source = self._page, self._fragment, self._fragment.source
        session, lime = page.session, page.session.lime

        def offer(text: str, work: Callable[[], object], is_on: bool = False) -> None:
            add_item(menu, text, partial(page.change, work), is_on)

        add_item(menu, tr("Reword…"), self._reword)
        add_item(menu, tr("Have a model tidy it"), self._tidy)
        if fragment.worded_by is not WordedBy.VERBATIM:
            offer(tr("Put it back as jotted"), partial(stories.reword, lime, source.id, None))
        menu.addSeparator()
        add_item(menu, tr("Move to another story…"), partial(self._move, source.id))
        offer(tr("Move up"), partial(stories.shift, lime, source.id, -1))
        offer(tr("Move down"), partial(stories.shift, lime, source.id, 1))
        menu.addSeparator()
        switch = partial(library.flag, lime, source.id, "disabled", not source.disabled)
        offer(tr("Use in drafts"), switch, not source.disabled)
        add_item(menu, tr("Forget…"), lambda: offer_to_forget(page, session, page.run, source))

    def _reword(self) -> None:
        page, fragment = self._page, self._fragment
        save = partial(stories.reword, page.session.lime, fragment.source.id)
        about = tr("What you jotted is kept beside it.")
        ask_for_words(
            page, page.session, tr("Reword this fragment"), fragment.text, save, about, True
        )

    def _tidy(self) -> None:
        """The callbacks must not use this view, which may be deleted before the model answers."""
        page, session = self._page, self._page.session
        prepare = partial(model_edits.prepare_tidying, session.lime, self._fragment.source.id)
        tidy = partial(model_edits.tidy, session.lime)
        what = tr("This fragment goes, as you jotted it.")
        ask_helper(page, prepare, what, tidy, lambda _: session.library_changed.emit())
