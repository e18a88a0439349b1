"""Local models: the offer to download them, the progress, and the list."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from lime_desktop.app.models import local_models
from lime_desktop.app.models.local_models import Listed
from lime_desktop.inference import cpu_check
from lime_desktop.inference.catalogue import COMPACT, DEFAULT, EMBEDDER, STANDARD, ModelRole
from lime_desktop.inference.installing import InstallStep
from lime_desktop.inference.model_folder import LocalModel
from lime_desktop.inference.task_scores import SmallTask, TaskScore
from lime_desktop.ui.state.session import Session
from lime_desktop.ui.state.views import Panel
from lime_desktop.ui.text.translation import dotted, in_a_row, language, listed, tr
from lime_desktop.ui.widgets.basics import (
    Button,
    Part,
    column,
    label,
    progress_bar,
    refill,
    row,
    wide_row,
)
from lime_desktop.ui.widgets.pickers import pick_files
from lime_desktop.ui.widgets.sheets import item_card


class ModelOffer(Panel):
    """Asks once for what Lime needs, says what that contacts, and shows how any install goes."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._installer = session.installer
        self.state, self._detail = label(), label(look="small")
        self._bar = progress_bar(tr("Installing"))
        self._download = Button(tr("Download"), partial(session.installer.install, None), "primary")
        self._stop = Button(tr("Stop"), session.installer.stop)
        top = wide_row(column(self.state, self._detail, gap=2), self._download, self._stop, gap=16)
        self.setLayout(column(top, self._bar, self.notice))
        session.installer.changed.connect(self._refresh)
        session.installer.finished.connect(self._report)
        session.preferences_changed.connect(self._refresh)
        self._refresh()
        self._report()

    def _refresh(self) -> None:
        running, lime = self._installer.running, self.lime
        missing = 0 if running else local_models.size_to_download(lime.places)
        self._bar.setVisible(running)
        self._stop.setVisible(running)
        self._download.setVisible(bool(missing))
        if running:
            self.notice.hide()
            self._show_step(self._installer.progress or InstallStep("", "checking"))
        elif shortfall := cpu_check.shortfall():
            self.state.setText(shortfall.explain(language()))
        elif missing:
            self.state.setText(tr("Models on this computer write offline, and search by meaning."))
            self._detail.setText(
                tr(
                    "One download of {size} from {host}. Nothing of yours is sent.",
                    size=_megabytes(missing),
                    host=lime.places.hub_host,
                )
            )
        elif writer := local_models.current_writer(lime.models.folder, self.session.preferences):
            self.state.setText(tr("Ready. {model} writes on this computer.", model=writer.title))
            self._detail.setText(_abilities(writer))

    def _show_step(self, step: InstallStep) -> None:
        self.state.setText(
            {
                "downloading": tr("Downloading {model}…", model=step.title),
                "converting": tr("Preparing {model}…", model=step.title),
                "checking": tr("Checking {model}…", model=step.title),
            }[step.stage]
        )
        amount = tr("{done} of {total}", done=_megabytes(step.done), total=_megabytes(step.total))
        self._detail.setText(
            dotted(amount if step.total else None, tr("You can carry on meanwhile."))
        )
        self._bar.setRange(0, step.total >> 10)
        self._bar.setValue(step.done >> 10)

    def _report(self) -> None:
        result = self._installer.result
        if self._installer.error:
            self.notice.fail(self._installer.error)
        elif result and result.default_failed:
            told = tr(
                "The usual writing model could not be installed, so Lime took the compact one. It "
                "writes only English, and follows rules loosely. The cause: {cause}",
                cause=result.default_failed.explain(language()),
            )
            self.notice.tell(told)


class ModelList(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._rows = session, column()
        own: dict[ModelRole, str] = {
            "writer": tr("Use my own GGUF file…"),
            "embedder": tr("Search with my own GGUF file…"),
        }
        buttons = (
            Button(text, partial(self._pick, role, text), "ghost") for role, text in own.items()
        )
        self.setLayout(column(self._rows, row(*buttons, None)))
        self._was_running = not session.installer.running
        session.installer.changed.connect(self._follow_installer)
        session.consolidator.finished.connect(self._refresh)
        self._follow_installer()

    def _follow_installer(self) -> None:
        if self._was_running != self._session.installer.running:
            self._was_running = self._session.installer.running
            self._refresh()

    def _refresh(self) -> None:
        models = local_models.listing(self._session.lime.places, self._session.preferences)
        refill(self._rows, *map(self._card, models))
        self.setEnabled(not self._session.installer.running and not cpu_check.shortfall())

    def _card(self, model: Listed) -> QWidget:
        purpose = {
            EMBEDDER: tr("Searches by meaning"),
            DEFAULT: tr("The usual writer, for English and Chinese"),
            STANDARD: tr("A larger writer, for English"),
            COMPACT: tr("A very small writer, for slow computers"),
        }.get(model.name, tr("Your own file"))
        controls: list[Part] = []
        if model.card and model.whole:
            state = _abilities(model.card) if model.role == "writer" else ""
            state = state or (tr("Searches by meaning") if model.name != EMBEDDER else "")
            use = partial(self._use, model)
            controls.append(
                label(tr("In use"), "section", False) if model.in_use else Button(tr("Use"), use)
            )
        else:
            state = (
                tr("The file is missing or damaged")
                if model.card
                else _megabytes(model.download_size)
            )
            if model.download_size:
                controls.append(
                    Button(tr("Download"), partial(self._session.installer.install, model.name))
                )
        detail = dotted(purpose, state)
        if model.in_use and model.whole and model.role == "writer":
            detail += f"\n{_small_tasks(model.scores)}"
        return item_card(model.title, detail, *controls)

    def _use(self, model: Listed) -> None:
        self._session.prefer(**{model.role: model.name})
        self._session.indexer.wake()
        self._refresh()

    def _pick(self, role: ModelRole, title: str) -> None:
        for file in pick_files(self, title, "GGUF (*.gguf)")[:1]:
            self._session.installer.adopt(file, role)


def _abilities(card: LocalModel) -> str:
    if len(card.languages) > 1:
        return tr("Writes English and Chinese")
    return tr("Writes only English") if "en" in card.languages else tr("Writes only Chinese")


def _small_tasks(scores: Sequence[TaskScore]) -> str:
    """Names only the tasks that Lime gives to a model."""
    names = {
        SmallTask.RULE_WORDS: tr("the words that a rule bans"),
        SmallTask.GUIDE_LINE: tr("the rules in a style guide"),
    }
    passed = {(score.task, score.language) for score in scores if score.passed}
    english, chinese = (
        listed(name for task, name in names.items() if (task, code) in passed)
        for code in ("en", "zh")
    )
    if english or chinese:
        return in_a_row(
            [
                english and tr("In English, it helps to find {things}.", things=english),
                chinese and tr("In Chinese, it helps to find {things}.", things=chinese),
            ]
        )
    if {score.task for score in scores if score.is_settled} >= set(names):
        return tr("Lime reads your notes and rules without it, which did as well in a test.")
    return tr("When Lime is idle, it will test this model on small tasks, such as reading notes.")


def _megabytes(size: int) -> str:
    return f"{size / 1e6:,.0f} MB"
