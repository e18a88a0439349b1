"""The panel's last tab: everything that shaped the draft, each with an off switch."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby, islice
from typing import cast

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QBoxLayout, QLabel, QWidget

from lime_desktop.app.drafts import drafts
from lime_desktop.app.drafts.draft_check import Review
from lime_desktop.app.drafts.drafts import DraftCost
from lime_desktop.app.library import library
from lime_desktop.app.models import providers
from lime_desktop.app.voice import voice
from lime_desktop.app.voice.voice import ShownInfluence
from lime_desktop.brief.values import (
    ATTACHED,
    OF_THE_WRITER,
    Basis,
    Brief,
    Influence,
    Role,
    Tie,
    Verdict,
)
from lime_desktop.core.vocabulary import Kind
from lime_desktop.inference.cloud.provider_store import Provider
from lime_desktop.memory.store.sources import Source
from lime_desktop.text.passages import opening
from lime_desktop.ui.state.views import Section, SessionView
from lime_desktop.ui.text import names
from lime_desktop.ui.text.translation import counted, dotted, tr
from lime_desktop.ui.voice.samples import swap_button
from lime_desktop.ui.widgets.basics import (
    Button,
    column,
    frame,
    label,
    refill,
    row,
    tooltip,
    wide_row,
)
from lime_desktop.ui.widgets.choosers import Toggle
from lime_desktop.ui.widgets.quotations import QuotationView
from lime_desktop.ui.widgets.recall_reasons import explained
from lime_desktop.ui.widgets.sheets import Sheet, item_card, scrolling
from lime_desktop.ui.write import influence_words

_LATER_IN_VIEW = 2


class InfluencesPanel(Section):
    wants_again = Signal()

    def __init__(self, host: SessionView, draft_id: Callable[[], str]) -> None:
        super().__init__(host)
        self._draft_id = draft_id
        self._cost_label: QLabel | None = None
        self._brief: Brief | None = None
        self._shown: list[ShownInfluence] = []
        self._toggles: list[Toggle] = []
        self._cards = column()
        self._review: Review | None = None
        self._rule_lines: list[tuple[ShownInfluence, QLabel]] = []
        hint = label(tr("Your changes apply from the next draft."), "small")
        again = Button(tr("Write it again"), self.wants_again.emit)
        self._again = frame(column(hint, again, margins=(18, 8, 18, 16)))
        cards = scrolling(column(self._cards, margins=(18, 16, 8, 16)))
        self.setLayout(column(cards, self._again, gap=0))
        self._pending: Iterator[QWidget] = iter(())
        self._adding = QTimer(self, interval=8)
        self._adding.timeout.connect(self._add_next)
        self.session.library_changed.connect(self._reload)
        self.session.drafts_changed.connect(self._reload_cost)
        self.show_brief(None)

    def show_brief(self, brief: Brief | None) -> None:
        self._brief, self._shown, self._cost_label = brief, [], None
        self._adding.stop()
        self._again.hide()
        if brief:
            self._reload()
        else:
            self._lay_out(self._introduction(), iter(()))

    def show_review(self, review: Review | None) -> None:
        self._review = review
        for one, line in self._rule_lines:
            line.setText(influence_words.detail(one, review))

    def _reload(self) -> None:
        lime, space_id, brief = self.lime, self.space_id, self._brief
        if brief:
            self.run.quick(
                lambda: voice.influences(lime, space_id, brief), partial(self._fill, brief)
            )

    def _reload_cost(self) -> None:
        def show(cost: DraftCost) -> None:
            if self._cost_label:
                self._cost_label.setText(influence_words.who_and_cost(cost, self.session.currency))

        self.run.quick(partial(drafts.cost_of, self.lime, self._draft_id()), show)

    def _fill(self, brief: Brief, shown: list[ShownInfluence]) -> None:
        if brief is not self._brief:
            return
        shown = [one for one in shown if not _is_redundant(one.influence)]
        turns = [one for one in shown if one.influence.role is Role.CONVERSATION]
        shown = [one for one in shown if not any(one is turn for turn in turns[1:])]
        was = [_displayed(one) for one in self._shown]
        if not was or was != [_displayed(one) for one in shown]:
            self._toggles = [self._toggle(one) for one in shown]
            self._lay_out(self._summary(brief, shown), self._sections(shown, brief.kind))
            self._reload_cost()
        # If only switches changed, rebuilding would lose the keyboard focus.
        for one, toggle in zip(shown, self._toggles, strict=True):
            toggle.setChecked(one.on)
        self._shown = shown
        self._again.setVisible(not brief.is_aside and any(map(_has_changed, shown)))

    def _lay_out(self, first: QWidget, rest: Iterator[QWidget]) -> None:
        """Add the cards one at a time, so that the page does not stall as the draft begins."""
        self._rule_lines = []
        refill(self._cards, first, None)
        self._pending = rest
        self._adding.start()

    def _add_next(self) -> None:
        if card := next(self._pending, None):
            self._cards.insertWidget(self._cards.count() - 1, card)
        else:
            self._adding.stop()

    def _toggle(self, shown: ShownInfluence) -> Toggle:
        lime, space_id = self.lime, self.space_id
        name = shown.influence.switch or ""

        def flip(on: bool) -> None:
            self.change(lambda: voice.switch(lime, space_id, name, on))

        title = influence_words.title(shown)
        return Toggle(tr("Use “{title}”", title=title), shown.on, flip)

    def _sections(self, shown: list[ShownInfluence], kind: Kind) -> Iterator[QWidget]:
        sections = {
            tr("Written from"): (Role.NOTES, *ATTACHED),
            tr("Rules in this draft"): (Role.STANDING, Role.CONSTRAINT, Role.RULE),
            tr("Voice"): (Role.BRAND_VOICE, Role.VOICE, Role.HABITS, Role.GUIDE),
            tr("Voice samples"): (Role.SAMPLE,),
            tr("From your edits"): (Role.EDIT,),
            tr("About you"): OF_THE_WRITER,
            tr("Material"): (Role.MATERIAL,),
            tr("From outside"): (Role.OUTSIDE,),
            tr("Earlier in this draft"): (Role.CONVERSATION, Role.HISTORY),
            tr("Readers and shape"): (Role.AUDIENCE, Role.TEMPLATE),
        }
        for heading, roles in sections.items():
            pairs = zip(shown, self._toggles, strict=True)
            if members := [(one, toggle) for one, toggle in pairs if one.influence.role in roles]:
                yield frame(column(label(heading, "section"), margins=(0, 8, 0, 0)))
                for follows, group in groupby(members, lambda member: _follows(member[0])):
                    cards = (self._card(one, toggle, kind) for one, toggle in list(group))
                    yield from islice(cards, _LATER_IN_VIEW if follows else None)
                    if rest := list(cards):
                        yield _folded(rest)

    def _card(self, shown: ShownInfluence, toggle: Toggle, kind: Kind) -> QWidget:
        influence, source = shown.influence, shown.source
        is_sample = influence.role is Role.SAMPLE
        swap = [swap_button(self, self.session, kind, source)] if source and is_sample else []
        words = influence_words.title(shown), influence_words.detail(shown, self._review)
        card = item_card(*words, *swap, toggle)
        layout = cast(QBoxLayout, card.layout())
        if influence.role in (Role.RULE, Role.CONSTRAINT):
            self._rule_lines.append((shown, card.findChildren(QLabel)[-1]))
        card.setToolTip(tooltip(opening(influence.text, 200)))
        if source and influence.grounds and influence.verdict.is_sent:
            why = Button(tr("Why was this used?"), partial(self._explain, shown), "tiny_link")
            layout.addLayout(row(why, None))
        if influence.verdict is Verdict.WITHHELD:
            allow = Button(tr("Change what may be sent…"), self._change_grant, "tiny_link")
            layout.addLayout(row(allow, None))
        if source and influence.held_back and influence.verdict.is_sent:
            layout.addWidget(self._held_back(source, shown))
        return frame(column(card, margins=(16, 0, 0, 0))) if _follows(shown) else card

    def _explain(self, shown: ShownInfluence) -> None:
        influence, sheet = shown.influence, Sheet(self, tr("Why was this used?"), 480)
        assert influence.grounds
        sheet.accepted.connect(partial(self.session.wants_item.emit, shown.source))
        body = column(
            QuotationView(influence.text, influence_words.detail(shown, None)),
            explained(influence.grounds),
            gap=16,
        )
        sheet.present(body, Button(tr("Open the whole item"), sheet.accept), close=tr("Close"))

    def _change_grant(self) -> None:
        from lime_desktop.ui.settings.providers import GrantSheet

        lime, draft_id = self.lime, self._draft_id()

        def find() -> Provider | None:
            routed = drafts.cost_of(lime, draft_id).routed
            return providers.find(lime, routed.provider) if routed else None

        def show(provider: Provider | None) -> None:
            if provider:
                GrantSheet(self, self.session, provider).finished.connect(self._again.show)
            else:  # It has been renamed or removed since.
                self.session.wants_page.emit("settings")

        self.run.quick(find, show)

    def _held_back(self, source: Source, shown: ShownInfluence) -> QWidget:
        lime, is_allowed = self.lime, source.shares_details
        flip = partial(library.flag, lime, source.id, "shares_details", not is_allowed)
        verb = tr("Hold back") if is_allowed else tr("Allow")
        button = Button(verb, partial(self.change, flip), "tiny_link")
        details = names.details(shown.influence.held_back)
        return frame(wide_row(label(tr("Not sent: {details}", details=details), "small"), button))

    def _summary(self, brief: Brief, shown: list[ShownInfluence]) -> QWidget:
        basis = {
            Basis.CHOSEN: "",
            Basis.CUE: tr("Your request named the kind."),
            Basis.MEANING: tr("Lime guessed the kind. You can change it in the box."),
            Basis.DEFAULT: tr("Lime could not tell the kind. You can choose it in the box."),
        }[brief.kind_basis]
        own = any(one.source or one.influence.sources for one in shown)
        remark = basis if own else tr("Nothing of yours was used in this one.")
        lines = [label(dotted(names.kinds()[brief.kind], names.mode(brief.mode)), "title")]
        self._cost_label = label(look="small")
        lines += [self._cost_label, *([label(remark, "small")] if remark else [])]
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
                Button(tr("Add my writing"), lambda: self.session.wants_page.emit("add")),
                Button(tr("Add a rule"), lambda: self.session.wants_page.emit("rules")),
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
            if not line.influence.switch
            or line.influence in present
            or line.influence.role is Role.CONVERSATION
        )
        Sheet(self, tr("What the model was given"), 680).present_text(
            "".join(line.sent for line in lines)
        )


def _is_redundant(influence: Influence) -> bool:
    """True for habits that were left out because the samples already show them."""
    return influence.role is Role.HABITS and influence.beaten_by is Role.SAMPLE


def _displayed(shown: ShownInfluence) -> object:
    source = shown.source
    return shown.influence, shown.is_swapped_out, source and (source.title, source.shares_details)


def _has_changed(shown: ShownInfluence) -> bool:
    """Whether the next draft would treat it differently."""
    influence, source = shown.influence, shown.source
    is_released = bool(influence.held_back and source and source.shares_details)
    return (
        is_released
        or shown.is_swapped_out
        or shown.on == (influence.verdict is Verdict.SWITCHED_OFF)
    )


def _follows(shown: ShownInfluence) -> bool:
    """Whether it came only as a later note, near to a recalled one."""
    return bool(shown.influence.grounds and shown.influence.grounds.tie == Tie.NEAR)


def _folded(cards: list[QWidget]) -> QWidget:
    def unfold() -> None:
        hidden.show()
        button.hide()

    (hidden := frame(column(*cards))).hide()
    button = Button(
        counted("1 more later note", "{count} more later notes", len(cards)), unfold, "tiny_link"
    )
    return frame(column(row(button, None, margins=(16, 0, 0, 0)), hidden, gap=0))
