"""The cards for speaking first: the writer's limits, and what came of them."""

from collections.abc import Callable, Iterator

from PySide6.QtWidgets import QWidget

from lime_desktop.app.companion.reactions import CompanionOverview
from lime_desktop.companion.when_to_speak import GAPS
from lime_desktop.ui.companion import names
from lime_desktop.ui.text.translation import day, dotted, tr
from lime_desktop.ui.widgets.basics import column, label
from lime_desktop.ui.widgets.choosers import Choice, Segments
from lime_desktop.ui.widgets.sheets import card, described, toggle_row

_LIMITS = (1, 2, 3, 5)


def limits(overview: CompanionOverview, switch: Callable[..., object]) -> QWidget:
    now, hours = overview.companion.switches, {hour: f"{hour:02}:00" for hour in range(24)}
    gaps = dict(zip(GAPS, (tr("45 minutes"), tr("2 hours"), tr("6 hours")), strict=True))
    title = tr("Let it start a conversation")
    when = tr("Only with a reason, never while you are working, and never about anything private.")
    return card(
        toggle_row(title, when, now.speaks_first, lambda on: switch(speaks_first=on)),
        described(
            tr("Shortest time between remarks"),
            "",
            Segments(gaps, now.gap, lambda gap: switch(gap=gap)),
        ),
        described(
            tr("Most remarks in a day"),
            "",
            Segments(
                {n: str(n) for n in _LIMITS}, now.daily_limit, lambda n: switch(daily_limit=n)
            ),
        ),
        described(
            tr("Quiet hours"),
            "",
            Choice(tr("From"), hours, now.quiet_from, lambda hour: switch(quiet_from=hour)),
            label("–", wrap=False),
            Choice(tr("Until"), hours, now.quiet_until, lambda hour: switch(quiet_until=hour)),
        ),
    )


def cards(overview: CompanionOverview) -> Iterator[QWidget]:
    limit = overview.companion.switches.daily_limit
    yield label(
        tr(
            "Conversations that it started today: {count} of at most {limit}.",
            count=overview.spoken_today,
            limit=limit,
        ),
        "quiet",
    )
    yield _listed(tr("What it might bring up"), overview.might_say, tr("Nothing at the moment."))
    reasons = [
        dotted(f"{day(at)} {at:%H:%M}", names.silences()[why]) for at, why in overview.silences
    ]
    yield _listed(tr("Why it kept quiet"), reasons, tr("It has had no reason to yet."))


def _listed(title: str, lines: list[str], otherwise: str) -> QWidget:
    rows = [label(line, "quoted") for line in lines] or [label(otherwise, "small")]
    return card(label(title, "title"), column(*rows, gap=4))
