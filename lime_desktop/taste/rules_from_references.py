"""What the references that a writer saves, and the drafts they keep, have in common."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median

from lime_desktop import bundled
from lime_desktop.core.vocabulary import Kind
from lime_desktop.taste import features
from lime_desktop.taste.checks import Check, Length, ShortParagraphs, ShortSentences, With
from lime_desktop.taste.layout import Layout
from lime_desktop.taste.proposed_rules import Evidence, ProposalKind, ProposedRule
from lime_desktop.taste.style_change_detection import PARAGRAPHS, SENTENCES, with_
from lime_desktop.text.passages import Span, opening

_LEAST_PIECES = 3
_MOST = 0.75
_LEAST_SENTENCES = 5
_FEATURES = (
    "opening_question",
    "closing_question",
    "subheadings",
    "lists",
    "emoji",
    "hashtags",
    "bold",
)
_SHORT_SENTENCE = {"en": 15, "zh": 25}


@dataclass(frozen=True)
class ExamplePiece:
    source_id: str
    kind: Kind | None
    layout: Layout


def from_references(references: Sequence[ExamplePiece]) -> Iterator[ProposedRule]:
    for kind, group in _by_kind(references):
        language = group[0].layout.language
        habits: dict[str, Check] = {with_(feature): With(feature) for feature in _FEATURES}
        habits[SENTENCES] = ShortSentences(_SHORT_SENTENCE[language], language)
        habits[PARAGRAPHS] = ShortParagraphs(2)
        for subject, check in habits.items():
            showing = [piece for piece in group if not check.breaches(piece.layout)]
            if len(showing) >= max(_LEAST_PIECES, _MOST * len(group)):
                evidence = tuple(_quoted(piece, _where(check, piece.layout)) for piece in showing)
                text = check.as_rule(language)
                yield ProposedRule(ProposalKind.REFERENCES, subject, text, kind, evidence, check)


def from_kept_drafts(kept: Sequence[ExamplePiece]) -> Iterator[ProposedRule]:
    for kind, group in _by_kind(kept):
        words = median(piece.layout.words for piece in group)
        paragraphs = round(median(len(piece.layout.paragraphs) for piece in group))
        alike = [
            piece
            for piece in group
            if abs(piece.layout.words - words) <= 0.25 * words
            and abs(len(piece.layout.paragraphs) - paragraphs) <= 1
        ]
        if kind and paragraphs > 1 and len(alike) >= max(_LEAST_PIECES, _MOST * len(group)):
            about = int(round(words, -1))
            wording = bundled.table("rules")["other"]["shape"][group[0].layout.language]
            text = wording.format(words=about, paragraphs=paragraphs)
            evidence = tuple(_quoted(piece, piece.layout.body[0]) for piece in alike)
            check = Length(0.9 * about, 1.1 * about)
            yield ProposedRule(ProposalKind.SHAPE, f"shape {kind}", text, kind, evidence, check)


def _by_kind(pieces: Sequence[ExamplePiece]) -> Iterator[tuple[Kind | None, list[ExamplePiece]]]:
    whole = [piece for piece in pieces if len(piece.layout.body) >= _LEAST_SENTENCES]
    for kind, language in dict.fromkeys((piece.kind, piece.layout.language) for piece in whole):
        yield kind, [p for p in whole if (p.kind, p.layout.language) == (kind, language)]


def _where(check: Check, layout: Layout) -> Span:
    found = features.find(check.feature, layout) if isinstance(check, With) else []
    span = (found or layout.body)[0]
    start, end = layout.sentence_at(span[0])
    return min(start, span[0]), max(end, span[1])


def _quoted(piece: ExamplePiece, span: Span) -> Evidence:
    text = opening(piece.layout[span], 80)
    return Evidence(text, text, source_id=piece.source_id)
