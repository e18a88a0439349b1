"""The conversation beside a draft: reading it back, an interview's answers, and using a choice."""

from collections.abc import Sequence
from dataclasses import dataclass

from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.lime import Lime, vault_read
from lime_desktop.brief.task import wording
from lime_desktop.brief.values import Role
from lime_desktop.core.vocabulary import Action
from lime_desktop.drafts import brief_store, dismissals, tagged_replies, turn_store, version_store
from lime_desktop.drafts.tagged_replies import EditorNote, EditorsRead, TalkReply
from lime_desktop.drafts.turn_store import Turn
from lime_desktop.importers.intake import storable
from lime_desktop.memory.store import sources
from lime_desktop.memory.store.sources import Source
from lime_desktop.text.measure import language_of
from lime_desktop.vault.database import Db


@dataclass(frozen=True)
class ShownTurn:
    turn: Turn
    reply: TalkReply
    cited: tuple[Source, ...]
    """The Library items that the reply rests on."""
    read: EditorsRead | None
    """For an editor's read: the notes whose words are still on the page."""


brief_of = vault_read(brief_store.find)


def turns(lime: Lime, draft: OpenDraft, limit: int = -1) -> list[ShownTurn]:
    """The latest, oldest first."""
    with lime.vault.read() as db:
        return [_shown(db, turn, draft) for turn in turn_store.of(db, draft.draft.id, limit)]


def shown(lime: Lime, draft: OpenDraft, turn: Turn) -> ShownTurn:
    with lime.vault.read() as db:
        return _shown(db, turn, draft)


def as_it_came(lime: Lime, draft_id: str, turn: Turn) -> str:
    """A reply with suggestions is kept among the draft's versions."""
    if turn.changes is None:
        return turn.reply or ""
    with lime.vault.read() as db:
        versions = version_store.of(db, draft_id, answers=True)
    own = (v for v in versions if v.action is Action.ANSWER and v.brief_id == turn.brief_id)
    return "\n\n".join(version.content.text for version in own)


def open_question(said: Sequence[ShownTurn]) -> str:
    """The question of an interview, if the last turn asked one."""
    if not (said and said[-1].turn.action.is_talk):
        return ""
    turn, reply = said[-1].turn, said[-1].reply
    is_untagged = turn.action is Action.INTERVIEW and reply.text.endswith(("?", "？"))
    return reply.question or (reply.text.rpartition("\n")[2] if is_untagged else "")


def as_note(text: str, question: str = "") -> str:
    """The writer's words exactly, under the question that they answer."""
    return f"> {' '.join(question.split())}\n" * bool(question) + storable(text).strip()


def note_answer(draft: OpenDraft, question: str, answer: str) -> None:
    """Sending an answer again does not repeat it."""
    if answer.strip() and (entry := as_note(answer, question)) not in draft.draft.notes:
        draft.amend(notes=f"{draft.draft.notes.rstrip()}\n\n{entry}".lstrip())


def request_to_act_on(notes: Sequence[EditorNote]) -> str:
    lines = "\n".join(f"- “{' '.join(note.quote.split())}”: {note.text}" for note in notes)
    return wording(language_of(lines))["act_on_notes"].format(text=lines)


def _shown(db: Db, turn: Turn, draft: OpenDraft) -> ShownTurn:
    if turn.action is Action.READ:
        read = tagged_replies.editors_read(turn.reply or "", draft.text)
        left = tuple(
            n for n in read.notes if not dismissals.has(draft.draft.dismissed, draft.text, n.span)
        )
        read = EditorsRead(read.remark, left, read.unfound + len(read.notes) - len(left))
        return ShownTurn(turn, tagged_replies.talk_reply(read.remark), (), read)
    reply = tagged_replies.talk_reply(turn.reply or "")
    brief = brief_store.find(db, turn.brief_id) if reply.cited else None
    numbered = [i for i in brief.influences if i.role is Role.MATERIAL] if brief else []
    sent = {n: one.sources[0] for n, one in enumerate(numbered, 1) if one.verdict.is_sent}
    ids = dict.fromkeys(sent[number] for number in reply.cited if number in sent)
    return ShownTurn(turn, reply, tuple(sources.get(db, one) for one in ids), None)
