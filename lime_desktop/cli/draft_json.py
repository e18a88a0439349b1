"""The JSON that the commands for drafts share."""

from collections.abc import Iterable
from dataclasses import asdict

from lime_desktop.app.drafts.draft_check import Doubt, Review
from lime_desktop.app.drafts.preparation import Prepared
from lime_desktop.core.errors import LimeError
from lime_desktop.drafts.store import Draft
from lime_desktop.drafts.suggestions import Suggestion


def draft_json(draft: Draft) -> dict[str, object]:
    return {
        "id": draft.id,
        "title": draft.title,
        "kind": draft.kind,
        "original": draft.original_id,
        "renamed": bool(draft.name),
        "pinned": draft.pinned,
        "status": draft.status,
        "archived": draft.archived,
        "binned_at": draft.binned_at and draft.binned_at.isoformat(),
    }


def changes_json(changes: Iterable[Suggestion]) -> list[dict[str, object]]:
    return [
        {"id": one.id, "before": one.before, "after": one.after}
        | {"start": one.start, "why": one.why or None}
        for one in changes
    ]


def review_json(review: Review) -> dict[str, object]:
    marks = [
        {
            "kind": mark.doubt,
            "span": mark.span,
            "rule": mark.about if mark.doubt is Doubt.RULE else None,
        }
        | {"text": mark.span and review.text[mark.span[0] : mark.span[1]]}
        | {"said": mark.said and mark.said.as_json()}
        for mark in review.marks
    ]
    voice = {"score": round(review.likeness.score, 4), "band": review.likeness.band}
    return {"voice": voice, "marks": marks, "adjustment": review.adjustment or None}


def error_json(error: LimeError) -> dict[str, str]:
    return {"code": error.code, "message": str(error)}


def brief_json(prepared: Prepared, *later: LimeError) -> dict[str, object]:
    brief, route = prepared.brief, prepared.route
    return {
        "provider": route.provider,
        "model": route.model.name if route.model else None,
        "why": route.why,
        "estimate": asdict(prepared.cloud_request.estimate) if prepared.cloud_request else None,
        "follow_ups": {"candidates": prepared.candidates - 1, "repair": prepared.may_repair}
        | {"read": prepared.is_read_afterwards},
        "notices": [error_json(told) for told in (*prepared.notices, *prepared.warnings, *later)],
        "mode": brief.mode,
        "kind": brief.kind,
        "kind_basis": brief.kind_basis,
        "evidence": [
            {"id": i.switch, "role": i.role, "text": i.text}
            | ({"before": i.replaced} if i.replaced else {})
            for i in brief.evidence
        ],
        "influences": [
            {"role": i.role, "text": i.text, "sources": i.sources}
            | {"verdict": i.verdict, "beaten_by": i.beaten_by, "held_back": i.held_back}
            | {"why": i.grounds and asdict(i.grounds)}
            for i in brief.influences
        ],
    }
