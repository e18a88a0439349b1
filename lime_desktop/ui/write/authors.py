"""Shading the words that a model wrote, while the writer has that switched on."""

from PySide6.QtWidgets import QFrame

from lime_desktop.drafts.authorship import Author, Authored
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets.basics import Button, label, wide_row
from lime_desktop.ui.write.draft_session import DraftSession


class AuthorsBar(QFrame):
    def __init__(self, session: Session, draft_session: DraftSession) -> None:
        super().__init__()
        self._session, self._draft_session = session, draft_session
        self._shaded: Authored | None = None
        self._legend = label(look="small")
        hide = Button(tr("Hide"), lambda: session.prefer(authors_shown=False), "tiny_link")
        self.setLayout(wide_row(self._legend, hide, margins=(14, 0, 0, 0)))
        draft_session.changed.connect(self._refresh)
        session.preferences_changed.connect(self._refresh)
        self.hide()

    def _refresh(self) -> None:
        editor, content = self._draft_session.editor, self._draft_session.draft.content
        is_on = self._session.preferences.authors_shown and bool(content.text)
        self.setVisible(is_on)
        if not is_on:
            self._shaded = None
            editor.mark("authors", [])
        elif (
            content is not self._shaded
            and self._draft_session.is_saved
            and content.text == editor.text
        ):
            self._shaded, spans = content, content.spans_by(Author.MODEL)
            editor.shade("authors", editor.cursors_over(spans), "borrowed")
            some = tr("A model wrote the shaded words. The rest are yours.")
            self._legend.setText(some if spans else tr("Every word here is yours."))
