"""Choosing passages that show a writer's voice: typical of them, and on different topics.

Samples on the task's own topic tempt a model to copy their content instead of their manner.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from lime_desktop.core.vocabulary import Kind
from lime_desktop.text.measure import Language, estimate_tokens
from lime_desktop.text.passages import opening, without_headings
from lime_desktop.text.terms import overlap, query_terms
from lime_desktop.voice.habits import Habits, measure, pooled

_LONGEST = 400
_MEASURED = 150


@dataclass(frozen=True)
class Sample:
    source_id: str
    text: str
    language: Language
    kind: Kind | None
    pinned: bool

    @cached_property
    def habits(self) -> Habits:
        return measure(self.text)

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(query_terms(opening(self.text, _MEASURED)))


def stretches(text: str, most: int) -> list[str]:
    """Up to `most` runs of whole paragraphs, spread over a piece, without quotations or code."""
    prose = "".join(text.split("```")[::2])
    runs, run = [], ""
    for line in without_headings(prose[:40_000]).splitlines(keepends=True):
        if not line.lstrip().startswith((">", "|", "![")):
            run += line
        # A line that ends in a letter or a comma was wrapped by an editor, and goes on.
        ends_paragraph = not line.strip() or not (
            line.rstrip()[-1].isalnum() or line.endswith(",\n")
        )
        if ends_paragraph and len(run) > _LONGEST // 2 and estimate_tokens(run) >= _LONGEST * 0.75:
            runs.append(run)
            run = ""
    if run.strip() and (not runs or estimate_tokens(run) > 40):
        runs.append(run)
    step = max(1, len(runs) // most)
    return [opening(run.strip(), _LONGEST) for run in runs[::step][:most]]


def choose(pool: Sequence[Sample], count: int, kind: Kind, topic: str) -> list[Sample]:
    usual = pooled(sample.habits for sample in pool)
    topic_terms = frozenset(query_terms(topic))

    def merit(sample: Sample) -> float:
        on_topic = len(sample.terms & topic_terms) / max(len(topic_terms), 1)
        substance = min(sample.habits.words / 60, 1)
        wanted = 4 * sample.pinned + 1.5 * (sample.kind == kind) + substance
        return wanted - sample.habits.distance(usual) - 1.5 * on_topic

    merits = {sample: merit(sample) for sample in pool}
    chosen: list[Sample] = []
    while merits and len(chosen) < count:
        best = max(merits, key=merits.__getitem__)
        chosen.append(best)
        for sample in list(merits):
            alike = overlap(sample.terms, best.terms)
            merits[sample] -= 4 * alike + 5 * (sample.source_id == best.source_id)
            if sample is best or alike > 0.8:
                del merits[sample]
    return chosen
