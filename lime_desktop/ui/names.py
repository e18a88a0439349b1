"""What the writer calls the things in Lime's vocabulary."""

from lime_desktop.core.vocabulary import Action, Authorship, Kind, Mode
from lime_desktop.memory.spaces import Space
from lime_desktop.ui.language import tr


def kinds() -> dict[Kind, str]:
    return {
        Kind.POST: tr("Post"),
        Kind.NEWSLETTER: tr("Newsletter"),
        Kind.ARTICLE: tr("Article"),
        Kind.EMAIL: tr("Email"),
        Kind.STORY: tr("Story"),
        Kind.SCRIPT: tr("Script"),
        Kind.XIAOHONGSHU: tr("Xiaohongshu note"),
        Kind.WECHAT: tr("WeChat article"),
    }


def kinds_or(unset: str) -> dict[Kind | None, str]:
    return dict([(None, unset), *kinds().items()])


def authorships() -> dict[Authorship, str]:
    return {
        Authorship.MINE: tr("My writing"),
        Authorship.REFERENCE: tr("Someone else’s"),
        Authorship.NOTE: tr("Note"),
        Authorship.AI: tr("Written with AI"),
    }


def authorship_effects() -> dict[Authorship, str]:
    return {
        Authorship.MINE: tr("Shapes your voice, and can be drawn on for facts."),
        Authorship.REFERENCE: tr("Can be drawn on for facts. Never shapes your voice."),
        Authorship.NOTE: tr("Something for Lime to remember when it is relevant."),
        Authorship.AI: tr("Kept for you to find. Never shapes your voice or counts as fact."),
    }


def modes() -> dict[Mode, str]:
    return {
        Mode.MINIMAL: tr("Minimal"),
        Mode.ECONOMY: tr("Economy"),
        Mode.BALANCED: tr("Balanced"),
        Mode.PREMIUM: tr("Premium"),
    }


def actions() -> dict[Action, str]:
    return {
        Action.DRAFT: tr("Drafted"),
        Action.REVISE: tr("Changed on request"),
        Action.CONTINUE: tr("Continued"),
        Action.LIKE_ME: tr("More like me"),
        Action.SHORTER: tr("Shorter"),
        Action.LONGER: tr("Longer"),
        Action.ASK: tr("Passage rewritten"),
        Action.EDIT: tr("Your edits"),
        Action.RESTORE: tr("Restored"),
    }


def space(space: Space) -> str:
    return tr("Personal") if space.is_personal and space.name == "Personal" else space.name
