"""A damaged page is found, and costs only what was on it and in no backup."""

import random
from contextlib import closing

import pytest

from lime_desktop.app.drafts import drafts
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.library import library, searching
from lime_desktop.app.vault import backups, health, repairing, spaces
from lime_desktop.app.vault.opening import VaultAccess
from lime_desktop.core.clock import system_clock
from support.writer import add_provider, every_stored_value, fails, save, write

PAGE = 4096


def noise(seed, length):
    return random.Random(seed).randbytes(length // 2).hex()


def damage(lime, table="", page=0):
    """By default the page at the root of the table. Closes the vault."""
    with lime.vault.read() as db:
        page = page or db.value("SELECT rootpage FROM sqlite_master WHERE name = ?", table)
    lime.close()
    with lime.vault.path.open("r+b") as file:
        file.seek((page - 1) * PAGE + 200)
        file.write(b"damage")


def texts(lime):
    return {
        space.name.split()[0]: {
            library.show(lime, i.id).text for i in library.browse(lime, space.id)
        }
        | {OpenDraft.load(lime, d.id).text for d in drafts.recent(lime, space.id)}
        for space in spaces.every(lime)
    }


@pytest.fixture
def repair(lime, places, keychain):
    def repair():
        done = repairing.repair(lime.folder, lime.vault.key, system_clock())
        with closing(VaultAccess(places, keychain).open()) as mended, mended.vault.read() as db:
            assert health.check(mended).sound
            assert db.rows("PRAGMA foreign_key_check") == []
            assert searching.search(mended, "personal", "rye")
            return done, texts(mended)

    return repair


@pytest.fixture
def lived_in(lime):
    """Since the backup: one item forgotten, and in its number's place another; and a draft."""
    save(lime, "Rye")
    OpenDraft.new(lime, "personal").save("Old draft")
    secret = save(lime, "Forgotten")
    backups.back_up(lime)
    library.forget(lime, secret.id)
    save(lime, "Spelt")
    OpenDraft.new(lime, "personal").save("New draft")


ALL = {"Rye", "Spelt", "Old draft", "New draft"}
# What is in Personal afterwards, what is in Recovered, and what is said to be lost.
COSTS = {
    "cells": (ALL, None, []),
    "sources_by_shelf": (ALL, None, []),
    "meta": (ALL, None, []),
    "spaces": (ALL, None, []),
    "bodies": (ALL - {"Spelt"}, None, ["Spelt"]),
    "sources": (ALL - {"Spelt"}, {"Spelt"}, []),
    "versions": (ALL - {"New draft"}, None, ["New draft"]),
    "drafts": (ALL - {"New draft"}, {"New draft"}, []),
}


@pytest.mark.parametrize("table", COSTS)
def test_what_a_damaged_page_costs(table, lime, lived_in, repair):
    damage(lime, table)
    done, found = repair()
    assert (found["Personal"], found.get("Recovered"), done.lost) == COSTS[table]
    assert done.incomplete == ([] if table in ("cells", "sources_by_shelf") else [table])
    assert (done.set_aside / "vault.db").read_bytes().count(b"damage") == 1


def test_a_brief_from_the_backup_brings_no_forgotten_words(lime, repair, server, places, keychain):
    add_provider(lime, server)
    save(lime, "Rye")
    secret = save(lime, "My starter is called zqxmarker.")
    write(lime, "A post about my starter")
    assert "zqxmarker" in server.received[0].text
    backups.back_up(lime)
    library.forget(lime, secret.id)
    damage(lime, "brief_lines")
    assert repair()[0].incomplete == ["brief_lines"]
    with closing(VaultAccess(places, keychain).open()) as mended:
        assert b"zqxmarker" not in every_stored_value(mended)


def test_a_page_at_the_end_of_a_long_text_is_not_taken_for_zeros(lime, repair):
    save(lime, "Rye")
    OpenDraft.new(lime, "personal").save(long := noise(1, 30_000))
    last = lime.vault.pragma("page_count")[0][0]
    backups.back_up(lime)
    damage(lime, page=last)
    done, found = repair()
    assert (found["Personal"], done.incomplete) == ({"Rye", long}, ["version_chunks"])


def test_without_a_backup_all_beyond_the_page_is_kept_and_the_rest_is_named(lime, repair):
    save(lime, "Rye")
    written = [f"Draft {number} {noise(number, 1500)}" for number in range(12)]
    for number, text in enumerate(written):
        OpenDraft.new(lime, "personal").save(text)
        if number == 6:
            middle = lime.vault.pragma("page_count")[0][0]
    damage(lime, page=middle)
    done, found = repair()
    missing = set(written) - found["Personal"]
    assert 0 < len(missing) == len(done.lost) <= 2
    assert written[-1] not in missing


def test_a_damaged_vault_is_never_backed_up_over_sound_backups(lime, lived_in, places, keychain):
    damage(lime, "trials")
    with closing(VaultAccess(places, keychain).open()) as damaged:
        assert not health.check(damaged).sound
        with fails("vault_damaged"):
            backups.replace_all(damaged)
    assert len(backups.own(lime.folder)) == 1


def test_a_vault_that_cannot_be_read_at_all_is_left_for_a_restore(lime, lived_in, repair):
    damage(lime, page=1)
    before = lime.vault.path.read_bytes()
    with fails("beyond_repair"):
        repair()
    assert lime.vault.path.read_bytes() == before
