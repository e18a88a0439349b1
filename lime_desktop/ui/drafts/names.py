"""What a draft is called in a list."""

from lime_desktop.app.drafts import channel_versions
from lime_desktop.app.drafts.listing import Entry
from lime_desktop.drafts.store import Draft, Status
from lime_desktop.ui.text.translation import dotted, language, tr


def statuses() -> dict[Status, str]:
    return {
        Status.IDEA: tr("Idea"),
        Status.DRAFTING: tr("Drafting"),
        Status.READY: tr("Ready"),
        Status.PUBLISHED: tr("Published"),
    }


def title(draft: Draft) -> str:
    return draft.title or tr("Untitled")


def target(draft: Draft) -> str:
    """What a linked version was made for."""
    return channel_versions.targets(language())[channel_versions.target_of(draft)]


def name(entry: Entry) -> str:
    """A linked version goes by its channel, unless the writer has given it a title."""
    draft = entry.draft
    if draft.original_id and not draft.name:
        return dotted(target(draft), None if entry.depth else draft.title)
    return title(draft)


def number(entry: Entry) -> str:
    """What follows a name that an older draft has too."""
    return f" ({entry.number})" if entry.number > 1 else ""
