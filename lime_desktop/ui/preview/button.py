"""The Preview button."""

from lime_desktop.ui.preview.exporter import DraftOnPage
from lime_desktop.ui.preview.sheet import PREVIEW_KEYS, PreviewSheet
from lime_desktop.ui.state.views import SessionView
from lime_desktop.ui.text.translation import dotted, tr
from lime_desktop.ui.widgets.basics import Button, tooltip
from lime_desktop.ui.widgets.choosers import spelt_keys


class PreviewButton(Button):
    def __init__(self, host: SessionView, draft_session: DraftOnPage) -> None:
        super().__init__(tr("Preview"), lambda: PreviewSheet(self, host.session, draft_session))
        self.setToolTip(tooltip(dotted(tr("See it as readers will"), spelt_keys(PREVIEW_KEYS))))
