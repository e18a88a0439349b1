"""The Library: saving, reading, changing and forgetting items."""

from dataclasses import dataclass, replace
from datetime import date, datetime, time
from functools import cached_property
from pathlib import Path

from lime_desktop.app.jobs import comparing
from lime_desktop.app.library import privacy
from lime_desktop.app.lime import Lime
from lime_desktop.app.voice import insights
from lime_desktop.claims import passing_state_store
from lime_desktop.claims import store as insight_store
from lime_desktop.core.errors import LimeError
from lime_desktop.core.ids import new_id
from lime_desktop.core.vocabulary import Authorship, Kind
from lime_desktop.drafts import proposal_store, trait_store
from lime_desktop.drafts import store as draft_store
from lime_desktop.drafts.store import Draft
from lime_desktop.importers import files
from lime_desktop.importers.intake import Item, normalise
from lime_desktop.memory.store import images, saving, sources
from lime_desktop.memory.store.images import Features
from lime_desktop.memory.store.saving import Packed
from lime_desktop.memory.store.sources import Flag, Form, Source
from lime_desktop.memory.store.spaces import PERSONAL
from lime_desktop.memory.upkeep import upkeep_logs
from lime_desktop.memory.upkeep.upkeep_logs import Forgetting
from lime_desktop.promptlets import catalogue
from lime_desktop.promptlets.declarations import Trigger
from lime_desktop.promptlets.router import PromptletRouter
from lime_desktop.stories.store import drop_tidying
from lime_desktop.text.measure import language_of
from lime_desktop.text.passages import title_of
from lime_desktop.text.sensitive_details import Detail, find_details
from lime_desktop.vault import meta
from lime_desktop.vault.database import Db


@dataclass(frozen=True)
class Filing:
    """Where and as what the writer is saving something."""

    space_id: str
    authorship: Authorship
    kind: Kind | None = None
    form: Form = Form.PIECE
    private: bool = False


@dataclass(frozen=True)
class ItemDetails:
    source: Source
    text: str
    used_in: tuple[Draft, ...]
    decisions: tuple[tuple[datetime, str], ...]
    thumbnail: bytes | None
    features: Features | None

    @cached_property
    def details(self) -> tuple[Detail, ...]:
        """The sorts of sensitive detail in it. A megabyte takes a second to look through."""
        texts = (self.text, self.source.speaker, self.features.text if self.features else "")
        return tuple(dict.fromkeys(f.detail for text in texts for f in find_details(text or "")))


def pack(item: Item, filing: Filing, now: datetime) -> Packed:
    whose = Authorship.AI if item.by_model else filing.authorship
    source = Source(
        id=new_id(),
        space_id=filing.space_id,
        form=filing.form,
        # An image's note is no sample of anyone's writing.
        authorship=Authorship.REFERENCE if item.image else whose,
        title=item.title,
        language=language_of(item.text),
        at=item.at or now,
        dated=item.at is not None,
        kind=filing.kind,
        origin=item.origin,
        origin_id=item.origin_id,
        speaker=item.speaker,
        thread=item.thread,
        private=filing.private,
        is_image=item.image is not None,
    )
    return saving.pack(source, item.text, item.image)


def add(lime: Lime, item: Item, filing: Filing) -> Source:
    """Adding a duplicate returns the existing item, switched on and out of the archive."""
    now = lime.clock()
    packed = pack(PromptletRouter(Trigger.SAVE).run(catalogue.NORMALISE_ITEM, item), filing, now)
    with lime.vault.write() as db:
        duplicate = saving.find_duplicate(db, packed)
        if duplicate is None:
            saving.add(db, packed, now)
        else:
            sources.flag(db, duplicate.id, "disabled", False, now)
            sources.flag(db, duplicate.id, "archived", False, now)
            if filing.private:
                privacy.set_private_in(db, duplicate.id, True, now)
            return sources.get(db, duplicate.id)
    comparing.catch_up_briefly(lime.vault)
    return packed.source


def add_image(lime: Lime, space_id: str, path: Path) -> Source:
    item = files.read(path).items[0]
    if item.image is None:
        raise LimeError("image_damaged", path=path)
    return add(lime, item, Filing(space_id, Authorship.REFERENCE))


def browse(
    lime: Lime,
    space_id: str,
    authorship: Authorship | None = None,
    archived: bool | None = None,
    limit: int = -1,
) -> list[Source]:
    with lime.vault.read() as db:
        return sources.select(
            db, space_id, Form.PIECE, limit, authorship=authorship, archived=archived
        )


