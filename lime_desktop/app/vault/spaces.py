"""Personal and brand spaces."""

from dataclasses import replace

from lime_desktop.app.lime import Lime, vault_read
from lime_desktop.core.errors import LimeError
from lime_desktop.core.ids import new_id
from lime_desktop.importers.intake import storable
from lime_desktop.memory.store import spaces
from lime_desktop.memory.store.spaces import Space
from lime_desktop.publishing.looks import Look

every = vault_read(spaces.every)
"""Personal first."""


def named(lime: Lime, name: str | None) -> Space:
    """Personal when no name is given."""
    known = every(lime)
    if name is None:
        return known[0]
    for space in known:
        if name == space.id or same_name(space.name, name):
            return space
    raise LimeError("no_such_space", name=name, names=", ".join(space.name for space in known))


def add(
    lime: Lime,
    name: str,
    local_only: bool = False,
    personal_samples: bool = False,
    audience: str = "",
) -> Space:
    return save(lime, Space(new_id(), name, local_only, personal_samples, audience))


def save(lime: Lime, space: Space) -> Space:
    name, audience = (" ".join(storable(text).split()) for text in (space.name, space.audience))
    space = replace(space, name=name, audience=audience)
    if not space.name:
        raise LimeError("empty_name")
    with lime.vault.write() as db:
        if any(s.id != space.id and same_name(s.name, space.name) for s in spaces.every(db)):
            raise LimeError("space_exists", name=space.name)
        spaces.put(db, space)
    return space


def set_look(lime: Lime, space_id: str, look: Look) -> None:
    with lime.vault.write() as db:
        spaces.set_look(db, space_id, look.theme, look.accent)


def same_name(one: str, other: str) -> bool:
    return one.casefold().split() == other.casefold().split()
