"""Whether a model helps to sort and tidy fragments, and how much of the stories it is shown."""

from dataclasses import asdict
from functools import partial

from lime_desktop.app.stories import model_router
from lime_desktop.app.stories.model_router import Settings
from lime_desktop.stories.candidates import Limits
from lime_desktop.ui.state.page import Page
from lime_desktop.ui.state.views import SessionSheet
from lime_desktop.ui.text.translation import tr
from lime_desktop.ui.widgets.basics import Button, column, label
from lime_desktop.ui.widgets.choosers import Choice, Toggle
from lime_desktop.ui.widgets.fields import amount_field
from lime_desktop.ui.widgets.sheets import described


class SortingSheet(SessionSheet):
    def __init__(self, page: Page, settings: Settings) -> None:
        super().__init__(page, page.session, tr("Sorting"), 600, 470)
        use = tr("Have a model help to sort")
        ways = {
            None: tr("If a helper is allowed"),
            True: tr("Always, with any model"),
            False: tr("Never"),
        }
        self._uses_model = Choice(use, ways, settings.uses_model)
        tidy = tr("Have a model tidy what is spoken")
        self._tidies = Toggle(tidy, settings.tidies)
        about = tr(
            "It gets each new fragment and an outline of your stories. Then it gets each story "
            "that grew, whole, to keep its title and summary current. Nothing private leaves this "
            "computer."
        )
        titles = {
            "least_summary": tr("Send only the summary, if it has at least"),
            "whole_body": tr("Otherwise send the whole story, if it has at most"),
            "each_end": tr("Of a longer story, send this much from each end"),
            "in_all": tr("Send only titles, once the total passes"),
        }
        self._sizes = {name: amount_field(title, title) for name, title in titles.items()}
        for name, size in asdict(settings.limits).items():
            self._sizes[name].setText(str(size))
        body = column(
            described(use, about, self._uses_model),
            4,
            described(
                tidy, tr("If a helper is allowed. What you jotted is always kept."), self._tidies
            ),
            8,
            label(tr("Advanced: how much of each story the model reads, in characters"), "section"),
            *(described(title, "", self._sizes[name]) for name, title in titles.items()),
            self.notice,
            None,
        )
        self.present(body, Button(tr("Save"), self._save, "primary"))

    def _save(self) -> None:
        typed = {name: field.text().replace(",", "").strip() for name, field in self._sizes.items()}
        limits = Limits(**{name: int(t[:20]) if t.isdecimal() else 0 for name, t in typed.items()})
        wanted = Settings(self._uses_model.value, limits, self._tidies.isChecked())
        self.run.quick(
            partial(model_router.save_settings, self.lime, wanted), lambda _: self.accept()
        )
