"""A statement: a fact or a view that a sentence states, as the lattice indexes it."""

import hashlib
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from lime_desktop.memory.search import sparse_codes
from lime_desktop.memory.search.sparse_codes import CodePart
from lime_desktop.text.passages import Span
from lime_desktop.text.terms import index_terms

SURE = 0.9
"""The confidence of a plain wording. Code compares nothing less."""
UNSURE = 0.4


class Relation(StrEnum):
    LIKES = "likes"
    DOES = "does"
    """Or has, or belongs to."""
    HOME = "home"
    EMPLOYER = "employer"
    JOB = "job"
    ATTRIBUTE = "attribute"
    PRICE = "price"
    PREFERS = "prefers"
    """One of several, such as a favourite."""
    HOLDS = "holds"
    """A belief, or what they always or never do."""
    SAYS = "says"
    """A sentence in no plain form, which a model or a ruling has set against another."""

    @property
    def has_one_value(self) -> bool:
        return self not in (Relation.LIKES, Relation.DOES, Relation.HOLDS, Relation.SAYS)

    @property
    def has_topic(self) -> bool:
        return self in (Relation.ATTRIBUTE, Relation.PRICE, Relation.PREFERS)


class Edge(StrEnum):
    """How a later memory stands to an earlier one."""

    PART_OF = "part_of"
    ABOUT = "about"
    BEFORE = "before"
    SAME_AS = "same_as"
    MAY_REPEAT = "may_repeat"
    """A model thinks so, and the writer has not said."""
    SUPERSEDES = "supersedes"
    CONTRADICTS = "contradicts"
    EVIDENCE = "evidence"
    ASSOCIATED = "associated"


@dataclass(frozen=True)
class Statement:
    span: Span
    """Its sentence, in the source."""
    subject: str
    """Empty for the writer."""
    relation: Relation
    topic: frozenset[str]
    """Which attribute, price or choice it gives."""
    value: frozenset[str]
    positive: bool
    changed: bool
    """Whether the writer says that this is a change."""
    confidence: float
    since: datetime
    """When it became true, as far as its words tell."""

    @property
    def is_sure(self) -> bool:
        return self.confidence >= SURE

    @property
    def code(self) -> int:
        roles = {Relation.HOME: CodePart.WHERE, Relation.PRICE: CodePart.HOW_MUCH}
        return sparse_codes.encode(
            {
                CodePart.WHO: [self.subject],
                CodePart.WHAT: [self.relation, *self.topic],
                roles.get(self.relation, CodePart.ABOUT): self.value,
                CodePart.POLARITY: [str(self.positive)],
            }
        )


def sentence_hash(sentence: str) -> bytes:
    """Identifies a sentence without storing its words, and ignores its punctuation."""
    return hashlib.blake2s(" ".join(index_terms(sentence)).encode(), digest_size=8).digest()
