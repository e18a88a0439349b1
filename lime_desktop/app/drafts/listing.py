"""Listing a space's drafts, and searching them by their words."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum

from lime_desktop.app.drafts import channel_versions
from lime_desktop.app.lime import Lime
from lime_desktop.core.errors import LimeError
from lime_desktop.drafts import store as draft_store
from lime_desktop.drafts import version_store
from lime_desktop.drafts.store import Draft, Status
from lime_desktop.text import matching
from lime_desktop.text.passages import one_line
from lime_desktop.vault.database import Db

_LINE, _MARKED_UP_LINE = 160, 1500
_RETITLED_AT_ONCE = 100


class Shelf(StrEnum):
    CURRENT = "current"
    ARCHIVE = "archive"
    BIN = "bin"


@dataclass(frozen=True)
class Wanted:
    shelf: Shelf = Shelf.CURRENT
    status: Status | None = None
    query: str = ""

    def admits(self, draft: Draft) -> bool:
        """A search of the current drafts looks in the archive too."""
        shelf = Shelf.BIN if draft.binned_at else Shelf.ARCHIVE if draft.archived else Shelf.CURRENT
        is_searched = self.shelf is Shelf.CURRENT and shelf is Shelf.ARCHIVE and self.query.strip()
        return bool(shelf is self.shelf or is_searched) and self.status in (None, draft.status)


@dataclass(frozen=True)
class Entry:
    draft: Draft
    depth: int
    """Above 0, it is a linked version and stands under its draft."""
    number: int
    """Its place by age, from 1, among the drafts that would be listed under the same name."""
    line: str
    """In a search, the line that matches best."""


def latest_first(lime: Lime, space_id: str, wanted: Wanted) -> dict[Draft, str]:
    """Each draft with the line that matches best, if there is a query."""
    _correct_titles(lime)
    with lime.vault.read() as db:
        return _matching(db, draft_store.recent(db, space_id, -1), wanted)


def arranged(lime: Lime, space_id: str, wanted: Wanted) -> list[Entry]:
    """Pinned first, then latest first, with linked versions under their drafts."""
    _correct_titles(lime)
    with lime.vault.read() as db:
        every = draft_store.recent(db, space_id, -1)
        ages = {one: place for place, one in enumerate(draft_store.ids_by_age(db, space_id))}
        lines = _matching(db, every, wanted)
    # Numbers are given before any filter, so that a draft has the same one in every list.
    peers = sorted(every, key=lambda one: ages[one.id])
    by_title = _numbered(peers, lambda one: (bool(one.original_id), one.title.casefold()))
    by_channel = _numbered(
        peers, lambda one: (one.original_id, one.name or channel_versions.target_of(one))
    )
    pinned_first = sorted(lines, key=lambda one: not one.pinned)
    return [
        Entry(draft, depth, (by_channel if depth else by_title)[draft.id], lines[draft])
        for draft, depth in channel_versions.under_their_originals(pinned_first, ages)
    ]


def _matching(db: Db, among: Iterable[Draft], wanted: Wanted) -> dict[Draft, str]:
    words, found = matching.folded(wanted.query).split(), dict[Draft, str]()
    for draft in filter(wanted.admits, among):
        text = f"{version_store.text_of(db, draft.id)}\n{draft.notes}" if words else ""
        whole = matching.folded(f"{draft.title}\n{text}")
        if all(word in whole for word in words):
            found[draft] = _excerpt(text, words) if words else ""
    return found


def _excerpt(text: str, words: list[str]) -> str:
    line = matching.best_line(text, words)
    if len(line) > _MARKED_UP_LINE:
        line = matching.from_the_match(line, words)[:_MARKED_UP_LINE]
    return matching.from_the_match(one_line(line), words)[:_LINE]


def _numbered(oldest_first: Sequence[Draft], name: Callable[[Draft], Hashable]) -> dict[str, int]:
    seen, numbers = Counter[Hashable](), {}
    for draft in oldest_first:
        seen[key := (name(draft), bool(draft.binned_at))] += 1
        numbers[draft.id] = seen[key]
    return numbers


def _correct_titles(lime: Lime) -> None:
    """Once for each draft, since an upgrade or an import brings titles made by earlier rules."""
    with lime.vault.read() as db:
        unchecked = draft_store.with_unchecked_titles(db)
    with suppress(LimeError):  # A vault that cannot be written can still be listed.
        for start in range(0, len(unchecked), _RETITLED_AT_ONCE):
            with lime.vault.write() as db:
                for listed in unchecked[start : start + _RETITLED_AT_ONCE]:
                    draft = draft_store.get(db, listed.id)
                    if text := version_store.text_of(db, draft.id):
                        draft_store.update(db, draft.id, title=draft_store.title_for(draft, text))
                draft_store.note_titles_checked(db, draft)
