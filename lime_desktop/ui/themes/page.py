"""What I think: the map of themes, things to write about, and one theme's insights."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from lime_desktop.app.inbox import theme_reading
from lime_desktop.app.voice import themes
from lime_desktop.app.voice.themes import IdeaKind, ThemeOverview, WritingIdea
from lime_desktop.ui.inbox.reading import read_themes
from lime_desktop.ui.state.page import Page
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.text.translation import counted, dotted, full_day, tr
from lime_desktop.ui.themes.map import MOST_SHOWN, ThemeMap
from lime_desktop.ui.themes.panel import InsightPanel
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
from lime_desktop.ui.widgets.choosers import MenuButton, add_item
from lime_desktop.ui.widgets.quotations import QuotationView
from lime_desktop.ui.widgets.sheets import card, centred, empty, scrolling, top_bar

_SET_ASIDE = -1


class ThemesPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.overview = ThemeOverview((), (), (), ())
        self._followed: str | None = None
        """An insight of the theme that is open, since a theme's name and place can change."""
        self.map, self.panel = ThemeMap(), InsightPanel(self)
        self._count, self._ideas = Elided(look="small"), column()
        self._others = MenuButton(tr("All themes"), self._list_themes, "ghost")
        self._aside = Button(tr("Set aside"), partial(self._open, _SET_ASIDE), "ghost")
        self._across = Button(tr("Name and connect"), partial(read_themes, self), "ghost")
        self._empty = empty(
            tr("Your themes will grow here"),
            tr("Write down what you think, and confirm in the Inbox what Lime takes from it."),
            Button(tr("Open the Inbox"), partial(session.wants_page.emit, "inbox")),
        )
        back = Button(tr("My voice"), partial(session.wants_page.emit, "voice"), "ghost", "back")
        title = label(tr("What I think"), "title", wrap=False)
        bar = top_bar(back, title, self._count, None, self._across, self._others, self._aside)
        body = frame(column(self._empty, self.map, 8, self._ideas, None))
        left = column(
            scrolling(centred(body, 860, 24)), centred(self.notice, 720, (24, 0, 24, 8)), gap=0
        )
        self.setLayout(column(bar, row(frame(left), self.panel, gap=0), gap=0))
        self.map.chosen.connect(self._open)
        session.library_changed.connect(self.reload)
        session.space_changed.connect(self.reload)
        self._show(self.overview)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.panel.setFixedWidth(360 if self.width() >= 1000 else 280)

    def _read(self) -> None:
        work = partial(themes.overview, self.lime, self.space_id)
        self.run.long(work, self.run.latest(self._show))

    def _show(self, overview: ThemeOverview) -> None:
        self.overview, held = overview, sum(len(theme.insights) for theme in overview.themes)
        themes_counted = counted("1 theme", "{count} themes", len(overview.themes))
        self._count.setText(dotted(counted("1 insight", "{count} insights", held), themes_counted))
        self._empty.setVisible(not held)
        self.map.setVisible(bool(held))
        self.map.show_themes(overview)
        self._others.setVisible(len(overview.themes) > MOST_SHOWN)
        self._across.setVisible(held >= theme_reading.FEWEST)
        self._aside.setVisible(bool(overview.set_aside))
        heading = [label(tr("Things to write about"), "section")] * bool(overview.ideas)
        refill(self._ideas, *heading, *map(self._idea_card, overview.ideas))
        groups = {_SET_ASIDE: overview.set_aside}
        groups |= {n: theme.insights for n, theme in enumerate(overview.themes)}
        followed = (n for n, some in groups.items() if any(i.id == self._followed for i in some))
        self._open(next(followed, 0 if held else _SET_ASIDE))

    def _open(self, number: int) -> None:
        is_aside, overview = number == _SET_ASIDE, self.overview
        shown = overview.set_aside if is_aside else overview.themes[number].insights
        self._followed = shown[0].id if shown else None
        self.map.mark(number)
        self.panel.setVisible(bool(shown))
        title = tr("Set aside") if is_aside else overview.themes[number].name
        self.panel.show_insights(title, shown)

    def _list_themes(self, menu: QMenu) -> None:
        for number, theme in enumerate(self.overview.themes[:60]):
            add_item(menu, theme.name[:60], partial(self._open, number))

    def _idea_card(self, idea: WritingIdea) -> QWidget:
        one, other = (*idea.themes, "", "")[:2]
        title, request = {
            IdeaKind.LINK: (
                tr("“{one}” meets “{other}”", one=one, other=other),
                tr("Write about what connects these two thoughts of mine."),
            ),
            IdeaKind.THIN: (
                tr("You have said little about “{one}”", one=one),
                tr("Develop this thought of mine."),
            ),
            IdeaKind.QUESTION: (
                tr("A question that you have not answered"),
                tr("Think through the question in this note."),
            ),
        }[idea.kind]
        write = partial(self.session.wants_to_write.emit, idea.sources, request)
        controls: list[Part] = [Button(tr("Write about it"), write, "link")]
        if idea.kind is IdeaKind.QUESTION:
            dismiss = partial(themes.dismiss, self.lime, idea.quotations[0])
            controls.append(Button(tr("Dismiss"), partial(self.change, dismiss), "ghost"))
        heading = wide_row(label(title, "title"), *controls, gap=0)
        said = (QuotationView(q.words, full_day(q.source.at)) for q in idea.quotations)
        return card(heading, *said, gap=4)
