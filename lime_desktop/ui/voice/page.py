"""My voice: how a space sounds, what Lime measured, and its rules."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer

from lime_desktop.app.inbox.rule_cards import RuleCard
from lime_desktop.app.vault import spaces
from lime_desktop.app.voice import guide, insights, progress, rule_readings, voice
from lime_desktop.app.voice.guide import Guide
from lime_desktop.app.voice.voice import VoiceOverview
from lime_desktop.brief.values import HABITS_SWITCH
from lime_desktop.core.vocabulary import Kind
from lime_desktop.ui.dialogs.unsaved_text import report_unsaved
from lime_desktop.ui.inbox.answers import Answers
from lime_desktop.ui.inbox.rule import RuleCardWidget
from lime_desktop.ui.state.page import Page
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.text import names
from lime_desktop.ui.text.translation import counted, dotted, language, tr
from lime_desktop.ui.voice.blind_test import BlindTestSheet
from lime_desktop.ui.voice.chart import ProgressCard
from lime_desktop.ui.voice.gauges import gauge_row, worth_showing
from lime_desktop.ui.voice.guide import GuidePanel
from lime_desktop.ui.voice.identity import IdentityPanel
from lime_desktop.ui.voice.rules import RulesPanel
from lime_desktop.ui.voice.samples import SamplesCard
from lime_desktop.ui.voice.summary import SummaryPanel
from lime_desktop.ui.widgets import theme
from lime_desktop.ui.widgets.basics import (
    Button,
    Elided,
    Part,
    column,
    frame,
    label,
    refill,
    row,
    wide_row,
)
from lime_desktop.ui.widgets.choosers import Choice, Toggle
from lime_desktop.ui.widgets.fields import TextField
from lime_desktop.ui.widgets.sheets import card, centred, item_card, scrolling, top_bar


class VoicePage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._stated = (session.space.id, "")
        self._title, self._count = label(look="title", wrap=False), Elided(look="small")
        hint = tr(
            "Describe this voice in your own words, if you like. “Dry, warm, never in a hurry.”"
        )
        self.statement = TextField(tr("Your description"), hint, "bare", lines=(1, 5))
        self.statement.setFont(theme.serif(16))
        self.statement.left.connect(lambda: self.leave(lambda: None))
        self.guide, self.rules = GuidePanel(self, lambda: self._kind), RulesPanel(self)
        self.rule_form = self.rules.form
        self._study = Button(tr("Study again"), self.guide.study)
        self.summary, self.progress = SummaryPanel(self), ProgressCard()
        self._counted = label(look="section")
        self.identity = IdentityPanel(self)
        self.samples = SamplesCard(self)
        self._thoughts = label(look="small")
        self._answers = Answers(self)
        self._card_shown: list[RuleCard] | None = None
        self._kind: Kind | None = None
        self._habits = column()
        self._kinds, self._waiting = row(), column()
        self._lay_out()
        session.library_changed.connect(self.reload)
        session.space_changed.connect(self._choose_kind)
        session.inbox_state.changed.connect(self._reload_progress)

    def leave(self, then: Callable[[], object]) -> None:
        (space_id, stored), text = self._stated, self.statement.text.strip()
        if text == stored:
            then()
            return

        def saved(_: None) -> None:
            self._stated = (space_id, text)
            self.session.library_changed.emit()
            then()

        def discard() -> None:
            self.statement.setPlainText(stored)
            then()

        self.run.quick(
            lambda: voice.set_stated_voice(self.lime, space_id, text),
            saved,
            lambda error: report_unsaved(self, error, text, discard),
        )

    def show_tab(self, name: str) -> None:
        def go_to_rules(_: object) -> None:
            self.rule_form.field.setFocus()
            QTimer.singleShot(
                50, self, lambda: self._area.ensureWidgetVisible(self.rule_form, 0, 160)
            )

        if name == "study":
            self.guide.study()
        elif name == "rules":
            self.run.quick(bool, go_to_rules)  # After the habits above them are laid out.

    def _lay_out(self) -> None:
        described = column(self.statement, margins=(6, 0, 6, 0))
        counted_habits = (
            12,
            self._counted,
            card(self.summary, described),
        )
        gauges = (12, label(tr("Habits, beside typical writing"), "section"), self._habits)
        left = column(self.guide, *counted_habits, *gauges, None)
        explore = Button(tr("Explore the map"), partial(self.session.wants_page.emit, "themes"))
        thinking = wide_row(self._thoughts, explore)
        views = (12, label(tr("What I think"), "section"), card(thinking), 12, self.identity)
        weeks = (12, label(tr("How much you change a draft"), "section"), self.progress)
        right = column(self.rules, self._waiting, 12, self.samples, *weeks, *views, None)
        body = row(frame(left), frame(right), gap=24)
        for place, share in enumerate((5, 4)):
            body.setStretch(place, share)
        add = Button(tr("Add my writing"), lambda: self.session.wants_page.emit("add"), "primary")
        test = Button(tr("Blind test"), lambda: BlindTestSheet(self, self.session))
        bar = top_bar(self._title, self._kinds, self._count, None, self._study, test, add)
        notice = centred(self.notice, 760, (24, 0, 24, 8))
        self._area = scrolling(centred(frame(body), 1100, 24))
        self.setLayout(column(bar, self._area, notice, gap=0))

    def _choose_kind(self, kind: Kind | None = None) -> None:
        self._kind = kind
        self.reload()

    def _reload_progress(self) -> None:
        lime, space_id = self.lime, self.space_id
        shown = self.session.inbox_state.queue.shown
        first = [one for one in shown if type(one) is RuleCard][:1]
        self.run.quick(
            lambda: (progress.weeks(lime, space_id), progress.tally(lime, space_id)),
            lambda found: self.progress.show_progress(*found),
        )
        if first != self._card_shown:
            self._card_shown = first
            cards = [RuleCardWidget(one, self._answers, examples=1) for one in first]
            heading: list[Part] = [12, label(tr("Waiting for you"), "section")] if cards else []
            refill(self._waiting, *heading, *cards)

    def _read(self) -> None:
        space_id = self.space_id
        self._reload_progress()
        self.identity.reload()
        self.run.quick(partial(insights.count, self.lime, space_id), self._show_thoughts)
        lime, kind = self.lime, self._kind
        self.run.quick(
            lambda: (
                voice.overview(lime, space_id, language(), kind),
                guide.of(lime, space_id, kind),
                rule_readings.has_editor(lime, space_id),
            ),
            lambda found: self._show(space_id, *found),
        )

    def _show_thoughts(self, count: int) -> None:
        some = counted(
            "1 insight, which you confirmed", "{count} insights that you confirmed, by theme", count
        )
        self._thoughts.setText(some if count else tr("Insights that you confirm grow into themes."))

    def _show(self, space_id: str, overview: VoiceOverview, found: Guide, has_editor: bool) -> None:
        space = self.session.space
        if space_id != space.id:
            return
        if self.statement.text.strip() == self._stated[1]:
            self._stated = (space_id, overview.stated.text.strip() if overview.stated else "")
            if self.statement.text.strip() != self._stated[1]:
                self.statement.setPlainText(self._stated[1])
        self._title.setText(tr("My voice") if space.is_personal else tr("This space’s voice"))
        self._count.setText(
            counted(
                "From 1 piece of your own writing",
                "From {count} pieces of your own writing",
                overview.pieces,
            )
        )
        focused = self.focusWidget()
        name = focused.accessibleName() if isinstance(focused, Toggle) else None
        is_borrowed = not (space.is_personal or overview.pieces) and overview.habit_summaries
        borrowed = tr("Counted in your personal writing, until this space has its own")
        self._counted.setText(borrowed if is_borrowed else tr("What Lime has counted"))
        self.summary.show_overview(overview)
        languages = [summary.language for summary in overview.habit_summaries]
        self.samples.show_languages(languages, overview.usual_kind)
        kinds = {
            k: name
            for k, name in names.kinds_or(tr("All kinds")).items()
            if k in (None, self._kind, *overview.kinds)
        }
        choice = Choice(tr("Kind of writing"), kinds, self._kind, self._choose_kind, "tiny")
        refill(self._kinds, *([choice] if len(kinds) > 1 else []))
        refill(self._habits, *self._habit_cards(overview))
        self.rules.show_rules(overview.rules, has_editor)
        self.guide.show_guide(found)
        self._study.setVisible(bool(found.traits) and not found.is_due)
        if found.new_pieces:
            self._count.setText(
                dotted(
                    self._count.text(), tr("{count} new since the study", count=found.new_pieces)
                )
            )
        for toggle in self.findChildren(Toggle):
            if toggle is not focused and toggle.accessibleName() == name:
                toggle.setFocus()

    def _habit_cards(self, overview: VoiceOverview) -> list[Part]:
        space = self.session.space
        cards: list[Part] = [
            card(*(gauge_row(gauge, summary.language) for gauge in worth_showing(summary)))
            for summary in overview.habit_summaries
        ]
        if cards:
            cards.insert(0, label(tr("The dot is you, and the line is typical writing."), "small"))
        use = tr("Use my measured habits")
        habits = Toggle(use, overview.habits_on, partial(self._switch, HABITS_SWITCH))
        cards.append(item_card(use, tr("Your rules and requests come before these."), habits))
        if not space.is_personal:
            name = tr("Use my personal writing as samples here")
            borrow = Toggle(name, space.personal_samples, self._borrow)
            cards.append(
                item_card(name, tr("Personal notes and facts never come into this space."), borrow)
            )
        return cards

    def _switch(self, name: str, on: bool) -> None:
        lime, space_id = self.lime, self.space_id
        self.change(lambda: voice.switch(lime, space_id, name, on))

    def _borrow(self, on: bool) -> None:
        space = replace(self.session.space, personal_samples=on)
        self.run.quick(lambda: spaces.save(self.lime, space), self.session.enter)
