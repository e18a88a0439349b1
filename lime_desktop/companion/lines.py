"""What to say. A line states only the facts that it is given."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from string import Formatter

from lime_desktop import bundled
from lime_desktop.companion.persona import Persona
from lime_desktop.companion.soul import Manner, Soul
from lime_desktop.companion.state import CompanionState, Effect, Stage
from lime_desktop.text.measure import Language

REMEMBERED = 12

_CLEAR_MOOD = 0.12
# A line with one of these is said only when the tag fits. Other tags are preferences.
_CONDITIONS = {"playful", "close", "up", "down"}


@dataclass(frozen=True)
class SpokenLine:
    name: str
    text: str
    manner: Manner | None


def choose(
    subject: str,
    facts: Mapping[str, object],
    soul: Soul,
    persona: Persona,
    state: CompanionState,
    language: Language,
) -> SpokenLine | None:
    """The best-fitting line that was not said recently, or None if there is none."""
    # A separate generator: using Lime's would change the seed of the next draft.
    rng, wanted = Random(f"{state.at} {state.said}"), _suitable_tags(soul, persona, state)
    scored = []
    for number, row in enumerate(bundled.table("companion/lines")[subject]):
        name, tags = f"{subject} {number}", set(row.get("tags", "").split())
        blanks = {blank for _, blank, _, _ in Formatter().parse(row[language]) if blank}
        applies = blanks <= facts.keys() and tags & _CONDITIONS <= wanted.keys()
        if applies and name not in state.said:
            manner = next((Manner(tag) for tag in tags if tag in list(Manner)), None)
            fit = sum(wanted.get(tag, 0) for tag in tags) + rng.random()
            scored.append((fit, SpokenLine(name, row[language].format(**facts), manner)))
    return max(scored, key=lambda pair: pair[0])[1] if scored else None


def _suitable_tags(soul: Soul, persona: Persona, state: CompanionState) -> dict[str, float]:
    """The line tags that suit the companion's current state, with their weights."""
    effects, pleasure = state.gauges.effects, state.mood.pleasure
    is_gentle = Effect.GENTLER in effects or pleasure < -_CLEAR_MOOD
    suits = {
        soul.manner: 2.0,
        soul.tone: 1.0,
        "terse": 4.0 * (Effect.TERSER in effects),
        "gentle": 4.0 if is_gentle else 1.0 * (persona.warmth > 0.7),
        "playful": 1.0 * (persona.playfulness > 0.5 and not is_gentle),
        "bright": 2.0 * (soul.manner is Manner.BRIGHT) + (Effect.BRIGHTER in effects),
        "close": 1.0 * (state.stage >= Stage.CLOSE),
        "up": 3.0 * (pleasure > _CLEAR_MOOD),
        "down": 3.0 * (pleasure < -_CLEAR_MOOD),
    }
    return {tag: weight for tag, weight in suits.items() if weight}
