"""The panel beside the page: everything that shaped the draft, each with an off switch."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QFrame, QWidget

from lime_desktop.app import voice
from lime_desktop.app.voice import Shown
from lime_desktop.brief.values import Basis, Brief, Role, Verdict
from lime_desktop.text.passages import one_line, opening
from lime_desktop.ui import names
from lime_desktop.ui.desk import Desk
from lime_desktop.ui.language import counted, day, dotted, tr
from lime_desktop.ui.operations import Failed
from lime_desktop.ui.widgets.basics import (
    Button,
    column,
    frame,
    label,
    refill,
    row,
    scrolling,
    tooltip,
)
from lime_desktop.ui.widgets.choosers import Toggle
from lime_desktop.ui.widgets.sheets import Sheet, item_card


class InfluencesPanel(QFrame):
    wants_again = Signal()
    wants_page = Signal(str)

    def __init__(self, desk: Desk, failed: Failed) -> None:
        super().__init__()
        self._desk, self._run = desk, desk.runner(self, failed)
        self._brief: Brief | None = None
        self._shown: list[Shown] = []
        self._toggles: list[Toggle] = []
        self.setProperty("look", "panel")
        self.setAccessibleName(tr("In this draft"))
        self._cards = column(margins=(18, 16, 8, 16))
        self._again = frame(
            column(
                label(tr("Your switches apply from the next draft."), "small"),
                Button(tr("Write it again"), self.wants_again.emit),
                margins=(18, 8, 18, 16),
            )
        )
        self.setLayout(column(scrolling(self._cards), self._again, gap=0))
        self._to_deal: Iterator[QWidget] = iter(())
        self._dealing = QTimer(self, interval=8)
        self._dealing.timeout.connect(self._deal)
        desk.library_changed.connect(self._reload)
        self.show_brief(None)

    def show_brief(self, brief: Brief | None) -> None:
        self._brief, self._shown = brief, []
        self._dealing.stop()
        self._again.hide()
        if brief:
            self._reload()
        else:
            self._lay_out(self._introduction(), iter(()))

    def _reload(self) -> None:
        lime, space_id, brief = self._desk.lime, self._desk.space.id, self._brief
        if brief:
            self._run.quick(
                lambda: voice.influences(lime, space_id, brief), partial(self._fill, brief)
            )

    def _fill(self, brief: Brief, shown: list[Shown]) -> None:
        if brief is not self._brief:
            return
        was = [(s.influence, s.source and s.source.title) for s in self._shown]
        if not was or was != [(s.influence, s.source and s.source.title) for s in shown]:
            self._toggles = [self._toggle(one) for one in shown]
            self._lay_out(self._summary(brief, shown), self._sections(shown))
        # Otherwise only switches moved, and rebuilding would take the keyboard's place away.
        for one, toggle in zip(shown, self._toggles, strict=True):
            toggle.setChecked(one.on)
        self._shown = shown
        self._again.setVisible(
            any(one.on == (one.influence.verdict is Verdict.SWITCHED_OFF) for one in shown)
        )

    def _lay_out(self, first: QWidget, rest: Iterator[QWidget]) -> None:
        """A card at a time: all at once would hold up the page just as the draft begins."""
        refill(self._cards, first, None)
        self._to_deal = rest
        self._dealing.start()

    def _deal(self) -> None:
        if card := next(self._to_deal, None):
            self._cards.insertWidget(self._cards.count() - 1, card)
        else:
            self._dealing.stop()

    def _toggle(self, shown: Shown) -> Toggle:
        lime, space_id, name = self._desk.lime, self._desk.space.id, shown.influence.switch or ""

        def flip(on: bool) -> None:
            self._desk.change(self._run, lambda: voice.switch(lime, space_id, name, on))

        return Toggle(tr("Use “{title}”", title=_title(shown)), shown.on, flip)

    def _sections(self, shown: list[Shown]) -> Iterator[QWidget]:
        sections = {
            tr("Written from"): (Role.GIVEN,),
            tr("Rules in this draft"): (Role.CONSTRAINT, Role.RULE),
            tr("Voice"): (Role.BRAND_VOICE, Role.VOICE, Role.HABITS),
            tr("Voice samples"): (Role.SAMPLE,),
            tr("Material"): (Role.MATERIAL,),
            tr("Shape"): (Role.TEMPLATE,),
        }
        for heading, roles in sections.items():
            members = [
                pair
                for pair in zip(shown, self._toggles, strict=True)
                if pair[0].influence.role in roles
            ]
            if members:
                yield frame(column(label(heading, "section"), margins=(0, 8, 0, 0)))
            for one, toggle in members:
                card = item_card(_title(one), _detail(one), toggle)
                card.setToolTip(tooltip(opening(one.influence.text, 200)))
                yield card

    def _summary(self, brief: Brief, shown: list[Shown]) -> QWidget:
        basis = {
            Basis.CHOSEN: "",
            Basis.CUE: tr("Your request named the kind."),
            Basis.MEANING: tr("Lime guessed the kind. You can change it below the page."),
            Basis.DEFAULT: tr("Lime could not tell the kind. You can choose it below the page."),
        }[brief.kind_basis]
        own = any(one.source or one.influence.sources for one in shown)
        remark = basis if own else tr("Nothing of yours was used in this one.")
        lines = [label(dotted(names.kinds()[brief.kind], names.modes()[brief.mode]), "title")]
        lines += [label(remark, "small")] if remark else []
        read = Button(tr("Read what the model was given"), self._read, "tiny_link")
        texts = column(*lines, gap=4, margins=(7, 0, 7, 0))
        return frame(column(texts, row(read, None), gap=4, margins=(5, 12, 5, 6)), "card")

    def _introduction(self) -> QWidget:
        words = tr(
            "The rules, samples and notes that shape a draft appear here, each with an off switch."
        )
        return frame(
            column(
                label(tr("In this draft"), "title"),
                label(words, "small"),
                4,
                Button(tr("Add my writing"), lambda: self.wants_page.emit("add")),
                Button(tr("Add a rule"), lambda: self.wants_page.emit("voice")),
                gap=6,
                margins=12,
            ),
            "card",
        )

    def _read(self) -> None:
        assert self._brief
        present = {one.influence for one in self._shown}
        lines = (
            line
            for line in self._brief.lines
            if not line.influence.switch or line.influence in present
        )
        Sheet(self, tr("What the model was given"), 680).present_text(
            "".join(line.sent for line in lines)
        )


def _title(shown: Shown) -> str:
    influence = shown.influence
    if shown.source and influence.role in (Role.SAMPLE, Role.GIVEN):
        return shown.source.title
    is_quotation = influence.role is Role.MATERIAL
    text = one_line(influence.text)
    excerpt = opening(text, 22 if is_quotation else 60)
    excerpt += "" if excerpt == text else "…"
    return f"“{excerpt}”" if is_quotation else excerpt


def _detail(shown: Shown) -> str:
    influence, source = shown.influence, shown.source
    if influence.verdict is not Verdict.USED:
        return _why_left_out(influence.verdict, influence.beaten_by)
    if influence.role is Role.HABITS:
        pieces = len(influence.sources)
        return counted("Measured from 1 piece", "Measured from {count} pieces", pieces)
    if source is None:
        return tr("Lime’s template for this kind")
    if influence.role in (Role.SAMPLE, Role.MATERIAL, Role.GIVEN):
        has_title = (
            influence.role is Role.MATERIAL and source.title.rstrip("…") not in influence.text
        )
        whose = source.title if has_title else names.authorships()[source.authorship]
        return dotted(whose, day(source.at))
    return {
        Role.CONSTRAINT: tr("A rule of this space"),
        Role.RULE: tr("You wrote this rule"),
    }.get(influence.role, tr("Your description"))


def _why_left_out(verdict: Verdict, winner: Role | None) -> str:
    if verdict is Verdict.NO_ROOM:
        return tr("Left out: there was no room")
    if verdict is Verdict.SWITCHED_OFF:
        return tr("Left out: switched off")
    who = {
        Role.REQUEST: tr("your request"),
        Role.CONSTRAINT: tr("a rule of this space"),
        Role.BRAND_VOICE: tr("this space’s voice"),
        Role.VOICE: tr("your description of your voice"),
        Role.HABITS: tr("your own habit"),
    }.get(winner or Role.RULE, tr("a rule of yours"))
    if verdict is Verdict.PARTLY:
        return tr("Partly set aside this time: {who} comes first", who=who)
    return tr("Set aside this time: {who} comes first", who=who)
