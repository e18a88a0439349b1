"""What recall is asked, and what it answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time

from lime_desktop.core.vocabulary import Lens, Nature
from lime_desktop.memory.store.cell_traits import LENSES, NATURES, Traits
from lime_desktop.memory.store.facts import Fact
from lime_desktop.memory.store.sources import Source
from lime_desktop.memory.upkeep.sentiment import Feeling
from lime_desktop.text.dates import Period


@dataclass(frozen=True)
class Filter:
    natures: frozenset[Nature] = frozenset(Nature) - {Nature.RULE, Nature.IDENTITY}
    lens: Lens | None = None
    since: date | None = None
    until: date | None = None
    """A memory is within two dates if it was written then, or speaks of then."""
    as_of: datetime | None = None
    """Only what was so by then, as it stood then."""
    switched_off: bool = False
    """Whether those are found too. Otherwise they do not even lend a neighbour their score."""


EVERYTHING = Filter()


@dataclass(frozen=True)
class Query:
    space_id: str
    text: str
    today: date
    terms: tuple[str, ...]
    speakers: tuple[str, ...]
    """Those of the terms that name a speaker in the space."""
    periods: tuple[Period, ...]
    gist: str
    """What to embed: the text without those names and dates, which other channels see to."""
    vector: bytes | None = None
    among: Filter = EVERYTHING
    depth: int = 100
    """How many cells each channel puts forward."""
    primed: frozenset[int] = frozenset()
    """The working set: cells that this draft has already used."""
    exact: bool = False
    """Take no short cuts, however large the vault."""
    names: frozenset[str] = frozenset()
    """Those of the terms that are spelt as names."""
    looks_back: bool = False
    """It asks how things used to be, so what no longer holds is as good an answer."""
    weights: Mapping[str, float] = field(default_factory=dict)
    """For the terms that count for less than their rarity, as many requests have them."""
    is_personal: bool = False
    """It is a short request about the writer, and so needs their notes."""

    @property
    def then(self) -> datetime | None:
        """The moment at which facts are to stand, if that is not now."""
        ends = [period.last for period in self.periods if period.has_year]
        if self.among.as_of or not ends or max(ends) >= self.today:
            return self.among.as_of
        return datetime.combine(max(ends), time.max, UTC)


@dataclass(frozen=True)
class Breakdown:
    """One account of a score, for ranking and for "why"."""

    meaning: float
    identity: float
    graph: float
    time: float
    factor: float
    """For who says it, how they say it, and whether it still holds."""
    cosine: float | None
    """None until the cell and the query both have a vector."""
    coverage: float
    """The share of the query's terms that it holds, each by its rarity."""
    strength: float
    """Unlike the score, this does not depend on what else was found."""
    subject: float | None = None
    """Its strength by what its whole piece is about. None unless the query is long."""

    @property
    def score(self) -> float:
        return (self.meaning + self.identity + self.graph + self.time) * self.factor


UNSCORED = Breakdown(0, 0, 0, 0, 1, None, 0, 0)


@dataclass(frozen=True)
class Hit:
    cell: int
    source: Source
    start: int
    passage: str
    traits: Traits
    why: Breakdown
    facts: tuple[Fact, ...] = ()
    outdated: tuple[tuple[Fact, Fact], ...] = ()
    """Each of its facts that no longer holds, with what replaced it."""
    is_stale: bool = False
    """One of those is what the query asks about."""

    @property
    def score(self) -> float:
        return self.why.score

    @property
    def nature(self) -> Nature:
        return NATURES[self.traits.nature]

    @property
    def lens(self) -> Lens:
        return LENSES[self.traits.lens]

    @property
    def feeling(self) -> Feeling:
        return Feeling(self.traits.valence / 100, self.traits.arousal / 100)
