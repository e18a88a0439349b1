"""Stories, their fragments and chapters, and why a fragment went where it did."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from lime_desktop import bundled
from lime_desktop.memory.store.sources import Source
from lime_desktop.stories import dictation_tidying
from lime_desktop.stories.fragment_features import Category
from lime_desktop.text.measure import Language

JUDGED = "judged"
"""Among a story's `own`: a model named its category, so code's guess does not replace that."""
NAMED_FROM = "from:"
"""Among a story's `own`, before the id of each fragment that a model made its title from."""


class Ground(StrEnum):
    # For joining a story.
    SAME_NAMES = "same_names"
    SAME_WORDS = "same_words"
    SAME_SUBJECT = "same_subject"
    SAME_REFLECTION = "same_reflection"
    SAME_RELATIVE = "same_relative"
    FOLLOWS = "follows"
    NO_SWITCH = "no_switch"
    # For beginning one.
    FIRST = "first"
    OTHER_REFLECTION = "other_reflection"
    NEW_TIME = "new_time"
    NEW_NAMES = "new_names"
    NEW_EVENT = "new_event"
    # For either.
    MODEL = "model"
    WRITER = "writer"
    ANSWER = "answer"
    REPEAT = "repeat"
    """The fragment was already in the story."""


@dataclass(frozen=True)
class Reason:
    ground: Ground
    words: tuple[str, ...] = ()
    """Words quoted from the fragment, or a model's explanation."""

    def explain(self, language: Language) -> str:
        reasons = bundled.table("stories")["reasons"]
        bare = None if self.words else reasons.get(f"{self.ground}_bare")
        wording = (bare or reasons[self.ground])[language]
        words = ("、" if language == "zh" else ", ").join(self.words)
        return str(
            wording.format(words=words) if words else wording.partition("{")[0].rstrip(":： ")
        )


class WordedBy(StrEnum):
    """Who made a wording of a fragment."""

    VERBATIM = "verbatim"
    RULES = "rules"
    MODEL = "model"
    WRITER = "writer"


class StoryChange(StrEnum):
    """What made a version of a story."""

    BEGUN = "begun"
    ADDED = "added"
    REMOVED = "removed"
    REWORDED = "reworded"
    REORDERED = "reordered"
    RESTORED = "restored"


@dataclass(frozen=True)
class Fragment:
    source: Source
    verbatim: str
    text: str
    """The current wording, which may be tidied or reworded."""
    worded_by: WordedBy
    reason: Reason
    tidied_from: str | None = None
    """The text that a model tidied, if that differs from `verbatim`."""

    @property
    def approved(self) -> str:
        """The current wording, ignoring a model's tidying."""
        return (
            (self.tidied_from or self.verbatim) if self.worded_by is WordedBy.MODEL else self.text
        )

    @property
    def invented(self) -> list[str]:
        """Names and numbers that automatic tidying added. The writer's edits are not checked."""
        if self.worded_by not in (WordedBy.RULES, WordedBy.MODEL):
            return []
        return dictation_tidying.invented(self.text, self.tidied_from or self.verbatim)


@dataclass(frozen=True)
class Chapter:
    id: str
    title: str
    category: Category | None
    """New stories of this category are filed in this chapter."""


@dataclass(frozen=True)
class Story:
    id: str
    space_id: str
    category: Category
    title: str
    summary: str
    own: frozenset[str]
    """Which of category, title and summary the writer has set. Lime updates the others."""
    updated: datetime
    versions: int
    chapters: tuple[Chapter, ...]
    fragments: tuple[Fragment, ...]

    @property
    def text(self) -> str:
        return "\n\n".join(fragment.text for fragment in self.fragments)

    @property
    def private(self) -> bool:
        return all(fragment.source.private for fragment in self.fragments)

    @property
    def holds_private(self) -> bool:
        return any(fragment.source.private for fragment in self.fragments)

    @property
    def named_from(self) -> frozenset[str]:
        """Empty unless its title is a model's."""
        return frozenset(one[len(NAMED_FROM) :] for one in self.own if one.startswith(NAMED_FROM))

    @property
    def source_ids(self) -> tuple[str, ...]:
        return tuple(fragment.source.id for fragment in self.fragments)


@dataclass(frozen=True)
class StoryVersion:
    number: int
    at: datetime
    change: StoryChange
    text: str
