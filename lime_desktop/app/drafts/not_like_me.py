"""Handling "Not like me": each kind of complaint has its own remedy."""

from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.request import Ask
from lime_desktop.app.library import library
from lime_desktop.app.lime import Lime
from lime_desktop.app.voice import voice
from lime_desktop.brief.task import wording
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Action, Authorship, Kind
from lime_desktop.drafts import outcomes
from lime_desktop.drafts import store as draft_store
from lime_desktop.drafts.outcomes import Complaint
from lime_desktop.importers.intake import Item
from lime_desktop.text.measure import language_of


def complain(
    lime: Lime, draft: OpenDraft, complaint: Complaint, words: str, kind: Kind | None = None
) -> Ask:
    """Record a complaint, and return the request that would fix the draft.

    Depending on the complaint, `words` are a rule for `kind`, a sample of the writer's voice, the
    correct fact, or the task restated.
    """
    if not words.strip() and complaint is not Complaint.VOICE:
        raise LimeError("empty_text")
    space_id, said = draft.draft.space_id, wording(language_of(draft.text))
    with lime.vault.write() as db:
        outcomes.complain(db, draft.draft.id, complaint)
        private = draft_store.is_private(db, draft.draft)
    if complaint is Complaint.TASK:
        return Ask(words, Action.DRAFT)
    if complaint is Complaint.TASTE:
        voice.add_rule(lime, space_id, words, kind, private)
        return Ask(words, Action.REVISE)
    if complaint is Complaint.FACT:
        library.add(lime, Item(words), library.Filing(space_id, Authorship.NOTE, private=private))
        return Ask(said["correct_fact"].format(text=words.strip()), Action.REVISE)
    if words.strip():
        filing = library.Filing(space_id, Authorship.MINE, draft.draft.kind, private=private)
        library.add(lime, Item(words), filing)
    return Ask(said["closer"], Action.REVISE)
