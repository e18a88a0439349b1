"""What a draft was written from, as its review needs it."""

from collections.abc import Iterator

from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.brief.budget import LONGEST_GIVEN
from lime_desktop.brief.values import FOR_THEIR_MANNER, Role
from lime_desktop.drafts import (
    attachment_store,
    brief_store,
    version_store,
)
from lime_desktop.drafts.authorship import Author
from lime_desktop.memory.store import sources
from lime_desktop.memory.store.sources import Form
from lime_desktop.text.passages import Span
from lime_desktop.vault.database import Db
from lime_desktop.voice.copied_spans import Originals


def supporting_text(db: Db, draft: OpenDraft) -> str:
    """The text that can support the draft's facts. Style samples are left out."""
    roles = [role for role in Role if role not in (*FOR_THEIR_MANNER, Role.CONVERSATION)]
    own = (text for author, text in draft.content.spans() if author is Author.WRITER)
    original = version_store.of(db, draft.draft.original_id or "", 1)
    return "\n".join(
        [
            *(version.content.text for version in original),
            draft.draft.goal,
            draft.draft.notes,
            *brief_store.grounds(db, draft.draft.id, roles),
            *own,
        ]
    )


def kept_text(db: Db, draft: OpenDraft) -> str:
    """The draft's own copy in the Library."""
    kept = sources.select(db, draft.draft.space_id, Form.PIECE, origin=draft.draft.origin)
    return "\n".join(sources.text_of(db, one.id) for one in kept)


def copied_from_attachments(db: Db, draft: OpenDraft) -> Iterator[tuple[Span, str]]:
    """Each span with its attachment's title."""
    for attachment in attachment_store.of(db, draft.draft.id):
        source = sources.get(db, attachment.source_id)
        original = Originals([sources.text_of(db, source.id)[:LONGEST_GIVEN]])
        yield from ((span, source.title) for span in original.spans_in(draft.text))
