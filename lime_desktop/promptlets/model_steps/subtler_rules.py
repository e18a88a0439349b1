"""Asks a model for rules that code cannot see in edits, references and kept drafts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pydantic import BaseModel, Field

from lime_desktop.brief.personality_boundary import as_data
from lime_desktop.core.vocabulary import Kind
from lime_desktop.inference.cloud.ledger import Purpose, SentText
from lime_desktop.inference.cloud.provider_store import CloudModel
from lime_desktop.inference.request import Request
from lime_desktop.inference.routing import Model
from lime_desktop.promptlets import catalogue
from lime_desktop.promptlets.questions import ModelStep, Question, parse_json, prompt
from lime_desktop.taste.proposed_rules import Evidence, ProposalKind, ProposedRule
from lime_desktop.text.measure import language_of
from lime_desktop.text.terms import query_terms
from lime_desktop.text.verbatim import as_written

_MAX_TOKENS, _LIKELY_TOKENS = 2500, 700
_MOST_RULES, _LONGEST_RULE = 10, 400


class _Citation(BaseModel):
    item: int
    quote: str


class _Rule(BaseModel, str_strip_whitespace=True):
    rule: str = Field(min_length=4)
    cites: list[_Citation]


class _Answer(BaseModel):
    rules: list[_Rule]


@dataclass(frozen=True)
class ShownEvidence:
    sort: ProposalKind
    """That of the proposals which it can support."""
    kind: Kind | None
    evidence: Evidence
    source_ids: tuple[str, ...]
    """The item that it is, or those that its draft was written from."""

    @property
    def origin(self) -> str:
        return str(self.evidence.source_id or self.evidence.draft_id)


def _question(shown: Sequence[ShownEvidence], model: Model) -> Question:
    language = language_of(" ".join(one.evidence.before for one in shown[:6]))
    words = prompt("subtler_rules", language)
    sent_texts = [SentText("user", words["task"])]
    for number, one in enumerate(shown, start=1):
        before, after = as_data(one.evidence.before), as_data(one.evidence.after)
        text = words[one.sort].format(number=number, before=before, after=after)
        sent_texts.append(SentText("user", text, one.source_ids, one.evidence.draft_id))
    most = _MAX_TOKENS if isinstance(model, CloudModel) else _LIKELY_TOKENS
    request = Request((), most, schema=_Answer.model_json_schema())
    return Question(language, sent_texts, request, _LIKELY_TOKENS)


def _read(answer: str, shown: Sequence[ShownEvidence]) -> list[ProposedRule]:
    """The rules that quote, word for word, at least two drafts or items of one sort."""
    parsed, found = parse_json(_Answer, answer), []
    for rule in parsed.rules[:_MOST_RULES] if parsed else ():
        real = [one for cite in rule.cites if (one := _cited(cite, shown))]
        cited = {one.origin: one for one in real if one.sort is real[0].sort}
        if len(cited) >= 2 and len(rule.rule) <= _LONGEST_RULE:
            kinds = {one.kind for one in cited.values()}
            subject, text = " ".join(sorted(query_terms(rule.rule))), " ".join(rule.rule.split())
            evidence = tuple(one.evidence for one in cited.values())
            kind = kinds.pop() if len(kinds) == 1 else None
            found.append(ProposedRule(real[0].sort, subject, text, kind, evidence))
    return found


def _cited(cite: _Citation, shown: Sequence[ShownEvidence]) -> ShownEvidence | None:
    if not 1 <= cite.item <= len(shown):
        return None
    one = shown[cite.item - 1]
    before, after = (
        as_written(cite.quote, text) for text in (one.evidence.before, one.evidence.after)
    )
    if one.sort is ProposalKind.WORDED:
        return one if bool(before) != bool(after) else None
    return (
        replace(one, evidence=replace(one.evidence, before=after, after=after)) if after else None
    )


SUBTLER_RULES = ModelStep(catalogue.TASTE_SIGNALS, _question, _read, purpose=Purpose.EDITS)
