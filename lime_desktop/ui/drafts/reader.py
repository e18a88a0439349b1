"""The pane beside the list of drafts: how the chosen one begins, and what can be done with it."""

import re
from collections.abc import Callable

from lime_desktop.app.drafts import drafts
from lime_desktop.drafts.store import Draft
from lime_desktop.text.markdown.picture_names import PICTURE_NAME
from lime_desktop.ui.drafts import names
from lime_desktop.ui.drafts.actions import DraftActions
from lime_desktop.ui.state.views import Section, SessionView
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets import theme
from lime_desktop.ui.widgets.basics import Button, column, frame, label, row
from lime_desktop.ui.widgets.choosers import MenuButton
from lime_desktop.ui.widgets.fields import read_only_field
from lime_desktop.ui.widgets.highlighter import Highlighter

_PICTURE = re.compile(rf"!\[[^\]]*\]\({PICTURE_NAME.pattern}\)")
_SHOWN = 6000


class DraftReader(Section):
    def __init__(
        self,
        host: SessionView,
        actions: DraftActions,
        open_draft: Callable[[Draft], object],
        erase: Callable[[Draft], object],
    ) -> None:
        super().__init__(host, "panel")
        self._draft = Draft("", "")
        self._title = label(look="lead")
        self.body = read_only_field(tr("How it begins"), look="bare")
        self.body.setFont(theme.serif(15))
        Highlighter(self.body.document())
        self._status = MenuButton("", lambda menu: actions.fill_statuses(menu, self._draft))
        more = MenuButton(tr("More"), lambda menu: actions.fill(menu, self._draft), "icon", "more")
        opening = Button(tr("Open"), lambda: open_draft(self._draft))
        restore = Button(tr("Restore"), lambda: actions.restore(self._draft))
        erasing = Button(tr("Erase for good…"), lambda: erase(self._draft), "danger")
        self._usual = frame(row(opening, self._status, more, None))
        self._in_the_bin = frame(row(restore, erasing, None))
        parts = self._title, self._usual, self._in_the_bin, self.body
        self.setLayout(column(*parts, gap=12, margins=(28, 20, 20, 8)))

    def show_draft(self, draft: Draft) -> None:
        def show(text: str) -> None:
            text = _PICTURE.sub(tr("[A picture]"), text[: 2 * _SHOWN])
            shown = text if len(text) <= _SHOWN else f"{text[:_SHOWN]}…"
            if shown != self.body.text:
                self.body.setPlainText(shown)

        lime, self._draft = self.lime, draft
        self._title.setText(names.title(draft))
        self._status.rename(status := names.statuses()[draft.status])
        self._status.setAccessibleName(f"{tr('Status')}: {status}")
        self._usual.setVisible(not draft.binned_at)
        self._in_the_bin.setVisible(bool(draft.binned_at))
        self.run.quick(lambda: drafts.text_of(lime, draft.id) or draft.notes, self.run.latest(show))
