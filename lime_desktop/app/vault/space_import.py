"""Putting an exported space back. What the vault already has stays as it is."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from itertools import islice

from lime_desktop.app.jobs import comparing
from lime_desktop.app.library import privacy
from lime_desktop.app.lime import Lime
from lime_desktop.app.vault import spaces
from lime_desktop.claims import tensions
from lime_desktop.companion import store as companion_store
from lime_desktop.core.errors import LimeError
from lime_desktop.importers import space_archive
from lime_desktop.importers.space_archive import Record, SpaceArchive
from lime_desktop.memory.store import saving, sources
from lime_desktop.memory.store.sources import Form
from lime_desktop.memory.store.spaces import Space
from lime_desktop.vault import meta, space_tables
from lime_desktop.vault.database import Db

_ITEMS_PER_TRANSACTION = 50


def unpack(lime: Lime, archive: SpaceArchive) -> Iterator[bool]:
    """Yields, for each item, whether it was new. If it is stopped, another run does the rest."""
    archive.check()
    space = _target_space(lime, archive.manifest.space)
    try:
        records, ids = archive.records(space_archive.ITEMS), dict[str, str]()
        while step := list(islice(records, _ITEMS_PER_TRANSACTION)):
            yield from _add_items(lime, space, step, ids)
        with lime.vault.write() as db:
            loading = space_tables.SpaceLoader(db, space.id, ids)
            for table in (*space_tables.SPACE_TABLES, *_companion_tables(db, archive)):
                loading.load(table, archive.records(table))
            loading.finish()
            tensions.adopt(db, archive.records("tensions"))
            comparing.apply_rulings(db)
            meta.raise_by_one(db, meta.REVISION)
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise LimeError("export_changed", name=archive.entry.path.parent.name) from error


def _target_space(lime: Lime, exported: Space) -> Space:
    """The same space, or one of the same name, or a new one. Local-only is never lifted."""
    known = spaces.every(lime)
    same = [space for space in known if space.id == exported.id]
    same += [space for space in known if spaces.same_name(space.name, exported.name)]
    if not same:
        return spaces.save(lime, exported)
    local_only = same[0].local_only or exported.local_only
    audience = same[0].audience or exported.audience
    return spaces.save(lime, replace(same[0], local_only=local_only, audience=audience))


def _add_items(lime: Lime, space: Space, records: list[Record], ids: dict[str, str]) -> list[bool]:
    """Records in `ids` each item's id in this vault, which differs for a duplicate."""
    packed = [saving.pack(sources.from_row(r | {"space_id": space.id}), r["text"]) for r in records]
    added = []
    with lime.vault.write() as db:
        for one, record in zip(packed, records, strict=True):
            there = sources.find(db, one.source.id)
            duplicate = (
                None if there or one.source.form is Form.INSIGHT else saving.find_duplicate(db, one)
            )
            if duplicate and duplicate.id not in ids:
                there = duplicate
                if one.source.private:
                    privacy.set_private_in(db, duplicate.id, True, lime.clock())
            elif there is None:
                saving.add(db, one, datetime.fromisoformat(record["added_at"]), record["batch"])
            ids[one.source.id] = (there or one.source).id
            added.append(there is None)
    return added


def _companion_tables(db: Db, archive: SpaceArchive) -> tuple[str, ...]:
    """The tables to load for it: none if this vault has hatched its own."""
    if archive.manifest.user_id is None or companion_store.load(db).soul:
        return ()
    companion_store.clear(db)
    meta.put(db, meta.USER_ID, archive.manifest.user_id)
    return space_tables.COMPANION_TABLES
