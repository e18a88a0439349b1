"""The cards that say how the companion is, in words. A developer also sees the figures."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from lime_desktop.app.companion.reactions import CompanionOverview
from lime_desktop.companion.persona import Persona, anchor_of
from lime_desktop.companion.soul import Soul
from lime_desktop.companion.state import Effect
from lime_desktop.ui.companion import names
from lime_desktop.ui.companion.plots import MoodPlot, levels
from lime_desktop.ui.text.translation import day, dotted, in_a_row, listed, tr
from lime_desktop.ui.widgets.basics import Button, column, label, row, wide_row
from lime_desktop.ui.widgets.sheets import card

_NOTICEABLE = 0.02


def cards(
    overview: CompanionOverview, soul: Soul, roll_back: Callable[[int], object]
) -> Iterator[QWidget]:
    state = overview.companion.state
    caveat = tr(
        "It has no real feelings. How your writing goes changes what it says, "
        "and never your drafts."
    )
    effects = (names.effects()[effect] for effect in Effect if effect in overview.gauges.effects)
    yield label(caveat, "quiet")
    yield card(label(tr("Mood"), "title"), label(in_a_row([names.mood(state.mood), *effects])))
    yield card(
        label(dotted(tr("Between you"), names.stages()[state.stage]), "title"),
        label(tr("It grows closer as you write and keep drafts.")),
    )
    yield _persona(overview, anchor_of(soul), roll_back)
    if overview.moments:
        lines = (dotted(day(one.at), names.causes()[one.occasion]) for one in overview.moments)
        yield card(
            label(tr("What it remembers"), "title"),
            column(*(label(line, "quoted") for line in lines), gap=4),
        )


def figures(overview: CompanionOverview) -> QWidget:
    companion, state = overview.companion, overview.companion.state
    shares = {
        **overview.gauges._asdict(),
        **{name: getattr(state, name) for name in ("trust", "familiarity", "attachment")},
        **overview.personas[0].persona._asdict(),
        **{stat: points / 100 for stat, points in companion.bones.stats.items()},
    }
    rows = levels((names.levels()[name], share) for name, share in shares.items())
    return card(
        label(tr("Developer"), "title"), row(column(MoodPlot(overview.moods), None), rows, gap=20)
    )


def _persona(
    overview: CompanionOverview, anchor: Persona, roll_back: Callable[[int], object]
) -> QWidget:
    history = []
    for version in overview.personas:
        back = Button(tr("Go back to this"), partial(roll_back, version.number), "tiny_link")
        back.setAccessibleName(f"{tr('Go back to this')}: {version.number}")
        back.setEnabled(version.persona.within(anchor) != overview.personas[0].persona)
        drift = listed(_drift(version.persona, anchor))
        line = dotted(day(version.at), names.causes()[version.cause], drift)
        history.append(wide_row(label(line, "quoted"), back))
    return card(
        label(tr("How it has changed"), "title"),
        label(
            tr("It changes a little over time, but stays near the personality you chose."), "small"
        ),
        column(*history, gap=0),
    )


def _drift(persona: Persona, anchor: Persona) -> Iterator[str]:
    words = (
        (tr("cooler"), tr("warmer")),
        (tr("more serious"), tr("more playful")),
        (tr("quieter"), tr("chattier")),
    )
    for (less, more), level, usual in zip(words, persona, anchor, strict=True):
        if abs(level - usual) >= _NOTICEABLE:
            yield more if level > usual else less
