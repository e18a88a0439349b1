"""The companion's page: who it is, its state, and whether it may speak first."""

from collections.abc import Iterator
from datetime import date
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from lime_desktop.app.companion import hatching, reactions
from lime_desktop.app.companion.reactions import CompanionOverview
from lime_desktop.companion.soul import Soul
from lime_desktop.ui.companion import names, speaking_first, state_cards
from lime_desktop.ui.companion.art import expression_of
from lime_desktop.ui.companion.creature import Creature
from lime_desktop.ui.companion.hatchery import Hatchery
from lime_desktop.ui.state.page import Page
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.text.translation import dotted, full_day, in_a_row, language, tr
from lime_desktop.ui.widgets.basics import Button, column, frame, label, refill, row
from lime_desktop.ui.widgets.choosers import Segments
from lime_desktop.ui.widgets.sheets import (
    card,
    centred,
    confirm,
    described,
    item_card,
    scrolling,
    toggle_row,
    top_bar,
)


class CompanionPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._presence = session.presence
        self._controls, self._body = column(gap=12), column(gap=12)
        self._shown: tuple[str, CompanionOverview] | None = None
        tabs = {
            "soul": tr("Who it is"),
            "state": tr("Its mood"),
            "first": tr("When it talks"),
        }
        self._tabs = Segments(tabs, "soul", lambda _: self.reload())
        bar = top_bar(label(tr("Companion"), "title", wrap=False), 16, self._tabs, None)
        area = scrolling(centred(frame(column(self._controls, self._body, None, gap=12)), 760, 24))
        self.setLayout(column(bar, area, centred(self.notice, 760, (24, 0, 24, 0)), 8, gap=0))
        for news in (self._presence.changed, session.space_changed, session.library_changed):
            news.connect(self.reload)

    def showEvent(self, event: QShowEvent) -> None:
        self._shown = None  # Settings may have changed.
        super().showEvent(event)

    def _read(self) -> None:
        overview = partial(reactions.overview, self.lime, self.space_id, language())
        self.run.quick(overview, self._show)

    def _show(self, overview: CompanionOverview) -> None:
        soul, was = overview.companion.soul, self._shown
        tab = self._tabs.value if soul else "egg"
        self._tabs.setVisible(soul is not None)
        if was and was[0] == tab == "soul" and _displayed(was[1]) == _displayed(overview):
            return
        self._shown = (tab, overview)
        # Keep the controls while the tab is the same, or the keyboard focus would be lost.
        if not was or was[0] != tab:
            refill(self._controls)
            if tab == "first":
                self._controls.addWidget(speaking_first.limits(overview, self._presence.switch))
        if soul is None:
            refill(self._body, self._egg())
        elif tab == "state":
            figures = [state_cards.figures(overview)] if self.session.preferences.developer else []
            refill(self._body, *state_cards.cards(overview, soul, self._roll_back), *figures)
        elif tab == "first":
            refill(self._body, *speaking_first.cards(overview))
        else:
            refill(self._body, *self._soul(overview, soul))

    def _egg(self) -> QWidget:
        egg = Creature(132)
        egg.setEnabled(False)
        words = tr(
            "Whatever is inside will keep you company while you write. It never touches your work."
        )
        hatch = Button(tr("Hatch the egg"), partial(Hatchery, self, self.session), "primary")
        about = column(
            None,
            label(tr("A companion, still in its egg"), "lead"),
            label(words, "quiet"),
            row(hatch, None),
            None,
        )
        return card(row(egg, about, gap=20))

    def _soul(self, overview: CompanionOverview, soul: Soul) -> Iterator[QWidget]:
        companion = overview.companion
        creature = Creature(132)
        creature.setAccessibleName(soul.name)
        creature.clicked.connect(lambda: self._presence.address())
        creature.show_as(
            companion.bones, expression_of(companion.state.mood), self.session.preferences.still
        )
        hatched = tr("hatched {day}", day=full_day(date.fromisoformat(soul.hatched)))
        facts = dotted(
            names.creature(companion.bones),
            names.manners()[soul.manner],
            names.tones()[soul.tone],
            hatched,
        )
        buttons = row(
            Button(tr("Edit"), partial(Hatchery, self, self.session, soul)),
            Button(tr("Rehatch…"), partial(Hatchery, self, self.session)),
            None,
        )
        about = column(
            label(soul.name, "display"),
            label(facts, "small"),
            label(soul.personality),
            label(names.nature(companion.bones), "quiet"),
            2,
            buttons,
            gap=6,
        )
        yield card(row(creature, about, gap=20))
        if overview.suggestion:
            yield self._suggestion(overview.suggestion)
        yield card(label(tr("How it sees you"), "title"), label(in_a_row(overview.sketch), "words"))
        about_muting = tr(
            "It says nothing unless you speak to it, by a click or as @{name}.", name=soul.name
        )
        yield card(
            toggle_row(
                tr("Muted"),
                about_muting,
                companion.switches.muted,
                lambda on: self._presence.switch(muted=on),
            ),
            described(
                tr("Start again"),
                tr("It goes back into its egg, and its settings are reset."),
                Button(tr("Reset…"), self._offer_reset),
            ),
        )

    def _suggestion(self, changed: Soul) -> QWidget:
        change = self._presence.change
        return item_card(
            tr("Change its way of speaking to “{manner}”?", manner=names.manners()[changed.manner]),
            tr("Going by the remarks that you liked and dismissed."),
            Button(
                tr("Change it"),
                partial(change, partial(hatching.confirm, wanted=changed)),
                "primary",
            ),
            Button(tr("No"), partial(change, hatching.decline_suggestion), "ghost"),
        )

    def _roll_back(self, version: int) -> None:
        self._presence.change(partial(hatching.roll_back, version=version))

    def _offer_reset(self) -> None:
        detail = tr(
            "Its name, personality, memories and settings will be erased. This cannot be undone."
        )
        confirm(
            self,
            tr("Reset the companion?"),
            detail,
            tr("Reset"),
            partial(self._presence.change, hatching.reset),
        )


def _displayed(overview: CompanionOverview) -> object:
    companion = overview.companion
    return (
        companion.soul,
        companion.switches,
        expression_of(companion.state.mood),
        overview.sketch,
        overview.suggestion,
    )
