"""Looking inside the lattice and its drafts, for the developer panel and its commands."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from lime_desktop.app.lime import Lime, vault_read
from lime_desktop.claims import store as insight_store
from lime_desktop.memory.search import graph, tuning
from lime_desktop.memory.search.graph import Neighbour
from lime_desktop.memory.search.queries import EVERYTHING, Hit
from lime_desktop.memory.search.tuning import Tuning
from lime_desktop.memory.store import cells, facts
from lime_desktop.memory.store.facts import FactVersion
from lime_desktop.memory.store.sources import Form
from lime_desktop.memory.store.statements import Edge
from lime_desktop.memory.upkeep import retention, upkeep_logs
from lime_desktop.memory.upkeep.upkeep_logs import Consolidation, Forgetting
from lime_desktop.vault.atomic_files import write_whole
from lime_desktop.vault.database import Db

if TYPE_CHECKING:
    from lime_desktop.memory.upkeep.lattice_stats import LatticeStats

_LISTED = 30
_NODES = 24
_PAGE = 200


@dataclass(frozen=True)
class Upkeep:
    runs: list[Consolidation]
    superseded: list[FactVersion]
    forgettings: list[Forgetting]


@dataclass(frozen=True)
class Neighbourhood:
    hops: dict[Hit, int]
    """How far each cell is from the one that was asked about."""
    ties: list[Neighbour]


settings = vault_read(tuning.current)


def census(lime: Lime, space_id: str) -> "LatticeStats":
    from lime_desktop.memory.upkeep.lattice_stats import measure  # numpy is slow to import.

    with lime.vault.read() as db:
        return measure(db, lime.lattice, space_id, lime.clock().date())


def upkeep(lime: Lime, space_id: str) -> Upkeep:
    with lime.vault.read() as db:
        return Upkeep(
            upkeep_logs.consolidations(db, 5),
            facts.superseded(db, space_id, _LISTED),
            upkeep_logs.forgettings(db, space_id, _LISTED),
        )


def neighbourhood(lime: Lime, space_id: str, cell: int) -> Neighbourhood:
    """Two hops."""
    hops, ties = {cell: 0}, list[Neighbour]()
    with lime.vault.read() as db:
        for hop in (1, 2):
            frontier = [near for near, distance in hops.items() if distance == hop - 1]
            for tie in _edges(lime, db, lime.lattice.fetch(db, space_id, frontier, EVERYTHING)):
                if len(hops) < _NODES:
                    hops = {tie.one: hop, tie.other: hop} | hops
                ties.append(tie)
        hits = lime.lattice.fetch(db, space_id, list(hops), EVERYTHING)
    held = {hit.cell for hit in hits}
    return Neighbourhood(
        {hit: hops[hit.cell] for hit in hits},
        [tie for tie in dict.fromkeys(ties) if {tie.one, tie.other} <= held],
    )


def tune(lime: Lime, symptom: str | None) -> Tuning:
    """Apply a symptom's remedy. None puts every setting back."""
    with lime.vault.write() as db:
        if symptom is None:
            tuning.reset(db)
        else:
            tuning.apply(db, symptom)
        return tuning.current(db)


def export(lime: Lime, space_id: str, path: Path) -> int:
    """A line of JSON for each cell, not encrypted. Returns how many."""
    with lime.vault.read() as db:
        lines = [
            json.dumps(cell, ensure_ascii=False, default=_plain)
            for cell in _cells(lime, db, space_id)
        ]
    write_whole(path, "".join(f"{line}\n" for line in lines))
    return len(lines)


def _edges(lime: Lime, db: Db, hits: list[Hit]) -> Iterator[Neighbour]:
    yield from graph.edges_at(db, lime.lattice, [hit.cell for hit in hits], lime.clock().date())
    for hit in (hit for hit in hits if hit.source.form is Form.INSIGHT):
        for item in insight_store.get(db, hit.source.id).sources[1:]:
            first = cells.of_source(db, item.id)[:1]
            yield from (Neighbour(cell, hit.cell, Edge.EVIDENCE) for cell in first)


def _cells(lime: Lime, db: Db, space_id: str) -> Iterator[dict[str, object]]:
    last, today, stability = 0, lime.clock().date(), tuning.current(db).stability
    while step := cells.after(db, last, _PAGE):
        last = step[-1][0]
        hits = lime.lattice.fetch(db, space_id, [cell for cell, _ in step], EVERYTHING)
        ties = list(dict.fromkeys(_edges(lime, db, hits)))
        for hit in hits:
            ended = {fact: after.statement.since for fact, after in hit.outdated}
            said = [asdict(f.statement) | {"until": None, "ended": ended.get(f)} for f in hit.facts]
            yield (
                {"cell": hit.cell, "id": hit.source.id, "at": hit.source.at, "text": hit.passage}
                | {"kind": hit.nature, "lens": hit.lens, "layer": retention.layer_of(hit)}
                | {"tier": retention.tier_of(db, hit, today, stability), **asdict(hit.feeling)}
                | {"statements": said}
                | {"edges": [asdict(tie) for tie in ties if tie.one == hit.cell]}
            )


def _plain(value: object) -> object:
    return sorted(value) if isinstance(value, frozenset) else str(value)
