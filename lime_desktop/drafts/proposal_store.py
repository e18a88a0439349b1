"""Proposals in the vault: those that wait in the Inbox, and what the writer decided."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from lime_desktop.core.ids import new_id
from lime_desktop.core.vocabulary import Kind
from lime_desktop.taste.proposed_rules import (
    BY_A_MODEL,
    FROM_A_GUIDE,
    Evidence,
    ProposalKind,
    ProposedRule,
)
from lime_desktop.vault.database import Db, Row, marks
from lime_desktop.vault.records import record_of

_QUOTED = 4
_WAITING = "SELECT * FROM proposals WHERE space_id = ? AND state = 'waiting'"
# Switching an item off, or binning a draft, must take what was drawn from it out of sight at once.
_EVIDENCE = (
    "SELECT e.* FROM evidence e LEFT JOIN sources s ON s.id = e.source_id "
    "LEFT JOIN drafts d ON d.id = e.draft_id "
    "WHERE e.proposal_id = ? AND d.binned_at IS NULL AND NOT coalesce(s.disabled OR s.archived, 0) "
    f"ORDER BY e.rowid LIMIT {_QUOTED}"
)


class ProposalState(StrEnum):
    WAITING = "waiting"
    ACCEPTED = "accepted"
    DECLINED = "declined"


_OF_ITEMS = (
    ProposalKind.NOTED,
    ProposalKind.TRACKED,
    ProposalKind.WORKS,
    ProposalKind.DEVICES,
    *FROM_A_GUIDE,
)


@dataclass(frozen=True)
class Proposal:
    id: str
    space_id: str
    sort: ProposalKind
    subject: str
    kind: Kind | None
    text: str
    support: int
    """How many drafts or items it came from. Only a few are quoted."""
    evidence: tuple[Evidence, ...]
    state: ProposalState
    rule_id: str | None
    was: str | None
    """For undo: whether accepting it created the rule, or the kind that a widened rule had."""

    @property
    def holds_words(self) -> bool:
        """Whether its text has words from its evidence. "No emoji" has none."""
        return self.sort in (*BY_A_MODEL, *FROM_A_GUIDE, ProposalKind.NOTED) or "“" in self.text


def subject_of(suggestion: ProposedRule) -> str:
    return hashlib.sha256(suggestion.subject.encode()).hexdigest()[:24]


def find(db: Db, proposal_id: str) -> Proposal | None:
    row = db.row("SELECT * FROM proposals WHERE id = ?", proposal_id)
    return _proposal(db, row) if row else None


def waiting(db: Db, space_id: str) -> list[Proposal]:
    sql = f"{_WAITING} ORDER BY rowid"
    found = (_proposal(db, row) for row in db.rows(sql, space_id))
    return [p for p in found if p.evidence]


def decided(db: Db, space_id: str) -> list[tuple[str, Kind | None, ProposalState]]:
    sql = "SELECT subject, kind, state FROM proposals WHERE space_id = ? AND state != 'waiting'"
    return [
        (subject, kind and Kind(kind), ProposalState(state))
        for subject, kind, state in db.rows(sql, space_id)
    ]


def origins(db: Db) -> dict[str, tuple[ProposalKind, int]]:
    """For each rule that came from a proposal, by id: its sort, and its support."""
    sql = "SELECT rule_id, sort, support FROM proposals WHERE state = 'accepted' AND was = 'new'"
    return {rule_id: (ProposalKind(sort), support) for rule_id, sort, support in db.rows(sql)}


def quoted_draft_ids(db: Db, proposal_id: str) -> list[str]:
    sql = "SELECT draft_id FROM evidence WHERE proposal_id = ? AND draft_id NOT NULL"
    return db.column(sql, proposal_id)


def rules_quoting(db: Db, draft_id: str) -> list[str]:
    """The ids of the rules that were made from a draft, and hold its words."""
    rows = db.rows(
        "SELECT * FROM proposals WHERE state = 'accepted' AND was = 'new' "
        "AND id IN (SELECT proposal_id FROM evidence WHERE draft_id = ?)",
        draft_id,
    )
    return [row["rule_id"] for row in rows if _proposal(db, row).holds_words]


def quoting(db: Db, source_id: str) -> list[Proposal]:
    """The proposals, answered or not, whose text has words from an item."""
    rows = db.rows(
        "SELECT DISTINCT p.* FROM evidence JOIN proposals p ON p.id = proposal_id "
        f"WHERE source_id = ? AND sort IN ({marks(_OF_ITEMS)})",
        *(source_id, *_OF_ITEMS),
    )
    return [found for row in rows if (found := _proposal(db, row)).holds_words]


def is_a_style_guide(db: Db, source_id: str) -> bool:
    return any(proposal.sort in FROM_A_GUIDE for proposal in quoting(db, source_id))


def withdraw(db: Db, proposal_id: str) -> None:
    """Erases a proposal's text and evidence, and keeps any answer to it."""
    db.run("DELETE FROM proposals WHERE id = ? AND state = 'waiting'", proposal_id)
    db.run("DELETE FROM evidence WHERE proposal_id = ?", proposal_id)
    db.run("UPDATE proposals SET text = '' WHERE id = ?", proposal_id)


def replace_waiting(
    db: Db, space_id: str, sorts: Sequence[ProposalKind], found: Iterable[ProposedRule]
) -> None:
    """Replaces the waiting proposals. One that is suggested again keeps its id and place."""
    sql = f"{_WAITING} AND sort IN ({marks(sorts)})"
    stale = {(row["subject"], row["kind"]): row["id"] for row in db.rows(sql, space_id, *sorts)}
    for suggestion in found:
        subject = subject_of(suggestion)
        proposal_id = stale.pop((subject, suggestion.kind), None)
        narrower = [key for key in stale if key[0] == subject and not suggestion.kind]
        if narrower and not proposal_id:
            proposal_id = stale.pop(narrower[0])
        _put(db, proposal_id or new_id(), space_id, suggestion)
    db.run_many("DELETE FROM proposals WHERE id = ?", ((stale_id,) for stale_id in stale.values()))


def add_waiting(db: Db, space_id: str, found: Iterable[ProposedRule]) -> None:
    for suggestion in found:
        _put(db, new_id(), space_id, suggestion)


def decide(
    db: Db, proposal_id: str, state: ProposalState, rule_id: str | None, was: str | None = None
) -> None:
    sql = "UPDATE proposals SET state = ?, rule_id = ?, was = ? WHERE id = ?"
    db.run(sql, state, rule_id, was, proposal_id)


def _put(db: Db, proposal_id: str, space_id: str, suggestion: ProposedRule) -> None:
    db.run("DELETE FROM evidence WHERE proposal_id = ?", proposal_id)
    db.run(
        "INSERT INTO proposals VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, 'waiting', ?8, NULL) "
        "ON CONFLICT DO UPDATE SET sort = ?3, kind = ?5, text = ?6, support = ?7, rule_id = ?8",
        *(proposal_id, space_id, suggestion.sort, subject_of(suggestion), suggestion.kind),
        *(suggestion.text, len(suggestion.evidence), suggestion.rule_id),
    )
    db.run_many(
        "INSERT INTO evidence VALUES (?, ?, ?, ?, ?)",
        ((proposal_id, e.draft_id, e.source_id, e.before, e.after) for e in suggestion.evidence),
    )


def _proposal(db: Db, row: Row) -> Proposal:
    return record_of(Proposal, row, evidence=tuple(db.records(Evidence, _EVIDENCE, row["id"])))
