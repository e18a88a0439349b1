"""Switching between the candidate drafts of a Premium request."""

from functools import partial

from PySide6.QtWidgets import QFrame

from lime_desktop.app.drafts import drafts
from lime_desktop.drafts.version_store import Version
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets.basics import Elided, refill, row
from lime_desktop.ui.widgets.choosers import Segments
from lime_desktop.ui.write.draft_session import DraftSession


class Candidates(QFrame):
    def __init__(self, session: Session, draft_session: DraftSession) -> None:
        super().__init__()
        self._session, self._draft_session = session, draft_session
        self._run = session.runner(self, session.trouble.emit)
        self._texts: list[str] = []
        self._place = 0
        self._edited: dict[int, Version] = {}
        """The writer's edited version of each candidate that they have switched away from."""
        self._line = row(margins=(14, 0, 0, 0))
        self.setLayout(self._line)
        session.drafts_changed.connect(self._reload)
        draft_session.changed.connect(self._follow)
        self.hide()

    def _reload(self) -> None:
        self._run.quick(
            partial(drafts.candidates, self._session.lime, self._draft_session.draft.draft.id),
            self._show,
        )

    def _show(self, texts: list[str]) -> None:
        current = self._draft_session.draft.text
        if texts != self._texts and texts:
            names = {place: tr("Take {number}", number=place + 1) for place in range(len(texts))}
            self._place, self._edited = texts.index(current) if current in texts else 0, {}
            hint = Elided(tr("Different ways to tell it. Choose any."), "small")
            refill(self._line, Segments(names, self._place, self._take), hint, None)
        self._texts = texts
        self._follow()

    def _follow(self) -> None:
        self.setVisible(bool(self._texts) and not self._draft_session.is_writing)

    def _take(self, place: int) -> None:
        lime, draft, edited = self._session.lime, self._draft_session.draft, self._edited
        (left, self._place), texts, earlier = (self._place, place), self._texts, edited.get(place)

        def store() -> None:
            if draft.head and draft.text != texts[left]:
                edited[left] = draft.head
            else:
                edited.pop(left, None)
            if earlier:
                draft.restore(earlier)
            else:
                drafts.take_candidate(lime, draft, place)

        if place != left:
            self._draft_session.put(earlier.content.text if earlier else texts[place], store)
