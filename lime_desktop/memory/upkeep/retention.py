"""How far a memory has faded. It decides what Lime volunteers, never what search finds."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum

from lime_desktop.core.vocabulary import Nature
from lime_desktop.memory.search.queries import Hit
from lime_desktop.memory.store import sources
from lime_desktop.memory.upkeep.fact_patterns import has_cue
from lime_desktop.vault.database import Db, marks

_STABLE_DAYS = {Nature.EPISODE: 2, Nature.FACT: 7, Nature.INSIGHT: 30}
_GROWTH_PER_USE = 2.5
_MOST_USES = 12
_EMOTIONAL = 3


class Tier(StrEnum):
    HOT = "hot"
    WARM = "warm"
    COLD = "cold"
    ARCHIVED = "archived"


class Layer(StrEnum):
    STATE = "state"
    """It lapses by itself."""
    INSIGHT = "insight"
    CORE = "core"
    """It does not fade."""


@dataclass(frozen=True)
class UseCount:
    """Of a source. Time counts from when it was saved or last used, and not while it is pinned."""

    idle_days: int
    uses: int


def retention(nature: Nature, is_emotional: bool, usage: UseCount, stability: float = 1) -> float:
    if nature not in _STABLE_DAYS:
        return 1
    stable = _STABLE_DAYS[nature] * _GROWTH_PER_USE ** min(usage.uses, _MOST_USES) * stability
    return float((1 + 19 / 81 * usage.idle_days / (stable * _EMOTIONAL**is_emotional)) ** -0.5)


def tier(nature: Nature, is_emotional: bool, usage: UseCount, stability: float) -> Tier:
    kept = retention(nature, is_emotional, usage, stability)
    if kept >= 0.7:
        return Tier.HOT
    if kept >= 0.35 or is_emotional:
        return Tier.WARM
    return Tier.COLD if kept >= 0.15 else Tier.ARCHIVED


def tier_of(db: Db, hit: Hit, today: date, stability: float) -> Tier:
    usage = use_count_of(db, sources.number_of(db, hit.source.id), today)
    return tier(hit.nature, hit.feeling.is_strong, usage, stability)


def use_count_of(db: Db, source: int, today: date) -> UseCount:
    sql = "SELECT added_at, pinned, times, day FROM sources LEFT JOIN uses ON source = number"
    if (row := db.row(f"{sql} WHERE number = ?", source)) is None or row["pinned"]:
        return UseCount(0, 0)
    since = max(datetime.fromisoformat(row["added_at"]).toordinal(), row["day"] or 0)
    return UseCount(max(today.toordinal() - since, 0), row["times"] or 0)


def layer_of(hit: Hit) -> Layer:
    if hit.source.pinned or hit.nature is Nature.RULE:
        return Layer.CORE
    return Layer.STATE if has_cue("passing", hit.passage) else Layer.INSIGHT


def note_use(db: Db, source_ids: Collection[str], today: date) -> None:
    """Once a day at most: ten rewrites of one draft are one use."""
    db.run(
        f"INSERT INTO uses SELECT number, 1, ? FROM sources WHERE id IN ({marks(source_ids)}) "
        "ON CONFLICT DO UPDATE SET times = times + 1, day = excluded.day WHERE day < excluded.day",
        *(today.toordinal(), *source_ids),
    )
