"""Asks a model for rules that code cannot see in the writer's edits. Each must cite them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice

from pydantic import BaseModel, Field

from lime_desktop.brief.personality_boundary import as_data
from lime_desktop.inference.cloud.ledger import Purpose, SentText
from lime_desktop.inference.request import Request
from lime_desktop.inference.routing import Model
from lime_desktop.promptlets import catalogue
from lime_desktop.promptlets.questions import (
    ModelStep,
    Question,
    parse_json,
    prompt,
)
from lime_desktop.taste.edit_alignment import Edit
from lime_desktop.taste.proposed_rules import Evidence, ProposalKind, ProposedRule
from lime_desktop.text.measure import count_words
from lime_desktop.text.terms import query_terms

_MAX_TOKENS, _LIKELY_TOKENS = 700, 200
_EXAMPLES_A_DRAFT = 3
_MOST_EXAMPLES = 18
_LEAST_QUOTED_WORDS = 2


class _Citation(BaseModel):
    edit: int
    quote: str


class _Rule(BaseModel, str_strip_whitespace=True):
    rule: str = Field(min_length=4, max_length=200)
    cites: list[_Citation]


class _Answer(BaseModel):
    rules: list[_Rule]


@dataclass(frozen=True)
class ShownEdit:
    edit: Edit
    evidence: Evidence
    source_ids: tuple[str, ...]
    """The items that its draft was written from."""


def examples(
    edits: Sequence[Edit], may_show: Callable[[Evidence], bool]
) -> list[tuple[Edit, Evidence]]:
    """The sentences that were reworked the most, a few from each draft."""
    found = []
    for edit in edits:
        own = [c for c in edit.changes if c.words > 1 and edit.by_model.holds(c.was)]
        largest = sorted(own, key=lambda change: -change.words)
        pairs = dict.fromkeys(edit.example(change.was) for change in largest[:8])
        shown = filter(may_show, (Evidence(*pair, edit.pair.draft_id) for pair in pairs))
        if not edit.pair.corrects_facts:
            found += [(edit, evidence) for evidence in islice(shown, _EXAMPLES_A_DRAFT)]
    return found[:_MOST_EXAMPLES]


def _question(shown: Sequence[ShownEdit], _: Model) -> Question:
    language = shown[0].edit.before.language
    words = prompt("subtler_rules", language)
    sent_texts = [SentText("user", words["task"])]
    for number, one in enumerate(shown, start=1):
        before, after = as_data(one.evidence.before), as_data(one.evidence.after)
        text = words["edit"].format(number=number, before=before, after=after)
        sent_texts.append(SentText("user", text, one.source_ids, one.evidence.draft_id))
    request = Request((), _MAX_TOKENS, schema=_Answer.model_json_schema())
    return Question(language, sent_texts, request, _LIKELY_TOKENS)


def _read(answer: str, shown: Sequence[ShownEdit]) -> list[ProposedRule]:
    """The rules that quote, word for word, what was changed in at least two drafts."""
    parsed, found = parse_json(_Answer, answer), []
    for rule in parsed.rules[:3] if parsed else ():
        cited = {
            shown[c.edit - 1].evidence.draft_id: shown[c.edit - 1]
            for c in rule.cites
            if 1 <= c.edit <= len(shown) and _is_changed(c.quote, shown[c.edit - 1].evidence)
        }
        if len(cited) >= 2:
            kinds = {one.edit.pair.kind for one in cited.values()}
            subject, text = " ".join(sorted(query_terms(rule.rule))), " ".join(rule.rule.split())
            evidence = tuple(one.evidence for one in cited.values())
            kind = kinds.pop() if len(kinds) == 1 else None
            found.append(ProposedRule(ProposalKind.WORDED, subject, text, kind, evidence))
    return found


def _is_changed(quote: str, evidence: Evidence) -> bool:
    quote = quote.strip()
    return count_words(quote) >= _LEAST_QUOTED_WORDS and (quote in evidence.before) != (
        quote in evidence.after
    )


SUBTLER_RULES = ModelStep(catalogue.TASTE_SIGNALS, _question, _read, purpose=Purpose.EDITS)
