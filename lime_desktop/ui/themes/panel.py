"""The insights of one theme, or those that were set aside, with what can be done to each."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from lime_desktop.app.inbox import contradiction_cards
from lime_desktop.app.library import library, privacy
from lime_desktop.app.voice import identity, insights
from lime_desktop.claims.values import Insight
from lime_desktop.memory.store.sources import Source
from lime_desktop.ui.dialogs.edit_text import ask_for_words
from lime_desktop.ui.dialogs.forget_item import offer_to_forget
from lime_desktop.ui.state.views import Section, SessionView
from lime_desktop.ui.text.translation import counted, dotted, full_day, tr
from lime_desktop.ui.widgets.basics import Button, Part, column, label, refill
from lime_desktop.ui.widgets.choosers import MenuButton, add_item
from lime_desktop.ui.widgets.quotations import QuotationView
from lime_desktop.ui.widgets.sheets import scrolling

_PAGE = 30


class InsightPanel(Section):
    def __init__(self, host: SessionView) -> None:
        super().__init__(host, "panel")
        self._list = column(gap=10, margins=(18, 16, 8, 16))
        self.setLayout(column(scrolling(self._list)))

    def show_insights(self, title: str, shown: Sequence[Insight], most: int = _PAGE) -> None:
        count = label(counted("1 insight", "{count} insights", len(shown)), "small")
        parts: list[Part] = [label(title, "lead"), count, *map(self._entry, shown[:most])]
        if len(shown) > most:
            parts.append(
                Button(tr("Show more"), partial(self.show_insights, title, shown, 2 * most))
            )
        refill(self._list, *parts, None)

    def _entry(self, insight: Insight) -> QWidget:
        times = len(insight.quotations)
        caption = dotted(
            full_day(insight.at),
            tr("said {count} times", count=times) if times > 1 else None,
            tr("replaced on {day}", day=full_day(insight.demoted)) if insight.demoted else None,
            tr("switched off") if insight.is_off else None,
            tr("pinned") if insight.record and insight.record.pinned else None,
            tr("private") if insight.is_private else None,
        )
        opened = partial(self.session.wants_item.emit, insight.sources[-1])
        more = MenuButton(tr("More"), partial(self._fill_menu, insight), "icon", "more")
        return QuotationView(insight.text, caption, opened, more, faded=not insight.holds)

    def _fill_menu(self, insight: Insight, menu: QMenu) -> None:
        session, lime, record = self.session, self.lime, insight.record

        def offer(text: str, work: Callable[[], object], is_on: bool = False) -> None:
            add_item(menu, text, partial(self.change, work), is_on)

        if insight.demoted:
            offer(tr("This is still true"), partial(contradiction_cards.restore, lime, insight.id))
        if record is None:
            return
        if insight.holds:
            add_item(
                menu, tr("Write from this"), partial(session.wants_to_write.emit, [record], "")
            )
            add_item(menu, tr("Add it to About me"), partial(self._lock, insight))
        add_item(menu, tr("Reword…"), partial(self._reword, record, insight.text))
        flag = partial(library.flag, lime, record.id)
        offer(
            tr("Use in drafts"), partial(flag, "disabled", not record.disabled), not record.disabled
        )
        offer(tr("Pin"), partial(flag, "pinned", not record.pinned), record.pinned)
        private = partial(privacy.set_private, lime, record.id, not record.private)
        offer(tr("Private"), private, record.private)
        menu.addSeparator()
        add_item(menu, tr("Forget…"), lambda: offer_to_forget(self, session, self.run, record))

    def _reword(self, record: Source, text: str) -> None:
        reword = partial(insights.reword, self.lime, record.id)
        ask_for_words(self, self.session, tr("In your words"), text, reword)

    def _lock(self, insight: Insight) -> None:

        add = partial(identity.add, self.lime, insight.space_id, insight.text, insight.is_private)
        self.commit(add, partial(self.notice.tell, tr("It is now under About me, in My voice.")))