def recent_images(lime: Lime, space_id: str, limit: int) -> list[Source]:
    with lime.vault.read() as db:
        in_use = {"disabled": False, "archived": False}
        return sources.select(db, space_id, Form.PIECE, limit, 0, is_image=True, **in_use)


def count(lime: Lime, space_id: str, archived: bool | None = None) -> int:
    with lime.vault.read() as db:
        return sources.count(db, space_id, Form.PIECE, archived=archived)


def revision(lime: Lime) -> int:
    """A number that changes whenever any Lime changes an item or a rule."""
    with lime.vault.read() as db:
        return int(meta.get(db, meta.REVISION))


def show(
    lime: Lime, source_id: str, space_id: str | None = None, or_personal: bool = False
) -> ItemDetails:
    """Given a space, the item must be in it (or, if allowed, in Personal)."""
    with lime.vault.read() as db:
        source = sources.get(db, source_id)
        if space_id not in (None, source.space_id) and not (
            or_personal and source.space_id == PERSONAL
        ):
            raise LimeError("item_elsewhere", id=source_id)
        text, features = sources.text_of(db, source_id), images.features(db, source_id)
        return ItemDetails(
            source,
            text,
            tuple(draft_store.that_used(db, source_id)),
            tuple(sources.decisions(db, source_id)),
            images.thumbnail(db, source_id),
            features,
        )


def edit(
    lime: Lime, changed: Source, text: str, decision: str = "edited", seen: str | None = None
) -> Source:
    """Store a source's new text, title, authorship and kind. `seen` is the text that was edited."""
    with lime.vault.read() as db:
        was, old_title = sources.text_of(db, changed.id), sources.get(db, changed.id).title
    # A title that was taken from the text follows it, or it would keep words that were cut.
    is_taken = changed.title == old_title == title_of(was)
    item = normalise(Item(text, "" if is_taken else changed.title))
    changed = replace(changed, title=item.title, language=language_of(item.text))
    packed = saving.pack(changed, item.text)
    with lime.vault.write() as db:
        if seen is not None and sources.text_of(db, changed.id) != normalise(Item(seen)).text:
            raise LimeError("edited_elsewhere")
        if item.text != was:
            drop_tidying(db, changed.id)
        saving.rewrite(db, packed, decision, lime.clock())
        own_words = item.text if changed.authorship in (Authorship.MINE, Authorship.NOTE) else ""
        insights.drop_quotations(db, changed.id, own_words)
        passing_state_store.keep_only(db, changed.id, own_words)
        trait_store.keep_only(db, changed.id, own_words)
        edited = sources.get(db, changed.id)
    comparing.catch_up_briefly(lime.vault)
    return edited


def flag(lime: Lime, source_id: str, name: Flag, on: bool) -> Source:
    if name == "private":
        return privacy.set_private(lime, source_id, on)
    with lime.vault.write() as db:
        sources.flag(db, source_id, name, on, lime.clock())
        return sources.get(db, source_id)


def forget(lime: Lime, source_id: str) -> list[Draft]:
    """Erase an item and all that derives from it. Returns the drafts that used it, which stay."""
    with lime.vault.write() as db:
        used_in = forget_in(db, source_id, lime.clock())
    lime.vault.wipe_log()
    return used_in


def forget_in(db: Db, source_id: str, now: datetime) -> list[Draft]:
    """The caller wipes the vault's log once the transaction has ended."""
    used_in, source = draft_store.that_used(db, source_id), sources.get(db, source_id)
    privacy.stop_examples_from_restating_drafts(db, source)
    erased = erase_in(db, source_id, for_good=True)
    upkeep_logs.note_forgetting(
        db, source.space_id, Forgetting(now, source.form, erased, len(used_in))
    )
    return used_in


def erase_in(db: Db, source_id: str, for_good: bool = False) -> int:
    """Erases the item, with the rules and insights that quote it. Returns the cell count."""
    privacy.stop_examples_from_quoting_drafts(db, source_id)
    erased = sum(erase_in(db, made.id) for made in insights.erased_with(db, source_id))
    insights.drop_quotations(db, source_id)
    for proposal in proposal_store.quoting(db, source_id):
        made = proposal.rule_id if proposal.was == "new" else None
        if made and sources.text_of(db, made) == proposal.text:
            erased += saving.erase(db, made)
        proposal_store.withdraw(db, proposal.id)
    insight_store.remove(db, source_id, for_good)
    return erased + saving.erase(db, source_id)


def redate(lime: Lime, source_id: str, day: date) -> Source:
    with lime.vault.read() as db:
        source, text = sources.get(db, source_id), sources.text_of(db, source_id)
    at = datetime.combine(day, time(12), source.at.tzinfo)
    return edit(lime, replace(source, at=at, dated=True), text, decision="redated")
