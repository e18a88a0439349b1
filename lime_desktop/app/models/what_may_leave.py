"""Decides whether a piece of text may be given to a model or a tool, by what it derives from.

Briefs, helper calls, examples from edits and MCP answers all ask here, and nowhere else.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import cache, cached_property, partial

from lime_desktop.app.lime import Lime
from lime_desktop.brief.values import FOR_THEIR_FACTS, QUOTED, Role
from lime_desktop.core.errors import LimeError
from lime_desktop.drafts import lineage
from lime_desktop.drafts import store as draft_store
from lime_desktop.drafts.lineage import DraftState, ShownLine
from lime_desktop.drafts.store import Draft
from lime_desktop.inference.cloud.ledger import SentText
from lime_desktop.memory.store import sources, spaces
from lime_desktop.memory.store.sources import Form, Source
from lime_desktop.memory.store.spaces import PERSONAL
from lime_desktop.stories import store as story_store
from lime_desktop.text.terms import content_terms
from lime_desktop.vault import meta
from lime_desktop.vault.database import Db

_Traced = dict[DraftState, set[str]]


class Bar(Enum):
    """Why a text may not be given."""

    FORGOTTEN = auto()
    OFF = auto()
    PRIVATE = auto()
    ELSEWHERE = auto()
    REWORDED = auto()


def confinement(
    db: Db, space_id: str | None, about: Iterable[Draft], source_ids: Collection[str]
) -> LimeError | None:
    """Why a whole piece of work must be done on this computer, if it must."""
    if space_id and (space := spaces.get(db, space_id)).local_only:
        return LimeError("space_local_only", name=space.name)
    if confined := sources.confined(db, source_ids):
        return LimeError("item_private", title=confined[0].title)
    if any(draft_store.is_private(db, draft) for draft in about):
        return LimeError("draft_private")
    return None


def stamp(db: Db) -> int:
    """A number that changes when anything is withdrawn. Text cleared under another may not go."""
    return int(meta.get(db, meta.WITHDRAWALS) or 0)


class Clearance:
    """The decision for one space and one destination. It lasts as long as its transaction."""

    def __init__(
        self, lime: Lime, db: Db, space_id: str, leaves: bool, closed: Iterable[str] = ()
    ) -> None:
        """`closed` are the ids of spaces that this destination has not been granted."""
        self._db, self._leaves = db, leaves
        every = spaces.every(db)
        self._space = next(space for space in every if space.id == space_id)
        self._closed = frozenset((*closed, *(space.id for space in every if space.local_only)))
        self._muted = spaces.muted(db, space_id)
        self._profile = cache(partial(lime.profiles.of, db))
        self._source = cache(partial(sources.find, db))
        self._state = cache(partial(lineage.state, db))
        self._shown = cache(partial(lineage.shown_to, db))
        self._terms = cache(lambda text: frozenset(content_terms(text)))
        self._withheld, self._free = cache(self._withheld_terms), cache(self._free_terms)

    def wording(self, source_id: str) -> str:
        """An item's text as it may be given: a fragment goes as the writer last worded it."""
        db = self._db
        return story_store.approved_wording(db, source_id) or sources.text_of(db, source_id)

    def item_bar(self, source: Source | None, role: Role = Role.MATERIAL) -> Bar | None:
        if source is None:
            return Bar.FORGOTTEN
        if source.disabled or source.id in self._muted:
            return Bar.OFF
        if self._leaves and (source.private or source.space_id in self._closed):
            return Bar.PRIVATE
        if role is Role.CONVERSATION:  # A reply can repeat whatever its brief was lent.
            role = Role.RULE if source.form is Form.RULE else Role.SAMPLE
        is_lent = role in (Role.RULE, Role.HABITS) or (
            role is Role.SAMPLE and self._space.personal_samples
        )
        is_here = source.space_id == self._space.id or (source.space_id == PERSONAL and is_lent)
        return None if is_here else Bar.ELSEWHERE

    def text_bar(
        self, text: str, behind: Sequence[Source] = (), role: Role = Role.MATERIAL
    ) -> Bar | None:
        """For a text that quotes these items, or was worked out from them."""
        if bar := _first(self.item_bar(source, role) for source in behind):
            return bar
        if bar := self._repeats(text, {source.space_id for source in behind}):
            return bar
        pieces = [source.id for source in behind if source.form is Form.PIECE]
        jotted = [sources.text_of(self._db, one) for one in pieces if one in self._reworded]
        taken_out = self._missing_from(pieces, "\n".join(jotted))
        return Bar.REWORDED if taken_out and taken_out & self._terms(text) else None

    def edit_bar(self, text: str, draft_id: str) -> Bar | None:
        """For a text from a draft, other than the page that the writer asks to have reworked.

        A model retells the facts that it is given, so nothing goes from a draft whose facts are
        withheld. From a sample, a rule or an example it borrows words, so those are traced.
        """
        return (
            self._draft_bar(draft_id)
            or _first(self.item_bar(self._source(one)) for one in self.facts_behind(draft_id))
            or self._repeats(text, {PERSONAL})
            or self._borrowed(text, draft_id)
        )

    def reply_bar(self, text: str, draft_id: str, source_ids: Iterable[str]) -> Bar | None:
        """For what a model said beside a draft, after it was shown these items."""
        if (draft := self._state(draft_id)) and draft.holds_forgotten:  # It may echo the page.
            return Bar.FORGOTTEN
        return (
            _first(self.item_bar(self._source(one), Role.CONVERSATION) for one in source_ids)
            or self._repeats(text, {PERSONAL})
            or self._borrowed(text, draft_id)
        )

    def facts_behind(self, draft_id: str) -> tuple[str, ...]:
        """The ids of the items that a draft, or its original, was written from."""
        told = (line for line in self._shown(draft_id) if line.role in FOR_THEIR_FACTS)
        ids = {source_id for line in told for source_id in line.source_ids}
        if (draft := self._state(draft_id)) and draft.original_id:
            ids.update(self.facts_behind(draft.original_id))
        return tuple(sorted(ids))

    def require(self, source_ids: Iterable[str]) -> None:
        """Raises if an item that the writer has pointed at cannot be used here at all."""
        for source in (sources.get(self._db, source_id) for source_id in source_ids):
            if source.space_id != self._space.id:
                raise LimeError("item_elsewhere", id=source.id)
            if source.disabled:
                raise LimeError("item_switched_off", title=source.title)

    def require_sent_texts(self, sent_texts: Sequence[SentText]) -> None:
        """The last check of a helper's question, whichever job put it together."""
        self.require(source_id for part in sent_texts for source_id in part.sources)
        for part in (part for part in sent_texts if part.sources or part.draft_id):
            is_repeat = self._leaves and self._repeats(part.text or "", set())
            if is_repeat or (part.draft_id and self._draft_bar(part.draft_id)):
                raise LimeError("repeats_withheld")

    def _draft_bar(self, draft_id: str) -> Bar | None:
        if (draft := self._state(draft_id)) is None or draft.holds_forgotten:
            return Bar.FORGOTTEN
        if draft.original_id and self._draft_bar(draft.original_id) is Bar.FORGOTTEN:
            return Bar.FORGOTTEN
        if draft.binned_at:
            return Bar.OFF
        if draft.private and self._leaves:
            return Bar.PRIVATE
        return None if draft.space_id == self._space.id else Bar.ELSEWHERE

    def _repeats(self, text: str, space_ids: set[str]) -> Bar | None:
        """Whether it says again a sentence of an item that is switched off or private."""
        if any(self._profile(one).suppression.covers(text) for one in {self._space.id, *space_ids}):
            return Bar.OFF
        within = {self._space.id, PERSONAL} if self._leaves else ()
        return Bar.PRIVATE if any(self._profile(i).private.covers(text) for i in within) else None

    def _borrowed(self, text: str, draft_id: str) -> Bar | None:
        """Follows the text's words back, from example to example, to a line that is withheld."""
        waiting = [(draft_id, self._terms(text))]
        followed: _Traced = defaultdict(set)
        while waiting:
            at, terms = waiting.pop()
            if not (terms and (draft := self._state(at))):
                continue
            terms = terms - followed[draft] - self._traced.get(draft, set())
            followed[draft] |= terms
            for line in self._shown(at) if terms else ():
                bar, withheld = self._withheld(line)
                if not terms.isdisjoint(withheld) and (terms & withheld) - self._free(at):
                    return bar
                if line.edited_draft:
                    waiting.append((line.edited_draft, terms & self._terms(line.sent)))
        for draft, harmless in followed.items():
            self._traced.setdefault(draft, set()).update(harmless)
        return None

    def _withheld_terms(self, line: ShownLine) -> tuple[Bar | None, frozenset[str]]:
        """Those of a line in an earlier brief that could not be given now, and why."""
        if line.edited_draft:
            bar = self._draft_bar(line.edited_draft)
        else:
            bar = _first(self.item_bar(self._source(one), line.role) for one in line.source_ids)
        if bar := bar or (self._repeats(line.text, set()) if line.role in QUOTED else None):
            return bar, self._terms(line.sent)
        if line.edited_draft or self._rewritten.isdisjoint(line.source_ids):
            return None, frozenset()
        # An insight's own record keeps the words that were taken out of its fragment.
        is_drawn = line.role is Role.INSIGHT and not self._reworded.isdisjoint(line.source_ids)
        standing = [one for one in line.source_ids if not is_drawn or self._is_piece(one)]
        return Bar.REWORDED, self._missing_from(standing, line.text)

    def _free_terms(self, draft_id: str) -> frozenset[str]:
        """Those that the draft also had from a sample which may still be given."""
        samples = (line for line in self._shown(draft_id) if line.role is Role.SAMPLE)
        free = (
            line.text
            for line in samples
            if not (self._withheld(line)[0] or any(map(self._is_kept_draft, line.source_ids)))
        )
        return frozenset().union(*map(self._terms, free))

    def _missing_from(self, source_ids: Sequence[str], text: str) -> frozenset[str]:
        """The terms of a text that none of these items has in its present wording."""
        present = (self._terms(self.wording(one)) for one in source_ids)
        return self._terms(text).difference(*present) if text else frozenset()

    def _is_piece(self, source_id: str) -> bool:
        return (source := self._source(source_id)) is not None and source.form is Form.PIECE

    def _is_kept_draft(self, source_id: str) -> bool:
        source = self._source(source_id)
        return source is not None and draft_store.at_origin(self._db, source.origin) is not None

    @cached_property
    def _reworded(self) -> frozenset[str]:
        return story_store.reworded_by_writer(self._db)

    @cached_property
    def _rewritten(self) -> frozenset[str]:
        return self._reworded | sources.edited(self._db)

    @cached_property
    def _traced(self) -> _Traced:
        """The terms of each draft that lead back to nothing withheld, until the stamp changes."""
        key = ("traced", self._leaves, self._closed)
        slot: dict[int, _Traced] = self._profile(self._space.id).cached(key, dict)
        if (now := stamp(self._db)) not in slot:
            slot.clear()
        return slot.setdefault(now, {})


def _first(bars: Iterator[Bar | None]) -> Bar | None:
    return next(filter(None, bars), None)
