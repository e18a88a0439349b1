"""Nothing that is private, forgotten, switched off, reworded away or from another space leaves."""

import os
from collections import Counter
from contextlib import closing
from threading import Event
from types import SimpleNamespace

import pytest

from lime_desktop.app.drafts import drafts
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.inbox import learning, subtler_rules
from lime_desktop.app.library import library, privacy
from lime_desktop.app.stories import fragments, model_edits, stories
from lime_desktop.app.stories.fragments import NewFragment
from lime_desktop.app.tools import access, memory_tools
from lime_desktop.app.tools.client_calls import ToolCall
from lime_desktop.app.vault.opening import VaultAccess
from lime_desktop.app.vault.places import Places
from lime_desktop.app.voice import voice
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Action, Authorship, DataKind, Kind
from lime_desktop.importers.intake import Item
from lime_desktop.memory.store.tool_grants import Party
from support.provider import Turn
from support.random_writer import CHINESE, ENGLISH, Writer
from support.writer import MemoryKeychain, add_provider, brief_for, fails, save, sent, write

CALL = ToolCall("Editor", "test")
SEEDS = range(*map(int, os.environ.get("LIME_LEAK_SEEDS", "0:6").split(":")))
ACTIONS = 80
PATHS = [
    *("draft", "revise", "suggest", "sort", "tidy", "describe", "image"),
    *("recall", "expand", "brief", "check", "study", "compile", "notes", "themes"),
    *("question", "compose"),
    *(f"draft: {role}" for role in ("material", "sample", "rule", "identity", "insight", "edit")),
    *("talk", "talk: conversation", "read", "change"),
    *("attach: given", "attach: shape", "version: original"),
]


def test_promises_4_and_5_no_sequence_of_actions_lets_a_withheld_marker_leave(tmp_path, server):
    allowed = Counter()
    for seed in SEEDS:
        places = Places(tmp_path / str(seed) / "home", tmp_path / "models")
        with closing(VaultAccess(places, MemoryKeychain()).open()) as lime:
            writer = Writer(lime, server, tmp_path / str(seed), seed)
            writer.log.append(f"seed {seed}")
            writer.settle_in()
            for _ in range(ACTIONS):
                writer.act()
        allowed += writer.sent
    # It must not pass by sending nothing.
    assert [
        (path, spoken) for path in PATHS for spoken in ("en", "zh") if not allowed[path, spoken]
    ] == []


@pytest.fixture(params=[ENGLISH, CHINESE], ids=["en", "zh"])
def said(request, lime, server):
    """A language's phrases, with a name in that language, and a provider that may have anything."""
    add_provider(lime, server, kinds=DataKind)
    access.grant(lime, Party.MCP, "personal")
    words, name = request.param, "zqxosric" if request.param is ENGLISH else "欧阳鲲"
    blanks = {"marker": name, "topic": words["topics"][0], "word": words["words"][0]}
    texts = {key: words[key].format(**blanks) for key in ("request", "note", "piece", "stiff")}
    return SimpleNamespace(**words | texts, name=name)


def edited_draft(lime, server, said, name, given=()):
    server.script.append(Turn(f"{said.opening}\n\n{said.stiff.replace(said.name, name)}"))
    write(lime, said.request, draft := OpenDraft.new(lime, "personal"), given=given)
    draft.save(draft.text.replace(*said.loose))
    learning.learn(lime, draft)


def asked_for_rules(lime, server):
    subtler_rules.ask(lime, subtler_rules.prepare(lime, "personal"), Event())
    return server.received[-1].text


@pytest.mark.parametrize("how", ["forgotten", "disabled", "private"])
def test_a_withdrawn_note_s_words_are_in_no_edit_that_a_helper_is_sent(lime, server, said, how):
    for _ in range(2):
        edited_draft(lime, server, said, said.nobody)
    note = save(lime, said.note)
    edited_draft(lime, server, said, said.name, given=(note.id,))
    assert said.name in asked_for_rules(lime, server)
    shown = subtler_rules.prepare(lime, "personal")
    library.forget(lime, note.id) if how == "forgotten" else library.flag(lime, note.id, how, True)
    with pytest.raises(LimeError):
        subtler_rules.ask(lime, shown, Event())
    assert said.name not in asked_for_rules(lime, server)


