"""What the writer calls the parts of the companion."""

from lime_desktop import bundled
from lime_desktop.companion.appearance import Bones, Rarity
from lime_desktop.companion.events import Mood, Occasion
from lime_desktop.companion.soul import Manner, Tone
from lime_desktop.companion.state import Effect, Stage
from lime_desktop.companion.when_to_speak import Silence
from lime_desktop.ui.text.translation import dotted, language, tr

_EVEN_MOOD = 0.04


def creature(bones: Bones) -> str:
    species = bundled.table("companion/species")[bones.species]["name"][language()]
    rarities = (tr("common"), tr("uncommon"), tr("rare"), tr("epic"), tr("legendary"))
    return dotted(species.capitalize(), rarities[list(Rarity).index(bones.rarity)])


def manners() -> dict[Manner, str]:
    return dict(zip(Manner, (tr("Warm"), tr("Dry"), tr("Bright"), tr("Plain")), strict=True))


def tones() -> dict[Tone, str]:
    return dict(zip(Tone, (tr("A friend"), tr("A colleague"), tr("A reader")), strict=True))


def stages() -> dict[Stage, str]:
    return dict(
        zip(
            Stage,
            (tr("Just met"), tr("Familiar"), tr("Close to you"), tr("An old friend")),
            strict=True,
        )
    )


def levels() -> dict[str, str]:
    return {
        "patience": tr("Patience"),
        "curiosity": tr("Curiosity"),
        "wit": tr("Wit"),
        "calm": tr("Calm"),
        "pluck": tr("Pluck"),
        "load": tr("Load"),
        "uncertainty": tr("Uncertainty"),
        "strain": tr("Strain"),
        "conflict": tr("Conflict"),
        "progress": tr("Headway"),
        "budget": tr("Budget"),
        "trust": tr("Trust"),
        "familiarity": tr("Familiarity"),
        "attachment": tr("Attachment"),
        "warmth": tr("Warmth"),
        "playfulness": tr("Playfulness"),
        "talkativeness": tr("Talkativeness"),
    }


def nature(bones: Bones) -> str:
    ranked = [levels()[stat].lower() for stat in sorted(bones.stats, key=bones.stats.__getitem__)]
    return tr("Born with plenty of {most}, and not much {least}.", most=ranked[-1], least=ranked[0])


def mood(mood: Mood) -> str:
    if abs(mood.pleasure) < _EVEN_MOOD:
        return tr("It is its usual self.")
    if mood.pleasure > 0:
        return tr("It is lively.") if mood.arousal > 0 else tr("It is content.")
    return tr("It is a little tense.") if mood.arousal > 0 else tr("It is a little low.")


def effects() -> dict[Effect, str]:
    return {
        Effect.TERSER: tr("It is saying less than usual."),
        Effect.GENTLER: tr("It is being gentle, since some drafts went badly."),
        Effect.BRIGHTER: tr("It is cheerful, since the writing is going well."),
        Effect.SILENT: tr("It is keeping out of your way for now."),
    }


def causes() -> dict[str, str]:
    return {
        Occasion.KEPT: tr("You kept a draft"),
        Occasion.MILESTONE: tr("A milestone"),
        Occasion.FAILED: tr("A draft failed"),
        Occasion.DRAFTED: tr("A failed draft came right"),
        Occasion.REJECTED: tr("A draft was not like you"),
        "hatched": tr("It hatched"),
        "edited_soul": tr("You edited its personality"),
        "rolled_back": tr("You went back to an earlier version"),
    }


def silences() -> dict[Silence, str]:
    return {
        Silence.MUTED: tr("It was muted"),
        Silence.SERIOUS: tr("You were not in your personal space"),
        Silence.QUIET_HOURS: tr("It was within the quiet hours"),
        Silence.DAILY_LIMIT: tr("It had reached the daily limit"),
        Silence.TOO_SOON: tr("It had only just spoken"),
        Silence.AT_WORK: tr("You were at work on a draft"),
        Silence.GAUGES: tr("It was keeping out of your way"),
        Silence.NO_REASON: tr("It had nothing to bring up"),
    }
