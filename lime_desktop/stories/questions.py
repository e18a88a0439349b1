"""The questions that a narrator has been asked, and what became of each."""

from dataclasses import dataclass
from enum import StrEnum

from lime_desktop.core.errors import LimeError
from lime_desktop.core.ids import new_id
from lime_desktop.vault.database import Db
from lime_desktop.vault.records import record_of

_QUESTIONS = (
    "SELECT *, (SELECT group_concat(source_id, ' ') FROM question_sources WHERE question_id = id) "
    "AS source_ids FROM questions WHERE {} ORDER BY rowid"
)


class State(StrEnum):
    OPEN = "open"
    PASSED = "passed"
    ANSWERED = "answered"
    DECLINED = "declined"
    """The narrator will not talk about it, nor about its story."""


@dataclass(frozen=True)
class StoryQuestion:
    text: str
    """Empty once anything that it was made from has been forgotten."""
    story_id: str | None
    source_ids: tuple[str, ...] = ()
    gap: str = ""
    """See gaps.py. Empty for a model's question."""
    id: str = ""
    state: State = State.OPEN


def every(db: Db, space_id: str) -> list[StoryQuestion]:
    """Oldest first."""
    return [
        record_of(StoryQuestion, row, source_ids=tuple((row["source_ids"] or "").split()))
        for row in db.rows(_QUESTIONS.format("space_id = ?"), space_id)
    ]


def waiting(db: Db, space_id: str) -> StoryQuestion | None:
    row = db.row(_QUESTIONS.format("space_id = ? AND state = 'open' AND text != ''"), space_id)
    if row is None:
        return None
    return record_of(StoryQuestion, row, source_ids=tuple((row["source_ids"] or "").split()))


def require_waiting(db: Db, space_id: str) -> StoryQuestion:
    if question := waiting(db, space_id):
        return question
    raise LimeError("no_open_question")


def add(db: Db, space_id: str, question: StoryQuestion) -> None:
    """It takes the place of the one that waits."""
    _pass_waiting(db, space_id)
    question_id = new_id()
    columns = {"story_id": question.story_id, "gap": question.gap, "text": question.text}
    db.insert("questions", id=question_id, space_id=space_id, state=State.OPEN, **columns)
    rows = ((question_id, source_id) for source_id in set(question.source_ids))
    db.run_many("INSERT INTO question_sources VALUES (?, ?)", rows)


def settle(db: Db, space_id: str, question_id: str, state: State) -> None:
    if state is State.OPEN:
        _pass_waiting(db, space_id)
    db.update("questions", {"id": question_id, "space_id": space_id}, state=state)


def follow_fragment(db: Db, was_id: str, story_id: str) -> None:
    """When a story's last fragment moves, what was asked and refused about it goes along."""
    db.run("UPDATE questions SET story_id = ? WHERE story_id = ?", story_id, was_id)


def closed_fragments(db: Db) -> frozenset[str]:
    """The ids of the fragments in the stories that a refusal has closed."""
    sql = "SELECT source_id FROM questions JOIN fragments USING (story_id) WHERE state = ?"
    return frozenset(db.column(sql, State.DECLINED))


def _pass_waiting(db: Db, space_id: str) -> None:
    db.update("questions", {"space_id": space_id, "state": State.OPEN}, state=State.PASSED)
