"""Having the local model read what the rules could not, in the writer's notes, when it is idle."""

from contextlib import suppress
from dataclasses import dataclass, replace
from threading import Event

from lime_desktop.app.jobs.runner import CellJob, JobRunner, JobStep
from lime_desktop.app.lime import Lime
from lime_desktop.app.models import helper_calls
from lime_desktop.core.errors import LimeError
from lime_desktop.inference import task_scores
from lime_desktop.inference.model_folder import LocalModel
from lime_desktop.inference.task_scores import SmallTask
from lime_desktop.memory.store import cells, facts
from lime_desktop.memory.store.sources import Source
from lime_desktop.memory.store.statements import Statement
from lime_desktop.memory.upkeep import fact_linking
from lime_desktop.memory.upkeep.fact_patterns import Narrator
from lime_desktop.memory.upkeep.fact_readings import FactReading, statement_of, worth_reading
from lime_desktop.promptlets.calls import RouteSubject
from lime_desktop.promptlets.declarations import Trigger
from lime_desktop.promptlets.model_steps.fact_reading import FACT_READING
from lime_desktop.text.passages import Span
from lime_desktop.text.prose import prose_in_place, without_markup
from lime_desktop.vault import meta
from lime_desktop.vault.database import Db

_SENTENCES_PER_RUN = 30
_BATCH_CELLS = 64


@dataclass(frozen=True)
class _Unread:
    """The sentences of one cell that are worth a model's reading."""

    cell: int
    source: Source
    text: str
    prose: str
    narrator: Narrator
    spans: list[Span]


_Read = tuple[_Unread, list[Statement]] | None


def reader(lime: Lime) -> LocalModel | None:
    """Always the model on this computer, so it works offline. Minimal allows no helper.

    Its languages leave out any in which its self-check found it no better than the patterns.
    """
    runner = helper_calls.runner(lime, Trigger.IDLE)
    try:
        model = runner.route(FACT_READING, RouteSubject(None)).model
    except LimeError:
        return None
    if not isinstance(model, LocalModel):
        return None
    scores = task_scores.read(lime.models.folder, model)
    failed = {
        score.language for score in scores if score.task is SmallTask.NOTE_FACT and score.failed
    }
    languages = tuple(language for language in model.languages if language not in failed)
    return replace(model, languages=languages) if languages else None


def read_notes(lime: Lime, cancel: Event, background: bool = False) -> int:
    """Returns how many sentences were read. A run is short, and the next goes on from it."""
    if (card := reader(lime)) is None:
        return 0
    job = FactReadingJob(lime, card, cancel)
    with suppress(LimeError):  # The next draft reports a model's fault.
        JobRunner(lime, cancel, background).run(job)
    return job.sentences


class FactReadingJob(CellJob[_Unread | None, _Read]):
    cursor = meta.READ_BY_MODEL

    def __init__(self, lime: Lime, card: LocalModel, cancel: Event) -> None:
        self._lime, self._card, self._cancel = lime, card, cancel
        self.sentences = 0

    def next_batch(self, db: Db, after: int) -> list[JobStep[_Unread | None]]:
        """It ends at the first cell that needs the model, so that each reading is saved at once."""
        batch: list[JobStep[_Unread | None]] = []
        if self.sentences < _SENTENCES_PER_RUN:
            for cell, _ in cells.after(db, after, _BATCH_CELLS):
                batch.append(JobStep(unread := _unread_in(db, cell, self._card), cell))
                if unread:
                    break
        return batch

    def work(self, unread: _Unread | None) -> _Read:
        if unread is None:
            return None
        statements, subject = [], RouteSubject(unread.source.space_id, None, [unread.source.id])
        for span in unread.spans:
            sentence = without_markup(unread.prose[slice(*span)])
            answer = ask(self._lime, sentence, subject, self._cancel)
            if answer and (said := statement_of(answer, unread.prose, span, unread.narrator)):
                statements.append(said)
        return unread, statements

    def save(self, db: Db, result: _Read) -> None:
        if result is None:
            return
        read, statements = result
        self.sentences += len(read.spans)
        if cells.locate(db, read.cell):
            for said in statements:
                fact_linking.add(db, read.source, read.cell, said, read.text, by_model=True)


def ask(lime: Lime, sentence: str, subject: RouteSubject, cancel: Event) -> FactReading | None:
    runner = helper_calls.runner(lime, Trigger.IDLE)
    readings = runner.run(runner.prepare(FACT_READING, sentence, subject), cancel)
    return readings[0] if readings else None


def _unread_in(db: Db, cell: int, card: LocalModel) -> _Unread | None:
    found = cells.locate(db, cell)
    assert found
    source, passage, text = found
    narrator = cells.narrator_of(source)
    if (
        not (narrator and narrator.guesses)
        or source.speaker
        or source.language not in card.languages
    ):
        return None
    prose = prose_in_place(text)
    known = {fact.statement.span for fact in facts.in_cells(db, [cell])}
    spans = [span for span in worth_reading(prose, passage) if span not in known]
    return _Unread(cell, source, text, prose, narrator, spans) if spans else None
