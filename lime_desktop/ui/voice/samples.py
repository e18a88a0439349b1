"""The card that lists the writer's samples, and the sheet for swapping one."""

from functools import partial

from PySide6.QtWidgets import QWidget

from lime_desktop.app.voice import samples
from lime_desktop.app.voice.samples import SampleList
from lime_desktop.core.vocabulary import Kind
from lime_desktop.memory.store.sources import Source
from lime_desktop.text.measure import Language
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.state.views import Section, SessionSheet, SessionView
from lime_desktop.ui.text import names
from lime_desktop.ui.text.translation import day, dotted, tr
from lime_desktop.ui.widgets.basics import Button, Part, column, frame, label, refill, wide_row
from lime_desktop.ui.widgets.choosers import Choice
from lime_desktop.ui.widgets.fields import line_field
from lime_desktop.ui.widgets.sheets import card, described, item_card, scrolling

_MOST_LISTED = 30


class SamplesCard(Section):
    def __init__(self, host: SessionView) -> None:
        super().__init__(host)
        self._languages: list[Language] = []
        self._is_chosen = False
        name = tr("Samples of your voice")
        self._kind = Choice(name, names.kinds(), Kind.ARTICLE, self._choose_kind, "tiny")
        heading, self._cards = wide_row(label(name, "section"), self._kind), column()
        self.setLayout(column(heading, self._cards, margins=(0, 0, 0, 12)))

    def show_languages(self, languages: list[Language], usual: Kind) -> None:
        """`usual` is the kind that is shown until the writer chooses one."""
        self._languages = languages
        if not self._is_chosen:
            self._kind.show_value(usual)
        self._reload()

    def _choose_kind(self, _: Kind) -> None:
        self._is_chosen = True
        self._reload()

    def _reload(self) -> None:
        find = partial(samples.list_samples, self.lime, self.space_id, self._kind.value)
        languages = self._languages or ["en"]
        self.run.quick(lambda: [find(language) for language in languages], self._show)

    def _show(self, found: list[SampleList]) -> None:
        # With no pieces in one language, those in the other stand in.
        session, each = self.session, dict.fromkeys(tuple(s.chosen) for s in found if s.chosen)
        cards: list[Part] = [card(*map(self._line, pieces)) for pieces in each]
        said = tr(
            "The model reads these before it drafts this kind of writing. Balanced and "
            "Premium modes add more."
        )
        foot = wide_row(
            label(said if cards else tr("Add your own writing, and it appears here."), "small")
        )
        if any(one.is_swapped for one in found):
            undo = partial(samples.undo_swaps, session.lime, session.space.id)
            foot.addWidget(Button(tr("Undo my swaps"), partial(self.change, undo), "tiny"))
        refill(self._cards, *cards, frame(foot))

    def _line(self, piece: Source) -> Part:
        read = Button(tr("Read"), partial(self.session.wants_item.emit, piece), "tiny")
        swap = swap_button(self, self.session, self._kind.value, piece)
        return described(piece.title, _about(piece), read, swap)


class SwapSheet(SessionSheet):
    def __init__(self, parent: QWidget, session: Session, kind: Kind, piece: Source) -> None:
        super().__init__(parent, session, tr("Swap “{title}”", title=piece.title), 560, 560)
        self._kind, self._piece = kind, piece
        self._others: list[Source] = []
        self._search, self._cards = line_field(tr("Find a piece by its title")), column()
        self._search.textChanged.connect(self._fill)
        about = tr(
            "It stays in your Library, but is no longer a sample. Choose the piece that "
            "takes its place for this kind: {kind}.",
            kind=names.kinds()[kind],
        )
        self.present(
            column(
                label(about, "quiet"), self._search, scrolling(self._cards), self.notice, gap=12
            ),
            Button(tr("Let Lime choose"), partial(self._swap, None), "primary"),
        )
        find = partial(samples.list_samples, session.lime, session.space.id, kind, piece.language)
        self.run.quick(find, self._show)

    def _show(self, found: SampleList) -> None:
        self._others = [other for other in found.others if other.id != self._piece.id]
        self._fill()

    def _fill(self) -> None:
        words = self._search.text().casefold().split()
        found = [o for o in self._others if all(word in o.title.casefold() for word in words)]
        cards = [item_card(o.title, _about(o), self._use(o)) for o in found[:_MOST_LISTED]]
        refill(self._cards, *(cards or [label(tr("No other piece was found."), "small")]), None)

    def _use(self, other: Source) -> Button:
        button = Button(tr("Use"), partial(self._swap, other.id))
        button.setAccessibleName(tr("Use “{title}”", title=other.title))
        return button

    def _swap(self, into: str | None) -> None:
        space_id = self.space_id
        swap = partial(samples.swap, self.lime, space_id, self._kind, self._piece.id, into)
        self.commit(swap, self.accept)


def swap_button(parent: QWidget, session: Session, kind: Kind, piece: Source) -> Button:
    button = Button(tr("Swap…"), lambda: SwapSheet(parent, session, kind, piece), "tiny_link")
    button.setAccessibleName(tr("Swap “{title}”", title=piece.title))
    return button


def _about(piece: Source) -> str:
    kind = names.kinds()[piece.kind] if piece.kind else None
    return dotted(kind, day(piece.at), tr("private") if piece.private else None)
