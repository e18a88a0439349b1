"""What an MCP client may do with the memory. The answers' fields are a public contract."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import groupby
from math import ceil

from lime_desktop.app.companion import hatching
from lime_desktop.app.drafts.context import quoting, recalled_memories
from lime_desktop.app.drafts.context.scope import BriefScope, quoted
from lime_desktop.app.inbox import offer_cards
from lime_desktop.app.library import searching
from lime_desktop.app.lime import Lime
from lime_desktop.app.tools.client_calls import ClientCall, ToolCall, client_call
from lime_desktop.brief import personality_boundary
from lime_desktop.brief.budget import budget_for
from lime_desktop.brief.privacy_fence import Fence
from lime_desktop.brief.task import wording
from lime_desktop.brief.values import Influence, Role, Tie
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Authorship, DataKind, Mode
from lime_desktop.importers.intake import storable
from lime_desktop.memory.search.queries import EVERYTHING, Hit
from lime_desktop.memory.store import cells, sources
from lime_desktop.memory.store.sources import Form, Source
from lime_desktop.text.measure import language_of
from lime_desktop.text.passages import Span, passage_spans
from lime_desktop.text.sensitive_details import Detail, find_details
from lime_desktop.vault.database import Db

_BUDGET = budget_for(Mode.PREMIUM)
_MEMORY_TOKENS = 160
_PASSAGES_A_PAGE = 40
_GAP = "\n[…]\n"


@dataclass(frozen=True)
class Memory:
    id: str
    text: str
    date: str
    authorship: Authorship
    caption: str
    """Whose words they are, and whether they still hold."""
    held_back: tuple[Detail, ...]


@dataclass(frozen=True)
class RecalledMemory(Memory):
    later: list[Memory]
    """Later notes that are near to it, and may have changed it."""


@dataclass(frozen=True)
class RecallAnswer:
    space: str
    memories: list[RecalledMemory]
    guidance: str
    """Which holds where they disagree."""


@dataclass(frozen=True)
class Expanded(Memory):
    page: int
    pages: int


@dataclass(frozen=True)
class PendingOffer:
    proposal_id: str
    status: str = "waiting"


@dataclass(frozen=True)
class SpaceStats:
    space: str
    spaces: tuple[str, ...]
    pieces: int
    notes: int
    references: int
    rules: int


@dataclass(frozen=True)
class CompanionStatus:
    name: str | None
    personality: str | None
    species: str
    rarity: str
    stage: str
    mood: dict[str, float]
    muted: bool
    off: bool


def recall(lime: Lime, call: ToolCall, text: str, limit: int) -> RecallAnswer:
    """Recalls memories as a draft would. Irrelevant ones are left out, even if none remain."""
    with client_call(lime, call, DataKind.MEMORIES) as client:
        if not (text := storable(text).strip()):
            raise LimeError("empty_query")
        query = searching.query_for_request(lime, client.space.id, text)
        budget = replace(_BUDGET, memories=limit, memory_tokens=limit * _MEMORY_TOKENS)
        with lime.vault.read() as db:
            scope = client.scope(lime, db, language_of(text), budget, query)
            found = recalled_memories.memories(lime, db, scope, (), ())
            # What holds comes before what it replaced, so the cut never leaves an old value alone.
            memories = _in_slots(db, found)[:limit]
        client.log({"space": client.space.name})
        for memory in memories:
            client.log(asdict(memory) | {"later": None}, memory.id)
            for later in memory.later:
                client.log(asdict(later), later.id)
    return RecallAnswer(client.space.name, memories, wording(scope.language)["which_holds"].strip())


def expand(lime: Lime, call: ToolCall, source_id: str, page: int) -> Expanded:
    with client_call(lime, call, DataKind.MEMORIES) as client, lime.vault.read() as db:
        source = _readable_source(lime, db, client, source_id)
        if source.form is not Form.PIECE:
            raise LimeError("no_such_memory")
        scope = client.scope(lime, db, source.language, _BUDGET)
        text = scope.clearance.wording(source.id)
        hits, passages = _page(lime, db, source, text, page)
        out = {hit.cell for hit in hits if quoting.exclusion_reason(db, scope, hit)}
        if len(out) == passages:
            raise LimeError("no_such_memory")
        if page > (pages := ceil(passages / _PASSAGES_A_PAGE)):
            raise LimeError("no_such_page", pages=pages)
        whole = _page_influence(scope, source, text, hits, out)
        answer = Expanded(**asdict(_memory(source, whole)), page=page, pages=pages)
        client.log(asdict(answer), source.id)
    return answer


def propose(lime: Lime, call: ToolCall, text: str) -> PendingOffer:
    with client_call(lime, call) as client:
        answer = PendingOffer(offer_cards.propose(lime, client.space.id, text, call.client).id)
        client.log(asdict(answer))
    return answer


def request_forget(lime: Lime, call: ToolCall, source_id: str, reason: str) -> PendingOffer:
    with client_call(lime, call) as client:
        with lime.vault.read() as db:
            source = _readable_source(lime, db, client, source_id)
        offer = offer_cards.request_forget(lime, client.space.id, source.id, reason, call.client)
        answer = PendingOffer(offer.id)
        client.log(asdict(answer))
    return answer


def stats(lime: Lime, call: ToolCall) -> SpaceStats:
    """Nothing private, switched off or archived is counted."""
    in_use = dict.fromkeys(("private", "disabled", "archived", "is_image"), False)
    with client_call(lime, call) as client, lime.vault.read() as db:
        pieces, notes, references = (
            sources.count(db, client.space.id, Form.PIECE, authorship=whose, **in_use)
            for whose in (Authorship.MINE, Authorship.NOTE, Authorship.REFERENCE)
        )
        rules = sources.count(db, client.space.id, Form.RULE, **in_use)
        answer = SpaceStats(client.space.name, client.names, pieces, notes, references, rules)
        client.log(asdict(answer))
    return answer


def companion(lime: Lime, call: ToolCall) -> CompanionStatus:
    with client_call(lime, call) as client:
        now = hatching.companion(lime)
        said = (now.soul.name, now.soul.personality) if now.soul else (None, None)
        name, personality = (t and Fence(client.kinds, language_of(t)).masked(t)[0] for t in said)
        answer = CompanionStatus(
            name,
            personality,
            now.bones.species,
            now.bones.rarity,
            now.state.stage.name.lower(),
            {part: round(level, 2) for part, level in now.state.mood._asdict().items()},
            now.switches.muted,
            now.switches.off,
        )
        client.log(asdict(answer))
    return answer


def _readable_source(lime: Lime, db: Db, client: ClientCall, source_id: str) -> Source:
    """Raises one error for every cause, so that a client cannot learn which ids exist."""
    source = sources.find(db, storable(source_id))
    if (
        source is None
        or client.clearance(lime, db).item_bar(source)
        or source.archived
        or source.is_image
        or not personality_boundary.may_be_recalled(source.authorship)
    ):
        raise LimeError("no_such_memory")
    return source


def _page(lime: Lime, db: Db, source: Source, text: str, page: int) -> tuple[list[Hit], int]:
    """The passages of one page of an item in this wording, and how many the item has in all."""
    every = sorted(cells.of_source(db, source.id))
    wanted = slice((page - 1) * _PASSAGES_A_PAGE, page * _PASSAGES_A_PAGE)
    if text == sources.text_of(db, source.id):
        return lime.lattice.fetch(db, source.space_id, every[wanted], EVERYTHING), len(every)
    # The lattice holds what was jotted, and any of its facts may be in any reworded passage.
    jotted = lime.lattice.fetch(db, source.space_id, every, EVERYTHING)
    facts = tuple(fact for hit in jotted for fact in hit.facts)
    outdated = tuple(pair for hit in jotted for pair in hit.outdated)
    worded = [
        replace(hit, cell=n, start=start, passage=text[start:end], facts=facts, outdated=outdated)
        for hit in jotted[:1]
        for n, (start, end) in enumerate(passage_spans(text, _MEMORY_TOKENS))
    ]
    return worded[wanted], len(worded)


def _in_slots(db: Db, found: Sequence[Influence]) -> list[RecalledMemory]:
    slots: list[RecalledMemory] = []
    for one in (one for one in found if one.verdict.is_sent):
        memory = _memory(sources.get(db, one.sources[0]), one)
        if one.grounds and one.grounds.tie == Tie.NEAR:
            slots[-1].later.append(memory)
        else:
            slots.append(RecalledMemory(**asdict(memory), later=[]))
    return slots


def _memory(source: Source, said: Influence) -> Memory:
    day = source.at.date().isoformat()
    return Memory(source.id, said.text, day, source.authorship, said.caption, said.held_back)


def _page_influence(
    scope: BriefScope, source: Source, text: str, hits: Sequence[Hit], out: set[int]
) -> Influence:
    """Details are found in the whole text, since one may lie across the end of a passage."""
    assert scope.fence
    found = [] if source.shares_details else find_details(text)
    runs = [scope.fence.excerpt(text, span, found) for span in _runs(hits, out)]
    is_outdated = any(
        hit.cell not in out and not scope.clearance.item_bar(after.source)
        for hit in hits
        for _, after in hit.outdated
    )
    whole = scope.screen(quoted(Role.MATERIAL, source, "", scope.language), source)
    if is_outdated:
        whole = replace(whole, caption=whole.caption + wording(scope.language)["outdated"])
    held_back = (*whole.held_back, *(detail for _, details in runs for detail in details))
    shown = _GAP.join(words for words, _ in runs)
    return replace(whole, text=shown, held_back=tuple(dict.fromkeys(held_back)))


def _runs(hits: Sequence[Hit], out: set[int]) -> Iterator[Span]:
    for is_out, group in groupby(hits, key=lambda hit: hit.cell in out):
        run = list(group)
        if not is_out:
            yield run[0].start, run[-1].start + len(run[-1].passage)
