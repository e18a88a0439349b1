"""The guide to the writer's voice: its traits, their answers to each, and asking for a study."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

from PySide6.QtWidgets import QMenu, QWidget

from lime_desktop.app.voice import guide, studying
from lime_desktop.app.voice.guide import Guide
from lime_desktop.core.vocabulary import Kind
from lime_desktop.text.passages import truncated
from lime_desktop.ui.dialogs.helper_call import ask_helper
from lime_desktop.ui.state.page import Page
from lime_desktop.ui.state.views import Section, SessionSheet
from lime_desktop.ui.text.translation import counted, tr
from lime_desktop.ui.widgets.basics import Button, Part, column, frame, label, refill, row
from lime_desktop.ui.widgets.choosers import MenuButton, add_item
from lime_desktop.ui.widgets.fields import RequestField
from lime_desktop.ui.widgets.sheets import Sheet, card, scrolling
from lime_desktop.voice.traits import Aspect, GuideTrait, TraitState


class GuidePanel(Section):
    def __init__(self, page: Page, kind: Callable[[], Kind | None]) -> None:
        super().__init__(page)
        self._page, self._kind = page, kind
        self._guide: Guide | None = None
        self._parts = column(gap=6)
        self.setLayout(self._parts)

    def study(self) -> None:
        lime = self.lime
        what = tr(
            "Lime sends the opening and the end of up to twelve of your pieces. Private "
            "ones stay here."
        )
        prepare = partial(studying.prepare, lime, self.space_id, self._kind())
        ask_helper(
            self._page,
            prepare,
            what,
            partial(studying.study, lime),
            lambda _: self.session.library_changed.emit(),
            always_shows=True,
        )

    def show_guide(self, found: Guide) -> None:
        if found == self._guide:
            return
        self._guide, parts = found, [*self._invitation(found)]
        for aspect, traits in groupby(found.traits, lambda trait: trait.aspect):
            if aspect is Aspect.PORTRAIT:
                parts += [
                    frame(column(label(t.text, "lead"), row(*self._answers(t), None, gap=0), gap=2))
                    for t in traits
                ]
            else:
                parts += [8, label(_heading(aspect), "section"), *map(self._card, traits)]
        if found.struck:
            name = counted("1 marked “Not me”", "{count} marked “Not me”", len(found.struck))
            parts.append(frame(row(MenuButton(name, self._fill_struck, "tiny"), None)))
        refill(self._parts, *parts)

    def _invitation(self, found: Guide) -> list[Part]:
        if found.traits and not found.is_due:
            return []
        if found.traits:
            said = tr(
                "You have written a good deal since this guide was made. A new study keeps "
                "what you confirmed, reworded or struck."
            )
        else:
            said = tr(
                "A capable model can read your pieces and describe how you write, with "
                "quotations. You see what it would be sent, and the cost, first."
            )
        name = tr("Study again") if found.traits else tr("Study my writing")
        return [card(label(said), row(Button(name, self.study, "primary"), None))]

    def _card(self, trait: GuideTrait) -> QWidget:
        share = tr(
            "In {count} of {studied} pieces", count=len(trait.quotations), studied=trait.studied
        )
        quoted = Button(share, partial(self._show_quotations, trait), "tiny")
        return frame(
            column(
                label(trait.text, "title"),
                label(f"“{trait.quotations[0].text}”", "words"),
                row(quoted, None, *self._answers(trait), gap=0),
                gap=3,
                margins=(13, 10, 8, 4),
            ),
            "card",
        )

    def _answers(self, trait: GuideTrait) -> list[Part]:
        def button(name: str, act: Callable[[], object]) -> Button:
            made = Button(name, act, "tiny_link")
            made.setAccessibleName(f"{name}: {trait.text}")
            return made

        said = {TraitState.CONFIRMED: tr("Confirmed"), TraitState.REWORDED: tr("Your words")}
        confirm = partial(self._answer, trait, TraitState.CONFIRMED)
        return [
            label(f"{said[trait.state]} ", "small", wrap=False)
            if trait.state in said
            else button(tr("That’s me"), confirm),
            button(tr("Reword"), partial(self._reword, trait)),
            button(tr("Not me"), partial(self._answer, trait, TraitState.STRUCK)),
        ]

    def _answer(self, trait: GuideTrait, state: TraitState) -> None:
        self.change(partial(guide.answer, self.lime, trait.id, state))

    def _fill_struck(self, menu: QMenu) -> None:
        for trait in self._guide.struck if self._guide else ():
            back = tr("Put back: {text}", text=truncated(trait.text, 16))
            add_item(menu, back, partial(self._answer, trait, TraitState.CONFIRMED))

    def _reword(self, trait: GuideTrait) -> None:
        def save() -> None:
            reword = partial(guide.answer, self.lime, trait.id, TraitState.REWORDED, field.text)
            sheet.commit(reword, sheet.accept)

        sheet = SessionSheet(self, self.session, tr("Say it your way"), 600)
        field = RequestField(tr("Say it your way"), lines=(3, 6))
        field.setPlainText(trait.text)
        field.submitted.connect(save)
        sheet.present(column(field, sheet.notice), Button(tr("Save"), save, "primary"))
        field.setFocus()

    def _show_quotations(self, trait: GuideTrait) -> None:
        assert self._guide
        quoted = (
            column(
                label(f"“{one.text}”", "words", selectable=True),
                label(self._guide.titles[one.source_id], "small"),
                gap=0,
            )
            for one in trait.quotations
        )
        body = column(label(trait.text, "title"), scrolling(column(*quoted, None, gap=12)))
        Sheet(self, tr("Where you do this"), 620, 480).present(body, close=tr("Close"))


def _heading(aspect: Aspect) -> str:
    return {
        Aspect.STANCE: tr("Stance and humour"),
        Aspect.MOVEMENT: tr("How a piece moves"),
        Aspect.WORDS: tr("Sentences and words"),
        Aspect.DRAFTS: tr("What drafts do, and you don’t"),
    }[aspect]
