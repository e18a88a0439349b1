"""How surprising each waiting insight is, beside what the writer has confirmed."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime

from lime_desktop.claims.communities import Similarity, communities
from lime_desktop.claims.comparison import first_opposed
from lime_desktop.claims.themes import centrality
from lime_desktop.claims.values import Insight, Surprise

_DISTANT_DAYS, _A_YEAR = 30, 365
_LINKED = 0.25
_CENTRAL_AMONG = 4


def surprises(
    waiting: Sequence[Insight],
    confirmed: Sequence[Insight],
    identity: Sequence[str],
    vectors: Mapping[str, bytes],
) -> dict[str, Surprise]:
    """Returns a surprise for each waiting id. Doubt is 0: it follows from the confidence."""
    both = [*confirmed, *waiting]
    similarity = Similarity([one.text for one in both], [vectors.get(one.id) for one in both])
    known, new = range(len(confirmed)), range(len(confirmed), len(both))
    among_confirmed = similarity.graph(known, known)
    towards_confirmed = similarity.graph(new, known)
    theme_of, central = communities(among_confirmed), centrality(among_confirmed)
    most_central = central.max(initial=0) if len(confirmed) >= _CENTRAL_AMONG else 0
    found = {}
    for place, insight in enumerate(waiting):
        near = zip(towards_confirmed.nearest[place], towards_confirmed.weights[place], strict=True)
        linked = {int(other): float(weight) for other, weight in near if weight >= _LINKED}
        terms = similarity.terms[len(confirmed) + place]
        unseen = sum(similarity.holders[term].min() >= len(confirmed) for term in terms)
        rare = unseen / (len(terms) or 1)
        hub = max((central[other] for other in linked), default=0)
        dates = [quotation.source.at for quotation in insight.quotations]
        dates += [confirmed[other].at for other in linked]
        found[insight.id] = Surprise(
            themes=_theme_surprise([(theme_of[other], weight) for other, weight in linked.items()]),
            time=_time_surprise(dates),
            identity=float(first_opposed(insight.text, identity) is not None),
            rarity=round(float(rare * hub / most_central), 2) if most_central else 0,
        )
    return found


def _theme_surprise(links: list[tuple[int, float]]) -> float:
    """Returns 1 when the insight is as near to a second theme as to its own."""
    nearness = Counter[int]()
    for theme, weight in links:
        nearness[theme] = max(nearness[theme], round(100 * weight))
    match nearness.most_common(2):
        case [(_, first), (_, second)]:
            return round(second / first, 2)
    return 0


def _time_surprise(dates: list[datetime]) -> float:
    """Returns 0.5 for dates just over 30 days apart, rising to 1 at a year."""
    days = (max(dates) - min(dates)).days
    return round(0.5 + 0.5 * min(days / _A_YEAR, 1), 2) if days > _DISTANT_DAYS else 0