def test_a_sample_that_is_switched_off_takes_only_the_edits_that_borrowed_from_it(
    lime, server, said
):
    # On the request's subject, it would be recalled for its facts too.
    elsewhere = said.piece.replace(said.topics[0], said.topics[1])
    piece = save(lime, elsewhere.replace(said.words[0], said.words[1]), "mine")
    library.flag(lime, piece.id, "pinned", True)
    for name in (said.nobody, said.name):
        edited_draft(lime, server, said, name)
    library.flag(lime, piece.id, "disabled", True)
    told = sent(brief_for(lime, said.request))
    assert (said.name in told, said.nobody in told) == (False, True)


@pytest.mark.parametrize("how", ["forgotten", "disabled", "private"])
def test_a_withdrawn_rule_s_words_do_not_return_through_a_chain_of_edits(lime, server, said, how):
    rule = voice.add_rule(lime, "personal", said.rule.format(marker=said.name), Kind.EMAIL)
    edited_draft(lime, server, said, said.name)
    voice.reword_rule(lime, rule, said.rule.format(marker=said.name), Kind.STORY)
    edited_draft(lime, server, said, said.name)  # It has the name only from the first one's edit.
    assert sent(brief_for(lime, said.request)).count(said.name) == 4
    library.forget(lime, rule.id) if how == "forgotten" else library.flag(lime, rule.id, how, True)
    assert said.name not in sent(brief_for(lime, said.request))


def test_a_name_that_is_reworded_away_goes_to_no_tool_helper_or_draft(lime, server, said):
    fragment = fragments.add(lime, "personal", NewFragment(said.piece)).source_id
    assert said.name in memory_tools.expand(lime, CALL, fragment, 1).text
    edited_draft(lime, server, said, said.name, given=(fragment,))
    stories.reword(lime, fragment, wording := said.piece.replace(said.name, said.nobody))
    assert memory_tools.expand(lime, CALL, fragment, 1).text == wording

    server.received.clear()
    server.script.append(Turn(f"{wording} …"))
    model_edits.tidy(lime, model_edits.prepare_tidying(lime, fragment), Event())
    write(lime, said.request, given=(fragment,))
    write(lime, said.request)
    assert [(wording in got.text, said.name in got.text) for got in server.received] == [
        (True, False)
    ] * 3


@pytest.mark.parametrize("how", ["forgotten", "disabled"])
def test_a_withdrawn_name_that_a_reply_took_from_the_page_goes_only_while_the_page_has_it(
    lime, server, said, how
):
    note, draft = save(lime, said.note), OpenDraft.new(lime, "personal")
    server.usual = Turn(said.stiff)
    write(lime, said.request, draft, given=(note.id,))
    library.forget(lime, note.id) if how == "forgotten" else library.flag(lime, note.id, how, True)
    write(lime, said.request, draft, action=Action.TALK)
    draft.save(said.opening)
    write(lime, said.request, draft, action=Action.TALK)
    assert [said.name in got.text for got in server.received] == [True, True, False]


def test_a_helper_is_not_sent_a_fragment_that_repeats_something_private(lime, server, said):
    privacy.set_private(lime, save(lime, said.note).id, True)
    fragment = fragments.add(lime, "personal", NewFragment(f"{said.opening} {said.note}")).source_id
    with fails("repeats_withheld"):
        model_edits.prepare_tidying(lime, fragment)


def test_saving_an_item_again_as_private_reaches_its_drafts(lime, server, said):
    edited_draft(lime, server, said, said.name, given=(save(lime, said.note).id,))
    library.add(lime, Item(said.note), library.Filing("personal", Authorship.NOTE, private=True))
    assert [draft.private for draft in drafts.recent(lime, "personal")] == [True]


def test_a_name_that_is_edited_out_of_a_piece_does_not_stay_in_its_title(lime, said):
    piece = save(lime, f"{said.stiff}\n\n{said.opening}", "mine")
    library.edit(lime, piece, said.piece.replace(said.name, said.nobody))
    told = sent(brief_for(lime, said.request))
    assert (said.name in piece.title, said.name in told, said.nobody in told) == (True, False, True)
