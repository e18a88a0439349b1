"""Versions of a draft for other channels. Each is a new draft, linked to its original."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from lime_desktop import bundled
from lime_desktop.app.drafts import drafts
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.lime import Lime
from lime_desktop.brief.task import wording
from lime_desktop.core.errors import LimeError
from lime_desktop.core.ids import new_id
from lime_desktop.core.vocabulary import Kind
from lime_desktop.drafts import store as draft_store
from lime_desktop.drafts.store import Draft
from lime_desktop.publishing import channel_limits, threads
from lime_desktop.text.measure import Language, language_of


def targets(language: Language) -> dict[str, str]:
    """What a version can be made for: a kind of writing, or a channel. Each has its name."""
    return {key: entry["name"][language] for key, entry in _table().items()}


def target_of(draft: Draft) -> str:
    return str(draft.channel if draft.channel in _table() else draft.kind or Kind.POST)


def under_their_originals(
    listed: Sequence[Draft], ages: Mapping[str, int]
) -> Iterator[tuple[Draft, int]]:
    """Each draft with its depth. A family stands where its first member would."""
    by_id, made_from = {one.id: one for one in listed}, defaultdict(list)
    for draft in sorted(listed, key=lambda one: (target_of(one), ages[one.id])):
        made_from[draft.original_id].append(draft)

    def first_of(draft: Draft) -> Draft:
        return first_of(by_id[draft.original_id]) if draft.original_id in by_id else draft

    def family(draft: Draft, depth: int) -> Iterator[tuple[Draft, int]]:
        yield draft, depth
        for version in made_from[draft.id]:
            yield from family(version, depth + 1)

    for first in dict.fromkeys(map(first_of, listed)):
        yield from family(first, 0)


def start(lime: Lime, original: OpenDraft, target: str) -> OpenDraft:
    """An empty linked draft. Its `goal` is the request that writes it."""
    if target not in _table():
        raise LimeError("unknown_version", name=target, names=", ".join(_table()))
    if not original.text.strip():
        raise LimeError("nothing_to_rework")
    original.store()
    entry, source = _table()[target], original.draft
    language = entry.get("language") or language_of(original.text)
    with lime.vault.read() as db:
        private = draft_store.is_private(db, source)
    draft = Draft(
        new_id(),
        source.space_id,
        kind=Kind(entry["kind"]),
        goal=wording(language)["make_version"].format(text=entry[language]),
        private=private,
        audience=source.audience,
        channel=target if target in channel_limits.channels() else None,
        original_id=source.id,
    )
    return OpenDraft(lime, draft, [])


def start_with(lime: Lime, original: OpenDraft, target: str, text: str) -> OpenDraft:
    """For a version that a model has already offered in the conversation."""
    draft = start(lime, original, target if target in _table() else Kind.POST)
    text = threads.split(text) if draft.draft.channel == channel_limits.THREAD else text
    drafts.write_chosen(lime, draft, text)
    return draft


def _table() -> dict[str, dict[str, Any]]:
    return dict(bundled.table("channels")["version"])
