"""Which model does each job."""

from functools import partial

from PySide6.QtWidgets import QWidget

from lime_desktop.app.models import job_models
from lime_desktop.app.models.job_models import Option
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Job
from lime_desktop.ui.settings.options import OptionList
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.state.views import Section, SessionSheet, SessionView
from lime_desktop.ui.text import names
from lime_desktop.ui.text.translation import dotted, tr
from lime_desktop.ui.widgets.basics import Button, column, label, wide_row


def _jobs() -> dict[Job, tuple[str, str]]:
    return {
        Job.DRAFTING: (tr("Drafts"), tr("Writes in the two cheaper modes, Economy and Balanced.")),
        Job.PREMIUM: (
            tr("Premium drafts"),
            tr("Writes when you choose Premium mode, for your best work."),
        ),
        Job.HELPER: (
            tr("Analysis"),
            tr("Reads your rules and edits, sorts stories and describes images."),
        ),
    }


class JobList(Section):
    def __init__(self, host: SessionView) -> None:
        super().__init__(host, "card")
        self._details = {job: label(look="small") for job in Job}
        lines = []
        for job, (title, purpose) in _jobs().items():
            choose = Button(tr("Choose…"), partial(JobSheet, self, self.session, job))
            choose.setAccessibleName(tr("Choose a model for “{job}”", job=title))
            about = column(label(title), label(purpose, "small"), self._details[job], gap=2)
            lines.append(wide_row(about, choose))
        self.setLayout(column(*lines, gap=12, margins=16))
        changes = (
            self.session.cloud_changed,
            self.session.preferences_changed,
            self.session.installer.finished,
        )
        for changed in changes:
            changed.connect(self._reload)
        self._reload()

    def _reload(self) -> None:
        self.run.long(partial(job_models.chosen, self.lime), self.run.latest(self._show))

    def _show(self, chosen: dict[Job, Option]) -> None:
        for job, detail in self._details.items():
            if option := chosen.get(job):
                cost = names.typical_cost(option, self.session.currency)
                detail.setText(dotted(*names.model_and_place(option), cost, names.speed(option)))
            else:
                detail.setText(tr("The same model as for drafts"))


class JobSheet(SessionSheet):
    def __init__(self, parent: QWidget, session: Session, job: Job) -> None:
        title, purpose = _jobs()[job]
        super().__init__(parent, session, tr("Choose a model for “{job}”", job=title), 600, 560)
        self._job = job
        self.options = OptionList(tr("Search"), session.currency)
        use = Button(tr("Use this model"), self._use, "primary")
        use.setEnabled(False)
        self.options.changed.connect(lambda: use.setEnabled(self.options.list.current is not None))
        same = [] if job is Job.DRAFTING else [Button(tr("Same as for drafts"), self._unchoose)]
        about = tr("Costs and times are for a draft of 300 words.")
        body = column(label(f"{purpose} {about}", "quiet"), self.options, self.notice)
        self.present(body, *same, use)
        self.options.setFocus()
        lime = session.lime
        self.run.long(
            lambda: (
                job_models.options(lime, job_models.mode_of(job)),
                job_models.chosen(lime).get(job),
            ),
            lambda found: self.options.show_options(*found),
        )

    def _use(self) -> None:
        option, lime = self.options.list.current, self.lime
        assert option
        try:
            price, context = self.options.own_price, self.options.own_context
        except LimeError as error:
            self.notice.fail(error)
            return

        def use() -> None:
            if option.remote:
                job_models.set_price(lime, option.remote, price)
                job_models.set_context(lime, option.remote, context)
            job_models.choose(lime, self._job, option.remote)

        self.commit(use, self.accept, self.session.cloud_changed)

    def _unchoose(self) -> None:
        unchoose = partial(job_models.unchoose, self.lime, self._job)
        self.commit(unchoose, self.accept, self.session.cloud_changed)
